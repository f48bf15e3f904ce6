//! The water model done just as it is defined: the oracle for tests and the baseline for speed.

use tugpond_shared::water::Medium;

const ROUNDS: usize = 4;
const SPREAD: f32 = 0.025;

/// A rectangle of water, row by row. Nothing is exchanged across its edges.
#[derive(Clone)]
pub struct PlainWater {
    width: usize,
    pub heights: Vec<f32>,
    pub velocities: Vec<f32>,
    stiffness: Vec<f32>,
    viscosity: Vec<f32>,
    /// What each cell gives to the neighbour before it, and to the one after it.
    to_previous: Vec<f32>,
    to_next: Vec<f32>,
}

impl PlainWater {
    /// At rest, with the medium that `medium` gives each column and row.
    pub fn new(width: usize, rows: usize, medium: impl Fn(usize, usize) -> Medium) -> PlainWater {
        let media = (0..width * rows).map(|cell| medium(cell % width, cell / width));
        let (stiffness, viscosity) = media
            .map(|medium| (medium.stiffness, medium.viscosity))
            .unzip();
        let zeros = vec![0.0; width * rows];
        PlainWater {
            width,
            heights: zeros.clone(),
            velocities: zeros.clone(),
            stiffness,
            viscosity,
            to_previous: zeros.clone(),
            to_next: zeros,
        }
    }

    pub fn step(&mut self) {
        let media = self.stiffness.iter().zip(&self.viscosity);
        for ((h, w), (k, m)) in self.heights.iter_mut().zip(&mut self.velocities).zip(media) {
            (*h, *w) = (*h + *w, *w - k * *h - m * *w);
        }
        for _ in 0..ROUNDS {
            for start in (0..self.heights.len()).step_by(self.width) {
                self.exchange(start, start + self.width, 1);
            }
            self.exchange(0, self.heights.len(), self.width);
        }
    }

    /// One pass over the cells from `start` to `end`, between those that are `apart`.
    fn exchange(&mut self, start: usize, end: usize, apart: usize) {
        let (heights, velocities) = (
            &mut self.heights[start..end],
            &mut self.velocities[start..end],
        );
        let (to_previous, to_next) = (
            &mut self.to_previous[start..end],
            &mut self.to_next[start..end],
        );

        let gifts = to_next.iter_mut().zip(&mut to_previous[apart..]);
        for ((forth, back), (first, second)) in gifts.zip(heights.iter().zip(&heights[apart..])) {
            *forth = SPREAD * (first - second);
            *back = SPREAD * (second - first);
        }

        let last = heights.len() - apart;
        let inner = heights[apart..last]
            .iter_mut()
            .zip(&mut velocities[apart..last]);
        let gifts = to_next.iter().zip(&to_previous[2 * apart..]);
        for ((height, velocity), (from_previous, from_next)) in inner.zip(gifts) {
            *height += from_previous + from_next;
            *velocity += from_previous + from_next;
        }
        for edge in 0..apart {
            let (first, end) = (edge, last + edge);
            for (cell, gift) in [
                (first, to_previous[first + apart]),
                (end, to_next[end - apart]),
            ] {
                heights[cell] += gift;
                velocities[cell] += gift;
            }
        }
    }
}

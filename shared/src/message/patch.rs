//! A correction to a client's copy of the water: the long waves of one square, as cosine terms.
//! Short waves die within a second by themselves. A patch changes only the terms that it holds,
//! and only if they are wrong, so it cannot spoil a copy that is right.

use std::sync::LazyLock;

use bevy::math::{IRect, IVec2, Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::water::{Basin, CELL, Water};

/// Cells along a square. The same as along a chunk, so that a square sleeps or wakes as a whole.
const SIDE: usize = 32;
/// A patch holds the terms whose two frequencies add up to less than this.
const ORDER: usize = 10;
/// Makes a velocity count as much as the height that it swings to.
const WEIGHTS: [f32; 2] = [1.0, 10.0];
/// Spread over a square, a term this small is a hundredth of the faintest wave that is drawn.
const FINEST_STEP: f32 = 0.05;
const STEPS_PER_DOUBLING: f32 = 4.0;
/// What falls on land is lost, so near a shore each round makes up only a part of the error.
const MENDING_ROUNDS: usize = 6;

/// Height and velocity.
type Pair = [f32; 2];
type Cells = [[Pair; SIDE]; SIDE];

/// The orthonormal cosine basis, by frequency and then by cell.
static BASIS: LazyLock<[[f32; SIDE]; ORDER]> = LazyLock::new(|| {
    let side = SIDE as f32;
    std::array::from_fn(|frequency| {
        let size = (if frequency == 0 { 1.0 } else { 2.0 } / side).sqrt();
        let rate = std::f32::consts::PI * frequency as f32 / side;
        std::array::from_fn(|cell| size * libm::cosf(rate * (cell as f32 + 0.5)))
    })
});

/// The place of a patch, counted in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    const UNITS: f32 = SIDE as f32 * CELL;

    pub fn containing(point: Vec2) -> Square {
        let [x, y] = (point / Self::UNITS).floor().as_i16vec2().to_array();
        Square { x, y }
    }

    pub fn area(self) -> Rect {
        let cells = self.cells().as_rect();
        Rect::from_corners(cells.min * CELL, cells.max * CELL)
    }

    pub(crate) fn cells(self) -> IRect {
        let min = IVec2::new(self.x.into(), self.y.into()) * SIDE as i32;
        IRect {
            min,
            max: min + SIDE as i32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub square: Square,
    /// The size of a step of the terms, on a logarithmic scale.
    pub coarseness: u8,
    /// Height and velocity, from the longest wave on. Those left off are zero.
    pub terms: Vec<[i8; 2]>,
}

impl Patch {
    /// No patch takes more than this on the wire.
    pub const MAX_BYTES: usize = ORDER * (ORDER + 1) + 8;

    /// `None` where the water sleeps.
    pub fn of(water: &Water, square: Square) -> Option<Patch> {
        if !water.is_awake(square.cells()) {
            return None;
        }
        let exact = analyse(&read(water, square));
        let peak = (exact.as_flattened().iter()).fold(0.0, |peak, term| term.abs().max(peak));
        let doublings = libm::log2f(peak / f32::from(i8::MAX) / FINEST_STEP);
        let coarseness = (doublings * STEPS_PER_DOUBLING).ceil() as u8;
        let step = step_of(coarseness);
        let mut terms: Vec<_> = (exact.iter())
            .map(|pair| pair.map(|term| (term / step).round() as i8))
            .collect();
        while terms.pop_if(|pair| *pair == [0; 2]).is_some() {}
        Some(Patch {
            square,
            coarseness,
            terms,
        })
    }

    /// Corrects `water`, which must be at the tick of the patch's snapshot.
    pub fn mend(&self, water: &mut Water, basin: &impl Basin) {
        let step = step_of(self.coarseness);
        for _ in 0..MENDING_ROUNDS {
            let mut cells = read(water, self.square);
            let sent = self.terms.iter().chain(std::iter::repeat(&[0; 2]));
            let errors: Vec<Pair> = (analyse(&cells).iter().zip(sent))
                .map(|(own, sent)| [0, 1].map(|part| f32::from(sent[part]) * step - own[part]))
                .collect();
            if errors
                .as_flattened()
                .iter()
                .all(|error| error.abs() <= step)
            {
                return;
            }
            add_waves(&mut cells, &errors);
            water.write(self.square.cells(), cells.as_flattened(), basin);
        }
    }
}

fn step_of(coarseness: u8) -> f32 {
    FINEST_STEP * libm::exp2f(f32::from(coarseness) / STEPS_PER_DOUBLING)
}

fn read(water: &Water, square: Square) -> Cells {
    let mut cells = [[[0.0; 2]; SIDE]; SIDE];
    water.read(square.cells(), cells.as_flattened_mut());
    cells
}

/// The frequencies along x and y of each term, in the order of the wire.
fn frequencies() -> impl Iterator<Item = (usize, usize)> {
    (0..ORDER).flat_map(|sum| (0..=sum).map(move |along_y| (sum - along_y, along_y)))
}

fn analyse(cells: &Cells) -> Vec<Pair> {
    let basis = &*BASIS;
    let mut bands = [[[0.0; 2]; SIDE]; ORDER];
    for (band, wave) in bands.iter_mut().zip(basis) {
        for (row, &share) in cells.iter().zip(wave) {
            add_scaled(band, row, share);
        }
    }
    let term = |(along_x, along_y): (usize, usize)| {
        let cells = bands[along_y].iter().zip(basis[along_x]);
        let sum: Vec2 = cells.map(|(&cell, share)| Vec2::from(cell) * share).sum();
        (sum * Vec2::from(WEIGHTS)).to_array()
    };
    frequencies().map(term).collect()
}

fn add_waves(cells: &mut Cells, terms: &[Pair]) {
    let basis = &*BASIS;
    let mut bands = [[[0.0; 2]; SIDE]; ORDER];
    for ((along_x, along_y), &term) in frequencies().zip(terms) {
        let size = Vec2::from(term) / Vec2::from(WEIGHTS);
        add_scaled(
            &mut bands[along_y],
            &basis[along_x].map(|share| (size * share).to_array()),
            1.0,
        );
    }
    for (band, wave) in bands.iter().zip(basis) {
        for (row, &share) in cells.iter_mut().zip(wave) {
            add_scaled(row, band, share);
        }
    }
}

fn add_scaled(sum: &mut [Pair; SIDE], row: &[Pair; SIDE], scale: f32) {
    for (sum, value) in sum.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
        *sum += value * scale;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Tile;
    use crate::water::{Medium, Splash};

    const SQUARE: Square = Square { x: 3, y: 2 };

    struct Lake;

    impl Basin for Lake {
        fn medium(&self, _: Tile) -> Option<Medium> {
            Some(Medium::POND)
        }
    }

    fn stomped() -> Water {
        let mut water = Water::default();
        water.splash(Splash::stomp(SQUARE.area().min + 30.0), &Lake);
        (0..40).for_each(|_| water.step(&Lake));
        water
    }

    fn distance(a: &Water, b: &Water) -> f32 {
        let (a, b) = (read(a, SQUARE), read(b, SQUARE));
        let pairs = a.as_flattened().iter().zip(b.as_flattened());
        pairs
            .map(|(a, b)| (a[0] - b[0]).powi(2))
            .sum::<f32>()
            .sqrt()
    }

    #[test]
    fn a_patch_gives_calm_water_the_waves_that_it_missed() {
        let (truth, mut copy) = (stomped(), Water::default());
        let before = distance(&truth, &copy);
        let patch = Patch::of(&truth, SQUARE).unwrap();
        patch.mend(&mut copy, &Lake);
        assert!(distance(&truth, &copy) < 0.05 * before);
        assert!(crate::codec::size_of(&patch) <= Patch::MAX_BYTES);
    }

    #[test]
    fn a_patch_leaves_a_true_copy_alone() {
        let (truth, mut copy) = (stomped(), stomped());
        Patch::of(&truth, SQUARE).unwrap().mend(&mut copy, &Lake);
        assert_eq!(distance(&truth, &copy), 0.0);
    }
}

//! The points of a rope, sixteen to a block with one vector for each quantity. The ends are points
//! like the others, only with other weights, so that the step has no special cases.

use std::ops::Range;

use bevy::math::{Rect, Vec2, Vec3};

use crate::simd::{LANES, Lanes};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub position: [Lanes; 3],
    pub velocity: [Lanes; 3],
    /// Of the spring to the next point. All three are zero from the last point on.
    pub rest: Lanes,
    pub stiffness: Lanes,
    pub friction: Lanes,
    /// The force and length of that spring in the sub-step under way.
    pub pull: [Lanes; 3],
    pub length: Lanes,
    /// The horizontal velocity that one newton adds in a sub-step.
    pub response: Lanes,
    /// One for the rope's own points, which feel gravity, air and ground; zero for bodies.
    pub loose: Lanes,
    /// The friction of what lies under the point, and how that moves.
    pub grip: Lanes,
    pub current: [Lanes; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knot {
    pub position: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spring {
    pub rest: f32,
    pub stiffness: f32,
    pub friction: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub blocks: Vec<Block>,
    len: usize,
}

impl Chain {
    /// Loose points joined by like springs.
    pub(super) fn new(knots: &[Knot], spring: Spring, response: f32) -> Chain {
        let mut chain = Chain {
            blocks: vec![Block::default(); knots.len().div_ceil(LANES)],
            len: knots.len(),
        };
        for (index, knot) in knots.iter().enumerate() {
            chain.set_position(index, knot.position);
            chain.set_velocity(index, knot.velocity);
            chain.set_weight(index, response, true);
            if index < chain.last() {
                chain.set_spring(index, spring);
            }
        }
        chain
    }

    pub(super) fn last(&self) -> usize {
        self.len - 1
    }

    pub(super) fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        (0..self.len).map(|index| self.position(index))
    }

    pub(super) fn knots(&self) -> impl Iterator<Item = Knot> {
        (0..self.len).map(|index| Knot {
            position: self.position(index),
            velocity: self.velocity(index),
        })
    }

    pub(super) fn position(&self, index: usize) -> Vec3 {
        gather(&self.blocks[index / LANES].position, index)
    }

    pub(super) fn velocity(&self, index: usize) -> Vec3 {
        gather(&self.blocks[index / LANES].velocity, index)
    }

    pub(super) fn pull(&self, index: usize) -> Vec3 {
        gather(&self.blocks[index / LANES].pull, index)
    }

    pub(super) fn is_loose(&self, index: usize) -> bool {
        self.blocks[index / LANES].loose.0[index % LANES] > 0.0
    }

    pub(super) fn set_position(&mut self, index: usize, position: Vec3) {
        scatter(&mut self.blocks[index / LANES].position, index, position);
    }

    pub(super) fn set_velocity(&mut self, index: usize, velocity: Vec3) {
        scatter(&mut self.blocks[index / LANES].velocity, index, velocity);
    }

    pub(super) fn set_weight(&mut self, index: usize, response: f32, loose: bool) {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        block.response.0[lane] = response;
        block.loose.0[lane] = f32::from(loose);
    }

    pub(super) fn set_spring(&mut self, index: usize, spring: Spring) {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        block.rest.0[lane] = spring.rest;
        block.stiffness.0[lane] = spring.stiffness;
        block.friction.0[lane] = spring.friction;
    }

    /// Asks `under` for the grip and the current once for every `RUN` points.
    pub(super) fn feel_floor<const RUN: usize>(&mut self, under: impl Fn(Vec2) -> (f32, Vec2)) {
        for start in (0..self.len).step_by(RUN) {
            let middle = (start + RUN / 2).min(self.last());
            let (grip, current) = under(self.position(middle).truncate());
            let (block, lane) = (&mut self.blocks[start / LANES], start % LANES);
            block.grip.0[lane..lane + RUN].fill(grip);
            block.current[0].0[lane..lane + RUN].fill(current.x);
            block.current[1].0[lane..lane + RUN].fill(current.y);
        }
    }

    /// Each block's springs, and the bounds of their ends.
    pub(super) fn sections(&self) -> impl Iterator<Item = (Range<usize>, Rect)> {
        (0..self.last()).step_by(LANES).map(|start| {
            let end = (start + LANES).min(self.last());
            let points = (start..=end).map(|index| self.position(index).truncate());
            (
                start..end,
                points.fold(Rect::EMPTY, |bounds, point| bounds.union_point(point)),
            )
        })
    }

    /// The length of the path through all the points.
    pub(super) fn path_length(&self) -> f32 {
        let pairs = self.positions().zip(self.positions().skip(1));
        pairs.map(|(from, to)| from.distance(to)).sum()
    }
}

fn gather([x, y, z]: &[Lanes; 3], index: usize) -> Vec3 {
    let lane = index % LANES;
    Vec3::new(x.0[lane], y.0[lane], z.0[lane])
}

fn scatter(axes: &mut [Lanes; 3], index: usize, value: Vec3) {
    for (axis, value) in axes.iter_mut().zip(value.to_array()) {
        axis.0[index % LANES] = value;
    }
}

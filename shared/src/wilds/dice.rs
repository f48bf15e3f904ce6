//! Random numbers for the generator. A library may change its stream in any release, which would
//! move the ground from under saved worlds, so this is SplitMix64, spelled out.

use std::ops::Range;

use super::Seed;

/// Each use has its own stream, so that none disturbs another.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Noise = 1,
    Lode = 2,
    Corridors = 3,
    Ponds = 4,
    Deposits = 5,
    Pads = 6,
    Seams = 7,
    LaterLodes = 8,
}

pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: Seed, purpose: Purpose) -> Dice {
        Dice(Dice(seed.0).roll() ^ Dice(purpose as u64).roll())
    }

    pub(super) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(super) fn whole(&mut self, range: Range<i32>) -> i32 {
        range.start + (self.roll() % range.len() as u64) as i32
    }

    pub(super) fn real(&mut self, range: Range<f32>) -> f32 {
        let fraction = (self.roll() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * fraction
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.real(0.0..1.0) < probability
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whole(0..choices.len() as i32) as usize]
    }
}

//! The pond: a grid of vertical springs that pass their height on to their neighbours, stored in
//! chunks that exist only while there are waves in them. `docs/physics.md` has the model.

mod bed;
mod chunk;
mod kernel;
mod medium;
mod patch;
mod probe;
mod shape;
mod sleep;
mod splash;
mod surface;

use std::collections::BTreeSet;

use bevy::math::{IRect, IVec2, Rect};
use fearless_simd::Level;

use self::bed::{Bed, DammedBasin};
use self::chunk::{Key, SIDE};
pub use self::medium::{Basin, Medium, UnstableMedium};
use self::sleep::Detail;
pub use self::splash::Splash;
use self::surface::Surface;
use crate::units::{TILE, Ticks, Tile};

/// World units along one cell.
pub const CELL: f32 = 4.0;
const CELLS_PER_TILE: i32 = (TILE / CELL) as i32;
/// Turns a velocity into the height that it swings to, for waves as long as a stomp's.
const STEPS_PER_RADIAN: f32 = 10.0;

/// The moving surface of all the water in a world. Heights are measured from rest.
#[derive(Clone)]
pub struct Water {
    surface: Surface,
    dams: BTreeSet<Tile>,
    /// Dams that were built or taken away since the basin was last at hand.
    changed_dams: BTreeSet<Tile>,
    level: Level,
    parallel: bool,
}

impl Default for Water {
    fn default() -> Water {
        Water {
            surface: Surface::default(),
            dams: BTreeSet::new(),
            changed_dams: BTreeSet::new(),
            level: Level::new(),
            parallel: true,
        }
    }
}

impl Water {
    /// Pushes the water that is open to the splash's centre. One on the bank that overlaps the
    /// water comes down just off the shore.
    pub fn splash(&mut self, splash: Splash, basin: &impl Basin) {
        self.splash_in_detail(splash, Detail::Fine, basin);
    }

    fn splash_in_detail(&mut self, splash: Splash, detail: Detail, basin: &impl Basin) {
        self.follow_dams(basin);
        self.surface.splash(
            splash,
            self.surface.fresh_until(detail),
            &DammedBasin {
                basin,
                dams: &self.dams,
            },
        );
    }

    /// Adds the ring that `splash` would have made if it had come `age` earlier. `watch` is shown
    /// that ring alone, in each tick of its past.
    pub fn splash_aged(
        &mut self,
        splash: Splash,
        age: Ticks,
        basin: &impl Basin,
        watch: impl FnMut(&Water),
    ) {
        self.add_ring(splash, age, Detail::Fine, basin, watch);
    }

    /// Like [`Water::splash_aged`], for waves that need only push things, and are let go once they cannot.
    pub fn splash_roughly(&mut self, splash: Splash, age: Ticks, basin: &impl Basin) {
        self.add_ring(splash, age, Detail::Rough, basin, |_| {});
    }

    fn add_ring(
        &mut self,
        splash: Splash,
        age: Ticks,
        detail: Detail,
        basin: &impl Basin,
        mut watch: impl FnMut(&Water),
    ) {
        if age == Ticks(0) {
            return self.splash_in_detail(splash, detail, basin);
        }
        let mut ring = Water {
            dams: self.dams.clone(),
            ..Water::default()
        };
        ring.set_thrifty(self.surface.is_thrifty);
        ring.splash_in_detail(splash, detail, basin);
        for _ in 0..age.0 {
            ring.step(basin);
            watch(&ring);
        }
        let mut waves = vec![[0.0; 2]; SIDE * SIDE];
        for area in ring.awake_areas() {
            ring.read(area, &mut waves);
            self.add_in_detail(area, &waves, detail, basin);
        }
    }

    /// Advances one tick.
    pub fn step(&mut self, basin: &impl Basin) {
        self.follow_dams(basin);
        self.surface.steps += 1;
        let survey = self.surface.steps.is_multiple_of(sleep::SURVEY_INTERVAL);
        self.surface.advance(self.level, self.parallel, survey);
        if survey {
            self.surface.wake_and_sleep(&DammedBasin {
                basin,
                dams: &self.dams,
            });
        }
    }

    /// Makes a tile dry and reflecting whatever the basin says, or gives it back to the basin,
    /// from the next splash, write or step on.
    pub fn set_dam(&mut self, tile: Tile, dammed: bool) {
        let changed = if dammed {
            self.dams.insert(tile)
        } else {
            self.dams.remove(&tile)
        };
        if changed && !self.surface.chunks.is_empty() {
            self.changed_dams.insert(tile);
        }
    }

    /// Takes note that the basin has changed at `tile`.
    pub fn reshape(&mut self, tile: Tile, basin: &impl Basin) {
        let ground = DammedBasin {
            basin,
            dams: &self.dams,
        };
        // No chunk is awake so far out that the clamp could matter.
        let tile = IVec2::new(tile.x, tile.y).clamp(IVec2::splat(-1 << 26), IVec2::splat(1 << 26));
        let cells = IRect::from_corners(tile * CELLS_PER_TILE, (tile + 1) * CELLS_PER_TILE);
        for key in Key::covering(cells.inflate(SIDE as i32)) {
            let Some(chunk) = self.surface.chunks.get_mut(&key) else {
                continue;
            };
            chunk.own.land = [false; 9];
            match Bed::under(key.cells().min, &ground) {
                Some(bed) => chunk.replace_bed(bed),
                None => self.surface.keep(|other, _| other != key),
            }
        }
    }

    /// Stills and frees every chunk whose area, in world units, is not wanted.
    pub fn retain(&mut self, wanted: impl Fn(Rect) -> bool) {
        self.surface.keep(|key, _| {
            let cells = key.cells().as_rect();
            wanted(Rect::from_corners(cells.min * CELL, cells.max * CELL))
        });
    }

    /// Whether a large step may be shared among threads, as it is at first. The result is the same.
    pub fn set_parallel(&mut self, parallel: bool) {
        self.parallel = parallel;
    }

    /// Thrifty water lets even young waves go once they are too low to push anything, which keeps
    /// far less of it awake. It is for water that nobody draws.
    pub fn set_thrifty(&mut self, thrifty: bool) {
        self.surface.is_thrifty = thrifty;
    }

    fn follow_dams(&mut self, basin: &impl Basin) {
        while let Some(tile) = self.changed_dams.pop_first() {
            self.reshape(tile, basin);
        }
    }
}

fn tile_of(cell: IVec2) -> Tile {
    cell.div_euclid(IVec2::splat(CELLS_PER_TILE))
        .to_array()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Archipelago;

    impl Basin for Archipelago {
        fn medium(&self, tile: Tile) -> Option<Medium> {
            (tile.x % 11 != 0 || tile.y % 7 != 0).then_some(Medium::POND)
        }
    }

    fn storm(level: Level, parallel: bool) -> Vec<u32> {
        let mut water = Water {
            level,
            parallel,
            ..Water::default()
        };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let tile = Tile::new(random.i32(0..70), random.i32(0..70));
            water.splash(Splash::stomp(tile.centre()), &Archipelago);
            water.step(&Archipelago);
        }
        assert!(water.surface.chunks.len() > 3 * surface::BATCH);
        let mut cells = vec![[0.0; 2]; 700 * 700];
        water.read(IRect::new(0, 0, 700, 700), &mut cells);
        cells.into_iter().flatten().map(f32::to_bits).collect()
    }

    #[test]
    fn every_instruction_set_and_thread_count_gives_the_same_bits() {
        let expected = storm(Level::baseline(), false);
        for (level, threads) in crate::simd::levels().into_iter().zip([2, 3, 5, 1]) {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            assert!(pool.install(|| storm(level, true)) == expected, "{level:?}");
        }
    }
}

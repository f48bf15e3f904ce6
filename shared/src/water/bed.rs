//! The shores and media under one chunk, laid out for the step.

use std::collections::BTreeSet;
use std::ops::Range;

use bevy::math::IVec2;
use fearless_simd::Simd;

use super::chunk::{FELT_ROWS, REACH, Row, SIDE};
use super::{Basin, CELLS_PER_TILE, Medium, tile_of};
use crate::simd::{Cache, prefetch};
use crate::units::Tile;

/// The map with the dams that were built on it.
pub(super) struct DammedBasin<'a> {
    pub basin: &'a dyn Basin,
    pub dams: &'a BTreeSet<Tile>,
}

impl DammedBasin<'_> {
    pub(super) fn medium(&self, tile: Tile) -> Option<Medium> {
        let medium = self.basin.medium(tile)?;
        let medium = medium.check().map_or(Medium::POND, |()| medium);
        (!self.dams.contains(&tile)).then_some(medium)
    }
}

/// The two factors that a medium comes down to in the step.
#[derive(Clone, Copy)]
pub(super) struct Losses<T> {
    pub of_double_height: T,
    pub of_ahead: T,
}

impl From<Medium> for Losses<f32> {
    fn from(medium: Medium) -> Self {
        let of_height = 1.0 + (medium.stiffness - medium.viscosity);
        Losses {
            of_double_height: of_height / 2.0,
            // The viscosity, but for the rounding above, which would otherwise detune the spring.
            of_ahead: medium.stiffness + (1.0 - of_height),
        }
    }
}

#[derive(Clone)]
pub(super) struct Bed {
    /// From the first row with any water to the last, of those in `FELT_ROWS`.
    pub felt_rows: Range<usize>,
    pub filling: Filling,
}

/// What lies in a bed's felt rows.
#[derive(Clone)]
pub(super) enum Filling {
    /// One medium from side to side: open water, or a straight stretch of river.
    Even(Losses<f32>),
    Mixed(Box<MixedBed>),
}

/// Rows of cells differ only from one row of tiles to the next, so ten rows share a band.
#[derive(Clone)]
pub(super) struct MixedBed {
    bands: [Band; TILES_ACROSS],
    band_of_row: [u8; FELT_ROWS],
}

#[derive(Clone, Copy)]
pub(super) struct Band {
    /// One where there is water, and zero where there is none.
    pub wet: Row,
    pub losses: Losses<Row>,
}

/// The most tiles that a chunk and its reach touch along one side.
const TILES_ACROSS: usize = (FELT_ROWS - 1).div_ceil(CELLS_PER_TILE as usize) + 1;

impl Bed {
    /// The bed of the chunk whose first cell is `corner`, or `None` if it has no water.
    pub(super) fn under(corner: IVec2, ground: &DammedBasin) -> Option<Bed> {
        let first_cell = corner - IVec2::Y * REACH as i32;
        let last_cell = first_cell + IVec2::new(SIDE as i32, FELT_ROWS as i32) - 1;
        let (low, high) = (tile_of(first_cell), tile_of(last_cell));
        let mut media = [[None; TILES_ACROSS]; TILES_ACROSS];
        for (y, row) in (low.y..=high.y).zip(&mut media) {
            for (x, medium) in (low.x..=high.x).zip(row) {
                *medium = ground.medium(Tile::new(x, y));
            }
        }
        let band_of_row: [u8; FELT_ROWS] = std::array::from_fn(|row| {
            (tile_of(first_cell + IVec2::Y * row as i32).y - low.y) as u8
        });
        let band = |row: usize| usize::from(band_of_row[row]);
        let has_water = media.map(|tiles| tiles.iter().any(Option::is_some));
        let is_wet = |row: &usize| has_water[band(*row)];
        (REACH..REACH + SIDE).find(is_wet)?;
        let (first, last) = ((0..FELT_ROWS).find(is_wet)?, (0..FELT_ROWS).rfind(is_wet)?);

        let bands = &media[band(first)..=band(last)];
        let mut tiles = (bands.iter()).flat_map(|tiles| &tiles[..=(high.x - low.x) as usize]);
        let filling = match bands[0][0] {
            Some(medium) if tiles.all(|tile| *tile == Some(medium)) => Filling::Even(medium.into()),
            _ => Filling::Mixed(Box::new(MixedBed {
                bands: media.map(|tiles| Band::across(corner.x, &tiles)),
                band_of_row,
            })),
        };
        let felt_rows = first..last + 1;
        Some(Bed { felt_rows, filling })
    }

    /// The chunk's own rows among the felt ones, counted from its bottom.
    #[inline(always)]
    pub(super) fn own_rows(&self) -> Range<usize> {
        let own = |row: usize| row.saturating_sub(REACH).min(SIDE);
        own(self.felt_rows.start)..own(self.felt_rows.end)
    }

    pub(super) fn is_wet(&self, x: usize, y: usize) -> bool {
        match &self.filling {
            Filling::Even(_) => self.felt_rows.contains(&(y + REACH)),
            Filling::Mixed(bed) => bed.band(y + REACH).wet.0[x] > 0.0,
        }
    }
}

impl MixedBed {
    #[inline(always)]
    pub(super) fn band(&self, felt_row: usize) -> &Band {
        &self.bands[usize::from(self.band_of_row[felt_row])]
    }

    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S) {
        prefetch(simd, Cache::Second, &self.band_of_row);
        for Band { wet, losses } in &self.bands {
            for row in [wet, &losses.of_double_height, &losses.of_ahead] {
                row.prefetch(simd, Cache::Second);
            }
        }
    }
}

impl Band {
    fn across(first_cell: i32, tiles: &[Option<Medium>]) -> Band {
        let (mut wet, mut of_double_height, mut of_ahead) = <(Row, Row, Row)>::default();
        let offset = first_cell.rem_euclid(CELLS_PER_TILE) as usize;
        for x in 0..SIDE {
            if let Some(medium) = tiles[(x + offset) / CELLS_PER_TILE as usize] {
                let losses = Losses::from(medium);
                wet.0[x] = 1.0;
                of_double_height.0[x] = losses.of_double_height;
                of_ahead.0[x] = losses.of_ahead;
            }
        }
        let losses = Losses {
            of_double_height,
            of_ahead,
        };
        Band { wet, losses }
    }
}

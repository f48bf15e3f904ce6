//! The shores and media under one chunk, laid out for the step.

use std::collections::BTreeSet;
use std::ops::Range;

use bevy::math::IVec2;

use super::chunk::{REACH, Row, SIDE};
use super::{Basin, CELLS_PER_TILE, Medium, tile_of};
use crate::units::Tile;

/// The map with the dams that were built on it.
pub(super) struct Ground<'a> {
    pub basin: &'a dyn Basin,
    pub dams: &'a BTreeSet<Tile>,
}

impl Ground<'_> {
    pub(super) fn medium(&self, tile: Tile) -> Option<Medium> {
        let medium = self.basin.medium(tile)?;
        let medium = medium.check().map_or(Medium::POND, |()| medium);
        (!self.dams.contains(&tile)).then_some(medium)
    }
}

/// The two factors that a medium comes down to in the step.
#[derive(Clone, Copy)]
pub(super) struct Losses<T> {
    pub of_height: T,
    pub of_ahead: T,
}

impl From<Medium> for Losses<f32> {
    fn from(medium: Medium) -> Self {
        let of_height = 1.0 + (medium.stiffness - medium.viscosity);
        Losses {
            of_height,
            // The viscosity, but for the rounding above, which would otherwise detune the spring.
            of_ahead: medium.stiffness + (1.0 - of_height),
        }
    }
}

#[derive(Clone)]
pub(super) enum Bed {
    /// One medium, and no shore within reach.
    Open(Losses<f32>),
    Mixed(Box<MixedBed>),
}

/// Rows of cells differ only from one row of tiles to the next, so ten rows share a band.
#[derive(Clone)]
pub(super) struct MixedBed {
    bands: [Band; TILES_ACROSS],
    band_of_row: [u8; SIDE + 2 * REACH],
    /// The chunk's rows from the first with any water to the last.
    pub wet_rows: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Band {
    /// One where there is water, and zero where there is none.
    pub wet: Row,
    pub losses: Losses<Row>,
}

/// The most tiles that a chunk and its reach touch along one side.
const TILES_ACROSS: usize = (SIDE + 2 * REACH - 1).div_ceil(CELLS_PER_TILE as usize) + 1;

impl Bed {
    /// The bed of the chunk whose first cell is `corner`, or `None` if it has no water.
    pub(super) fn under(corner: IVec2, ground: &Ground) -> Option<Bed> {
        let reach = IVec2::Y * REACH as i32;
        let (low, high) = (
            tile_of(corner - reach),
            tile_of(corner + reach + (SIDE as i32 - 1)),
        );
        let first = ground.medium(low);
        let mut uniform = true;
        let mut media = [[None; TILES_ACROSS]; TILES_ACROSS];
        for (y, row) in (low.y..=high.y).zip(&mut media) {
            for (x, medium) in (low.x..=high.x).zip(row) {
                *medium = ground.medium(Tile::new(x, y));
                uniform &= *medium == first;
            }
        }
        if uniform {
            return first.map(|medium| Bed::Open(medium.into()));
        }

        let band_of_row = std::array::from_fn(|row| {
            (tile_of(corner - reach + IVec2::Y * row as i32).y - low.y) as u8
        });
        let is_wet = |row: &usize| {
            let band = usize::from(band_of_row[row + REACH]);
            media[band].iter().any(Option::is_some)
        };
        Some(Bed::Mixed(Box::new(MixedBed {
            wet_rows: (0..SIDE).find(is_wet)?..(0..SIDE).rfind(is_wet)? + 1,
            bands: media.map(|tiles| Band::across(corner.x, &tiles)),
            band_of_row,
        })))
    }

    pub(super) fn is_wet(&self, x: usize, y: usize) -> bool {
        match self {
            Bed::Open(_) => true,
            Bed::Mixed(bed) => bed.band(y + REACH).wet.0[x] > 0.0,
        }
    }
}

impl MixedBed {
    /// Rows count from `REACH` below the chunk.
    #[inline(always)]
    pub(super) fn band(&self, row: usize) -> &Band {
        &self.bands[usize::from(self.band_of_row[row])]
    }
}

impl Band {
    fn across(first_cell: i32, tiles: &[Option<Medium>]) -> Band {
        let (mut wet, mut of_height, mut of_ahead) = <(Row, Row, Row)>::default();
        let offset = first_cell.rem_euclid(CELLS_PER_TILE) as usize;
        for x in 0..SIDE {
            if let Some(medium) = tiles[(x + offset) / CELLS_PER_TILE as usize] {
                let losses = Losses::from(medium);
                wet.0[x] = 1.0;
                of_height.0[x] = losses.of_height;
                of_ahead.0[x] = losses.of_ahead;
            }
        }
        let losses = Losses {
            of_height,
            of_ahead,
        };
        Band { wet, losses }
    }
}

//! What the team has before it: rich ore, the goal and calls for help. It is kept from the same
//! [`News`] as the [`Atlas`](super::Atlas), and stays empty on a server of the first release.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::atlas::PAGE;
use super::{Lode, News, is_in_world};
use crate::state::{PlayerId, Seam};
use crate::units::Tile;

/// The metal that must be banked before the lode opens. Spending does not count against it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quota {
    pub done: u32,
    pub needed: u32,
    /// How many players it is set for.
    pub crew: u16,
}

impl Quota {
    pub fn new(done: u32, needed: u32, crew: u16) -> Quota {
        Quota { done, needed, crew }
    }

    pub fn is_met(self) -> bool {
        self.done >= self.needed
    }
}

/// A player who wants a hand, and where they called from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    pub player: PlayerId,
    pub tile: Tile,
}

impl Call {
    /// No more than this many stand at once.
    pub const MAX: usize = 16;

    pub fn new(player: PlayerId, tile: Tile) -> Call {
        Call { player, tile }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Journal {
    /// Those that have been found, with ore or without.
    pub seams: BTreeMap<Tile, Seam>,
    pub lode: Option<Lode>,
    pub quota: Quota,
    /// Oldest first.
    pub calls: Vec<Call>,
}

impl Journal {
    /// Places outside the world are left out, so no news can make a journal grow without bound.
    pub fn apply(&mut self, news: &News) {
        match news {
            News::Seams(seams) => {
                let inside = seams.iter().filter(|(tile, _)| is_in_world(*tile));
                self.seams.extend(inside.copied());
            }
            News::Lode(lode) => self.lode = Some(*lode).filter(|lode| is_in_world(lode.tile)),
            News::Quota(quota) => self.quota = *quota,
            News::Calls(calls) => {
                let inside = calls.iter().filter(|call| is_in_world(call.tile));
                self.calls = inside.take(Call::MAX).copied().collect();
            }
            News::Charted(_)
            | News::Explored(_)
            | News::Ponds(_)
            | News::Deposits(_)
            | News::Standing(_)
            | News::Whereabouts(_)
            | News::PondRemoved(_) => {}
        }
    }

    /// The news that turns an empty journal into this one.
    pub fn retell(&self) -> Vec<News> {
        let seams: Vec<_> = self.seams.iter().map(|(at, seam)| (*at, *seam)).collect();
        (self.lode.map(News::Lode).into_iter())
            .chain([News::Quota(self.quota), News::Calls(self.calls.clone())])
            .chain(seams.chunks(PAGE).map(|page| News::Seams(page.to_vec())))
            .collect()
    }
}

//! Who built what, which format 2 adds to the world of format 1.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tugpond_shared::identity::Identity;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Point, Tile};
use tugpond_shared::wilds::{Building, Land, Sites};

use super::{Lasting, SavedWorld};

/// A player, and the name that they had when they built something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Builder {
    pub name: PlayerName,
    pub identity: Identity,
}

/// Entries of [`SavedWorld::objects`], by their builder if that is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Builders(pub(crate) BTreeMap<Option<Builder>, Vec<(Point, Lasting)>>);

impl Builders {
    /// Format 1 has no builders. The game tells most built things from natural ones by itself, but
    /// finding the wild ponds takes too long for a tick, so that is done here.
    pub(super) fn of_format_1(world: &SavedWorld) -> Builders {
        if world.ledger.spent < Building::HomePond.price() {
            return Builders::default();
        }
        let wild = Sites::wild_ponds(&Land::new(world.seed));
        let is_built_pond = |(at, what): &(Point, Lasting)| {
            *what == Lasting::HomePond && !wild.contains(&Tile::containing(at.vector()))
        };
        let ponds = world.objects.iter().copied().filter(is_built_pond);
        Builders([(None, ponds.collect())].into())
    }
}

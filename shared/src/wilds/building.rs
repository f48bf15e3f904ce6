//! What banked metal can be made into.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::pace;
use crate::machine::{Barrier, Link, Switch};
use crate::state::{Ropeway, ThingState, Wheel};
use crate::surroundings::Prop;
use crate::units::{Angle, Direction, Tile};

/// A gate that was built heeds the plates near it, so one link serves them all.
const LINK: Link = Link::Red;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Building {
    Post,
    Bridge,
    StoneBox,
    Raft,
    HomePond,
    Wheel,
    Ropeway,
    Gate,
    Plate,
}

impl Building {
    /// All but the [`Building::MACHINES`].
    pub const ALL: [Building; 5] = [
        Self::Post,
        Self::Bridge,
        Self::StoneBox,
        Self::Raft,
        Self::HomePond,
    ];

    pub const MACHINES: [Building; 4] = [Self::Wheel, Self::Ropeway, Self::Gate, Self::Plate];

    /// Every kind, in the order of the build menu.
    pub fn kinds() -> impl Iterator<Item = Building> {
        Self::ALL.into_iter().chain(Self::MACHINES)
    }

    /// In metal.
    pub fn price(self) -> u64 {
        match self {
            Self::Post => pace::POST_PRICE,
            Self::Bridge => pace::BRIDGE_PRICE,
            Self::StoneBox => pace::STONE_BOX_PRICE,
            Self::Raft => pace::RAFT_PRICE,
            Self::HomePond => pace::HOME_POND_PRICE,
            Self::Wheel => pace::WHEEL_PRICE,
            Self::Ropeway => pace::ROPEWAY_PRICE,
            Self::Gate => pace::GATE_PRICE,
            Self::Plate => pace::PLATE_PRICE,
        }
    }

    /// The metal that a player gets back for taking it down.
    pub fn refund(self) -> u64 {
        self.price() / 2
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Post => "post",
            Self::Bridge => "bridge",
            Self::StoneBox => "stone box",
            Self::Raft => "raft",
            Self::HomePond => "home pond",
            Self::Wheel => "water wheel",
            Self::Ropeway => "ropeway",
            Self::Gate => "gate",
            Self::Plate => "plate",
        }
    }

    /// Where it goes when a frog on `tile` builds it.
    pub fn site(self, tile: Tile, facing: Direction) -> Tile {
        let ahead = tile.neighbour(facing);
        match self {
            Self::HomePond => ahead.neighbour(facing),
            _ => ahead,
        }
    }

    /// What it is when new.
    pub fn state(self) -> ThingState {
        match self {
            Self::Post => ThingState::Post,
            Self::Bridge => ThingState::Bridge,
            Self::StoneBox => ThingState::StoneBox,
            Self::Raft => ThingState::Raft {
                heading: Angle(0),
                load: 0,
            },
            Self::HomePond => ThingState::HomePond,
            Self::Wheel => ThingState::Wheel(Wheel::default()),
            Self::Ropeway => ThingState::Ropeway(Ropeway::default()),
            Self::Gate => ThingState::Gate(Barrier::at_rest(LINK, false)),
            Self::Plate => ThingState::Plate(Switch::off(LINK)),
        }
    }

    /// What a thing in this state was built as, if it was built and not made with the world.
    pub fn of(state: ThingState) -> Option<Building> {
        if state == ThingState::SteppingStone {
            return Some(Self::StoneBox);
        }
        Self::kinds().find(|building| discriminant(&building.state()) == discriminant(&state))
    }

    /// Which of `props` a frog on `tile` would take down: the cheapest that covers the middle of the
    /// tile ahead, so that a box can be taken out of a pond. A ropeway goes before its post.
    pub fn ahead_of(
        tile: Tile,
        facing: Direction,
        props: impl IntoIterator<Item = Prop>,
    ) -> Option<(Building, Prop)> {
        let ahead = tile.neighbour(facing);
        (props.into_iter())
            .filter(|prop| {
                Tile::containing(prop.position) == ahead
                    || prop.shape().distance(ahead.centre()) <= 0.0
            })
            .filter_map(|prop| Some((Building::of(prop.state)?, prop)))
            .min_by_key(|(building, prop)| {
                (*building != Self::Ropeway, building.price(), prop.handle)
            })
    }
}

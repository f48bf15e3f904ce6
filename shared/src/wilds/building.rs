//! What banked metal can be made into.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::state::ThingState;
use crate::surroundings::Prop;
use crate::units::{Angle, Direction, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Building {
    Post,
    Bridge,
    StoneBox,
    Raft,
    HomePond,
}

impl Building {
    pub const ALL: [Building; 5] = [
        Self::Post,
        Self::Bridge,
        Self::StoneBox,
        Self::Raft,
        Self::HomePond,
    ];

    /// In metal.
    pub fn price(self) -> u64 {
        match self {
            Self::Post => 5,
            Self::Bridge => 6,
            Self::StoneBox => 10,
            Self::Raft => 20,
            Self::HomePond => 100,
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
        }
    }

    /// What a thing in this state was built as, if it was built and not made with the world.
    pub fn of(state: ThingState) -> Option<Building> {
        if state == ThingState::SteppingStone {
            return Some(Self::StoneBox);
        }
        (Self::ALL.into_iter())
            .find(|building| discriminant(&building.state()) == discriminant(&state))
    }

    /// Which of `props` a frog on `tile` would take down: the cheapest that covers the middle of the
    /// tile ahead, so that a box can be taken out of a pond.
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
            .min_by_key(|(building, prop)| (building.price(), prop.handle))
    }
}

//! What the server sends each client many times a second, unreliably, in one datagram.

use serde::{Deserialize, Serialize};

use super::{Patch, Seat, Stamp};
use crate::effect::Effect;
use crate::hop::Hop;
use crate::state::{FrogState, PlayerId, Thing, ThingId, ThingState};
use crate::status::{PlayerStatus, TeamStatus};
use crate::units::{Direction, Point, Tick, Ticks};
use crate::water::Splash;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: Tick,
    pub level: LevelSerial,
    pub echo: Option<Echo>,
    /// Left out once the client has it.
    pub hud: Option<Hud>,
    pub updates: Vec<Update>,
    /// False if some changes did not fit, so that silence about a thing does not mean it rests.
    pub complete: bool,
    pub news: Vec<News>,
    pub patches: Vec<Patch>,
}

impl Snapshot {
    /// Between two snapshots to a remote client. A local one gets one every tick.
    pub const INTERVAL: Ticks = Ticks(2);
    /// The most things that a client is told about at a time.
    pub const MAX_THINGS: usize = 1200;
    /// A baseline is one of the last so many updates that were sent about its thing.
    pub const BASELINE_DEPTH: usize = 24;
    /// No server lives for these 148,000 years, and much later ticks would overflow the lanes' sums.
    pub(crate) const LAST_TICK: Tick = Tick(1 << 48);
}

/// Counts the levels announced on one connection, since a snapshot can overtake an announcement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSerial(pub u8);

impl LevelSerial {
    pub fn next(self) -> LevelSerial {
        LevelSerial(self.0.wrapping_add(1))
    }
}

/// When the client's latest action reached the server, from which the client sets its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Echo {
    pub stamp: Stamp,
    pub age: Ticks,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hud {
    pub team: TeamStatus,
    pub seats: Vec<SeatStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    pub seat: Seat,
    pub player: PlayerId,
    pub frog: ThingId,
    pub status: PlayerStatus,
}

/// What happened in view in one tick, which is `age` before the snapshot's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub age: Ticks,
    pub splashes: Vec<Splash>,
    pub effects: Vec<Effect>,
}

impl News {
    /// News is repeated until it is acknowledged or this old.
    pub const LIFE: Ticks = Ticks(40);
    /// The most splashes, and the most effects, that a client hears of from one tick.
    pub const MAX_ITEMS: usize = 12;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    pub id: ThingId,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Whole(Thing),
    /// It is no more, or has left the view.
    Gone,
    /// Against the thing as it was in the acknowledged snapshot that is `age` older than this one.
    Delta {
        age: Ticks,
        delta: Delta,
    },
}

/// How a thing differs from an earlier self.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    pub moved: Point,
    pub state: StateDelta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StateDelta {
    Same,
    /// The commonest change by far: a frog that only hops or stomps.
    Hopped {
        facing: Direction,
        hop: Option<Hop>,
        braced: bool,
    },
    Replaced(ThingState),
}

impl Delta {
    pub fn between(old: &Thing, new: &Thing) -> Delta {
        let state = match (old.state, new.state) {
            (old, new) if old == new => StateDelta::Same,
            (ThingState::Frog(old), ThingState::Frog(new))
                if hopped(old, new.gait.facing, new.gait.hop, new.gait.braced) == new =>
            {
                StateDelta::Hopped {
                    facing: new.gait.facing,
                    hop: new.gait.hop,
                    braced: new.gait.braced,
                }
            }
            (_, new) => StateDelta::Replaced(new),
        };
        let moved = Point {
            x: new.position.x.wrapping_sub(old.position.x),
            y: new.position.y.wrapping_sub(old.position.y),
        };
        Delta { moved, state }
    }

    pub fn applied_to(&self, old: &Thing) -> Thing {
        let state = match (self.state, old.state) {
            (StateDelta::Replaced(state), _) => state,
            (
                StateDelta::Hopped {
                    facing,
                    hop,
                    braced,
                },
                ThingState::Frog(frog),
            ) => ThingState::Frog(hopped(frog, facing, hop, braced)),
            (_, state) => state,
        };
        let position = Point {
            x: old.position.x.wrapping_add(self.moved.x),
            y: old.position.y.wrapping_add(self.moved.y),
        };
        Thing { position, state }
    }
}

fn hopped(mut frog: FrogState, facing: Direction, hop: Option<Hop>, braced: bool) -> FrogState {
    frog.gait.braced = braced;
    frog.gait.facing = facing;
    frog.gait.hop = hop;
    frog
}

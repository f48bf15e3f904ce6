//! Everything that a level can place. The editor builds its property panel from these types.

use bevy::math::Vec2;
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::kind::{AtMost, NotInArenas, OnlyInArenas, OnlyInFormat, Unplaced};
use super::property::{Axis, Number, Words};
use super::{Arena, Coop};
use crate::machine::{Barrier, Link, Switch};
use crate::party::PartyGame;
use crate::state::{Density, Lily, Side, ThingState};
use crate::units::{Angle, TILE, Tile};

const MAX_HOLD_SECONDS: f32 = 600.0;

/// A spot in tiles, where whole numbers are the centres of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
pub struct Place(pub f32, pub f32);

impl Place {
    pub fn of(position: Vec2) -> Place {
        let Vec2 { x, y } = position / TILE - 0.5;
        Place(x, y)
    }

    pub fn position(self) -> Vec2 {
        (Vec2::new(self.0, self.1) + 0.5) * TILE
    }
}

/// The names that a hint or a clue may put in braces, to show the player's button for it.
pub const HINT_BUTTONS: [&str; 7] = ["hop", "tongue", "stomp", "swap", "back", "build", "map"];

/// Which of its link's switches must be on for a barrier to be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Opens {
    #[default]
    All,
    Any,
    None,
}

/// A variant added here can be read, written, checked and edited with no further code.
/// Its doc comments are the editor's tooltips.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Object {
    /// Where frogs appear. Players take the starts in turn.
    Start { at: Tile },
    /// A home for one frog. Filling bays is a goal.
    #[reflect(@OnlyInFormat(1), @NotInArenas)]
    Bay { at: Tile },
    /// Where nuggets are brought. In Together, every frog must reach one.
    #[reflect(@NotInArenas)]
    HomePond { at: Tile },
    /// Once it is reached, frogs come back here.
    #[reflect(@NotInArenas)]
    Checkpoint { at: Tile },
    /// Vehicles, logs or animals that pass along a row for ever.
    #[reflect(@AtMost(256))]
    Lane {
        #[reflect(@Axis::Row)]
        row: i32,
        /// Its first column, if not the level's.
        #[reflect(@Axis::Column)]
        from: Option<i32>,
        /// Its last column, if not the level's.
        #[reflect(@Axis::Column)]
        to: Option<i32>,
        /// Positive to the right.
        #[reflect(@Number::new(-12.0, 12.0, 1.5, "tiles/s"))]
        speed: f32,
        /// One character a tile, repeated: . gap, b bike, cc car, LLL lorry, = log, t turtle,
        /// d diving turtle, CCC crocodile, ss snake.
        #[reflect(@Words::new(256, "cc......"))]
        pattern: String,
    },
    /// Can be pushed or towed, and sinks into a stepping stone.
    StoneBox { at: Tile },
    /// A fixed hold for a tongue. Ropes bend round it.
    Post { at: Tile },
    /// A lily pad, moved by waves, currents and ropes.
    Pad {
        at: Place,
        #[reflect(@Number::HEADING)]
        degrees: f32,
    },
    /// Larger and steadier than a pad.
    Raft {
        at: Place,
        #[reflect(@Number::HEADING)]
        degrees: f32,
    },
    /// A log that floats freely.
    Log {
        at: Place,
        #[reflect(@Number::new(1.0, ThingState::MAX_TILES as f32, 3.0, "tiles"))]
        tiles: u8,
        #[reflect(@Number::HEADING)]
        degrees: f32,
    },
    /// Metal to bring to a home pond.
    Nugget {
        at: Place,
        /// Both its worth and its weight.
        #[reflect(@Number::new(1.0, 255.0, 40.0, ""))]
        density: u8,
    },
    /// Lurks here and swims to ripples.
    #[reflect(@AtMost(64))]
    Crocodile {
        at: Place,
        #[reflect(@Number::HEADING)]
        degrees: f32,
    },
    /// Patrols to a second place and back, and goes for frogs that it sees.
    #[reflect(@AtMost(64))]
    Snake { at: Place, to: Place },
    /// A snack worth points.
    #[reflect(@NotInArenas)]
    Fly { at: Place },
    /// Each end is tied to the thing at that place, or else pegged there.
    #[reflect(@AtMost(64))]
    Rope {
        from: Place,
        to: Place,
        /// How much longer it is than the straight line.
        #[reflect(@Number::new(0.0, 8.0, 0.0, "tiles"))]
        slack: f32,
    },
    /// Advice for frogs that come near.
    #[reflect(@AtMost(64), @NotInArenas)]
    Hint {
        at: Place,
        #[reflect(@Number::new(0.5, 64.0, 2.0, "tiles"))]
        radius: f32,
        /// {hop}, {tongue} and {stomp} name the player's buttons.
        #[reflect(@Words::new(160, "Hop with {hop}"))]
        text: String,
    },
    /// Vehicles, logs or animals that pass along a column for ever.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    ColumnLane {
        #[reflect(@Axis::Column)]
        column: i32,
        /// Its lowest row, if not the level's.
        #[reflect(@Axis::Row)]
        from: Option<i32>,
        /// Its highest row, if not the level's.
        #[reflect(@Axis::Row)]
        to: Option<i32>,
        /// Positive upwards.
        #[reflect(@Number::new(-12.0, 12.0, 1.5, "tiles/s"))]
        speed: f32,
        /// One character a tile, repeated: . gap, b bike, cc car, LLL lorry, = log, t turtle,
        /// d diving turtle, CCC crocodile, ss snake.
        #[reflect(@Words::new(256, "cc......"))]
        pattern: String,
    },
    /// A switch on land that is on under enough weight.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    Plate {
        at: Tile,
        /// It moves the barriers of this colour.
        link: Link,
        /// A frog weighs 2, a box 16, and a nugget 1 and a sixteenth of its density.
        #[reflect(@Number::new(0.5, 100.0, 2.0, "kg"))]
        weight: f32,
        /// How long it stays on after the weight has gone.
        #[reflect(@Number::new(0.0, MAX_HOLD_SECONDS, 0.0, "s"))]
        hold: f32,
    },
    /// A post that is a switch: on while a tongue or a rope pulls it hard enough.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    PullRing {
        at: Tile,
        /// It moves the barriers of this colour.
        link: Link,
        #[reflect(@Number::new(1.0, 2000.0, 60.0, "N"))]
        pull: f32,
        /// How long it stays on after the pull has ended.
        #[reflect(@Number::new(0.0, MAX_HOLD_SECONDS, 0.0, "s"))]
        hold: f32,
    },
    /// A buoy that is a switch: it rings after a wave that is high enough.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    Bell {
        at: Tile,
        /// It moves the barriers of this colour.
        link: Link,
        /// The height of the wave that rings it.
        #[reflect(@Number::new(0.01, 100.0, 1.0, ""))]
        wave: f32,
        /// How long it rings.
        #[reflect(@Number::new(0.0, MAX_HOLD_SECONDS, 4.0, "s"))]
        hold: f32,
    },
    /// A barrier that is solid while shut, and pinches a rope that runs through it.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    Gate {
        at: Tile,
        /// The switches of this colour move it.
        link: Link,
        /// It is open while all of its switches are on, while any is, or while none is.
        opens: Opens,
        /// Once it has moved, it stays.
        latch: bool,
    },
    /// A barrier on water that is dry footing while open.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    Drawbridge {
        at: Tile,
        /// The switches of this colour move it.
        link: Link,
        /// It is open while all of its switches are on, while any is, or while none is.
        opens: Opens,
        /// Once it has moved, it stays.
        latch: bool,
    },
    /// A barrier on water that holds back waves and current while shut.
    #[reflect(@OnlyInFormat(2), @AtMost(64))]
    Sluice {
        at: Tile,
        /// The switches of this colour move it.
        link: Link,
        /// It is open while all of its switches are on, while any is, or while none is.
        opens: Opens,
        /// Once it has moved, it stays.
        latch: bool,
    },
    /// A puzzle's answer, shown once the team has been stuck near it for a while.
    #[reflect(@OnlyInFormat(2), @AtMost(32), @NotInArenas)]
    Clue {
        at: Place,
        #[reflect(@Number::new(0.5, 64.0, 4.0, "tiles"))]
        radius: f32,
        /// How long the team is left to work it out.
        #[reflect(@Number::new(1.0, 600.0, 45.0, "s"))]
        after: u16,
        /// {hop}, {tongue}, {stomp}, {swap} and {back} name the player's buttons.
        #[reflect(@Words::new(160, "Try it together"))]
        text: String,
    },
    /// The level's format 2 settings, last in its list. Use `Level::coop` and `Level::set_coop`.
    // They are kept here because a new field in `Level` would break code that builds one.
    #[reflect(@Unplaced)]
    Coop {
        #[reflect(ignore)]
        settings: Coop,
    },
    /// An arena's settings, last in its list. Use `Level::arena` and `Level::set_arena`.
    #[reflect(@Unplaced)]
    Arena {
        #[reflect(ignore)]
        settings: Arena,
    },
    /// A rooted lily pad: footing on water, which waves and the ball pass.
    #[reflect(@OnlyInArenas(None))]
    Lily {
        at: Tile,
        /// In sumo, lilies sink from the lowest order up, and those of order 0 only in sudden death.
        #[reflect(@Number::new(0.0, 99.0, 1.0, ""))]
        order: u8,
    },
    /// Where one side banks nuggets. The starts nearest to it are that side's.
    #[reflect(@OnlyInArenas(Some(PartyGame::Heist)), @AtMost(8))]
    TeamPond { at: Tile, side: Side },
    /// Only waves move it. It comes back here after a goal.
    #[reflect(@OnlyInArenas(Some(PartyGame::Polo)), @AtMost(4))]
    Ball { at: Place },
    /// The goal that one side defends. The starts nearest to it are that side's.
    #[reflect(@OnlyInArenas(Some(PartyGame::Polo)), @AtMost(8))]
    Goal {
        at: Tile,
        side: Side,
        /// Its width.
        #[reflect(@Number::new(1.0, 7.0, 3.0, "tiles"))]
        tiles: u8,
        /// The way that its mouth faces.
        #[reflect(@Number::HEADING)]
        degrees: f32,
    },
}

impl Object {
    /// Its tile and its link, if it is a plate, a pull ring or a bell.
    pub fn switch(&self) -> Option<(Tile, Link)> {
        match *self {
            Self::Plate { at, link, .. }
            | Self::PullRing { at, link, .. }
            | Self::Bell { at, link, .. } => Some((at, link)),
            _ => None,
        }
    }

    /// Its tile and its link, if it is a gate, a drawbridge or a sluice.
    pub fn barrier(&self) -> Option<(Tile, Link)> {
        match *self {
            Self::Gate { at, link, .. }
            | Self::Drawbridge { at, link, .. }
            | Self::Sluice { at, link, .. } => Some((at, link)),
            _ => None,
        }
    }

    /// Its tile and its link, if it is a switch or a barrier.
    pub fn machine(&self) -> Option<(Tile, Link)> {
        self.switch().or(self.barrier())
    }

    /// Where it is and how it looks when the level begins, if it is a single visible thing.
    pub fn appearance(&self) -> Option<(Vec2, ThingState)> {
        let heading = |degrees: f32| Angle::from_radians(degrees.to_radians());
        let barrier = |link, opens| Barrier::at_rest(link, opens == Opens::None);
        Some(match *self {
            Self::Bay { at } => (at.centre(), ThingState::Bay { filled_by: None }),
            Self::HomePond { at } => (at.centre(), ThingState::HomePond),
            Self::Checkpoint { at } => (at.centre(), ThingState::Checkpoint { reached: false }),
            Self::StoneBox { at } => (at.centre(), ThingState::StoneBox),
            Self::Post { at } => (at.centre(), ThingState::Post),
            Self::Pad { at, degrees } => (
                at.position(),
                ThingState::Pad {
                    heading: heading(degrees),
                    load: 0,
                },
            ),
            Self::Raft { at, degrees } => (
                at.position(),
                ThingState::Raft {
                    heading: heading(degrees),
                    load: 0,
                },
            ),
            Self::Log { at, tiles, degrees } => (
                at.position(),
                ThingState::Log {
                    tiles,
                    heading: heading(degrees),
                },
            ),
            Self::Nugget { at, density } => (
                at.position(),
                ThingState::Nugget {
                    density: Density(density),
                    afloat: false,
                },
            ),
            Self::Crocodile { at, degrees } => (
                at.position(),
                ThingState::Crocodile {
                    heading: heading(degrees),
                    jaws_open: false,
                },
            ),
            Self::Snake { at, to } => (
                at.position(),
                ThingState::Snake {
                    heading: Angle::of(to.position() - at.position()),
                },
            ),
            Self::Fly { at } => (at.position(), ThingState::Fly),
            Self::Plate { at, link, .. } => (at.centre(), ThingState::Plate(Switch::off(link))),
            Self::PullRing { at, link, .. } => {
                (at.centre(), ThingState::PullRing(Switch::off(link)))
            }
            Self::Bell { at, link, .. } => (at.centre(), ThingState::Bell(Switch::off(link))),
            Self::Gate {
                at, link, opens, ..
            } => (at.centre(), ThingState::Gate(barrier(link, opens))),
            Self::Drawbridge {
                at, link, opens, ..
            } => (at.centre(), ThingState::Drawbridge(barrier(link, opens))),
            Self::Sluice {
                at, link, opens, ..
            } => (at.centre(), ThingState::Sluice(barrier(link, opens))),
            Self::Lily { at, .. } => (at.centre(), ThingState::Lily(Lily::default())),
            Self::TeamPond { at, side } => (at.centre(), ThingState::TeamPond(side)),
            Self::Ball { at } => (at.position(), ThingState::Ball),
            Self::Goal {
                at,
                side,
                tiles,
                degrees,
            } => (
                at.centre(),
                ThingState::Net {
                    side,
                    tiles,
                    heading: heading(degrees),
                },
            ),
            Self::Start { .. }
            | Self::Lane { .. }
            | Self::ColumnLane { .. }
            | Self::Rope { .. }
            | Self::Hint { .. }
            | Self::Clue { .. }
            | Self::Coop { .. }
            | Self::Arena { .. } => return None,
        })
    }
}

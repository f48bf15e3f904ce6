//! Everything that a level can place. The editor builds its property panel from these types.

use bevy::math::Vec2;
use bevy::reflect::enums::{DynamicEnum, Enum, StructVariantInfo};
use bevy::reflect::structs::DynamicStruct;
use bevy::reflect::{FromReflect, Reflect, Typed};
use serde::{Deserialize, Serialize};

use super::property::{Axis, Number, Property, Words};
use crate::state::{Density, ThingState};
use crate::traffic::Lane;
use crate::units::{Angle, TILE, Tile};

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

/// How many objects of a kind one level may have, where that is less than of all kinds together.
#[derive(Reflect)]
struct AtMost(usize);

/// A variant added here can be read, written, checked and edited with no further code.
/// Its doc comments are the editor's tooltips.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Object {
    /// Where frogs appear. Players take the starts in turn.
    Start { at: Tile },
    /// A home for one frog. Filling bays is a goal.
    Bay { at: Tile },
    /// Where nuggets are brought.
    HomePond { at: Tile },
    /// Once it is reached, frogs come back here.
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
    #[reflect(@AtMost(64))]
    Hint {
        at: Place,
        #[reflect(@Number::new(0.5, 64.0, 2.0, "tiles"))]
        radius: f32,
        /// {hop}, {tongue} and {stomp} name the player's buttons.
        #[reflect(@Words::new(160, "Hop with {hop}"))]
        text: String,
    },
}

/// One variant of [`Object`].
#[derive(Clone, Copy, Debug)]
pub struct Kind(&'static StructVariantInfo);

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.0.name() == other.0.name()
    }
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Kind> {
        let variants = Object::type_info().as_enum().into_iter();
        variants
            .flat_map(|info| info.iter())
            .filter_map(|variant| variant.as_struct_variant().ok().map(Kind))
    }

    pub fn info(self) -> &'static StructVariantInfo {
        self.0
    }

    /// Its name in files, such as `stone_box`.
    pub fn key(self) -> String {
        let mut key = String::new();
        for letter in self.0.name().chars() {
            if letter.is_uppercase() && !key.is_empty() {
                key.push('_');
            }
            key.push(letter.to_ascii_lowercase());
        }
        key
    }

    /// Its name in sentences, such as `stone box`.
    pub fn noun(self) -> String {
        self.key().replace('_', " ")
    }

    /// One of this kind at the origin, with the usual value for each property.
    pub fn usual(self) -> Object {
        let mut fields = DynamicStruct::default();
        for property in self.0.iter().map(Property) {
            fields.insert_boxed(property.name(), property.boxed(property.usual()));
        }
        Object::from_reflect(&DynamicEnum::new(self.0.name(), fields))
            .expect("every field has a type that `Value` can hold")
    }

    pub(super) fn limit(self) -> Option<usize> {
        self.0.get_attribute::<AtMost>().map(|most| most.0)
    }
}

impl Object {
    pub fn kind(&self) -> Kind {
        Kind::all()
            .nth(self.variant_index())
            .expect("every variant has named fields")
    }

    /// What it is in a level `width` tiles wide, if it is a lane with a sound pattern.
    pub fn lane(&self, width: u32) -> Option<Lane> {
        let Self::Lane {
            row,
            from,
            to,
            speed,
            pattern,
        } = self
        else {
            return None;
        };
        Some(Lane {
            row: *row,
            columns: from.unwrap_or(0)..to.map_or(width as i32, |last| last + 1),
            speed: *speed,
            pattern: pattern.parse().ok()?,
        })
    }

    /// Where it is and how it looks when the level begins, if it is a single visible thing.
    pub fn appearance(&self) -> Option<(Vec2, ThingState)> {
        let heading = |degrees: f32| Angle::from_radians(degrees.to_radians());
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
            Self::Start { .. } | Self::Lane { .. } | Self::Rope { .. } | Self::Hint { .. } => {
                return None;
            }
        })
    }
}

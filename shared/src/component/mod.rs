//! The components that both sides mean by a thing: its identity, its position, what is replicated,
//! and its capabilities.
//!
//! `kinds.rs` says which capabilities each kind of thing has. The server keeps them on the thing's
//! entity; for a lane item or a client's copy, `Prop::get` gives the same values.

mod capability;
mod kinds;

use bevy::ecs::component::Component;
use bevy::math::Vec2;
use bevy::prelude::{Deref, DerefMut};

pub use self::capability::{
    BlocksRopes, Bollard, Capabilities, Capability, CapabilitySet, Cargo, Carries, Dam, Deadly,
    Floats, Floor, Goal, Hull, Mass, Mooring, Obstacle, Pushable, Snack, Solid, Sticky, Structure,
};
use crate::state::ThingState;
pub use crate::state::{PlayerId, ThingId};

/// The centre of a thing, in world units.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Position(pub Vec2);

/// What clients are told. Any entity that has one is a thing: the server gives it a [`ThingId`] and
/// its capabilities, indexes it and replicates it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[require(Position)]
pub struct Replicated(pub ThingState);

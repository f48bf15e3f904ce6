//! The passwords for joining or hosting.

use bevy::prelude::*;
use tugpond_shared::link::Password;

#[derive(Resource, Default)]
pub(crate) struct Passwords {
    pub(crate) from_file: Option<Password>,
    /// Good for one attempt to join.
    pub(crate) typed: Option<Password>,
}

//! The passwords for joining or hosting.

use bevy::prelude::*;
use tugpond_shared::link::Password;

use crate::base::messages::Toast;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Passwords>()
        .add_systems(Startup, warn_of_stray_characters);
}

#[derive(Resource, Default)]
pub(crate) struct Passwords {
    pub(crate) from_file: Option<Password>,
    /// Good for one attempt to join.
    pub(crate) typed: Option<Password>,
}

fn warn_of_stray_characters(passwords: Res<Passwords>, mut toasts: MessageWriter<Toast>) {
    if let Some(warning) = passwords.from_file.as_ref().and_then(Password::warning) {
        warn!("--password-file: {warning}");
        toasts.write(Toast(format!("In the password file, {warning}.")));
    }
}

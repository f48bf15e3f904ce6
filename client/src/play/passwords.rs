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
    /// What the last attempt to join gave, for if the player tries again.
    last: Option<Password>,
    is_trying_again: bool,
}

impl Passwords {
    pub(crate) fn new(from_file: Option<Password>) -> Passwords {
        Passwords {
            from_file,
            ..default()
        }
    }

    pub(crate) fn try_again(&mut self) {
        self.is_trying_again = true;
    }

    pub(crate) fn try_again_with(&mut self, password: Option<Password>) {
        self.last = password;
        self.try_again();
    }

    /// A typed password is never sent on to another server.
    pub(super) fn for_joining(&mut self) -> Option<Password> {
        if !std::mem::take(&mut self.is_trying_again) {
            self.last = self.from_file.clone();
        }
        self.last.clone()
    }
}

fn warn_of_stray_characters(passwords: Res<Passwords>, mut toasts: MessageWriter<Toast>) {
    if let Some(warning) = passwords.from_file.as_ref().and_then(Password::warning) {
        warn!("--password-file: {warning}");
        toasts.write(Toast(format!("In the password file, {warning}.")));
    }
}

//! The dithered fade with which a level or a screen comes in.

use bevy::prelude::*;
use tugpond_shared::scene::SceneId;

use super::DrawSystems;
use crate::base::current_scene::CurrentScene;
use crate::base::screen::Screen;

const SECONDS: f32 = 0.4;
/// Loading causes one long frame, which must not use up the fade.
const LONGEST_STEP_SECONDS: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fade>()
        .add_systems(Update, advance.in_set(DrawSystems::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Fade {
    seconds_left: f32,
    /// What was last faded in.
    shown: Option<(Screen, Option<SceneId>)>,
}

impl Fade {
    /// From 0, clear, to 1.
    pub(super) fn darkness(&self) -> f32 {
        self.seconds_left / SECONDS
    }
}

fn advance(
    current: CurrentScene,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut fade: ResMut<Fade>,
) {
    // The editor makes a new scene for many an edit, and must not blink.
    let played = current
        .scene()
        .filter(|_| *screen.get() == Screen::Playing)
        .map(|scene| scene.id);
    let now = Some((*screen.get(), played));
    fade.seconds_left = if std::mem::replace(&mut fade.shown, now) == now {
        (fade.seconds_left - time.delta_secs().min(LONGEST_STEP_SECONDS)).max(0.0)
    } else {
        SECONDS
    };
}

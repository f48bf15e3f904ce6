//! Coming back from playing the level, and keeping the run as its solution.

use bevy::prelude::*;
use tugpond_server::solution;
use tugpond_shared::message::Announcement;

use super::Editor;
use super::dialogs::Dialog;
use crate::base::current_scene::Announced;
use crate::base::messages::Toast;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::play::{LeaveGame, LocalServer};

/// Time to enjoy the banner before the editor comes back.
const APPLAUSE_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Playing),
        begin.run_if(resource_exists::<Editor>),
    )
    .add_systems(OnExit(Screen::Playing), |mut commands: Commands| {
        commands.remove_resource::<Applause>()
    })
    .add_systems(
        Update,
        (note_completion, go_back)
            .in_set(ClientSystems::Ui)
            .run_if(in_state(Screen::Playing).and_then(resource_exists::<Editor>)),
    );
}

#[derive(Resource)]
struct Applause(Timer);

fn begin(mut toasts: MessageWriter<Toast>) {
    toasts.write(Toast("F5 goes back to the editor".into()));
}

fn note_completion(
    mut announced: MessageReader<Announced>,
    server: If<Res<LocalServer>>,
    mut editor: ResMut<Editor>,
    mut commands: Commands,
) {
    for Announced(announcement) in announced.read() {
        let Announcement::LevelComplete { time, .. } = announcement else {
            continue;
        };
        let seconds = time.seconds();
        match solution::of_run(&server.game(), &editor.document.draft.level()) {
            Ok(solution) => editor.dialog = Some(Dialog::StoreSolution { solution, seconds }),
            Err(why) => editor.say(format!(
                "Finished in {seconds:.1} seconds. The run cannot be the solution: {why}"
            )),
        }
        commands.insert_resource(Applause(Timer::from_seconds(
            APPLAUSE_SECONDS,
            TimerMode::Once,
        )));
    }
}

fn go_back(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    applause: Option<ResMut<Applause>>,
    mut leave: MessageWriter<LeaveGame>,
) {
    let has_died_down =
        applause.is_some_and(|mut applause| applause.0.tick(time.delta()).just_finished());
    if has_died_down || keys.just_pressed(KeyCode::F5) {
        leave.write(LeaveGame);
    }
}

impl Editor {
    pub(super) fn check_solution(&mut self) {
        let verdict = match self.document.draft.problems().first() {
            Some(problem) => format!("It cannot be played yet: {}.", problem.cause),
            None => match solution::replay(&self.document.draft.level()) {
                Ok(solved) => format!(
                    "The stored run solves the level in {:.1} seconds.",
                    solved.time.seconds()
                ),
                Err(why) => format!("The stored run no longer works: {why}"),
            },
        };
        self.say(verdict);
    }
}

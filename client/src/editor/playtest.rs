//! Playing the level from the editor, coming back, and keeping the run as its solution.

use bevy::prelude::*;
use tugpond_server::solution;
use tugpond_shared::message::Announcement;
use tugpond_shared::units::Tile;

use super::dialogs::Dialog;
use super::tool::Tool;
use super::{Editor, Exit};
use crate::base::current_scene::Announced;
use crate::base::messages::Toast;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::play::{LeaveGame, LocalServer};

/// How long the finished level stays on screen before the editor comes back.
const RETURN_DELAY_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Playing),
        show_return_key.run_if(resource_exists::<Editor>),
    )
    .add_systems(OnExit(Screen::Playing), |mut commands: Commands| {
        commands.remove_resource::<ReturnTimer>()
    })
    .add_systems(
        Update,
        (offer_solution, return_to_editor)
            .in_set(ClientSystems::Ui)
            .run_if(in_state(Screen::Playing).and_then(resource_exists::<Editor>)),
    );
}

impl Editor {
    /// Asks for a playtest, from the level's starts or else from `start`. An arena always uses its starts.
    pub(super) fn play(&mut self, start: Option<Tile>) {
        let draft = &self.document.draft;
        let level = match start.filter(|_| draft.arena().is_none()) {
            Some(tile) => draft.level_starting_at(tile),
            None => Some(draft.level()),
        };
        let Some(level) = level else {
            return self.notify("No frog can stand there. Point at free land.");
        };
        if let Some(problem) = level.problems().first() {
            return self.notify(format!("It cannot be played yet: {}.", problem.cause));
        }
        if self.toolbox.tool == Tool::PlayFrom {
            self.toolbox.tool = Tool::Select;
        }
        self.is_run_from_start = start.is_none();
        self.exit = Some(Exit::Playtest(Box::new(level)));
    }
}

#[derive(Resource)]
struct ReturnTimer(Timer);

fn show_return_key(mut toasts: MessageWriter<Toast>) {
    toasts.write(Toast("F5 goes back to the editor".into()));
}

fn offer_solution(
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
        let solution = if editor.is_run_from_start {
            solution::of_run(&server.game(), &editor.document.draft.level())
                .map_err(|why| why.to_string())
        } else {
            Err("it did not begin at the start".into())
        };
        match solution {
            Ok(solution) => editor.dialog = Some(Dialog::StoreSolution { solution, seconds }),
            Err(why) => editor.notify(format!(
                "Finished in {seconds:.1} seconds. The run cannot be the solution: {why}."
            )),
        }
        let timer = Timer::from_seconds(RETURN_DELAY_SECONDS, TimerMode::Once);
        commands.insert_resource(ReturnTimer(timer));
    }
}

fn return_to_editor(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    timer: Option<ResMut<ReturnTimer>>,
    mut leave: MessageWriter<LeaveGame>,
) {
    let is_due = timer.is_some_and(|mut timer| timer.0.tick(time.delta()).just_finished());
    if is_due || keys.just_pressed(KeyCode::F5) {
        leave.write(LeaveGame);
    }
}

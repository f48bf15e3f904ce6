//! Records how a level or an Arcade run ended.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_server::game::Game;
use tugpond_shared::level::{self, Level, NamedLevel};
use tugpond_shared::message::Announcement;
use tugpond_shared::scene::GameScene;
use tugpond_shared::status::{Mode, Phase, Score};
use tugpond_shared::units::Ticks;

use super::{CurrentGame, LocalServer, PlaySystems, own_name};
use crate::base::current_scene::{ActiveSession, Announced};
use crate::base::progress::{HighScore, Progress};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Campaign(level::campaign()))
        .add_systems(Update, listen.in_set(PlaySystems::Judge));
}

#[derive(Resource)]
pub(crate) struct Campaign(pub(crate) Vec<NamedLevel>);

impl Campaign {
    /// By content, since a server sends no id, and a file may borrow one.
    fn place_of(&self, level: &Level) -> Option<usize> {
        self.0.iter().map(|named| &named.level).position(|own| {
            own.settings == level.settings && own.grid == level.grid && own.objects == level.objects
        })
    }
}

/// Exists from the end of a local level until the next begins.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) score: Score,
    pub(crate) assisted: bool,
    /// On the real clock.
    pub(crate) at: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Complete {
        time: Ticks,
        /// The best time before this run.
        record: Option<Ticks>,
        is_best: bool,
        /// How many levels of the campaign follow, if this is one of them.
        levels_left: Option<usize>,
    },
    OutOfLives,
    /// With its place among the high scores, from 0.
    ArcadeOver(Option<usize>),
}

/// Keeps the times of a player's own level apart from those of a campaign level of the same name.
pub(crate) fn own_level_key(id: &str) -> String {
    format!("own/{id}")
}

fn listen(
    mut commands: Commands,
    mut announced: MessageReader<Announced>,
    mut game: ResMut<CurrentGame>,
) {
    for Announced(announcement) in announced.read() {
        match *announcement {
            Announcement::LoadedNewLevel(ref loaded) => {
                game.assisted &= loaded.mode == Mode::Arcade && loaded.round > 1;
                commands.remove_resource::<Outcome>();
            }
            Announcement::LevelComplete { time, score } => {
                commands.queue(move |world: &mut World| {
                    let verdict = complete(world, time);
                    conclude(world, verdict, score);
                })
            }
            Announcement::GameOver { score } => commands.queue(move |world: &mut World| {
                let is_arcade = scene(world).is_some_and(|scene| scene.mode == Mode::Arcade);
                let verdict = if is_arcade {
                    Verdict::ArcadeOver(keep_score(world, score))
                } else {
                    Verdict::OutOfLives
                };
                conclude(world, Some(verdict), score);
            }),
            _ => {}
        }
    }
}

/// The same local level again, or the Arcade from its first round.
pub(crate) fn restart(world: &mut World) {
    keep_abandoned_score(world);
    go_on(world, Game::restart);
}

pub(crate) fn next_level(world: &mut World) {
    go_on(world, Game::next_level);
}

fn go_on(world: &mut World, how: fn(&mut Game)) {
    world.remove_resource::<Outcome>();
    if let Some(server) = world.get_resource::<LocalServer>() {
        how(&mut server.game());
    }
}

fn scene(world: &World) -> Option<&GameScene> {
    world.get_resource::<ActiveSession>()?.0.scene()
}

/// Times and scores are kept only from games whose rules this machine can vouch for.
fn counts(world: &World) -> bool {
    world.contains_resource::<LocalServer>()
        && world
            .get_resource::<CurrentGame>()
            .is_some_and(|game| !game.assisted && !game.is_trial())
}

fn conclude(world: &mut World, verdict: Option<Verdict>, score: Score) {
    if let Some(verdict) = verdict.filter(|_| world.contains_resource::<LocalServer>()) {
        let (assisted, at) = (
            world.resource::<CurrentGame>().assisted,
            world.resource::<Time<Real>>().elapsed(),
        );
        world.insert_resource(Outcome {
            verdict,
            score,
            assisted,
            at,
        });
    }
}

/// An Arcade round has no verdict: the next one follows by itself.
fn complete(world: &mut World, time: Ticks) -> Option<Verdict> {
    let level = scene(world)
        .filter(|scene| scene.mode == Mode::Campaign)?
        .level
        .as_ref()?;
    if world.resource::<CurrentGame>().is_trial() {
        return Some(Verdict::Complete {
            time,
            record: None,
            is_best: false,
            levels_left: None,
        });
    }
    let campaign = world.resource::<Campaign>();
    let place = campaign.place_of(level);
    let levels_left = place.map(|place| campaign.0.len() - place - 1);
    let key = match place {
        Some(place) => campaign.0[place].id.clone(),
        None => own_level_key(world.get_resource::<LocalServer>()?.game().level_id()),
    };
    let timed = counts(world).then_some(time);
    let mut progress = world.resource_mut::<Progress>();
    let record = progress.best_time(&key);
    Some(Verdict::Complete {
        time,
        record,
        is_best: progress.finish(&key, timed),
        levels_left,
    })
}

fn keep_score(world: &mut World, score: Score) -> Option<usize> {
    let scene = scene(world).filter(|_| counts(world))?;
    let entry = HighScore {
        name: own_name(world),
        score,
        round: scene.round,
        players: scene.players.len(),
    };
    world.resource_mut::<Progress>().add_score(entry)
}

/// An Arcade run that is walked away from still earns its place.
pub(super) fn keep_abandoned_score(world: &mut World) {
    let running = scene(world)
        .filter(|scene| scene.mode == Mode::Arcade && scene.team.phase != Phase::GameOver);
    if let Some(score) = running
        .filter(|_| !world.contains_resource::<Outcome>())
        .map(|scene| scene.team.score)
    {
        keep_score(world, score);
    }
}

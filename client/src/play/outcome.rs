//! Records how a level or an Arcade run ended.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_server::game::Game;
use tugpond_shared::level::{Coop, Level};
use tugpond_shared::message::Announcement;
use tugpond_shared::outfit::Hat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::status::{Phase, Score, Summary};
use tugpond_shared::units::Ticks;

use super::{
    BuiltInLevels, CurrentGame, LocalServer, PlaySystems, own_level_key, own_name, recording,
};
use crate::base::current_scene::{ActiveSession, Announced};
use crate::base::medals::{Medals, TimeMedal, next_hat};
use crate::base::messages::Toast;
use crate::base::mode_traits::ModeTraits;
use crate::base::progress::{HighScore, Progress};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_announcements.in_set(PlaySystems::Judge));
}

/// Exists from the end of a level until the next begins, if there are results to show.
#[derive(Resource, Clone)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) score: Score,
    pub(crate) assisted: bool,
    /// On the real clock.
    pub(crate) at: Duration,
}

#[derive(Clone)]
pub(crate) enum Verdict {
    Complete(Finish),
    /// A level of Together is complete.
    EveryoneHome {
        finish: Finish,
        coop: Coop,
        summary: Summary,
        /// For this run.
        medals: Medals,
        new_hat: Option<Hat>,
    },
    OutOfLives,
    /// With its place among the high scores, from 0.
    ArcadeOver(Option<usize>),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Finish {
    pub(crate) time: Ticks,
    /// The best time before this run.
    pub(crate) record: Option<Ticks>,
    pub(crate) is_best: bool,
    /// How many built-in levels follow, if this is one of them.
    pub(crate) levels_left: Option<usize>,
}

fn follow_announcements(
    mut commands: Commands,
    mut announced: MessageReader<Announced>,
    mut game: ResMut<CurrentGame>,
) {
    for Announced(announcement) in announced.read() {
        match *announcement {
            Announcement::LoadedNewLevel(ref loaded) => {
                game.assisted &= ModeTraits::of(loaded.mode).has_rounds() && loaded.round > 1;
                game.rank = None;
                commands.remove_resource::<Outcome>();
            }
            Announcement::Ranked(rank) => {
                game.rank = Some(rank);
                // A guest in the campaign is shown no results.
                commands.queue(move |world: &mut World| {
                    if !world.contains_resource::<Outcome>() {
                        world.write_message(Toast(rank.to_string()));
                    }
                });
            }
            Announcement::Summary(ref summary) => game.summary = Some(summary.clone()),
            Announcement::LevelComplete { time, score } => {
                let summary = game.summary.take();
                commands.queue(move |world: &mut World| {
                    if let Some(verdict) = complete(world, time, summary) {
                        conclude(world, verdict, score);
                    }
                })
            }
            Announcement::GameOver { score } => commands.queue(move |world: &mut World| {
                let ends_run =
                    scene(world).is_some_and(|scene| ModeTraits::of(scene.mode).has_rounds());
                let verdict = if ends_run {
                    Verdict::ArcadeOver(keep_score(world, score))
                } else {
                    Verdict::OutOfLives
                };
                conclude(world, verdict, score);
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

fn is_unassisted(world: &World) -> bool {
    world
        .get_resource::<CurrentGame>()
        .is_some_and(|game| !game.assisted && !game.is_playtest())
}

/// High scores and campaign times are kept only from games that run on this machine.
fn keeps_records(world: &World) -> bool {
    world.contains_resource::<LocalServer>() && is_unassisted(world)
}

fn conclude(world: &mut World, verdict: Verdict, score: Score) {
    // A guest is shown results only where they say more than the banner does.
    let names_players = matches!(
        verdict,
        Verdict::EveryoneHome { .. } | Verdict::ArcadeOver(_)
    );
    if names_players || world.contains_resource::<LocalServer>() {
        let assisted = world.resource::<CurrentGame>().assisted;
        let at = world.resource::<Time<Real>>().elapsed();
        world.insert_resource(Outcome {
            verdict,
            score,
            assisted,
            at,
        });
    }
}

/// An Arcade round has no verdict: the next one follows by itself.
fn complete(world: &mut World, time: Ticks, summary: Option<Summary>) -> Option<Verdict> {
    let level = scene(world)
        .filter(|scene| ModeTraits::of(scene.mode).has_levels())?
        .level
        .clone()?;
    let (key, levels_left) = progress_key(world, &level).unzip();
    let together = level.coop().zip(summary);
    // Together is made to be played with friends, so its guests earn medals too.
    let is_timed = keeps_records(world) || together.is_some() && is_unassisted(world);
    let medals_before = medal_count(world);
    let mut finish = Finish {
        time,
        levels_left: levels_left.flatten(),
        ..default()
    };
    if let Some(key) = &key {
        let mut progress = world.resource_mut::<Progress>();
        finish.record = progress.best_time(key);
        finish.is_best = progress.finish(key, is_timed.then_some(time));
        if is_timed {
            recording::keep_if_fastest(world, &level);
        }
    }
    let Some((coop, summary)) = together else {
        return Some(Verdict::Complete(finish));
    };
    let assisted = world.resource::<CurrentGame>().assisted;
    let medals = Medals {
        time: Some(TimeMedal::earned((!assisted).then_some(time), &coop)),
        flies: summary.flies.needed > 0 && summary.flies.is_met(),
    };
    if let Some(key) = key.filter(|_| medals.flies) {
        world.resource_mut::<Progress>().award_fly_medal(&key);
    }
    let new_hat = next_hat(medals_before)
        .filter(|(_, price)| *price <= medal_count(world))
        .map(|(hat, _)| hat);
    Some(Verdict::EveryoneHome {
        finish,
        coop,
        summary,
        medals,
        new_hat,
    })
}

/// What the level's progress is kept under, and how many built-in levels follow it. None is kept
/// for the editor's level, or for a server's own.
fn progress_key(world: &World, level: &Level) -> Option<(String, Option<usize>)> {
    if world.resource::<CurrentGame>().is_playtest() {
        return None;
    }
    Some(match world.resource::<BuiltInLevels>().find(level) {
        Some((series, index)) => (series[index].id.clone(), Some(series.len() - index - 1)),
        None => (
            own_level_key(world.get_resource::<LocalServer>()?.game().level_id()),
            None,
        ),
    })
}

fn medal_count(world: &World) -> usize {
    world
        .resource::<BuiltInLevels>()
        .medal_count(world.resource())
}

fn keep_score(world: &mut World, score: Score) -> Option<usize> {
    let scene = scene(world).filter(|_| keeps_records(world))?;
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
    let running = scene(world).filter(|scene| {
        ModeTraits::of(scene.mode).has_rounds() && scene.team.phase != Phase::GameOver
    });
    if let Some(score) = running
        .filter(|_| !world.contains_resource::<Outcome>())
        .map(|scene| scene.team.score)
    {
        keep_score(world, score);
    }
}

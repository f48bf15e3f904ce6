//! Party: rounds of frog against frog. This module runs the party and has the rules that all its
//! games share. Each game is a plugin in `games`.

mod bots;
mod flow;
mod games;
mod hits;
mod members;
mod order;
mod requests;
mod rings;
mod score;
mod sides;
mod starts;
mod state;
mod wash;

use bevy::prelude::*;
use tugpond_shared::party::PartyGame;

pub(in crate::game) use self::bots::perceive;
pub(in crate::game) use self::flow::{restart, skip_round, start, stop};
pub(in crate::game) use self::members::{bot_names, join, set_away, take_over};
pub(in crate::game) use self::requests::request;
pub(in crate::game) use self::state::PartyState;
use crate::game::schedule::{GameSystems, Step};

/// The phases of the rules of a round. They run only while the frogs can move.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RoundSystems {
    /// Yanks are noticed.
    Hits,
    /// The rules of the game that is on.
    Game,
    /// Frogs that were hit into the water are knocked out, and others come back.
    KnockOuts,
}

/// A game's arena has been loaded and its frogs are known. It comes again if they change before play.
#[derive(Event)]
struct RoundPrepared(PartyGame);

pub(super) fn plugin(app: &mut App) {
    let is_live =
        |party: Option<Res<PartyState>>| party.is_some_and(|it| it.status.stage.is_live());
    let phases = (
        RoundSystems::Hits,
        RoundSystems::Game,
        RoundSystems::KnockOuts,
    );
    app.configure_sets(
        Step,
        (phases.chain().run_if(is_live))
            .in_set(GameSystems::Mode)
            .ambiguous_with(GameSystems::Mode),
    );
    app.add_plugins((
        flow::plugin,
        rings::plugin,
        hits::plugin,
        score::plugin,
        bots::plugin,
        games::plugin,
    ));
}

/// Adds systems that run, in the order given, only during a round of `game`.
fn add_game_systems<M>(
    app: &mut App,
    game: PartyGame,
    systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    let is_on =
        move |party: Option<Res<PartyState>>| party.is_some_and(|it| it.status.game == game);
    app.add_systems(
        Step,
        systems.chain().run_if(is_on).in_set(RoundSystems::Game),
    );
}

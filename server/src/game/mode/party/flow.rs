//! The stages of a party, from the lobby to the podium and round again.

use bevy::prelude::*;
use tugpond_shared::level::{self, NamedLevel};
use tugpond_shared::message::Announcement;
use tugpond_shared::party::{ArenaEntry, PartySettings, PartyStage, PartyStatus};
use tugpond_shared::status::{Mode, Phase};
use tugpond_shared::text::Line;
use tugpond_shared::units::{Tick, Ticks};

use super::state::{BotRole, PartyState, game_of};
use super::{RoundPrepared, members, order, score, sides, starts};
use crate::game::frog::{Frog, Life};
use crate::game::level::{Terms, load};
use crate::game::schedule::{GameSystems, Step};
use crate::game::setup::PartyPlan;
use crate::game::team::Team;
use crate::game::world::{Now, Outbox, Round, Rules};

/// How long an unattended lobby waits for everyone to be ready.
const LOBBY_TIME: Ticks = Ticks::from_seconds(30.0);
const FIRST_CARD_TIME: Ticks = Ticks::from_seconds(9.0);
const CARD_TIME: Ticks = Ticks::from_seconds(3.0);
const COUNTDOWN_TIME: Ticks = Ticks::from_seconds(3.0);
/// After this long even sudden death is a draw, or frogs that nobody moves would play for ever.
const SUDDEN_DEATH_TIME: Ticks = Ticks::from_seconds(60.0);
const ROUND_OVER_TIME: Ticks = Ticks::from_seconds(6.0);
const SCOREBOARD_TIME: Ticks = Ticks::from_seconds(5.0);
const PODIUM_TIME: Ticks = Ticks::from_seconds(20.0);
/// How long the others have to join in once one player has asked for a rematch.
const REMATCH_TIME: Ticks = Ticks::from_seconds(5.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        (advance, keep_the_fallen_out, announce)
            .chain()
            .run_if(resource_exists::<PartyState>)
            .after(GameSystems::Judge)
            .before(GameSystems::Rotate),
    );
}

/// Opens the lobby, with whoever is on the server in it.
pub(in crate::game) fn start(
    world: &mut World,
    mut plan: PartyPlan,
    seed: u64,
    is_unattended: bool,
) {
    plan.arenas.retain(|named| named.level.arena().is_some());
    if plan.arenas.is_empty() {
        plan.arenas = level::arenas();
    }
    plan.arenas.truncate(PartySettings::MAX_ARENAS);
    let mut status = PartyStatus::default();
    status.settings.rounds = plan.rounds.clamp(1, PartySettings::MAX_ROUNDS);
    status.settings.arenas = (0..plan.arenas.len() as u8).collect();
    status.settings.is_shuffled = plan.is_shuffled;
    world.insert_resource(PartyState {
        status,
        plan,
        is_unattended,
        announced: None,
        random: fastrand::Rng::with_seed(seed),
        order: Vec::new(),
        explained: default(),
        bots: default(),
        waiting: default(),
        away: default(),
        starts: default(),
        lead: None,
    });
    members::gather(world);
    open_lobby(world);
}

/// Sends the bots away and frees every frog for another mode. Without a party it does nothing.
pub(in crate::game) fn stop(world: &mut World) {
    if world.contains_resource::<PartyState>() {
        members::disband(world);
        world.remove_resource::<PartyState>();
    }
}

/// Plays the round again from its card. Between rounds, the party begins again.
pub(in crate::game) fn restart(world: &mut World) {
    let status = &world.resource::<PartyState>().status;
    match status.stage {
        PartyStage::Lobby => open_lobby(world),
        _ if status.result.is_none() => begin_round(world, status.round),
        _ => begin_party(world),
    }
}

/// Goes on to the next round at once. One that was under way gives no points.
pub(in crate::game) fn skip_round(world: &mut World) {
    let status = &world.resource::<PartyState>().status;
    match status.stage {
        PartyStage::Lobby | PartyStage::Podium => begin_party(world),
        _ if status.round >= status.settings.rounds => show_podium(world),
        _ => begin_round(world, status.round + 1),
    }
}

fn advance(world: &mut World) {
    let now = **world.resource::<Now>();
    let party = world.resource::<PartyState>();
    let is_deserted = party.status.members.len() == party.bots.len();
    match party.status.stage {
        PartyStage::Lobby => {
            members::admit(world);
            starts::place_newcomers(world);
        }
        _ if is_deserted => return open_lobby(world),
        PartyStage::Card if members::can_admit(party) => prepare_round(world),
        _ => {}
    }
    let mut party = world.resource_mut::<PartyState>();
    set_deadline(&mut party, now);
    let has_humans = party.humans().next().is_some();
    let is_everyone_ready = has_humans && party.humans().all(|member| member.is_ready);
    let is_time_up = party.status.until.is_some_and(|until| now >= until);
    let is_over = is_time_up || is_everyone_ready;
    match party.status.stage {
        PartyStage::Lobby if is_over || (has_humans && party.plan.skips_lobby) => {
            begin_party(world)
        }
        PartyStage::Card if is_over => enter(world, PartyStage::Countdown, Some(COUNTDOWN_TIME)),
        PartyStage::Countdown if is_time_up => {
            let length = party.round_length();
            enter(world, PartyStage::Playing, Some(length));
        }
        PartyStage::Playing if is_time_up && party.lead.is_none() => {
            enter(world, PartyStage::SuddenDeath, Some(SUDDEN_DEATH_TIME));
        }
        PartyStage::Playing if is_time_up => end_round(world),
        PartyStage::SuddenDeath if is_time_up || party.lead.is_some() => end_round(world),
        PartyStage::RoundOver if is_over => {
            enter(world, PartyStage::Scoreboard, Some(SCOREBOARD_TIME))
        }
        PartyStage::Scoreboard if is_over => skip_round(world),
        PartyStage::Podium if is_over && party.humans().any(|it| it.is_ready) => begin_party(world),
        PartyStage::Podium if is_over => open_lobby(world),
        _ => {}
    }
}

/// The lobby and the podium have a deadline only when something calls for one.
fn set_deadline(party: &mut PartyState, now: Tick) {
    let has_humans = party.humans().next().is_some();
    let is_anyone_ready = party.humans().any(|member| member.is_ready);
    let status = &mut party.status;
    match status.stage {
        PartyStage::Lobby if !has_humans => status.until = None,
        PartyStage::Lobby if party.is_unattended && status.until.is_none() => {
            (status.since, status.until) = (now, Some(now + LOBBY_TIME));
        }
        PartyStage::Podium if is_anyone_ready => {
            let soon = now + REMATCH_TIME;
            status.until = Some(status.until.map_or(soon, |until| until.min(soon)));
        }
        PartyStage::Podium => {
            status.until = party.is_unattended.then(|| status.since + PODIUM_TIME)
        }
        _ => {}
    }
}

fn enter(world: &mut World, stage: PartyStage, length: Option<Ticks>) {
    let now = **world.resource::<Now>();
    world.resource_mut::<Round>().phase = match stage.is_live() {
        true => Phase::Playing,
        false => Phase::Waiting,
    };
    let status = &mut world.resource_mut::<PartyState>().status;
    (status.stage, status.since) = (stage, now);
    status.until = length.map(|length| now + length);
    for member in &mut status.members {
        member.is_ready = false;
    }
}

pub(super) fn open_lobby(world: &mut World) {
    members::dismiss_bots(world, |role| role != BotRole::Invited);
    members::take_turns(world);
    score::clear_party(world);
    let party = world.resource_mut::<PartyState>().into_inner();
    party.status.round = 0;
    party.status.arenas = party.plan.arenas.iter().map(entry_of).collect();
    load_arena(world);
    enter(world, PartyStage::Lobby, None);
    members::admit(world);
    starts::place_newcomers(world);
}

fn entry_of(arena: &NamedLevel) -> ArenaEntry {
    ArenaEntry {
        name: Line::new(&arena.level.settings.name),
        game: game_of(arena),
    }
}

fn begin_party(world: &mut World) {
    members::take_turns(world);
    score::clear_party(world);
    let now = **world.resource::<Now>();
    let party = world.resource_mut::<PartyState>().into_inner();
    // So that a server's first party does not always go the same way.
    party.random = fastrand::Rng::with_seed(party.random.u64(..) ^ now.0);
    let games = Vec::from_iter(party.plan.arenas.iter().map(game_of));
    party.order = order::of_rounds(&party.status.settings, &games, &mut party.random);
    party.status.arenas.clear();
    begin_round(world, 1);
}

fn begin_round(world: &mut World, round: u8) {
    world.resource_mut::<PartyState>().status.round = round;
    load_arena(world);
    prepare_round(world);
    let mut party = world.resource_mut::<PartyState>();
    let game = party.status.game;
    let length = match party.explained.insert(game) {
        true => FIRST_CARD_TIME,
        false => CARD_TIME,
    };
    enter(world, PartyStage::Card, Some(length));
}

fn prepare_round(world: &mut World) {
    members::dismiss_bots(world, |role| role < BotRole::Filler);
    members::admit(world);
    members::fill(world);
    sides::deal(world);
    starts::place_everyone(world);
    let game = world.resource::<PartyState>().status.game;
    world.trigger(RoundPrepared(game));
    world.flush();
}

fn load_arena(world: &mut World) {
    let party = world.resource_mut::<PartyState>().into_inner();
    let mut arena = party.arena().clone();
    party.status.game = game_of(&arena);
    party.starts.clear();
    score::clear_round(party);
    // A client is sent what a view round its frog can show, and that has to be the whole arena.
    let size = arena.level.grid.size();
    arena.level.settings.zoom = size.y.max((size.x * 9).div_ceil(16)).max(6) as u8;
    let terms = Terms {
        mode: Mode::Party,
        rules: Rules {
            moves: Mode::Party.move_rules(),
            lives_each: None,
            timer: None,
            tether: None,
            is_crossing: false,
            sends_every_frog: false,
        },
        // It has no goals, so the judge never ends a round.
        teams: vec![Team::default()],
        round: party.status.round.max(1).into(),
        seed: party.random.u64(..),
        pace_percent: 100,
        recorded_frogs: 0,
    };
    load(world, &arena, terms);
}

fn end_round(world: &mut World) {
    score::settle_round(world);
    enter(world, PartyStage::RoundOver, Some(ROUND_OVER_TIME));
}

fn show_podium(world: &mut World) {
    members::dismiss_bots(world, |role| role == BotRole::Substitute);
    enter(world, PartyStage::Podium, None);
}

/// Once a round is over nobody comes back, since a start may have sunk.
fn keep_the_fallen_out(party: Res<PartyState>, mut frogs: Query<(&Frog, &mut Life)>) {
    for (frog, mut life) in &mut frogs {
        if party.status.result.is_some() && !frog.is_in_play() {
            life.stay_out_until(Tick(u64::MAX));
        }
    }
}

fn announce(mut party: ResMut<PartyState>, mut outbox: ResMut<Outbox>) {
    let leader = party.humans().next().map(|member| member.player);
    party.status.leader = leader;
    if party.announced.as_ref() != Some(&party.status) {
        party.announced = Some(party.status.clone());
        outbox.announce(Announcement::Party(party.status.clone()));
    }
}

//! Finds the friend's stomp that a remote player's was meant to go with. `tugpond_shared::beat` says why.

use std::collections::VecDeque;

use bevy::prelude::*;
use tugpond_shared::beat::{LEEWAY, MAX_AGE, RANGE};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Tick, Ticks};

use super::{Hindsight, Stomped};
use crate::game::setup::Party;
use crate::game::world::{Now, Outbox, Rules};

/// Ageing a ring takes many steps of the water, so a crowd gets only so many in a tick.
const MAX_AGED_PER_TICK: usize = 2;
/// In a crowd, only so many of the latest beats can be joined.
const MAX_BEATS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Beats>().add_observer(join_or_begin);
}

/// A stomp that others may join.
struct Beat {
    tick: Tick,
    at: Vec2,
    machine: Party,
    joined: Vec<PlayerId>,
}

/// Newest first.
#[derive(Resource, Default)]
struct Beats(VecDeque<Beat>);

fn join_or_begin(
    stomped: On<Stomped>,
    now: Res<Now>,
    rules: Res<Rules>,
    frogs: Query<(&PlayerId, &Party, &Hindsight)>,
    mut beats: ResMut<Beats>,
    mut outbox: ResMut<Outbox>,
) {
    let Ok((&player, &machine, sight)) = frogs.get(stomped.frog) else {
        return;
    };
    let is_aged = |kind: &EffectKind| matches!(kind, EffectKind::OnTheBeat { .. });
    let aged = (outbox.effects.iter()).filter(|effect| is_aged(&effect.kind));
    let may_join =
        rules.moves.shares_beats && sight.lag > Ticks(0) && aged.count() < MAX_AGED_PER_TICK;
    // The player may have kept time by eye, by voice or by the traffic, so any moment counts from
    // the one that they saw to the present.
    let window = Ticks(sight.lag.0 + LEEWAY.0).min(MAX_AGE);
    let beat = (beats.0.iter_mut())
        .take_while(|beat| may_join && now.since(beat.tick) <= window)
        .find(|beat| {
            beat.machine != machine
                && beat.at.distance(stomped.at) <= RANGE
                && !beat.joined.contains(&player)
        });
    if let Some(beat) = beat {
        beat.joined.push(player);
        let age = now.since(beat.tick);
        outbox.effect(EffectKind::OnTheBeat { age }, stomped.at, player);
    } else {
        beats.0.truncate(MAX_BEATS - 1);
        beats.0.push_front(Beat {
            tick: **now,
            at: stomped.at,
            machine,
            joined: Vec::new(),
        });
    }
}

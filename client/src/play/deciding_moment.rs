//! Shows again how a round of a party was won, from this machine's own recording of it.

use bevy::prelude::*;
use tugpond_shared::party::PartyStage;
use tugpond_shared::session::{Perspective, Playback, Session, SessionEvent};
use tugpond_shared::units::Ticks;

use super::PlaySystems;
use crate::base::current_scene::{ActivePlayback, ActiveSession, Happened};
use crate::base::party::StageClock;

/// With the cheer before them, these fill the time until the scoreboard.
const BEFORE: Ticks = Ticks::from_seconds(3.0);
const AFTER: Ticks = Ticks::from_seconds(1.5);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_again.in_set(PlaySystems::Judge));
}

fn show_again(
    mut commands: Commands,
    time: Res<Time<Real>>,
    clock: Res<StageClock>,
    mut session: ResMut<ActiveSession>,
    playback: Option<ResMut<ActivePlayback>>,
    mut happened: MessageWriter<Happened>,
    mut was_cheering: Local<bool>,
) {
    let is_over = (session.0.party()).is_some_and(|party| party.stage == PartyStage::RoundOver);
    let has_cheered =
        std::mem::replace(&mut *was_cheering, clock.is_cheering()) && !clock.is_cheering();
    match playback {
        Some(_) if !is_over => commands.remove_resource::<ActivePlayback>(),
        Some(mut playback) => {
            playback.0.advance(time.delta());
            for event in playback.0.take_events() {
                if let SessionEvent::Happened(effect) = event {
                    happened.write(Happened(effect));
                }
            }
        }
        None if is_over
            && has_cheered
            && let Some(playback) = rewind(&mut session.0) =>
        {
            commands.insert_resource(ActivePlayback(playback));
        }
        None => {}
    }
}

/// `None` after a draw, or for somebody who came too late to see it.
fn rewind(session: &mut Session) -> Option<Playback> {
    let moment = session.party()?.result.as_ref()?.moment?;
    let perspective = match session.scene()?.seats.is_empty() {
        true => Perspective::At(moment.at.vector()),
        false => Perspective::AsPlayed,
    };
    let clip = (session.recorder()?).clip(moment.tick - BEFORE..=moment.tick + AFTER)?;
    let mut playback = Playback::new(clip, perspective).ok()?;
    playback.seek(playback.chapter().position_of(moment.tick - BEFORE));
    Some(playback)
}

//! The sounds of a party's stages and clocks.

use bevy::prelude::*;
use tugpond_shared::party::PartyStage;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::TICKS_PER_SECOND;

use super::clip::Clip;
use super::voice::Play;
use super::warnings::TICKING_SECONDS;
use crate::base::current_scene::CurrentScene;
use crate::base::party::StageClock;
use crate::base::schedule::ClientSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sound_stages, sound_clock, sound_lilies).in_set(ClientSystems::Draw),
    );
}

fn sound_stages(stage: Res<StageClock>, mut sounds: MessageWriter<Play>) {
    let clip = match stage.just_begun() {
        Some(PartyStage::Playing) => Clip::Go,
        Some(PartyStage::SuddenDeath) => Clip::SuddenDeath,
        Some(PartyStage::RoundOver) => Clip::RoundWon,
        Some(PartyStage::Scoreboard) => Clip::Bank,
        Some(PartyStage::Podium) => Clip::Podium,
        Some(PartyStage::Lobby | PartyStage::Card | PartyStage::Countdown) | None => return,
    };
    sounds.write(clip.into());
}

/// Counts a round in, rings in its final stretch and ticks it out.
fn sound_clock(
    current: CurrentScene,
    mut sounds: MessageWriter<Play>,
    mut last_heard: Local<Option<(Clip, u32)>>,
) {
    let due = current
        .party()
        .zip(current.scene())
        .and_then(|(party, scene)| {
            let now = scene.now.tick;
            let seconds = party.time_left(now)?.0.div_ceil(TICKS_PER_SECOND).max(1);
            match party.stage {
                PartyStage::Countdown => Some((Clip::Count, seconds)),
                PartyStage::Playing if seconds <= TICKING_SECONDS => Some((Clip::Tick, seconds)),
                _ => party.is_final_stretch(now).then_some((Clip::Bell, 0)),
            }
        });
    if let Some((clip, _)) = due.filter(|_| due != *last_heard) {
        sounds.write(clip.into());
    }
    *last_heard = due;
}

fn sound_lilies(current: CurrentScene, mut sounds: MessageWriter<Play>, mut before: Local<usize>) {
    let props = current.scene().map_or(&[][..], |scene| &scene.props);
    let is_sinking =
        |state| matches!(state, ThingState::Lily(it) if !it.is_firm() && !it.is_under());
    let sinking = props.iter().filter(|prop| is_sinking(prop.state)).count();
    if sinking > std::mem::replace(&mut *before, sinking) {
        sounds.write(Clip::Wilt.into());
    }
}

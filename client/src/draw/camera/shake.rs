//! The brief shake with which an arena's view feels a hit, a goal or a win.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::party::PartyStage;

use super::Views;
use crate::base::current_scene::{CurrentScene, Happened};
use crate::base::party::StageClock;
use crate::base::settings::Settings;

/// How far the strongest shake moves a view, as a share of its shorter side.
const REACH: f32 = 0.016;
/// How long the strongest shake lasts.
const SECONDS: f32 = 0.4;
/// Radians a second, across and up. They share no rhythm, so the path does not repeat.
const RATES: Vec2 = Vec2::new(71.0, 53.0);

/// From 0 to 1. Jolts do not add up, so a brawl of eight shakes no harder than a duel.
#[derive(Default)]
pub(super) struct Strength(f32);

pub(super) fn shake_views(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    current: CurrentScene,
    stage: Res<StageClock>,
    mut happened: MessageReader<Happened>,
    mut views: ResMut<Views>,
    mut strength: Local<Strength>,
) {
    let effects = happened.read().map(|Happened(effect)| match effect.kind {
        EffectKind::Hit => 0.4,
        EffectKind::KnockedOut => 0.65,
        EffectKind::Scored { side: Some(_), .. } => 1.0,
        _ => 0.0,
    });
    let turn = match stage.just_begun() {
        Some(PartyStage::SuddenDeath | PartyStage::RoundOver) => 1.0,
        _ => 0.0,
    };
    let faded = strength.0 - time.delta_secs() / SECONDS;
    strength.0 = effects.fold(faded.max(turn), f32::max);
    if !settings.shake || current.party().is_none() {
        return;
    }
    let phase = RATES * time.elapsed_secs_wrapped();
    let offset = Vec2::new(phase.x.sin(), phase.y.cos()) * REACH * strength.0.powi(2);
    for view in &mut views.0 {
        view.centre += offset * view.area().size().min_element();
    }
}

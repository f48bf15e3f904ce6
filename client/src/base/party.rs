//! How far a party's stage has come by this machine's clock.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::party::PartyStage;
use tugpond_shared::units::Tick;

use super::current_scene::CurrentScene;
use super::schedule::ClientSystems;

/// How long a round's winner has the screen, before the deciding moment is shown again.
pub(crate) const CHEER: Duration = Duration::from_millis(1800);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<StageClock>().add_systems(
        Update,
        follow_stage
            .after(ClientSystems::Session)
            .before(ClientSystems::Camera),
    );
}

#[derive(Resource, Default)]
pub(crate) struct StageClock {
    /// With the tick at which it began.
    stage: Option<(PartyStage, Tick)>,
    age: Duration,
    is_new: bool,
}

impl StageClock {
    /// Since the stage was first seen here.
    pub(crate) fn age(&self) -> Duration {
        self.age
    }

    /// The stage, in the frame in which it is first seen.
    pub(crate) fn just_begun(&self) -> Option<PartyStage> {
        (self.stage.filter(|_| self.is_new)).map(|(stage, _)| stage)
    }

    /// Whether a round has just been won, and its winner has the screen.
    pub(crate) fn is_cheering(&self) -> bool {
        matches!(self.stage, Some((PartyStage::RoundOver, _))) && self.age < CHEER
    }

    /// Whether a press may move the party on. One that was meant for the stage before must not.
    pub(crate) fn takes_presses(&self) -> bool {
        let grace = match self.stage {
            Some((PartyStage::Lobby, _)) => Duration::ZERO,
            Some((PartyStage::Card | PartyStage::Scoreboard, _)) => Duration::from_millis(500),
            Some((PartyStage::RoundOver | PartyStage::Podium, _)) => CHEER,
            Some((PartyStage::Countdown | PartyStage::Playing | PartyStage::SuddenDeath, _))
            | None => return false,
        };
        self.age >= grace
    }
}

fn follow_stage(current: CurrentScene, time: Res<Time<Real>>, mut clock: ResMut<StageClock>) {
    let stage = current.party().map(|party| (party.stage, party.since));
    let is_new = stage != clock.stage;
    let age = match is_new {
        true => Duration::ZERO,
        false => clock.age + time.delta(),
    };
    *clock = StageClock { stage, age, is_new };
}

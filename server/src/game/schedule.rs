//! The phases of a tick, ordered once.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// Runs one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GameSystems {
    /// The clock advances, and with it the lanes.
    Begin,
    /// Regions without players go dormant.
    Attend,
    /// Ropes pull on bodies.
    Pull,
    /// Lane items that are pulled hard leave their lanes.
    Stray,
    /// Bodies move by their forces, and collide.
    Move,
    /// Frogs hop, skid and swim among things that have already moved.
    Frogs,
    /// Tongues are shot, reeled and let go.
    Tongues,
    /// Animals hear this tick's splashes and steer.
    Creatures,
    /// Hazards kill, and frogs come back.
    Lives,
    /// Bays fill and nuggets are banked.
    Goals,
    /// Rules of one mode.
    Mode,
    /// The open world's digging, building and exploring.
    Wilds,
    /// The water takes the tick's splashes and steps.
    Water,
    /// The level ends, or the next one loads.
    Flow,
    /// The index, from which snapshots are made, catches up.
    Publish,
}

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;
    app.edit_schedule(Step, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
        // Systems with no stated order could make two machines disagree.
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        schedule.configure_sets(
            (
                Begin, Attend, Pull, Stray, Move, Frogs, Tongues, Creatures, Lives, Goals, Mode,
                Wilds, Water, Flow, Publish,
            )
                .chain(),
        );
    });
}

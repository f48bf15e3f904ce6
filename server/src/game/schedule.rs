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
    Regions,
    /// Ropes pull on bodies.
    Pull,
    /// Lane items that are pulled hard leave their lanes.
    Stray,
    /// Bodies move by their forces, and collide.
    Move,
    /// The gaps that strays have left move on with their lanes.
    Gaps,
    /// Cargo rides or sinks, and hulls feel their loads.
    Loads,
    /// Frogs hop, skid and swim among things that have already moved.
    Frogs,
    /// Tongues are shot, reeled and let go.
    Tongues,
    /// Wheels cut ropes, and ropes ripple the water.
    RopeWear,
    /// Each frog learns what its tongue still holds.
    Holds,
    /// Ropes are written to their replicated state.
    RopeStates,
    /// Animals hear this tick's splashes and steer.
    Creatures,
    /// Hazards kill, and frogs come back.
    Lives,
    /// Switches sense weight, pull and waves, and barriers move.
    Machines,
    /// Bays fill and nuggets are banked.
    Goals,
    /// The rules of the mode that is on. Each mode has a set of its own in here.
    Mode,
    /// The water takes the tick's splashes and steps.
    Water,
    /// The level is won or lost.
    Judge,
    /// The next level loads.
    Rotate,
    /// What has changed about frogs is written to their replicated state.
    Replicate,
    /// What has moved is noted, to check the shots of players who see the past.
    Trails,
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
        let things = (Regions, Pull, Stray, Move, Gaps, Loads).chain();
        let actors = (
            Frogs, Tongues, RopeWear, Holds, RopeStates, Creatures, Lives, Machines,
        )
            .chain();
        let outcome = (Goals, Mode, Water, Judge, Rotate).chain();
        schedule
            .configure_sets((Begin, things, actors, outcome, Replicate, Trails, Publish).chain());
    });
}

/// Runs a system once, outside the schedule.
pub(super) fn run_once<I: SystemInput + 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, (), M> + 'static,
    input: I::Inner<'_>,
) {
    if let Err(error) = world.run_system_cached_with(system, input) {
        tracing::error!("a game system could not run: {error}");
    }
}

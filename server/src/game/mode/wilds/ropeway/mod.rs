//! Ropeways. Each span is a simulated cable between two posts, along which water wheels haul
//! buckets. Spans that share a post make a line.

mod buckets;
mod cable;
mod lines;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::state::{Ropeway, ThingState};
use tugpond_shared::units::Tile;

use self::buckets::Bucket;
pub(super) use self::buckets::loads_at_rest;
use self::cable::Cable;
use super::Wilds;
use crate::game::body::nugget;
use crate::game::world::CanSleep;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(lines::plugin).add_observer(dismantle);
}

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let has_spans = |spans: Query<(), With<Span>>| !spans.is_empty();
    (
        lines::connect,
        lines::drive,
        buckets::load,
        buckets::carry,
        buckets::unload,
    )
        .chain()
        .run_if(has_spans)
}

/// On the head of a ropeway. An empty span sleeps where nobody is near, but a loaded one runs on.
#[derive(Component)]
#[require(CanSleep)]
struct Span {
    head: Tile,
    tail: Tile,
    cable: Cable,
    /// The things that show its cable and its far end.
    cable_thing: Entity,
    pulley: Entity,
    /// From the farthest along.
    buckets: Vec<Entity>,
    /// The wheels that drive its line.
    wheels: Vec<Entity>,
    /// The span that leaves from its tail.
    next: Option<Entity>,
    /// World units a second at which the wheels would move it if it were empty.
    speed: f32,
}

pub(super) fn spawn<'a>(
    commands: &'a mut Commands,
    head: Tile,
    ropeway: Ropeway,
) -> EntityCommands<'a> {
    let tail = ropeway.tail(head);
    let cable = Cable::between(head.centre(), tail.centre());
    let mut part = |at: Tile, state| {
        commands
            .spawn((Position(at.centre()), Replicated(state)))
            .id()
    };
    let span = Span {
        head,
        tail,
        cable_thing: part(head, cable.state()),
        pulley: part(tail, ThingState::Pulley { is_running: false }),
        cable,
        buckets: Vec::new(),
        wheels: Vec::new(),
        next: None,
        speed: 0.0,
    };
    let state = Replicated(ThingState::Ropeway(ropeway));
    commands.spawn((Position(head.centre()), state, span))
}

/// Its loads go back to where they were taken up.
fn dismantle(
    removed: On<Remove, Span>,
    mut commands: Commands,
    wilds: Option<Res<Wilds>>,
    spans: Query<&Span>,
    buckets: Query<&Bucket>,
) {
    // When the world is unloaded, every thing is despawned anyway.
    let (Some(_), Ok(span)) = (wilds, spans.get(removed.entity)) else {
        return;
    };
    for bucket in buckets.iter_many(&span.buckets) {
        commands.spawn(nugget(bucket.origin, bucket.density));
    }
    for part in span.buckets.iter().chain([&span.cable_thing, &span.pulley]) {
        commands.entity(*part).despawn();
    }
}

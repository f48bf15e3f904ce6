//! Gives each kind of thing the components that only the server has. The match has no catch-all
//! arm, so a new kind does not compile until it is here.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::state::ThingState;

use super::body::{Body, floater, nugget, stone_box};
use super::creature::{crocodile, snake};

/// It gets its id and its capabilities when it is next published.
pub(super) fn spawn_thing<'a>(
    commands: &'a mut Commands,
    position: Vec2,
    state: ThingState,
) -> EntityCommands<'a> {
    use ThingState as Kind;
    match state {
        Kind::StoneBox => commands.spawn(stone_box(position)),
        Kind::Pad { .. } | Kind::Raft { .. } | Kind::Log { .. } => commands.spawn(floater(position, state)),
        Kind::Nugget { density, .. } => commands.spawn(nugget(position, density)),
        Kind::Crocodile { heading, .. } => commands.spawn(crocodile(position, heading, Some(position))),
        Kind::Snake { .. } => commands.spawn(snake(position, position)),
        Kind::Ball => commands.spawn((Position(position), Replicated(state), Body::default())),
        // These need nothing more, or get it from the level's object or from their mode.
        Kind::Fly
        | Kind::Post
        | Kind::SteppingStone
        | Kind::Bay { .. }
        | Kind::HomePond
        | Kind::Checkpoint { .. }
        | Kind::Deposit { .. }
        | Kind::Bridge
        | Kind::MotherLode
        | Kind::Plate(_)
        | Kind::PullRing(_)
        | Kind::Bell(_)
        | Kind::Gate(_)
        | Kind::Drawbridge(_)
        | Kind::Sluice(_)
        | Kind::Lily(_)
        | Kind::Net { .. }
        | Kind::TeamPond(_)
        | Kind::Seam(_)
        | Kind::Rock
        | Kind::Pile
        | Kind::Wheel(_)
        | Kind::Ropeway(_)
        | Kind::Pulley { .. }
        | Kind::Bucket { .. }
        // No level or save holds these: players, tongues and lanes make them.
        | Kind::Frog(_)
        | Kind::Rope(_)
        | Kind::Vehicle { .. }
        | Kind::Turtles { .. }
        | Kind::LaneGap(_) => commands.spawn((Position(position), Replicated(state))),
    }
}

//! A checkpoint counts once the whole team is at it, and the team can go back to it at any time.

use bevy::prelude::*;
use tugpond_shared::component::{Goal, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::map::Terrain;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::text::Sentence;
use tugpond_shared::units::{TILE, Tick, Ticks, Tile};

use super::save_point::SavePoint;
use crate::game::frog::{Frog, Life, Starts};
use crate::game::recording::Recording;
use crate::game::world::{Now, Outbox, SpatialQuery};

/// World units from a checkpoint within which a frog is at it.
const REACH: f32 = 2.5 * TILE;
/// Asking again sooner than this does nothing: two players who ask at once mean the same thing.
const ECHO: Ticks = Ticks::from_seconds(1.0);
/// Asking again within this time, before anyone has moved, goes back one checkpoint more.
const SECOND_THOUGHT: Ticks = Ticks::from_seconds(6.0);

#[derive(Resource)]
pub(super) struct Checkpoints {
    latest: SavePoint,
    /// Oldest first. They are the way out if the team reached the latest without something it needs.
    earlier: Vec<SavePoint>,
    is_asked_for: bool,
    went_back_at: Option<Tick>,
}

impl Checkpoints {
    /// The start of a level is its first checkpoint.
    pub(super) fn starting(world: &mut World) -> Checkpoints {
        Checkpoints {
            latest: SavePoint::capture(world),
            earlier: Vec::new(),
            is_asked_for: false,
            went_back_at: None,
        }
    }
}

/// The team goes back in the next tick. In another mode nothing happens.
pub(in crate::game) fn ask_to_go_back(world: &mut World) {
    if let Some(mut checkpoints) = world.get_resource_mut::<Checkpoints>() {
        checkpoints.is_asked_for = true;
    }
}

pub(super) fn go_back(world: &mut World) {
    world.resource_scope(|world, mut checkpoints: Mut<Checkpoints>| {
        let now = **world.resource::<Now>();
        let since_last = checkpoints.went_back_at.map(|last| now.since(last));
        if !std::mem::take(&mut checkpoints.is_asked_for)
            || since_last.is_some_and(|time| time < ECHO)
        {
            return;
        }
        if since_last.is_some_and(|time| time < SECOND_THOUGHT)
            && is_everyone_at_start(world)
            && let Some(earlier) = checkpoints.earlier.pop()
        {
            checkpoints.latest = earlier;
        }
        checkpoints.went_back_at = Some(now);
        checkpoints.latest.restore(world);
        world.resource_mut::<Recording>().rewound();

        let place = world.resource::<Starts>().for_player(PlayerId(0)).centre();
        let mut outbox = world.resource_mut::<Outbox>();
        outbox.effect(EffectKind::Rewound, place, None);
        if !checkpoints.earlier.is_empty() {
            let advice = "Back at the checkpoint. Go back again now to reach the one before.";
            outbox.announce(Announcement::Notice(Sentence::new(advice)));
        }
    });
}

fn is_everyone_at_start(world: &mut World) -> bool {
    let mut frogs = world.query::<(&PlayerId, &Position)>();
    let starts = world.resource::<Starts>();
    (frogs.iter(world))
        .all(|(player, position)| Tile::containing(position.0) == starts.for_player(*player))
}

/// Frogs whose ways are apart may each stand at a checkpoint of their own.
pub(super) fn reach(
    mut commands: Commands,
    around: SpatialQuery,
    mut starts: ResMut<Starts>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(&Frog, &mut Life, &Position)>,
    mut states: Query<&mut Replicated>,
) {
    // Each frog comes back to where it stands, so that has to be safe whatever the machines do.
    let is_safe =
        |tile| around.map().ground(tile).terrain == Terrain::Grass && around.is_free_land(tile);
    let arrivals: Option<Vec<_>> = (frogs.iter().filter(|(_, life, _)| !life.is_absent()))
        .map(|(frog, _, &Position(at))| {
            let checkpoint = (around
                .things_with::<Goal>(Rect::from_center_half_size(at, Vec2::splat(REACH))))
            .find(|goal| {
                goal.get() == Some(Goal::Checkpoint) && goal.position.distance(at) <= REACH
            })?;
            let tile = Tile::containing(at);
            (frog.is_standing() && is_safe(tile)).then_some((frog.player, tile, checkpoint))
        })
        .collect();
    let Some(arrivals @ [(_, first_tile, _), ..]) = arrivals.as_deref() else {
        return;
    };
    // A player who has lost the connection comes back here, and not behind the team.
    for (_, mut life, _) in &mut frogs {
        life.comeback = None;
    }
    starts.0.clear();
    for (player, tile, checkpoint) in arrivals {
        let seat = usize::from(player.0);
        let seats = starts.0.len().max(seat + 1);
        starts.0.resize(seats, *first_tile);
        starts.0[seat] = *tile;
        if let Some(mut state) =
            (around.entity(checkpoint.handle)).and_then(|entity| states.get_mut(entity).ok())
            && state.set_if_neq(Replicated(ThingState::Checkpoint { reached: true }))
        {
            outbox.effect(EffectKind::CheckpointReached, checkpoint.position, None);
        }
    }
    commands.queue(|world: &mut World| {
        let reached = SavePoint::capture(world);
        let mut checkpoints = world.resource_mut::<Checkpoints>();
        let before = std::mem::replace(&mut checkpoints.latest, reached);
        checkpoints.earlier.push(before);
        checkpoints.went_back_at = None;
    });
}

//! Lag compensation: what a remote player's screen showed, and where things were a moment ago.

use std::collections::VecDeque;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::highlight::{Highlight, MAX_HINDSIGHT};
use tugpond_shared::state::{PropId, ThingId};
use tugpond_shared::units::Ticks;

use crate::game::body::Body;
use crate::game::schedule::{GameSystems, Step};
use crate::game::world::Dormant;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trails>();
    app.add_systems(Step, note_moves.in_set(GameSystems::Trails));
}

/// It is the default for a player who sees the present, or whose client does not say.
#[derive(Component, Clone, Copy, Default)]
pub(in crate::game) struct Hindsight {
    /// How far in the past the player sees other frogs.
    pub(super) lag: Ticks,
    /// What a shot in this tick is meant for.
    pub(super) highlight: Option<Highlight>,
}

impl Hindsight {
    pub(in crate::game) fn new(lag: Ticks, highlight: Option<Highlight>) -> Hindsight {
        Hindsight {
            lag: lag.min(MAX_HINDSIGHT),
            highlight,
        }
    }
}

/// The bodies that moved in each recent tick, and where to. Newest first.
#[derive(Resource, Default)]
pub(super) struct Trails(VecDeque<Vec<(ThingId, Vec2)>>);

impl Trails {
    /// Where `thing` has been within the last `span`.
    pub(super) fn of(&self, thing: PropId, span: Ticks) -> impl Iterator<Item = Vec2> {
        (self.0.iter().take(span.0 as usize + 1).flatten())
            .filter_map(move |&(id, place)| (PropId::Thing(id) == thing).then_some(place))
    }
}

fn note_moves(
    mut trails: ResMut<Trails>,
    moved: Query<(&ThingId, &Position), (Changed<Position>, With<Body>, Without<Dormant>)>,
) {
    let is_full = trails.0.len() > MAX_HINDSIGHT.0 as usize;
    let mut moves = trails.0.pop_back_if(|_| is_full).unwrap_or_default();
    moves.clear();
    moves.extend(moved.iter().map(|(id, position)| (*id, position.0)));
    trails.0.push_front(moves);
}

//! Cost follows activity: in the open world, only the regions near players are simulated.

use bevy::prelude::*;
use tugpond_shared::status::Mode;
use tugpond_shared::units::TILE;

use super::{Now, Position};
use crate::game::body::Body;
use crate::game::flow::Rules;
use crate::game::frog::Frog;
use crate::game::schedule::{GameSystems, Step};

/// World units along one side of a region.
const REGION: f32 = 8.0 * TILE;
/// How far from a frog the world is kept awake: a default view and a little more.
const SIGHT: Vec2 = Vec2::new(16.0 * TILE, 10.0 * TILE);
const SURVEY_INTERVAL_TICKS: u64 = 16;
/// Clear of the ticks on which the water and the explorers are surveyed, or the three would pile up.
const SURVEY_PHASE: u64 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attention>();
    app.add_systems(
        Step,
        (survey, mark_dormant)
            .chain()
            .run_if(is_due)
            .in_set(GameSystems::Attend),
    );
}

/// A body that nobody is near. It stays as it is until somebody comes.
#[derive(Component)]
pub(in crate::game) struct Dormant;

#[derive(Resource, Default)]
pub(in crate::game) enum Attention {
    #[default]
    Everywhere,
    /// Sorted, each once.
    Regions(Vec<[i32; 2]>),
}

impl Attention {
    fn covers(&self, point: Vec2) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Regions(regions) => regions.binary_search(&region_of(point).to_array()).is_ok(),
        }
    }
}

fn is_due(now: Res<Now>, rules: Res<Rules>) -> bool {
    rules.mode == Mode::Wilds && now.0.0 % SURVEY_INTERVAL_TICKS == SURVEY_PHASE
}

fn survey(mut attention: ResMut<Attention>, frogs: Query<&Position, With<Frog>>) {
    let mut regions = Vec::new();
    for frog in &frogs {
        let (low, high) = (region_of(frog.0 - SIGHT), region_of(frog.0 + SIGHT));
        regions.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])));
    }
    regions.sort_unstable();
    regions.dedup();
    *attention = Attention::Regions(regions);
}

fn mark_dormant(
    mut commands: Commands,
    attention: Res<Attention>,
    bodies: Query<(Entity, &Position, Has<Dormant>), (With<Body>, Without<Frog>)>,
) {
    for (entity, position, is_dormant) in &bodies {
        match (attention.covers(position.0), is_dormant) {
            (true, true) => _ = commands.entity(entity).remove::<Dormant>(),
            (false, false) => _ = commands.entity(entity).insert(Dormant),
            _ => {}
        }
    }
}

fn region_of(point: Vec2) -> IVec2 {
    (point / REGION).floor().as_ivec2()
}

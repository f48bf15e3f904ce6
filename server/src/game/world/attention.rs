//! Cost follows activity: in the open world, only the regions near players are simulated, and only
//! their ground is kept.

use bevy::prelude::*;
use tugpond_shared::status::Mode;
use tugpond_shared::units::TILE;
use tugpond_shared::wilds::WORLD_TILES;

use super::{Land, Now, Position};
use crate::game::body::Body;
use crate::game::flow::Rules;
use crate::game::frog::Frog;
use crate::game::schedule::{GameSystems, Step};

/// World units along one side of a region.
const REGION: f32 = 8.0 * TILE;
const REGIONS_ACROSS: usize = (WORLD_TILES as f32 * TILE / REGION).ceil() as usize;
/// How far from a frog the world is kept awake: a default view and a little more.
const SIGHT: Vec2 = Vec2::new(16.0 * TILE, 10.0 * TILE);
const SURVEY_INTERVAL_TICKS: u64 = 16;
/// Clear of the ticks on which the water and the explorers are surveyed, or the three would pile up.
const SURVEY_PHASE: u64 = 3;
const FORGETTING_INTERVAL_TICKS: u64 = 16 * SURVEY_INTERVAL_TICKS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attention>();
    app.add_systems(
        Step,
        (
            (survey, mark_dormant)
                .chain()
                .run_if(every(SURVEY_INTERVAL_TICKS, SURVEY_PHASE)),
            forget_ground.run_if(every(FORGETTING_INTERVAL_TICKS, SURVEY_PHASE + 1)),
        )
            .chain()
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
    /// Whether each region is attended, row by row. Those beyond the end are not.
    Regions(Vec<bool>),
}

impl Attention {
    fn covers(&self, region: usize) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Regions(regions) => regions.get(region) == Some(&true),
        }
    }
}

fn every(interval: u64, phase: u64) -> impl Fn(Res<Now>, Res<Rules>) -> bool {
    move |now, rules| rules.mode == Mode::Wilds && now.0.0 % interval == phase
}

fn survey(mut attention: ResMut<Attention>, frogs: Query<&Position, With<Frog>>) {
    let mut regions = vec![false; REGIONS_ACROSS.pow(2)];
    for frog in &frogs {
        regions_in(Rect::from_center_half_size(frog.0, SIGHT))
            .for_each(|seen| regions[seen] = true);
    }
    *attention = Attention::Regions(regions);
}

fn mark_dormant(
    mut commands: Commands,
    attention: Res<Attention>,
    bodies: Query<(Entity, &Position, Has<Dormant>), (With<Body>, Without<Frog>)>,
) {
    for (entity, position, is_dormant) in &bodies {
        match (
            attention.covers(number_of(region_of(position.0))),
            is_dormant,
        ) {
            (true, true) => _ = commands.entity(entity).remove::<Dormant>(),
            (false, false) => _ = commands.entity(entity).insert(Dormant),
            _ => {}
        }
    }
}

fn forget_ground(attention: Res<Attention>, mut land: ResMut<Land>) {
    (land.map).retain(|chunk| regions_in(chunk).any(|region| attention.covers(region)));
}

/// What lies beyond the edge of the world counts as on it.
fn region_of(point: Vec2) -> UVec2 {
    (point / REGION)
        .as_uvec2()
        .min(UVec2::splat(REGIONS_ACROSS as u32 - 1))
}

fn number_of(region: UVec2) -> usize {
    region.y as usize * REGIONS_ACROSS + region.x as usize
}

fn regions_in(area: Rect) -> impl Iterator<Item = usize> {
    let (low, high) = (region_of(area.min), region_of(area.max));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| number_of(UVec2::new(x, y))))
}

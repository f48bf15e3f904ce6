//! Active regions: in the open world, only the regions near players are simulated, and only their
//! ground is kept.

use std::hint::black_box;

use bevy::prelude::*;
use tugpond_shared::component::{Hull, Position, Pushable};
use tugpond_shared::physics::Body;
use tugpond_shared::session::view_area;
use tugpond_shared::status::Zoom;
use tugpond_shared::units::TILE;
use tugpond_shared::water::CELL;

use super::grid::{CELLS_ACROSS, cell_of, cells_of, span_of};
use super::{Landscape, Now, WaterSurface};
use crate::game::schedule::{GameSystems, Step, run_once};

const SURVEY_INTERVAL_TICKS: u64 = 16;
/// Clear of the ticks on which the water and the explorers are surveyed, or the three would pile up.
const SURVEY_PHASE: u64 = 3;
const FORGETTING_INTERVAL_TICKS: u64 = 16 * SURVEY_INTERVAL_TICKS;
/// World units within which a frog can get its tongue on a thing before the next survey.
const WAKING_DISTANCE: f32 = 8.0 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveRegions>()
        .init_resource::<ViewZoom>();
    app.add_systems(
        Step,
        (
            (survey, mark_dormant)
                .chain()
                .run_if(every(SURVEY_INTERVAL_TICKS, SURVEY_PHASE)),
            forget_ground.run_if(every(FORGETTING_INTERVAL_TICKS, SURVEY_PHASE + 1)),
            prefetch_ground.run_if(every(1, 0)),
        )
            .chain()
            .in_set(GameSystems::Regions),
    );
}

/// All that a view at this zoom can show is kept awake.
#[derive(Resource, Default)]
pub(in crate::game) struct ViewZoom(pub(in crate::game) Zoom);

/// The regions round it are active.
#[derive(Component, Default)]
pub(in crate::game) struct KeepsAwake;

/// It goes [`Dormant`] outside the active regions.
#[derive(Component, Default)]
pub(in crate::game) struct CanSleep;

/// It goes [`Dormant`] only out of everyone's sight, even while it lies still.
#[derive(Component, Default)]
pub(in crate::game) struct StaysAwakeInSight;

/// A body that nobody is near. It stays as it is until somebody comes.
#[derive(Component)]
pub(in crate::game) struct Dormant;

#[derive(Resource, Default)]
pub(in crate::game) enum ActiveRegions {
    #[default]
    Everywhere,
    /// Whether each cell of the grid is active, row by row. Those beyond the end are not.
    Regions(Vec<bool>),
}

impl ActiveRegions {
    fn covers(&self, cell: UVec2) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Regions(regions) => regions.get(number_of(cell)) == Some(&true),
        }
    }
}

/// For a world that has just been filled, or its first ticks would move every body in it.
pub(in crate::game) fn survey_regions(world: &mut World) {
    if matches!(world.resource(), ActiveRegions::Regions(_)) {
        run_once(world, survey, ());
        run_once(world, mark_dormant, ());
    }
}

fn every(interval: u64, phase: u64) -> impl Fn(Res<Now>, Res<ActiveRegions>) -> bool {
    move |now, active| matches!(*active, ActiveRegions::Regions(_)) && now.0.0 % interval == phase
}

fn survey(
    mut active: ResMut<ActiveRegions>,
    sight: Res<ViewZoom>,
    landscape: Res<Landscape>,
    frogs: Query<&Position, With<KeepsAwake>>,
) {
    let mut regions = vec![false; CELLS_ACROSS.pow(2) as usize];
    for frog in &frogs {
        cells_of(span_of(view_area(frog.0, sight.0, &landscape.map)))
            .for_each(|seen| regions[number_of(seen)] = true);
    }
    *active = ActiveRegions::Regions(regions);
}

/// Most of what is in sight is boxes and pads that lie still. They wait for a frog or a wave.
fn mark_dormant(
    mut commands: Commands,
    active: Res<ActiveRegions>,
    water: Res<WaterSurface>,
    frogs: Query<&Position, With<KeepsAwake>>,
    bodies: Query<(Entity, &Position, Has<Dormant>), (With<CanSleep>, Without<KeepsAwake>)>,
    inert: Query<
        (&Body, Has<Hull>),
        (Or<(With<Hull>, With<Pushable>)>, Without<StaysAwakeInSight>),
    >,
) {
    let mut frogs = Vec::from_iter(frogs.iter().map(|frog| frog.0));
    frogs.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let is_near_a_frog = |at: Vec2| {
        let first = frogs.partition_point(|frog| frog.x < at.x - WAKING_DISTANCE);
        let mut band = (frogs[first..].iter()).take_while(|frog| frog.x < at.x + WAKING_DISTANCE);
        band.any(|frog| (frog.y - at.y).abs() < WAKING_DISTANCE)
    };
    let has_waves = |at: Vec2| {
        let cell = (at / CELL).as_ivec2();
        water.is_awake(IRect::from_corners(cell, cell + 1))
    };
    for (entity, &Position(at), is_dormant) in &bodies {
        let is_at_rest =
            |(body, floats): (&Body, bool)| body.is_at_rest() && !(floats && has_waves(at));
        let is_awake = active.covers(cell_of(at))
            && (is_near_a_frog(at) || !inert.get(entity).is_ok_and(is_at_rest));
        match (is_awake, is_dormant) {
            (true, true) => _ = commands.entity(entity).remove::<Dormant>(),
            (false, false) => _ = commands.entity(entity).insert(Dormant),
            _ => {}
        }
    }
}

fn forget_ground(active: Res<ActiveRegions>, mut landscape: ResMut<Landscape>) {
    (landscape.map).retain(|chunk| cells_of(span_of(chunk)).any(|cell| active.covers(cell)));
}

/// In one short loop the processor waits for the ground under many bodies at once. The systems that
/// follow would wait for main memory at each body in turn.
fn prefetch_ground(landscape: Res<Landscape>, bodies: Query<(&Position, &Body), Without<Dormant>>) {
    for (position, _) in bodies.iter().filter(|(_, body)| !body.is_at_rest()) {
        black_box(landscape.map.terrain_at(position.0));
    }
}

fn number_of(cell: UVec2) -> usize {
    (cell.y * CELLS_ACROSS + cell.x) as usize
}

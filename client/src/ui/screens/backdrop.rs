//! The live pond behind the menus: logs drift by, frogs potter about, and the mouse makes ripples.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tugpond_shared::hop::{Footfall, Gait};
use tugpond_shared::input::Input;
use tugpond_shared::level::{Level, Object};
use tugpond_shared::map::Map;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, FrogState, PlayerId, PropId, ThingId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::{Direction, Point, TICK_DURATION, TILE, Tick, Ticks};
use tugpond_shared::water::Splash;

use crate::base::current_scene::StagedScene;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::draw::camera::FreeView;

const POND: &str = include_str!("../../../../assets/title-pond.toml");
/// On average, in ticks.
const HOP_INTERVAL: u32 = 70;
const RAINDROP_INTERVAL: u32 = 40;
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), stage)
        .add_systems(OnExit(Screen::Menu), |mut commands: Commands| {
            commands.remove_resource::<StagedScene>()
        })
        .add_systems(
            Update,
            (live, frame_and_stir)
                .chain()
                .in_set(ClientSystems::Session)
                .run_if(in_state(Screen::Menu)),
        );
}

fn stage(mut commands: Commands) -> Result {
    let level = Level::parse(POND)?;
    let mut scene = GameScene::new(level.map(), level.traffic(LaneClock::starting(Tick(0))));
    let perches = level.objects.iter().filter_map(|object| match object {
        Object::Start { at } => Some(at.centre()),
        other => other.appearance().map(|(position, _)| position),
    });
    let frogs = perches.zip(0..4).map(|(position, number)| {
        let frog = FrogState {
            player: PlayerId(number),
            gait: Gait::default(),
            condition: Condition::Afoot,
            tongue: None,
            pullable: false,
        };
        (position, ThingState::Frog(frog))
    });
    let things = level
        .objects
        .iter()
        .filter_map(Object::appearance)
        .chain(frogs);
    scene.props = things
        .zip(0..)
        .map(|((position, state), id)| Prop {
            handle: PropId::Thing(ThingId(id)),
            position,
            state,
        })
        .collect();
    scene.level = Some(Arc::new(level));
    commands.insert_resource(StagedScene(scene));
    Ok(())
}

fn live(time: Res<Time<Real>>, mut staged: ResMut<StagedScene>, mut owed: Local<Duration>) {
    let scene = &mut staged.0;
    *owed = (*owed + time.delta()).min(MAX_CATCH_UP);
    while let Some(rest) = owed.checked_sub(TICK_DURATION) {
        *owed = rest;
        scene.now.tick = scene.now.tick + Ticks(1);
        (0..scene.props.len()).for_each(|index| potter(scene, index));
        let bounds = scene.map.bounds();
        let raindrop = (fastrand::u32(..RAINDROP_INTERVAL) == 0)
            .then(|| Splash::plunge(bounds.size() * Vec2::new(fastrand::f32(), fastrand::f32())));
        for splash in scene.traffic.wakes(bounds, scene.now.tick).chain(raindrop) {
            scene.water.splash(splash, &scene.map);
        }
        scene.water.step(&scene.map);
    }
    scene.now.fraction = owed.div_duration_f32(TICK_DURATION);
}

/// Now and then a frog hops, but never into the water, onto a friend or out of sight.
fn potter(scene: &mut GameScene, index: usize) {
    let Prop {
        position,
        state: ThingState::Frog(mut frog),
        ..
    } = scene.props[index]
    else {
        return;
    };
    let around = WithoutLanes(scene);
    let is_safe = |direction: &Direction| {
        let landing = position + direction.vector() * TILE;
        let is_crowded = scene.props.iter().any(|prop| {
            matches!(prop.state, ThingState::Frog(_))
                && prop.position != position
                && prop.position.distance(landing) < 1.5 * TILE
        });
        let is_in_sight = scene.map.bounds().inflate(-TILE).contains(landing);
        is_in_sight && !is_crowded && Gait::default().find_footing(Point::nearest(landing), &around)
    };
    let is_restless = frog.gait.hop.is_none() && fastrand::u32(..HOP_INTERVAL) == 0;
    let hop = fastrand::choice(Direction::ALL)
        .filter(|_| is_restless)
        .filter(is_safe);
    let mut point = Point::nearest(position);
    let footfall = frog
        .gait
        .step(&mut point, Input { hop, ..default() }, &around);
    if footfall == Some(Footfall::Landed) && frog.gait.ride.is_some() {
        scene
            .water
            .splash(Splash::stomp(point.vector()), &scene.map);
    }
    scene.props[index].position = point.vector();
    scene.props[index].state = ThingState::Frog(frog);
}

/// The scene without its lanes, which would carry a frog off.
struct WithoutLanes<'a>(&'a GameScene);

impl Surroundings for WithoutLanes<'_> {
    fn map(&self) -> &Map {
        &self.0.map
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        self.0
            .props
            .iter()
            .copied()
            .find(|prop| prop.handle == handle)
    }

    fn props_near(&self, _: Rect) -> impl Iterator<Item = Prop> {
        self.0.props.iter().copied()
    }
}

fn frame_and_stir(
    mut commands: Commands,
    window: Single<&Window, With<PrimaryWindow>>,
    mut moves: MessageReader<CursorMoved>,
    mut staged: ResMut<StagedScene>,
) {
    let scene = &mut staged.0;
    let bounds = scene.map.bounds();
    let units_per_pixel = (bounds.size() / window.size().max(Vec2::ONE)).min_element();
    commands.insert_resource(FreeView {
        centre: bounds.center(),
        units_per_pixel,
    });
    if let Some(moved) = moves.read().last() {
        let offset = (moved.position - window.size() / 2.0) * Vec2::new(1.0, -1.0);
        scene.water.splash(
            Splash::ripple(bounds.center() + offset * units_per_pixel),
            &scene.map,
        );
    }
}

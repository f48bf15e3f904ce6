//! Fills a scene from the replica and the predictions, and smooths the jumps between their times.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::math::{Rect, Vec2, Vec3};

use super::clock::Times;
use super::landscape::view_area;
use super::level_state::{LevelState, OwnFrog};
use super::pose::pose_of;
use super::smoothing::Smoothing;
use super::track::Blend;
use super::water::WaterReplica;
use crate::aim::best_target;
use crate::component::Dam;
use crate::map::Map;
use crate::message::LoadedNewLevel;
use crate::move_rules::MoveRules;
use crate::scene::{DrawnRope, GameScene, SeatView};
use crate::state::{PropId, RopePoint, RopeState, ThingId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::traffic::LaneItemId;
use crate::units::{Angle, Ticks, Tile};

pub(super) struct SceneBuilder {
    pub scene: GameScene,
    pub water: WaterReplica,
    smoothing: Smoothing,
    gaps: BTreeSet<LaneItemId>,
    dams: BTreeSet<Tile>,
}

impl SceneBuilder {
    pub(super) fn new(loaded: &LoadedNewLevel, level: &LevelState) -> SceneBuilder {
        let landscape = &level.knowledge.landscape;
        let mut scene = GameScene::new(landscape.map.clone(), landscape.traffic.clone());
        scene.level = landscape.level.clone();
        (scene.mode, scene.round, scene.zoom) = (loaded.mode, loaded.round, loaded.zoom);
        SceneBuilder {
            scene,
            water: WaterReplica::new(loaded.clock.epoch),
            smoothing: Smoothing::default(),
            gaps: BTreeSet::new(),
            dams: BTreeSet::new(),
        }
    }

    /// `aims` has each seat's aim.
    pub(super) fn update(
        &mut self,
        level: &LevelState,
        times: Times,
        aims: [Option<Angle>; 4],
        dt: Duration,
    ) {
        self.scene.now = times.ahead;
        self.scene.team = level.team();
        let present: BTreeMap<ThingId, Blend> = (level.knowledge.replica.tracks())
            .filter(|(id, track)| track.exists_at(times.past.tick) || level.own(*id).is_some())
            .map(|(id, track)| (id, track.at(times.past)))
            .collect();
        self.mark_gaps_and_dams(&present);
        self.place_props(&present, level, times, dt);
        self.scene.ropes = (present.iter())
            .filter_map(|(id, blend)| drawn_rope(*id, blend, &self.scene))
            .collect();
        let ropes: Vec<Prop> = (present.iter())
            .filter(|(_, blend)| matches!(blend.from.state, ThingState::Rope(_)))
            .map(|(id, blend)| Prop {
                handle: PropId::Thing(*id),
                position: blend.position(),
                state: blend.from.state,
            })
            .collect();
        let drawn = Drawn {
            scene: &self.scene,
            ropes: &ropes,
        };
        self.scene.seats = (level.own_frogs())
            .filter_map(|own| seat_view(own, aims[own.status.seat.index()], level, &drawn))
            .collect();
        let GameScene {
            seats, zoom, map, ..
        } = &self.scene;
        let views: Vec<Rect> = (seats.iter())
            .map(|seat| view_area(seat.position, *zoom, map))
            .collect();
        self.water.advance(times.past.tick, &views, &mut self.scene);
    }

    fn mark_gaps_and_dams(&mut self, present: &BTreeMap<ThingId, Blend>) {
        let (mut gaps, mut dams, mut sluices) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for blend in present.values() {
            let (state, tile) = (blend.from.state, Tile::containing(blend.position()));
            if let ThingState::LaneGap(item) = state {
                gaps.insert(item);
            }
            if state.has::<Dam>() {
                dams.insert(tile);
                sluices.extend(state.barrier().map(|_| tile));
            }
        }
        self.scene.map.still_rivers_below(sluices);
        for item in gaps.symmetric_difference(&self.gaps) {
            self.scene.traffic.set_taken(*item, gaps.contains(item));
        }
        for tile in dams.symmetric_difference(&self.dams) {
            self.scene.water.set_dam(*tile, dams.contains(tile));
        }
        (self.gaps, self.dams) = (gaps, dams);
    }

    fn place_props(
        &mut self,
        present: &BTreeMap<ThingId, Blend>,
        level: &LevelState,
        times: Times,
        dt: Duration,
    ) {
        let GameScene { props, traffic, .. } = &mut self.scene;
        let carrier_at = |carrier| match carrier {
            PropId::Thing(id) => present.get(&id).map(Blend::position),
            PropId::Lane(item) => traffic.item(item, times.ahead).map(|item| item.position),
        };
        props.clear();
        for (&id, blend) in present {
            let handle = PropId::Thing(id);
            let Some((pose, mut source)) = pose_of(id, blend, level, times) else {
                let pushed = level.knowledge.shoves.sliding(handle, times.ahead);
                let position = pushed.unwrap_or(blend.position());
                // A barrier decides hops, so it is drawn at the same tick as the client's own frogs.
                let newest =
                    (blend.from.state.barrier()).and(level.knowledge.replica.scenery().get(&id));
                let state = newest.map_or(blend.from.state, |barrier| {
                    level
                        .knowledge
                        .expected(*barrier, times.ahead.tick + Ticks(1))
                        .state
                });
                if !matches!(state, ThingState::Rope(_) | ThingState::LaneGap(_)) {
                    props.push(Prop {
                        handle,
                        position,
                        state,
                    });
                }
                continue;
            };
            let (position, carrier) = pose.place(carrier_at);
            source.carrier = carrier;
            let position = self.smoothing.smooth(id, position, source, dt);
            props.push(Prop {
                handle,
                position,
                state: ThingState::Frog(pose.shown.state),
            });
        }
        self.smoothing.retain(|id| present.contains_key(&id));
    }
}

fn drawn_rope(id: ThingId, blend: &Blend, scene: &GameScene) -> Option<DrawnRope> {
    let (ThingState::Rope(from), ThingState::Rope(to)) = (blend.from.state, blend.to.state) else {
        return None;
    };
    let vector = |point: RopePoint| Vec3::new(point.x.into(), point.y.into(), point.height.into());
    let mut points: Vec<Vec3> = (from.points.into_iter().zip(to.points))
        .map(|(from, to)| blend.position().extend(0.0) + vector(from).lerp(vector(to), blend.share))
        .collect();
    pin_ends(&mut points, &from, scene);
    Some(DrawnRope {
        id,
        is_tongue: from.is_tongue,
        points,
        tension: f32::from(from.tension) / f32::from(u8::MAX),
    })
}

/// Shifts each end of a rope onto the body that it is tied to, and the points between with them.
fn pin_ends(points: &mut [Vec3], rope: &RopeState, scene: &GameScene) {
    let last = points.len() - 1;
    let [first_shift, last_shift] =
        [(0, rope.ends[0]), (last, rope.ends[1])].map(|(index, end)| {
            let point = points[index].truncate();
            let body = end.and_then(|handle| Drawn { scene, ropes: &[] }.prop(handle));
            body.map_or(Vec2::ZERO, |body| {
                crate::aim::sticking_point(&body, point) - point
            })
        });
    for (index, point) in points.iter_mut().enumerate() {
        *point += first_shift
            .lerp(last_shift, index as f32 / last as f32)
            .extend(0.0);
    }
}

fn seat_view(
    own: &OwnFrog,
    aim: Option<Angle>,
    level: &LevelState,
    around: &Drawn,
) -> Option<SeatView> {
    let drawn = around.prop(PropId::Thing(own.status.frog))?;
    let ThingState::Frog(frog) = drawn.state else {
        return None;
    };
    let can_shoot =
        around.move_rules().has_tongue && frog.tongue.is_none() && frog.condition.is_in_play();
    let target = can_shoot.then(|| {
        best_target(drawn.position, &frog, aim, around, |other| {
            level
                .own_frogs()
                .any(|own| own.status.player == other.player)
        })
    });
    Some(SeatView {
        seat: own.status.seat,
        player: own.status.player,
        frog: drawn.handle,
        position: drawn.position,
        status: own.status.status,
        target: target.flatten(),
    })
}

/// The surroundings as they are on the screen. The props are in the order of their handles.
struct Drawn<'a> {
    scene: &'a GameScene,
    /// A scene keeps its ropes apart from its props, but a tongue can grab them.
    ropes: &'a [Prop],
}

impl Surroundings for Drawn<'_> {
    fn map(&self) -> &Map {
        &self.scene.map
    }

    fn move_rules(&self) -> MoveRules {
        self.scene.mode.move_rules()
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        let GameScene {
            props,
            traffic,
            now,
            ..
        } = self.scene;
        match handle {
            PropId::Lane(item) => traffic.item(item, *now),
            PropId::Thing(_) => Some(
                props[props
                    .binary_search_by_key(&handle, |prop| prop.handle)
                    .ok()?],
            ),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let reach = area.inflate(ThingState::MAX_REACH);
        let things = self.scene.props.iter().copied();
        (things.filter(move |prop| reach.contains(prop.position)))
            .chain(self.ropes.iter().copied())
            .chain(self.scene.traffic.items_in(area, self.scene.now))
    }
}

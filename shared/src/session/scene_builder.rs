//! Fills a scene from the replica and the predictions, and smooths the jumps between their times.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::math::{Rect, Vec2};

use super::clock::Times;
use super::drawn::{Drawn, drawn_rope};
use super::head_start::{self, Foreseen, HeadStarts};
use super::landscape::view_area;
use super::level_state::{LevelState, OwnFrog};
use super::pose::pose_of;
use super::smoothing::Smoothing;
use super::track::Blend;
use super::water::WaterReplica;
use crate::aim::best_target;
use crate::component::Dam;
use crate::message::LoadedNewLevel;
use crate::scene::{GameScene, SeatView};
use crate::state::{PropId, ThingId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::traffic::LaneItemId;
use crate::units::{Angle, Ticks, Tile};

pub(super) struct SceneBuilder {
    pub scene: GameScene,
    pub water: WaterReplica,
    /// Where a spectator looks, so that the water there is kept.
    pub onlooker: Option<Vec2>,
    smoothing: Smoothing,
    head_starts: HeadStarts,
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
            water: WaterReplica::new(loaded.clock.epoch, loaded.mode),
            onlooker: None,
            smoothing: Smoothing::default(),
            head_starts: HeadStarts::default(),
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
        let forecast = level
            .forecast
            .iter()
            .flat_map(|forecast| forecast.at(times.ahead));
        let foreseen = head_start::choose(forecast, |id| level.own(id).is_some());
        let is_ahead = |id| foreseen.get(&id).is_some_and(|it| it.is_ahead);
        let present: BTreeMap<ThingId, Blend> = (level.knowledge.replica.tracks())
            .filter(|(id, track)| {
                track.exists_at(times.past.tick) || level.own(*id).is_some() || is_ahead(*id)
            })
            .map(|(id, track)| (id, track.at(times.past)))
            .collect();
        self.mark_gaps_and_dams(&present, level);
        self.place_props(&present, &foreseen, level, times, dt);
        let is_own_tongue = |blend: &Blend| {
            matches!(blend.from.state, ThingState::Rope(rope) if rope.is_tongue
                && matches!(rope.ends[0], Some(PropId::Thing(frog)) if level.own(frog).is_some() && is_ahead(frog)))
        };
        let past = (present.iter()).filter(|(id, blend)| !is_ahead(**id) && !is_own_tongue(blend));
        let ahead = (foreseen.iter()).filter_map(|(id, it)| it.is_ahead.then_some((id, &it.blend)));
        self.scene.ropes = (past.chain(ahead))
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
        let views: Vec<Rect> = (seats.iter().map(|seat| seat.position))
            .chain(self.onlooker)
            .map(|centre| view_area(centre, *zoom, map))
            .collect();
        self.water.advance(times.past.tick, &views, &mut self.scene);
    }

    fn mark_gaps_and_dams(&mut self, present: &BTreeMap<ThingId, Blend>, level: &LevelState) {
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
        // A forecast draws a log ahead from the moment that it is known to have left its lane.
        if level.forecast.is_some() {
            gaps = level.knowledge.replica.gaps().collect();
        }
        self.scene.map.still_rivers_below(sluices);
        for item in gaps.symmetric_difference(&self.gaps) {
            self.scene.traffic.set_taken(*item, gaps.contains(item));
        }
        for tile in dams.symmetric_difference(&self.dams) {
            self.water
                .set_dam(*tile, dams.contains(tile), &mut self.scene);
        }
        (self.gaps, self.dams) = (gaps, dams);
    }

    fn place_props(
        &mut self,
        present: &BTreeMap<ThingId, Blend>,
        foreseen: &BTreeMap<ThingId, Foreseen>,
        level: &LevelState,
        times: Times,
        dt: Duration,
    ) {
        let GameScene { props, traffic, .. } = &mut self.scene;
        props.clear();
        for (&id, blend) in present {
            if matches!(
                blend.from.state,
                ThingState::Frog(_) | ThingState::Rope(_) | ThingState::LaneGap(_)
            ) {
                continue;
            }
            let handle = PropId::Thing(id);
            let position = self
                .head_starts
                .place(id, blend.position(), foreseen.get(&id), dt);
            let pushed = level.knowledge.shoves.sliding(handle, times.ahead);
            // A barrier decides hops, so it is drawn at the same tick as the client's own frogs.
            let newest =
                (blend.from.state.barrier()).and(level.knowledge.replica.scenery().get(&id));
            let state = newest.map_or(blend.from.state, |barrier| {
                (level.knowledge)
                    .expected(*barrier, times.ahead.tick + Ticks(1))
                    .state
            });
            props.push(Prop {
                handle,
                position: pushed.unwrap_or(position),
                state,
            });
        }
        let carrier_at = |carrier| match carrier {
            PropId::Thing(_) => Some(
                props[props
                    .binary_search_by_key(&carrier, |prop| prop.handle)
                    .ok()?]
                .position,
            ),
            PropId::Lane(item) => traffic.item(item, times.ahead).map(|item| item.position),
        };
        let frogs = present.iter().filter_map(|(&id, blend)| {
            let (pose, mut source) = pose_of(id, blend, level, times)?;
            let (position, carrier) = pose.place(carrier_at);
            source.carrier = carrier;
            let (position, foreseen) = (
                self.smoothing.smooth(id, position, source, dt),
                foreseen.get(&id),
            );
            Some(Prop {
                handle: PropId::Thing(id),
                position: match foreseen.filter(|_| level.own(id).is_some()) {
                    Some(own) => own.position,
                    None => self.head_starts.place(id, position, foreseen, dt),
                },
                state: (foreseen.filter(|it| it.is_ahead))
                    .map_or(ThingState::Frog(pose.shown.state), |it| it.blend.to.state),
            })
        });
        let mut frogs = frogs.collect();
        props.append(&mut frogs);
        props.sort_by_key(|prop| prop.handle);
        self.smoothing.retain(|id| present.contains_key(&id));
        self.head_starts.retain(|id| present.contains_key(&id));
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

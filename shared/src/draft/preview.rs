//! A draft as a scene, which the game's own drawers show.

use std::mem;
use std::sync::Arc;

use super::history::Part;
use super::{Draft, ObjectId};
use crate::hop::Gait;
use crate::level::{Level, Object};
use crate::scene::{DrawnRope, GameScene};
use crate::state::{Condition, FrogState, PlayerId, PropId, ThingId, ThingState};
use crate::surroundings::Prop;
use crate::traffic::{LaneClock, LaneId, Traffic};
use crate::units::Tick;

impl Draft {
    pub fn preview(&mut self) -> GameScene {
        self.dirty.clear();
        let traffic = self.traffic();
        let mut scene = GameScene::new(self.settings.map_of(self.grid.clone()), traffic);
        // Drawers take the theme from here. Its objects are left out, since they would go stale.
        scene.level = self.mode_settings.clone().map(|settings| {
            Arc::new(Level {
                settings: self.settings.clone(),
                grid: self.grid.clone(),
                objects: vec![settings],
                solution: None,
            })
        });
        for id in self.objects.keys() {
            self.show(*id, &mut scene);
        }
        number_frogs(&mut scene);
        scene
    }

    /// Redoes only the parts of this draft's `scene` that have been edited since it was last seen.
    pub fn update_preview(&mut self, scene: &mut GameScene) {
        if self.dirty.contains(&Part::Grid) {
            let now = scene.now;
            *scene = self.preview();
            scene.now = now;
        }
        let (mut lanes, mut frogs) = (false, false);
        for part in mem::take(&mut self.dirty) {
            match part {
                Part::Ground(tile) => {
                    scene
                        .map
                        .set_ground(tile, self.grid.get(tile).unwrap_or_default());
                    scene.water.reshape(tile, &scene.map);
                }
                Part::Object(id) => {
                    let (before, object) = (self.show(id, scene), self.object(id));
                    let lane = object.and_then(|object| object.oriented_lane(self.grid.size()));
                    match (self.shown_lanes.binary_search(&id), lane) {
                        (Ok(index), Some(lane)) => {
                            scene.traffic.replace(LaneId(index as u16), lane)
                        }
                        (Err(_), None) => {}
                        // One more or one fewer renumbers the rest.
                        _ => lanes = true,
                    }
                    frogs |= matches!(before, Some(ThingState::Frog(_)))
                        || matches!(object, Some(Object::Start { .. }));
                }
                Part::Settings | Part::ModeSettings | Part::Grid | Part::Solution => {}
            }
        }
        if lanes {
            scene.traffic = self.traffic();
        }
        if frogs {
            number_frogs(scene);
        }
    }

    fn traffic(&mut self) -> Traffic {
        let (ids, lanes) = (self.objects())
            .filter_map(|(id, object)| Some((id, object.oriented_lane(self.grid.size())?)))
            .unzip();
        self.shown_lanes = ids;
        Traffic::oriented(lanes, LaneClock::starting(Tick(0)))
    }

    /// Gives the state that the object's prop had before.
    fn show(&self, id: ObjectId, scene: &mut GameScene) -> Option<ThingState> {
        let (thing, object) = (ThingId(id.0), self.object(id));
        let slot = scene.ropes.binary_search_by_key(&thing, |rope| rope.id);
        put(
            &mut scene.ropes,
            slot,
            object.and_then(|object| rope(thing, object)),
        );
        let slot = scene
            .props
            .binary_search_by_key(&PropId::Thing(thing), |prop| prop.handle);
        put(
            &mut scene.props,
            slot,
            object.and_then(|object| prop(thing, object)),
        )
        .map(|prop| prop.state)
    }
}

fn put<T>(list: &mut Vec<T>, slot: Result<usize, usize>, item: Option<T>) -> Option<T> {
    match (slot, item) {
        (Ok(index), Some(item)) => Some(mem::replace(&mut list[index], item)),
        (Ok(index), None) => Some(list.remove(index)),
        (Err(index), Some(item)) => {
            list.insert(index, item);
            None
        }
        (Err(_), None) => None,
    }
}

fn prop(id: ThingId, object: &Object) -> Option<Prop> {
    let (position, state) = match object {
        Object::Start { at } => {
            let frog = FrogState {
                player: PlayerId(0),
                gait: Gait::default(),
                condition: Condition::Afoot,
                tongue: None,
                pullable: false,
            };
            (at.centre(), ThingState::Frog(frog))
        }
        _ => object.appearance()?,
    };
    Some(Prop {
        handle: PropId::Thing(id),
        position,
        state,
    })
}

fn rope(id: ThingId, object: &Object) -> Option<DrawnRope> {
    let points = object.rope_points()?.map(|point| point.extend(0.0)).into();
    Some(DrawnRope {
        id,
        is_tongue: false,
        points,
        tension: 0.0,
    })
}

/// Each start shows the frog of the player who takes it.
fn number_frogs(scene: &mut GameScene) {
    let frogs = scene
        .props
        .iter_mut()
        .filter_map(|prop| match &mut prop.state {
            ThingState::Frog(frog) => Some(frog),
            _ => None,
        });
    for (frog, number) in frogs.zip(0..) {
        frog.player = PlayerId(number);
    }
}

//! A level as it stood at one moment, and the way back to that.
//!
//! The clock, the lanes and the waves run on, and a fly that was caught stays caught.

use bevy::prelude::*;
use tugpond_shared::component::{Floor, Position, Replicated, Snack};
use tugpond_shared::state::{PropId, ThingId, ThingState};
use tugpond_shared::status::Progress;
use tugpond_shared::units::Tile;

use crate::game::frog::Starts;
use crate::game::level::{Placed, gather_frogs};
use crate::game::rope::{Tie, TiedRope};
use crate::game::spawn::spawn_thing;
use crate::game::stray::Stray;
use crate::game::team::Team;

/// What the level placed, and the stepping stones that its boxes have become.
type Saved = (Or<(With<Placed>, With<Floor>)>, Without<Snack>);

pub(super) struct SavePoint {
    starts: Vec<Tile>,
    nuggets: Vec<(Entity, Progress)>,
    things: Vec<SavedThing>,
    ropes: Vec<SavedRope>,
}

struct SavedThing {
    id: ThingId,
    origin: Option<Placed>,
    position: Vec2,
    state: ThingState,
}

struct SavedRope {
    ends: [SavedEnd; 2],
    /// In world units.
    length: f32,
}

#[derive(Clone, Copy)]
enum SavedEnd {
    Peg(Vec2),
    /// `index` is into the saved things.
    Thing {
        index: usize,
        offset: Vec2,
    },
}

impl SavePoint {
    pub(super) fn capture(world: &mut World) -> SavePoint {
        let mut things: Vec<SavedThing> =
            (world.query_filtered::<(&ThingId, Option<&Placed>, &Position, &Replicated), Saved>())
                .iter(world)
                .map(|(id, origin, position, state)| SavedThing {
                    id: *id,
                    origin: origin.cloned(),
                    position: position.0,
                    state: state.0,
                })
                .collect();
        things.sort_by_key(|thing| thing.id);
        // Tongues and tethers end on a frog, which is not among the things, and so are left out.
        let end = |tie| match tie {
            Tie::Peg(place) => Some(SavedEnd::Peg(place)),
            Tie::To { handle, offset } => {
                let index = things.binary_search_by_key(&handle, |thing| PropId::Thing(thing.id));
                Some(SavedEnd::Thing {
                    index: index.ok()?,
                    offset,
                })
            }
            Tie::OnRope { .. } => None,
        };
        let ropes = (world.query::<&TiedRope>().iter(world))
            .filter_map(|tied| {
                let [first, second] = tied.ties().map(end);
                Some(SavedRope {
                    ends: [first?, second?],
                    length: tied.rope.length(),
                })
            })
            .collect();
        SavePoint {
            starts: world.resource::<Starts>().0.clone(),
            nuggets: (world.query::<(Entity, &Team)>().iter(world))
                .map(|(entity, team)| (entity, team.nuggets))
                .collect(),
            things,
            ropes,
        }
    }

    pub(super) fn restore(&self, world: &mut World) {
        let mut stale = world.query_filtered::<Entity, Or<(Saved, With<TiedRope>, With<Stray>)>>();
        for entity in stale.iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
        for &(team, nuggets) in &self.nuggets {
            if let Some(mut team) = world.get_mut::<Team>(team) {
                team.nuggets = nuggets;
            }
        }
        let things: Vec<Entity> = self
            .things
            .iter()
            .map(|thing| thing.spawn(&mut world.commands()))
            .collect();
        world.flush();
        world.resource_mut::<Starts>().0.clone_from(&self.starts);
        gather_frogs(world);

        for rope in &self.ropes {
            let ends = rope.ends.map(|end| match end {
                SavedEnd::Peg(place) => Some((Tie::Peg(place), place)),
                SavedEnd::Thing { index, offset } => {
                    let handle = PropId::Thing(*world.get::<ThingId>(things[index])?);
                    Some((
                        Tie::To { handle, offset },
                        self.things[index].position + offset,
                    ))
                }
            });
            if let [Some(first), Some(second)] = ends {
                world.spawn(TiedRope::new([first, second], rope.length));
            }
        }
    }
}

impl SavedThing {
    fn spawn(&self, commands: &mut Commands) -> Entity {
        match &self.origin {
            Some(origin) => origin.spawn(commands, self.position, self.state),
            None => spawn_thing(commands, self.position, self.state).id(),
        }
    }
}

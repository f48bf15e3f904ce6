//! What the autopilot reads off the screen.

use bevy::math::{Rect, Vec2};
use tugpond_server::game::Game;
use tugpond_shared::aim::best_target;
use tugpond_shared::state::{Condition, FrogState, PlayerId, Thing, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Point, TILE, Ticks, Tile};

use super::plan::Cue;
use super::route::{Course, Walker};

pub(super) struct Senses<'a> {
    pub(super) game: &'a Game,
    pub(super) player: PlayerId,
}

impl Senses<'_> {
    pub(super) fn frog(&self) -> FrogState {
        self.own().1
    }

    pub(super) fn walker(&self) -> Walker {
        let (position, frog) = self.own();
        Walker {
            position,
            gait: frog.gait,
            tick: self.game.tick(),
        }
    }

    /// What the tongue would stick to.
    pub(super) fn target(&self) -> Option<ThingState> {
        let (position, frog) = self.own();
        let course = Course::of(self.game);
        let around = course.at(self.game.tick());
        best_target(position.vector(), &frog, None, &around, |_| true).map(|prop| prop.state)
    }

    /// What the tongue is stuck to.
    pub(super) fn held(&self) -> Option<ThingState> {
        let course = Course::of(self.game);
        let held = course.at(self.game.tick()).prop(self.frog().tongue?)?;
        Some(held.state)
    }

    pub(super) fn notices(&self, cue: Cue) -> bool {
        match cue {
            Cue::Free => self.frog().tongue.is_none(),
            Cue::Swimming => matches!(self.frog().condition, Condition::Swimming { .. }),
            Cue::Near(is_kind, place, tiles) => {
                let (centre, radius) = (place.position(), tiles * TILE);
                let area = Rect::from_center_half_size(centre, Vec2::splat(radius));
                self.game.things_in(area).any(|(_, thing)| {
                    is_kind(thing.state) && thing.position.vector().distance(centre) <= radius
                })
            }
            Cue::Clear { column, rows, time } => {
                let [low, high] = rows.map(|row| Tile::new(column, row).centre());
                let strip = Rect::from_corners(low, high).inflate(TILE / 4.0);
                (0..time.0).all(|ahead| {
                    let when = self.game.tick() + Ticks(ahead);
                    self.game.traffic().items_in(strip, when).next().is_none()
                })
            }
        }
    }

    fn own(&self) -> (Point, FrogState) {
        let view = self.game.player(self.player);
        match view.and_then(|view| self.game.thing(view.frog)) {
            Some(Thing {
                position,
                state: ThingState::Frog(frog),
            }) => (*position, *frog),
            _ => unreachable!("the autopilot's player never leaves"),
        }
    }
}

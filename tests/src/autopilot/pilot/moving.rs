//! Steps that hop.

use tugpond_shared::input::Input;
use tugpond_shared::state::{Condition, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, Point, TILE, Ticks, Tile};

use super::senses::is_standing;
use super::{Outcome, Pilot};
use crate::autopilot::keyboard::Need;
use crate::autopilot::mishap::Mishap;
use crate::autopilot::route::{Course, Distances, Footing, Goal, HOP_PACE, Walker};

/// A frog this far from where its route should have led it looks for a new one, in world units.
const ASTRAY: f32 = 0.6 * TILE;
/// How many times one `go` looks for a route.
const ROUTES: u32 = 100;
/// How often a swimmer presses.
const PADDLE_PACE: Ticks = Ticks(6);

pub(super) fn hop_input(way: Option<Direction>) -> Input {
    Input {
        hop: way,
        ..Input::default()
    }
}

fn opposite(way: Direction) -> Direction {
    match way {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}

impl Pilot<'_> {
    pub(super) async fn go_facing(&self, goal: Goal, facing: Option<Direction>) -> Outcome {
        self.go(goal).await?;
        match facing {
            Some(way) => self.face(way).await,
            None => Ok(()),
        }
    }

    pub(super) async fn go(&self, goal: Goal) -> Outcome {
        let mut moved_at = self.now();
        for _ in 0..ROUTES {
            (self.wait(Need::Watching, || is_standing(self.frog()))).await?;
            self.wait_for_barriers(goal, Footing::Any).await?;
            self.take_keys().await;
            let (view, start) = (self.view(), self.position());
            let walker = Walker::new(Point::nearest(start), self.frog().gait, view.tick);
            let route = Course::of(&view).route(walker, goal);
            let mut is_astray = false;
            for stride in route.ok_or(Mishap::NoRoute)? {
                self.press(hop_input(stride.press), stride.time).await;
                is_astray = self.position().distance(stride.end.vector()) > ASTRAY;
                if is_astray {
                    break;
                }
            }
            if !is_astray {
                return Ok(());
            }
            if self.position().distance(start) > ASTRAY {
                moved_at = self.now();
            }
            self.check_patience(moved_at).or(Err(Mishap::HeldBack))?;
            // A tethered friend that holds it back may need the keys to catch up.
            self.idle(Need::Poised).await;
            self.is_alert.set(true);
        }
        Err(Mishap::HeldBack)
    }

    /// Stays where it is for as long as only gates and drawbridges are in the way.
    pub(super) async fn wait_for_barriers(&self, goal: Goal, footing: Footing) -> Outcome {
        let leads_there = |course: Course| {
            let from = Tile::containing(self.position());
            (Distances::new(&course, from, goal, footing).hops_from(from)).is_some()
        };
        let is_open = || leads_there(Course::of(&self.view()));
        if is_open() {
            return Ok(());
        }
        if !leads_there(Course::of(&self.view()).with_barriers_open()) {
            return Err(Mishap::NoRoute);
        }
        (self.wait(Need::Watching, is_open).await).or(Err(Mishap::NoRoute))
    }

    /// Presses again for as long as something holds the frog back.
    pub(super) async fn hop(&self, way: Direction) -> Outcome {
        let since = self.now();
        while !self.press_direction(way).await {
            self.check_patience(since).or(Err(Mishap::HeldBack))?;
            if self.crew.is_solo {
                self.idle(Need::Poised).await;
            }
        }
        Ok(())
    }

    /// True if the frog took off.
    pub(super) async fn press_direction(&self, way: Direction) -> bool {
        let (start, before, pressed_at) = (self.position(), self.frog(), self.now());
        self.press(hop_input(Some(way)), Ticks(1)).await;
        let frog = self.frog();
        let took_off = frog.gait.hop.is_some() || frog.condition == Condition::Skimming;
        for _ in 1..HOP_PACE.0 {
            // A swing does not wait for the thumb to rest.
            if self.frog().condition == Condition::Skimming {
                break;
            }
            self.idle(Need::Busy).await;
        }
        // Whether a taut rope lets a frog go is the server's to say.
        let is_in_doubt =
            self.strained_at.get() >= Some(pressed_at - HOP_PACE) && before.gait.ride.is_none();
        if is_in_doubt && self.crew.lag > Ticks(0) && self.frog().condition == Condition::Afoot {
            self.pause(self.crew.lag).await;
            return (self.position() - start).dot(way.vector()) > TILE / 2.0;
        }
        took_off
    }

    /// A frog on its feet turns only by hopping: against an obstacle, or back and forth.
    pub(super) async fn face(&self, way: Direction) -> Outcome {
        let frog = self.frog();
        if frog.gait.facing == way {
            return Ok(());
        }
        let view = self.view();
        let ahead = Tile::containing(self.position()).neighbour(way);
        let would_push = view
            .props_on(ahead)
            .any(|prop| prop.state == ThingState::StoneBox);
        if frog.condition != Condition::Afoot || (self.is_blocked(way) && !would_push) {
            self.press_direction(way).await;
            return Ok(());
        }
        if !self.has_footing(opposite(way)) {
            return Err(Mishap::CannotTurn);
        }
        self.hop(opposite(way)).await?;
        self.hop(way).await
    }

    /// Gets to its feet, that way or by whichever has footing.
    pub(super) async fn hop_out(&self, way: Option<Direction>) -> Outcome {
        let since = self.now();
        while !is_standing(self.frog()) {
            self.check_patience(since)?;
            self.take_keys().await;
            let frog = self.frog();
            let mut ways = [frog.gait.facing].into_iter().chain(Direction::ALL);
            let way = way.or_else(|| ways.find(|way| self.has_footing(*way)));
            let is_in_water = matches!(
                frog.condition,
                Condition::Swimming { .. } | Condition::Skimming
            );
            (self.press(hop_input(way.filter(|_| is_in_water)), PADDLE_PACE)).await;
        }
        Ok(())
    }
}

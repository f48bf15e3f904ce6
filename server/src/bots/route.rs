//! Where a bot hops: towards its goal, by tiles on which it can see that it will live.

use bevy::math::{Rect, Vec2};
use fastrand::Rng;
use tugpond_shared::component::{Deadly, Goal};
use tugpond_shared::hop::Footfall;
use tugpond_shared::input::Input;
use tugpond_shared::map::Terrain;
use tugpond_shared::session::Turn;
use tugpond_shared::status::Mode;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, Direction, TILE, Ticks};

/// Long enough to land, look round and be off again.
const FORESIGHT: Ticks = Ticks(26);
/// World units that a bot that stays will stray.
const HOME_RANGE: f32 = 5.0 * TILE;
/// After so many hops that bring it no further, a bot in the open world turns aside for a while.
const PATIENCE_HOPS: u32 = 8;
const DETOUR_HOPS: std::ops::Range<u32> = 6..30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Makes for the bays in a level, and heads off in a direction of its own in the open world.
    Roams,
    /// Keeps near where it began, as part of a crowd on one screen.
    Stays,
}

pub(super) struct Route {
    habit: Habit,
    home: Option<Vec2>,
    heading: Vec2,
    /// The farthest that it has come along its heading, and how many hops ago that was.
    record: (f32, u32),
    /// Which way to go instead, and for how many more hops.
    detour: (Vec2, u32),
}

impl Route {
    pub(super) fn new(habit: Habit, random: &mut Rng) -> Route {
        Route {
            habit,
            home: None,
            heading: Angle(random.u8(..)).vector(),
            record: (f32::MIN, 0),
            detour: (Vec2::ZERO, 0),
        }
    }

    pub(super) fn next_hop(&mut self, turn: &Turn, random: &mut Rng) -> Option<Direction> {
        let position = turn.frog.position.vector();
        let wish = match (self.habit, turn.outlook.mode) {
            (Habit::Stays, _) => (*self.home.get_or_insert(position) - position) / HOME_RANGE,
            (Habit::Roams, Mode::Wilds) => self.onwards(position, random),
            (Habit::Roams, Mode::Campaign | Mode::Arcade) => towards(Goal::Bay, turn),
            (Habit::Roams, Mode::Together | Mode::Party) => towards(Goal::Home, turn),
        };
        let mut choices = Direction::ALL
            .map(|direction| (wish.dot(direction.vector()) + random.f32(), direction));
        choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        choices
            .into_iter()
            .map(|(_, direction)| direction)
            .find(|direction| is_safe(turn, Some(*direction)))
    }

    fn onwards(&mut self, position: Vec2, random: &mut Rng) -> Vec2 {
        if let (way, hops @ 1..) = &mut self.detour {
            *hops -= 1;
            return *way;
        }
        let (along, (farthest, hops_ago)) = (position.dot(self.heading), self.record);
        self.record = if along > farthest {
            (along, 0)
        } else {
            (farthest, hops_ago + 1)
        };
        if hops_ago >= PATIENCE_HOPS {
            let side = if random.bool() {
                self.heading.perp()
            } else {
                -self.heading.perp()
            };
            self.detour = (side, random.u32(DETOUR_HOPS));
            // Drifting towards the detours gets a bot round any lake, and back from the world's edge.
            self.heading = (self.heading + side * 0.3).normalize();
            self.record = (f32::MIN, 0);
        }
        self.heading
    }
}

fn towards(goal: Goal, turn: &Turn) -> Vec2 {
    let position = turn.frog.position.vector();
    let nearby = Rect::from_center_half_size(position, Vec2::splat(8.0 * TILE));
    (turn.outlook.props_near(nearby))
        .filter(|prop| prop.get() == Some(goal))
        .map(|goal| goal.position - position)
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        .map_or(Vec2::Y, |way| {
            (way * Vec2::new(1.0, 2.0)).normalize_or_zero()
        })
}

/// Whether the frog would come to no harm for a while if it made `hop`, or sat still.
pub(super) fn is_safe(turn: &Turn, mut hop: Option<Direction>) -> bool {
    let mut frog = turn.frog;
    let survives = (1..=FORESIGHT.0).all(|ahead| {
        let input = Input {
            hop: hop.take(),
            ..Input::default()
        };
        let footfall = frog.step(input, &turn.outlook.later(Ticks(ahead)));
        frog.is_afoot() && !matches!(footfall, Some(Footfall::Blocked | Footfall::Strained))
    });
    let (position, outlook) = (frog.position.vector(), turn.outlook.later(FORESIGHT));
    let around = Rect::from_center_half_size(position, Vec2::splat(TILE / 2.0));
    let is_swept_off = frog.state.gait.ride.is_some()
        && [-TILE, TILE].iter().any(|aside| {
            outlook.map().terrain_at(position + Vec2::X * aside / 2.0) == Terrain::Wall
        });
    survives
        && !is_swept_off
        && !outlook.props_near(around).any(|prop| {
            matches!(prop.get(), Some(Deadly::Fangs | Deadly::Jaws))
                && prop.shape().distance(position) < TILE / 2.0
        })
}

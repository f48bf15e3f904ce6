//! Wave polo: it gets behind the ball and stomps when the wave would send it the right way. The frog
//! nearest to its own goal stays between that and the ball.

use bevy::math::Vec2;
use tugpond_shared::party::{Ring, Side};
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Direction, TILE, Ticks};

use super::duel;
use super::hands::{Intent, TongueUse};
use super::view::{Figure, View};

/// The least worth of a shot that it takes, where 1 is the best there is.
const WORTH_A_STOMP: f32 = 0.25;
/// World units from its own goal within which a ball is cleared in any direction, and by the keeper too.
const DANGER_ZONE: f32 = 4.5 * TILE;
/// The share of the way from its goal to the ball at which a keeper waits.
const KEEPER_DEPTH: f32 = 0.35;
/// World units ahead of the ball at which a third frog waits for a pass.
const PASS_LENGTH: f32 = 2.0 * TILE;
/// The water slows a ball so that it goes on for at most this many seconds' worth of its speed.
const COASTING_TIME: f32 = 1.8;

struct Play<'a> {
    view: &'a View<'a>,
    ball: Vec2,
    velocity: Vec2,
    own_goal: Vec2,
    their_goal: Vec2,
}

pub(super) fn decide(view: &View) -> Intent {
    // Holding on to a braced rival would only keep it from the ball.
    let is_wasted =
        |rival: &Figure| view.me.state.tongue == Some(rival.handle) && rival.state.gait.braced;
    if view.rivals.iter().any(is_wasted) {
        return Intent::tongue(TongueUse::LetGo);
    }
    if let Some(intent) = duel::follow_up(view).or_else(|| duel::resist(view)) {
        return intent;
    }
    let at = view.me.at;
    let nearest = |is_it: &dyn Fn(&Prop) -> bool, to: Vec2| {
        (view.things().filter(|it| is_it(it)))
            .min_by(|a, b| a.position.distance(to).total_cmp(&b.position.distance(to)))
    };
    let ball = nearest(&|it| it.state == ThingState::Ball, at);
    let goal = |of: Option<Side>| {
        let is_theirs =
            |it: &Prop| matches!(it.state, ThingState::Net { side, .. } if Some(side) == of);
        nearest(&is_theirs, ball.map_or(at, |ball| ball.position)).map(|goal| goal.position)
    };
    let (Some(own_goal), Some(their_goal)) = (goal(view.side), goal(view.side.map(Side::other)))
    else {
        return Intent::default();
    };
    let Some(ball) = ball else {
        let post = own_goal.lerp(their_goal, 0.35);
        return Intent::hop(view.head_for(2.0, |place, _| -place.distance(post) / TILE));
    };
    let play = Play {
        view,
        ball: ball.position,
        velocity: view.velocity(ball),
        own_goal,
        their_goal,
    };

    if duel::must_dodge(view) {
        return Intent::hop(play.step_aside());
    }
    let misjudgement = view.skill.sloppiness * (view.fancy(view.now.0) - 0.4);
    let shot = play.worth_of_shot(at, Ticks(0));
    let is_in_reach = at.distance(play.ball_after(Ticks(0))) < Ring::REACH;
    if view.has_wave && is_in_reach && shot + misjudgement > WORTH_A_STOMP {
        return Intent::STOMP;
    }
    let is_menace =
        |rival: &Figure| !rival.state.gait.braced && rival.at.distance(play.ball) < Ring::REACH;
    let is_free = view.me.state.gait.braced && view.is_cunning();
    (is_free.then(|| duel::yank(view, is_menace)).flatten())
        .unwrap_or_else(|| Intent::hop(view.mind_traffic(play.take_position(), Ticks(0))))
}

impl Play<'_> {
    /// Sloppy bots lead the ball too little.
    fn ball_after(&self, time: Ticks) -> Vec2 {
        let seconds =
            (self.view.age().seconds() + time.seconds()) * (1.0 - self.view.skill.sloppiness);
        self.ball + self.velocity * (seconds * COASTING_TIME / (seconds + COASTING_TIME))
    }

    fn best_direction(&self, ball: Vec2) -> Vec2 {
        let danger = (1.0 - ball.distance(self.own_goal) / DANGER_ZONE).max(0.0);
        let (attack, clearance) = (self.their_goal - ball, ball - self.own_goal);
        (attack
            .normalize_or_zero()
            .lerp(clearance.normalize_or_zero(), danger))
        .normalize_or_zero()
    }

    /// From -1 to 1, for a stomp at `place` after `wait`.
    fn worth_of_shot(&self, place: Vec2, wait: Ticks) -> f32 {
        let travel = Ring::travel_time(place.distance(self.ball_after(wait)));
        let ball = self.ball_after(Ticks(wait.0 + travel.0));
        let tiles = place.distance(ball) / TILE;
        // Too near, it cannot tell which way the ball would go.
        let strength = ((3.6 - tiles) / 2.6).min(tiles / 0.7).clamp(0.0, 1.0);
        strength
            * (ball - place)
                .normalize_or_zero()
                .dot(self.best_direction(ball))
    }

    /// Any hop ends a brace.
    fn step_aside(&self) -> Option<Direction> {
        let landing = |way: &Direction| self.view.me.at + way.vector() * TILE;
        let worth = |way: &Direction| self.worth_of_shot(landing(way), self.view.skill.hop_time);
        (Direction::ALL
            .into_iter()
            .filter(|way| self.view.paths.has_footing(landing(way))))
        .max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }

    fn take_position(&self) -> Option<Direction> {
        let view = self.view;
        let closer = |to: Vec2| {
            (view.mates.iter())
                .filter(|it| it.at.distance(to) < view.me.at.distance(to))
                .count()
        };
        let behind = self.ball - self.best_direction(self.ball) * TILE;
        let is_first = closer(behind) == 0;
        let post = if is_first {
            None
        } else if closer(self.own_goal) == 0 && self.ball.distance(self.own_goal) > DANGER_ZONE {
            Some(self.own_goal.lerp(self.ball, KEEPER_DEPTH))
        } else {
            (closer(self.their_goal) == 0)
                .then(|| self.ball.move_towards(self.their_goal, PASS_LENGTH))
        };
        view.head_for(0.6, |place, hops| match post {
            Some(post) => -0.3 * place.distance(post) / TILE - 0.03 * hops,
            None => {
                let wait = Ticks((hops * view.skill.hop_time.0 as f32) as u32);
                self.worth_of_shot(place, wait) - 0.08 * place.distance(behind) / TILE - 0.03 * hops
            }
        })
    }
}

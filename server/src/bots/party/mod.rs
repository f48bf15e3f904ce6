//! Bots that play Party. They see what a screen shows, a moment late, and press a player's buttons.
//!
//! Every few ticks a bot builds a [`View`], and the tactics of the game that is on turn that into an
//! [`Intent`], which its hands carry out.

mod duel;
mod hands;
mod heist;
mod paths;
mod perception;
mod polo;
mod skill;
mod sumo;
mod view;

use std::collections::VecDeque;

use fastrand::Rng;
use tugpond_shared::input::Input;
use tugpond_shared::party::{PartyGame, Ring, Strength};
use tugpond_shared::physics::Wind;
use tugpond_shared::state::{Condition, PlayerId};
use tugpond_shared::status::Mode;
use tugpond_shared::units::{Direction, TILE, Tick, Ticks};

use self::hands::{Hands, Intent, TongueUse};
pub(crate) use self::perception::Glimpse;
pub use self::perception::Perception;
use self::skill::Skill;
use self::view::{Figure, View};

/// Speeds are judged over this many ticks.
const MOTION_TICKS: usize = 6;
/// A bot's whims last about this long, so that it does not dither.
const WHIM_TIME: Ticks = Ticks::from_seconds(1.5);

/// Chooses one frog's inputs in a party.
pub struct PartyBrain {
    skill: Skill,
    random: Rng,
    hands: Hands,
    /// One for each recent tick, newest first.
    glimpses: VecDeque<Glimpse>,
    /// The waves that it has noticed.
    rings: Vec<Ring>,
    next_thought: Tick,
    wind: Wind,
    /// The seed of its present whims, and when they change.
    whim: (u64, Tick),
}

impl PartyBrain {
    pub fn new(strength: Strength, seed: u64) -> PartyBrain {
        PartyBrain {
            skill: Skill::of(strength),
            random: Rng::with_seed(seed),
            hands: Hands::default(),
            glimpses: VecDeque::new(),
            rings: Vec::new(),
            next_thought: Tick(0),
            wind: Wind::default(),
            whim: (0, Tick(0)),
        }
    }

    /// The input for the tick after the one that is seen. Call it once in every tick.
    pub fn play(&mut self, player: PlayerId, seen: &Perception) -> Input {
        let is_live = seen.status.stage.is_live();
        self.remember(seen, is_live);
        let Some(me) = Figure::of_player(player, &seen.glimpse)
            .filter(|it| is_live && it.state.condition.is_in_play())
        else {
            self.hands = Hands::default();
            self.next_thought = seen.now + self.skill.reaction;
            return Input::default();
        };
        if seen.now < self.next_thought || me.state.gait.hop.is_some() {
            return self.hands.carry_on();
        }

        let intent = self.think(me, seen);
        let pause = intent
            .hop
            .map_or(self.skill.glance, |_| self.skill.hop_time);
        self.next_thought = seen.now + Ticks(pause.0 + self.random.u32(..=pause.0 / 3));
        if intent.stomp {
            self.wind.spend(seen.now, Mode::Party.move_rules());
        }
        let error = (self.random.f32() * 2.0 - 1.0) * self.skill.aim_error;
        (self.hands).begin(intent, &me, error, seen.now.since(seen.glimpse.tick))
    }

    fn remember(&mut self, seen: &Perception, is_live: bool) {
        if !is_live {
            self.glimpses.clear();
        }
        let delay = self.skill.reaction.0 as usize;
        self.glimpses.truncate(delay + MOTION_TICKS);
        self.glimpses.push_front(seen.glimpse.clone());
        self.rings
            .retain(|ring| is_live && !ring.has_faded(seen.now));
        (self.rings).extend(self.glimpses.get(delay).iter().flat_map(|it| &it.stomps));
    }

    fn think(&mut self, me: Figure, seen: &Perception) -> Intent {
        if seen.now >= self.whim.1 {
            let time = Ticks(WHIM_TIME.0 / 2 + self.random.u32(..WHIM_TIME.0));
            self.whim = (self.random.u64(..), seen.now + time);
        }
        let oldest = self.glimpses.len() - 1;
        let noticed = &self.glimpses[oldest.min(self.skill.reaction.0 as usize)];
        let mut view = View::new(
            me,
            seen,
            [noticed, &self.glimpses[oldest]],
            self.skill,
            self.whim.0,
        );
        view.rings = &self.rings;
        view.has_wave = self.wind.has_wave(seen.now, Mode::Party.move_rules());
        view.is_careless = self.random.f32() < self.skill.lapses;

        match (me.state.condition, seen.status.game) {
            (Condition::Swimming { .. } | Condition::Skimming, _) => climb_out(&view),
            (Condition::Skidding, _) => Intent::tongue(TongueUse::LetGo),
            (_, PartyGame::Sumo) => sumo::decide(&view),
            (_, PartyGame::Heist) => heist::decide(&view),
            (_, PartyGame::Polo) => polo::decide(&view),
        }
    }
}

/// Straight on if it can, as across a gap. With no footing beside it, it reels itself to anything.
fn climb_out(view: &View) -> Intent {
    let (at, facing) = (view.me.at, view.me.state.gait.facing);
    let is_way_out = |way: &Direction| {
        [TILE, TILE / 2.0]
            .into_iter()
            .any(|reach| view.paths.has_footing(at + way.vector() * reach))
    };
    let mut ways = Direction::ALL;
    Rng::with_seed(view.whim).shuffle(&mut ways);
    match [facing].into_iter().chain(ways).find(is_way_out) {
        Some(way) => Intent::hop(Some(way)),
        None if view.me.state.tongue.is_some() => Intent::tongue(TongueUse::Reel),
        None => Intent::tongue(TongueUse::Yank(at + facing.vector())),
    }
}

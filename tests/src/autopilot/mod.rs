//! Plays a level by its plan, watching the game as a person would. What it presses becomes the
//! level's solution, so tuning the physics costs one command and not twelve perfect runs.

mod plan;
mod route;
mod senses;

use std::fs;
use std::path::{Path, PathBuf};

use tugpond_server::game::{Game, Party};
use tugpond_server::solution;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::level::Level;
use tugpond_shared::state::{Condition, Fate, PlayerId};
use tugpond_shared::status::Phase;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, Ticks};

pub use self::plan::Plan;
use self::plan::{Activity, Step};
use self::route::{Course, Goal, HOP_PACE};
use self::senses::Senses;

const TAP: Ticks = Ticks(5);
const STOMP_PACE: Ticks = Ticks::from_seconds(0.5);
/// How long it waits for anything before it gives up.
const PATIENCE: Ticks = Ticks::from_seconds(60.0);

/// Where the plan for the level with this id is kept.
pub fn plan_file(id: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("plans/{id}.plan"))
}

impl Plan {
    pub fn for_level(id: &str) -> Result<Plan, String> {
        let file = plan_file(id);
        let text = fs::read_to_string(&file).map_err(|error| error.to_string());
        text.and_then(|text| text.parse())
            .map_err(|cause| format!("{}: {cause}", file.display()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Died(Fate),
    NoRoute,
    TongueMissed,
    WaitedInVain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Of the plan.
    pub line: usize,
    pub mishap: Mishap,
}

pub struct Autopilot {
    game: Game,
    player: PlayerId,
    /// How long it takes to act on what it has seen.
    reaction: Ticks,
    seen: Vec<EffectKind>,
}

impl Autopilot {
    pub fn alone(level: &Level, reaction: Ticks) -> Autopilot {
        Autopilot::among(1, PlayerId(0), level, reaction)
    }

    /// It plays `player`, and the others of the `players` stand by.
    pub fn among(players: usize, player: PlayerId, level: &Level, reaction: Ticks) -> Autopilot {
        let mut game = solution::game_of(level);
        for _ in 0..players {
            game.add_player(PlayerName::new("Autopilot"), Party(0));
        }
        Autopilot {
            game,
            player,
            reaction,
            seen: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn has_won(&self) -> bool {
        self.game.team().phase == Phase::Complete
    }

    pub fn has_seen(&self, effect: EffectKind) -> bool {
        self.seen.contains(&effect)
    }

    pub fn follow(&mut self, plan: &Plan) -> Result<(), Failure> {
        self.follow_watched(plan, |_, _| {})
    }

    /// Goes on until the plan ends or the level is won, and shows `watch` the end of each step.
    pub fn follow_watched(
        &mut self,
        plan: &Plan,
        mut watch: impl FnMut(usize, &Game),
    ) -> Result<(), Failure> {
        for &(line, step) in &plan.steps {
            let outcome = self.take(step);
            watch(line, &self.game);
            if self.has_won() {
                break;
            }
            outcome.map_err(|mishap| Failure { line, mishap })?;
        }
        Ok(())
    }

    fn take(&mut self, step: Step) -> Result<(), Mishap> {
        let idle = Input::default();
        match step {
            Step::Go(goal) => self.go(goal),
            Step::Hop(direction, count) => (0..count).try_for_each(|_| self.hop(direction)),
            Step::Stomp => self.press(
                Input {
                    stomp: true,
                    ..idle
                },
                HOP_PACE,
            ),
            Step::Tongue(kind) => {
                self.keep_on(Activity::Waiting, |senses| {
                    senses.target().is_some_and(kind)
                })?;
                self.tap()?;
                let has_stuck = self.senses().held().is_some_and(kind);
                has_stuck.then_some(()).ok_or(Mishap::TongueMissed)
            }
            Step::LetGo if self.senses().held().is_none() => Ok(()),
            Step::LetGo => self.tap(),
            Step::Pause(time) => self.press(idle, time),
            Step::Until(activity, cue) => self.keep_on(activity, |senses| senses.notices(cue)),
        }
    }

    fn go(&mut self, goal: Goal) -> Result<(), Mishap> {
        self.keep_on(Activity::Waiting, |senses| {
            let frog = senses.frog();
            frog.condition == Condition::Afoot && frog.gait.hop.is_none()
        })?;
        let route = Course::of(&self.game).route(self.senses().walker(), goal);
        let mut inputs = route.ok_or(Mishap::NoRoute)?.into_iter();
        inputs.try_for_each(|input| self.press(input, Ticks(1)))
    }

    /// Presses again for as long as a load holds the frog back.
    fn hop(&mut self, direction: Direction) -> Result<(), Mishap> {
        let input = Input {
            hop: Some(direction),
            ..Input::default()
        };
        for _ in 0..PATIENCE.0 / HOP_PACE.0 {
            self.press(input, Ticks(1))?;
            let took_off = self.senses().frog().gait.hop.is_some();
            self.press(input.held(), Ticks(HOP_PACE.0 - 1))?;
            if took_off {
                return Ok(());
            }
        }
        Err(Mishap::WaitedInVain)
    }

    /// Carries on with `activity` until it has had time to react to `is_done`.
    fn keep_on(
        &mut self,
        activity: Activity,
        is_done: impl Fn(&Senses) -> bool,
    ) -> Result<(), Mishap> {
        let mut noticed_at = None;
        for tick in 0..PATIENCE.0 {
            noticed_at = noticed_at.or_else(|| is_done(&self.senses()).then_some(tick));
            if self.has_won() || noticed_at.is_some_and(|then| tick >= then + self.reaction.0) {
                return self.press(Input::default(), Ticks(1));
            }
            let input = Input {
                tongue: matches!(activity, Activity::Reeling),
                stomp: matches!(activity, Activity::Stomping) && tick % STOMP_PACE.0 == 0,
                ..Input::default()
            };
            self.press(input, Ticks(1))?;
        }
        Err(Mishap::WaitedInVain)
    }

    fn tap(&mut self) -> Result<(), Mishap> {
        let idle = Input::default();
        self.press(
            Input {
                tongue: true,
                ..idle
            },
            TAP,
        )?;
        self.press(idle, TAP)
    }

    fn press(&mut self, input: Input, time: Ticks) -> Result<(), Mishap> {
        self.game.set_input(self.player, input);
        for _ in 0..time.0 {
            self.game.step();
            for effect in self.game.effects() {
                self.seen.push(effect.kind);
                if let EffectKind::Died(fate) = effect.kind {
                    return Err(Mishap::Died(fate));
                }
            }
        }
        Ok(())
    }

    fn senses(&self) -> Senses<'_> {
        Senses {
            game: &self.game,
            player: self.player,
        }
    }
}

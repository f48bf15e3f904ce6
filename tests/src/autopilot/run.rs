//! One run of a level: a game, and a pilot for each frog.

use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use tugpond_server::game::{Game, Party};
use tugpond_server::solution;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::level::Level;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Phase;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TILE, Ticks};

use super::crew::Crew;
use super::keyboard::Keyboard;
use super::mishap::{Failure, Mishap};
use super::pilot::Pilot;
use super::plan::{Action, Cast, Plan, Role};
use super::view::View;

/// How long a frog alone waits for anything before it gives up.
const PATIENCE: Ticks = Ticks::from_seconds(60.0);

pub struct Autopilot {
    game: Game,
    crew: Crew,
    cast: Cast,
    pub(super) patience: Ticks,
    /// How long it watches, after the last step, for the level to end or for harm to come.
    pub(super) aftermath: Ticks,
    /// An effect that ends the run, as a death does.
    pub(super) fatal_effect: Option<EffectKind>,
    seen: Vec<EffectKind>,
}

/// What a watcher of a run is told.
pub enum Event<'a> {
    /// A tick has been played.
    Tick,
    /// A frog, numbered from 1, has finished a step.
    Finished {
        frog: u8,
        line: usize,
        step: &'a str,
    },
    /// The plan asks for a picture.
    Look,
    /// The one player has swapped to this frog.
    Swapped { frog: usize },
}

impl Autopilot {
    pub fn alone(level: &Level, reaction: Ticks) -> Autopilot {
        Autopilot::among(1, PlayerId(0), level, reaction)
    }

    /// It plays `player`, and the others of the `players` stand by.
    pub fn among(players: usize, player: PlayerId, level: &Level, reaction: Ticks) -> Autopilot {
        let mut autopilot = Autopilot::new(level, Cast::Duo, players, reaction);
        autopilot.crew.players.rotate_left(player.0.into());
        autopilot
    }

    pub(super) fn new(level: &Level, cast: Cast, frogs: usize, reaction: Ticks) -> Autopilot {
        let mut game = solution::game_of(level);
        let players = (0..frogs).map(|_| game.add_player(PlayerName::new("Autopilot"), Party(0)));
        let crew = Crew {
            players: players.collect(),
            is_solo: cast == Cast::Solo,
            reaction,
            lag: Ticks(0),
            tongue_delay: Ticks(0),
            tether: level.settings.tether * TILE,
            talk: Default::default(),
        };
        Autopilot {
            game,
            crew,
            cast,
            patience: PATIENCE,
            aftermath: Ticks(0),
            fatal_effect: None,
            seen: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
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

    /// Goes on until the plan ends, a step fails or the level is won.
    pub fn follow_watched(
        &mut self,
        plan: &Plan,
        mut watch: impl FnMut(Event, &Game),
    ) -> Result<(), Failure> {
        let (game, crew) = (&mut self.game, &self.crew);
        let view = Rc::new(View::of(game));
        let roles = Role::ALL.into_iter().take(crew.players.len());
        let pilots: Vec<_> = roles
            .map(|role| Pilot::new(role, crew, &view, self.patience))
            .collect();
        let mut tasks: Vec<_> = (pilots.iter())
            .map(|pilot| {
                Some(Box::pin(
                    pilot.follow(plan.lines_for(pilot.role, self.cast)),
                ))
            })
            .collect();
        let mut keyboard = crew.is_solo.then(Keyboard::default);
        let mut aftermath = self.aftermath;

        while game.team().phase == Phase::Playing {
            let view = Rc::new(View::of(game));
            for (index, pilot) in pilots.iter().enumerate() {
                pilot.begin_tick(&view, keyboard.as_ref().is_none_or(|it| it.is_with(index)));
                let Some(task) = &mut tasks[index] else {
                    continue;
                };
                let poll = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
                report_steps(pilot, |event| watch(event, game));
                match poll {
                    Poll::Pending => {}
                    Poll::Ready(Ok(())) => tasks[index] = None,
                    Poll::Ready(Err(mishap)) => return Err(failure(mishap, Some(pilot), &pilots)),
                }
            }
            if tasks.iter().all(Option::is_none) {
                let Some(left) = aftermath.0.checked_sub(1) else {
                    break;
                };
                aftermath = Ticks(left);
            }

            let mut inputs: Vec<_> = pilots.iter().map(|pilot| pilot.asks.get().0).collect();
            if let Some(keyboard) = &mut keyboard {
                let active = keyboard.active();
                inputs = keyboard
                    .share([0, 1].map(|it| pilots[it].asks.get()))
                    .into();
                if keyboard.active() != active {
                    let frog = keyboard.active() + 1;
                    watch(Event::Swapped { frog }, game);
                }
            }
            for (pilot, input) in pilots.iter().zip(inputs) {
                game.set_input(pilot.player, input);
            }
            game.step();
            watch(Event::Tick, game);

            (self.seen).extend(game.effects().iter().map(|effect| effect.kind));
            let judge = |effect| judge(effect, self.fatal_effect, &pilots);
            game.effects().iter().try_for_each(judge)?;
        }
        Ok(())
    }
}

fn report_steps(pilot: &Pilot, mut watch: impl FnMut(Event)) {
    for (line, step) in pilot.finished.take() {
        watch(Event::Finished {
            frog: pilot.role.0 + 1,
            line,
            step: &step.text,
        });
        if matches!(step.action, Action::Look) {
            watch(Event::Look);
        }
    }
}

pub(super) fn judge(
    effect: &Effect,
    fatal: Option<EffectKind>,
    pilots: &[Pilot],
) -> Result<(), Failure> {
    let pilot = pilots.iter().find(|pilot| Some(pilot.player) == effect.by);
    match effect.kind {
        EffectKind::Died(fate) if !pilot.is_some_and(|pilot| pilot.allows_harm.get()) => {
            Err(failure(Mishap::Died(fate), pilot, pilots))
        }
        kind if Some(kind) == fatal => Err(failure(Mishap::Saw(kind), pilot, pilots)),
        _ => Ok(()),
    }
}

/// With no `culprit`, it is put down to the frog that is farthest on in the plan.
pub(super) fn failure<'a>(
    mishap: Mishap,
    culprit: Option<&Pilot<'a>>,
    pilots: &[Pilot<'a>],
) -> Failure {
    let mut pilots: Vec<_> = pilots.iter().collect();
    pilots.sort_by_key(|pilot| {
        let is_culprit = culprit.is_some_and(|culprit| culprit.role == pilot.role);
        std::cmp::Reverse((is_culprit, pilot.doing.get().0))
    });
    let doings = pilots.iter().map(|pilot| match pilot.doing.get() {
        (0, _) => format!("{} has no steps", pilot.role),
        (line, step) => format!("{} at line {line} {step:?}", pilot.role),
    });
    Failure {
        line: pilots[0].doing.get().0,
        mishap,
        doings: doings.collect(),
    }
}

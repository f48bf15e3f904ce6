//! The player of one frog. Its steps are `async`, so that each reads as a sequence while several
//! pilots act at once: a pilot is polled once a tick, and yields when it has chosen its input.

mod moving;
mod senses;
mod teamwork;
mod tongue;

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use bevy::math::Vec2;
use tugpond_shared::input::Input;
use tugpond_shared::state::{Condition, FrogState, PlayerId};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Tick, Ticks};

use super::crew::Crew;
use super::keyboard::Need;
use super::mishap::Mishap;
use super::plan::{Action, Cue, Line, Role, Step};
use super::view::View;

/// One player does not swap frogs for a pause as short as this.
const SHORT_PAUSE: Ticks = Ticks::from_seconds(1.0);

type Outcome<T = ()> = Result<T, Mishap>;

pub(super) struct Pilot<'a> {
    pub(super) role: Role,
    pub(super) player: PlayerId,
    crew: &'a Crew,
    view: RefCell<Rc<View>>,
    /// Of the tick before, to see what moves.
    earlier_view: RefCell<Rc<View>>,
    has_keys: Cell<bool>,
    /// When a rope last held its frog back.
    strained_at: Cell<Option<Tick>>,
    /// What it wants pressed in this tick.
    pub(super) asks: Cell<(Input, Need)>,
    /// How long it waits for anything before it gives up.
    patience: Cell<Ticks>,
    pub(super) allows_harm: Cell<bool>,
    /// It has reacted in this very tick, and so need not react again to what is already there.
    is_alert: Cell<bool>,
    /// It keeps the keys through its next wait.
    is_focused: Cell<bool>,
    /// The line and the step that it is at, or was at last.
    pub(super) doing: Cell<(usize, &'a str)>,
    /// The steps that it has finished since this was last emptied.
    pub(super) finished: RefCell<Vec<(usize, &'a Step)>>,
}

impl<'a> Pilot<'a> {
    pub(super) fn new(role: Role, crew: &'a Crew, view: &Rc<View>, patience: Ticks) -> Pilot<'a> {
        Pilot {
            role,
            player: crew.players[usize::from(role.0)],
            crew,
            view: view.clone().into(),
            earlier_view: view.clone().into(),
            has_keys: true.into(),
            strained_at: Cell::default(),
            asks: Cell::default(),
            patience: patience.into(),
            allows_harm: false.into(),
            is_alert: false.into(),
            is_focused: false.into(),
            doing: Cell::default(),
            finished: RefCell::default(),
        }
    }

    pub(super) fn begin_tick(&self, view: &Rc<View>, has_keys: bool) {
        self.earlier_view.replace(self.view.replace(view.clone()));
        self.has_keys.set(has_keys);
        if self.frog().gait.strain.is_some() {
            self.strained_at.set(Some(view.tick));
        }
        self.is_alert.set(false);
        self.asks.take();
    }

    pub(super) async fn follow(&self, lines: Vec<&'a Line>) -> Outcome {
        while !lines.is_empty() && self.frog().condition == Condition::Away {
            self.idle(Need::Idle).await;
        }
        for (index, line) in lines.iter().enumerate() {
            let next = lines.get(index + 1).and_then(|next| next.steps.first());
            self.take_all(line, &line.steps, next, true).await?;
        }
        Ok(())
    }

    /// `after` is the step that follows these. An open-ended loop is no progress.
    async fn take_all(
        &self,
        line: &Line,
        steps: &'a [Step],
        after: Option<&Step>,
        is_progress: bool,
    ) -> Outcome {
        for (index, step) in steps.iter().enumerate() {
            self.doing.set((line.number, &step.text));
            let next = steps.get(index + 1).or(after);
            let acts_next = next.is_some_and(|next| next.action.needs_keys());
            Box::pin(self.take(line, &step.action, acts_next)).await?;
            if is_progress {
                self.crew
                    .talk
                    .borrow_mut()
                    .note_progress(self.role, self.now());
            }
            self.finished.borrow_mut().push((line.number, step));
        }
        Ok(())
    }

    async fn take(&self, line: &Line, action: &'a Action, acts_next: bool) -> Outcome {
        let if_acting = |need| if acts_next { need } else { Need::Idle };
        match action {
            Action::Go(goal, facing) => self.go_facing(*goal, *facing).await?,
            Action::GoTogether(goal) => self.go_together(*goal).await?,
            Action::Tow(tile) => self.tow(*tile).await?,
            Action::Hop(way, count) => {
                for _ in 0..*count {
                    self.hop(*way).await?;
                }
            }
            Action::Press(way) => _ = self.press_direction(*way).await,
            Action::Face(way) => self.face(*way).await?,
            Action::HopOut(way) => self.hop_out(*way).await?,
            Action::Stomp => self.stomp().await,
            Action::StompUntil(cue) => self.stomp_until(cue, Need::Poised).await?,
            Action::StompTogether(cue) => self.stomp_together(line, cue.as_ref()).await?,
            Action::Tongue(subject) => self.shoot_at(*subject).await?,
            Action::ReelUntil(cue) => self.reel_until(cue).await?,
            Action::LetGo => self.let_go().await,
            Action::Pause(time) => {
                for _ in 0..time.0 {
                    let stays = *time <= SHORT_PAUSE && self.has_keys.get();
                    let need = if stays { Need::Ready } else { Need::Watching };
                    self.idle(self.focused(if_acting(need))).await;
                }
                self.is_focused.set(false);
            }
            Action::WaitUntil(cue @ Cue::Heard(_)) => {
                self.wait_until(cue, if_acting(Need::Listening)).await?;
                self.is_alert.set(true);
            }
            Action::WaitUntil(cue) => self.wait_until(cue, if_acting(Need::Watching)).await?,
            Action::When(cue, action) => {
                let need = if action.needs_keys() {
                    Need::Poised
                } else {
                    Need::Idle
                };
                self.wait_until(cue, need).await?;
                self.is_alert.set(true);
                Box::pin(self.take(line, action, acts_next)).await?;
            }
            Action::Say(signal) => self.crew.talk.borrow_mut().say(self.role, signal),
            Action::Meet => self.meet(&self.group(line)).await?,
            Action::Expect(cue) if self.notices(cue, self.now()) => {}
            Action::Expect(_) => return Err(Mishap::Unexpected),
            Action::Repeat(count, steps) => {
                for _ in 0..*count {
                    self.take_all(line, steps, None, true).await?;
                }
            }
            Action::RepeatUntil(cue, steps) => {
                let since = self.now();
                while !self.notices(cue, since) {
                    self.check_patience(since)?;
                    self.take_all(line, steps, None, false).await?;
                    self.idle(self.keeping_keys(Need::Idle)).await;
                }
                self.heed(cue);
            }
            Action::Focus => {
                self.take_keys().await;
                self.is_focused.set(true);
            }
            Action::AllowHarm(allows) => self.allows_harm.set(*allows),
            Action::Patience(time) => self.patience.set(*time),
            Action::Look => {}
        }
        Ok(())
    }

    async fn wait_until(&self, cue: &Cue, need: Need) -> Outcome {
        let since = self.now();
        self.wait(need, || self.notices(cue, since)).await?;
        self.heed(cue);
        Ok(())
    }

    /// Does nothing until it has had time to react to `is_done`.
    async fn wait(&self, need: Need, is_done: impl Fn() -> bool) -> Outcome {
        if is_done() && self.is_alert.get() {
            return Ok(());
        }
        let since = self.now();
        while !is_done() {
            self.check_patience(since)?;
            // Nobody looks away in the middle of a swing.
            let is_swinging = need == Need::Poised && self.frog().condition == Condition::Skimming;
            let need = if is_swinging { Need::Ready } else { need };
            self.idle(self.focused(need)).await;
        }
        self.is_focused.set(false);
        for _ in 0..=self.crew.reaction.0 {
            self.idle(self.keeping_keys(need)).await;
        }
        Ok(())
    }

    fn heed(&self, cue: &Cue) {
        for signal in cue.signals() {
            self.crew.talk.borrow_mut().heed(self.role, signal);
        }
    }

    /// Patience runs only while no other frog finishes a step, since it may be waiting for them.
    fn check_patience(&self, since: Tick) -> Outcome {
        let since = since.max(self.crew.talk.borrow().last_progress_besides(self.role));
        let is_patient = self.now().since(since) < self.patience.get();
        is_patient.then_some(()).ok_or(Mishap::WaitedInVain)
    }

    fn focused(&self, need: Need) -> Need {
        if self.is_focused.get() {
            Need::Busy
        } else {
            need
        }
    }

    /// Enough to keep the keys if it has them, and otherwise `need`.
    fn keeping_keys(&self, need: Need) -> Need {
        if self.has_keys.get() {
            Need::Ready
        } else {
            need
        }
    }

    async fn take_keys(&self) {
        while !self.has_keys.get() {
            self.idle(Need::Ready).await;
            self.is_alert.set(true);
        }
    }

    /// Presses `input`, and keeps down what is held in it until `time` is over.
    async fn press(&self, mut input: Input, time: Ticks) {
        self.take_keys().await;
        for _ in 0..time.0 {
            self.tick(input, Need::Busy).await;
            input = input.held();
        }
    }

    async fn pause(&self, time: Ticks) {
        for _ in 0..time.0 {
            self.idle(Need::Busy).await;
        }
    }

    async fn idle(&self, need: Need) {
        self.tick(Input::default(), need).await;
    }

    /// Lets one tick pass.
    async fn tick(&self, input: Input, need: Need) {
        self.asks.set((input, need));
        let mut polls = [Poll::Pending].into_iter();
        poll_fn(|_| polls.next().unwrap_or(Poll::Ready(()))).await;
    }

    fn view(&self) -> Rc<View> {
        self.view.borrow().clone()
    }

    fn now(&self) -> Tick {
        self.view().tick
    }

    fn own(&self) -> (Prop, FrogState) {
        (self.view().frog(self.player)).expect("the autopilot's player never leaves")
    }

    fn frog(&self) -> FrogState {
        self.own().1
    }

    fn position(&self) -> Vec2 {
        self.own().0.position
    }
}

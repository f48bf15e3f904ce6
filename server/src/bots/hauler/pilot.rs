//! Runs a hauler's work, which is written as `async` functions that wait for game ticks. There is
//! no runtime: the session's update polls it, and only when the wait that it asked for is over.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use fastrand::Rng;
use tugpond_shared::input::Input;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::session::Turn;
use tugpond_shared::units::{Tick, Ticks};
use tugpond_shared::wilds::Order;

use super::timesheet::Activity;
use super::view::View;

/// How often it looks again while it waits for something.
pub(super) const GLANCE: Ticks = Ticks(4);

/// Why a piece of work was broken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setback {
    /// The frog died, or is away.
    OutOfPlay,
    FellIn,
    NoWay,
    /// What it waited for did not come.
    TimedOut,
    /// The tongue could not be stuck to its target, or came off it.
    LostHold,
    /// What it was after is no longer there, or no longer wanted.
    Gone,
}

pub(super) type Outcome<T = ()> = Result<T, Setback>;

/// A hauler's eyes and hands, shared between its work and the [`Script`] that polls it.
pub(super) struct Pilot {
    view: RefCell<View>,
    random: RefCell<Rng>,
    input: Cell<Input>,
    requests: RefCell<Vec<Request>>,
    wakes_at: Cell<Tick>,
    activity: Cell<Activity>,
}

pub(super) struct Script {
    pilot: Rc<Pilot>,
    work: Pin<Box<dyn Future<Output = ()>>>,
}

impl Script {
    /// `work` must never end.
    pub(super) fn new(view: View, seed: u64, work: impl AsyncFnOnce(&Pilot) + 'static) -> Script {
        let pilot = Rc::new(Pilot {
            view: RefCell::new(view),
            random: RefCell::new(Rng::with_seed(seed)),
            input: Cell::default(),
            requests: RefCell::default(),
            wakes_at: Cell::default(),
            activity: Cell::new(Activity::Waiting),
        });
        let own = pilot.clone();
        Script {
            pilot,
            work: Box::pin(async move { work(&own).await }),
        }
    }

    pub(super) fn play(&mut self, turn: &Turn) -> Input {
        if turn.tick >= self.pilot.wakes_at.get() {
            self.pilot.view_mut().look(turn);
            let _ = (self.work.as_mut()).poll(&mut Context::from_waker(Waker::noop()));
        }
        let input = self.pilot.input.get();
        self.pilot.input.replace(input.held())
    }

    pub(super) fn view_mut(&mut self) -> RefMut<'_, View> {
        self.pilot.view_mut()
    }

    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        self.pilot.requests.take()
    }

    pub(super) fn activity(&self) -> Activity {
        self.pilot.activity.get()
    }
}

/// Puts the time down to what the hauler was doing before, once dropped.
#[must_use]
pub(super) struct Spell<'a> {
    pilot: &'a Pilot,
    before: Activity,
}

impl Drop for Spell<'_> {
    fn drop(&mut self) {
        self.pilot.activity.set(self.before);
    }
}

impl Pilot {
    pub(super) fn view(&self) -> Ref<'_, View> {
        self.view.borrow()
    }

    pub(super) fn view_mut(&self) -> RefMut<'_, View> {
        self.view.borrow_mut()
    }

    pub(super) fn now(&self) -> Tick {
        self.view().now
    }

    /// From 0 to 1.
    pub(super) fn random(&self) -> f32 {
        self.random.borrow_mut().f32()
    }

    pub(super) fn begin(&self, activity: Activity) -> Spell<'_> {
        Spell {
            pilot: self,
            before: self.activity.replace(activity),
        }
    }

    /// A hop or a stomp lasts for this tick. The tongue button and the aim stay as they are left.
    pub(super) fn press(&self, change: impl FnOnce(&mut Input)) {
        let mut input = self.input.get();
        change(&mut input);
        self.input.set(input);
    }

    pub(super) fn order(&self, order: Order) {
        let seat = Seat::ALL[0];
        (self.requests.borrow_mut()).push(Request::Wilds { seat, order });
    }

    /// For one tick at least, whatever happens to the frog.
    pub(super) async fn sleep(&self, span: Ticks) {
        self.wakes_at.set(self.now() + span);
        let mut has_slept = false;
        poll_fn(|_| match std::mem::replace(&mut has_slept, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }

    /// Fails if the frog is then in no state to work.
    pub(super) async fn wait(&self, span: Ticks) -> Outcome {
        self.sleep(span).await;
        match self.view().frog.state.condition {
            condition if !condition.is_in_play() => Err(Setback::OutOfPlay),
            condition if condition.needs_rescue() => Err(Setback::FellIn),
            _ => Ok(()),
        }
    }

    pub(super) async fn wait_until(
        &self,
        patience: Ticks,
        mut is_done: impl FnMut(&View) -> bool,
    ) -> Outcome {
        let deadline = self.now() + patience;
        while !is_done(&self.view()) {
            if self.now() >= deadline {
                return Err(Setback::TimedOut);
            }
            self.wait(GLANCE).await?;
        }
        Ok(())
    }

    /// Waits for a snapshot that shows what came of the input for `tick`.
    pub(super) async fn confirm(&self, tick: Tick) -> Outcome {
        loop {
            let lag = tick.since(self.view().confirmed);
            if lag == Ticks(0) {
                return Ok(());
            }
            self.wait(lag.min(GLANCE)).await?;
        }
    }
}

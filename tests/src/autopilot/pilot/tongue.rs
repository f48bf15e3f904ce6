//! Steps that use the tongue.

use tugpond_shared::input::Input;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TILE, Ticks, Tile};

use super::{Outcome, Pilot};
use crate::autopilot::keyboard::Need;
use crate::autopilot::mishap::Mishap;
use crate::autopilot::plan::{Cue, Subject, Test};
use crate::autopilot::route::Goal;

const TAP: Ticks = Ticks(5);
/// A shorter press would be a tap, and let go.
const SHORTEST_HOLD: Ticks = Ticks(14);
/// A towed load has arrived this near to the frog, in world units.
const ALONGSIDE: f32 = TILE;
const BUTTON: Input = Input {
    hop: None,
    stomp: false,
    tongue: true,
    aim: None,
};

impl Pilot<'_> {
    /// Waits until `subject` is the highlighted target, and sticks to it.
    pub(super) async fn shoot_at(&self, subject: Subject) -> Outcome {
        self.let_go().await;
        self.wait_until(&Cue::Target(subject), Need::Poised).await?;
        self.take_keys().await;
        let is_fly = |state| state == ThingState::Fly;
        let target = self.view().target(self.player);
        let target = target.filter(|prop| self.fits(subject, *prop));
        self.tap().await;
        let has_hit = target.is_some_and(|it| is_fly(it.state) || self.frog().tongue.is_some());
        has_hit.then_some(()).ok_or(Mishap::TongueMissed)
    }

    pub(super) async fn let_go(&self) {
        if self.frog().tongue.is_some() {
            self.take_keys().await;
        }
        // It may have come free during a swap, and then a tap would shoot it.
        if self.frog().tongue.is_some() {
            self.tap().await;
        }
    }

    pub(super) async fn reel_until(&self, cue: &Cue) -> Outcome {
        if !self.notices(cue, self.now()) {
            self.take_keys().await;
            let since = self.now();
            while !self.notices(cue, since) {
                self.check_patience(since)?;
                self.tick(BUTTON, self.focused(Need::Reeling)).await;
            }
            self.is_focused.set(false);
            let until = (self.now() + self.crew.reaction).max(since + SHORTEST_HOLD);
            while self.now() < until {
                self.tick(BUTTON, self.keeping_keys(Need::Reeling)).await;
            }
            self.press(Input::default(), Ticks(1)).await;
        }
        self.heed(cue);
        Ok(())
    }

    /// Goes to `tile` with the load in tow, braces, and reels it in.
    pub(super) async fn tow(&self, tile: Tile) -> Outcome {
        let holds = Cue::Is(Subject::Me, Test::Holding);
        if !self.notices(&holds, self.now()) {
            return Err(Mishap::TongueMissed);
        }
        self.go(Goal::Tile(tile)).await?;
        let is_near = Cue::Is(Subject::Load, Test::NearTo(Subject::Me, ALONGSIDE));
        let is_done = Cue::Either(Box::new([is_near, Cue::Not(Box::new(holds))]));
        if !self.notices(&is_done, self.now()) {
            self.stomp().await;
        }
        self.reel_until(&is_done).await
    }

    async fn tap(&self) {
        self.press(BUTTON, TAP).await;
        self.press(Input::default(), TAP).await;
        self.pause(self.crew.tongue_delay).await;
    }
}

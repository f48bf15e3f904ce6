//! The taps and holds of the tongue's one button.

use tugpond_shared::aim::best_target;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, Ticks};

use super::pilot::{Outcome, Pilot, Setback};
use super::timesheet::Activity;
use super::view::View;

const TAP: Ticks = Ticks(2);
/// A shorter press would be a tap, and let go.
const SHORTEST_HOLD: Ticks = Ticks::from_seconds(0.3);
const RESCUE_PATIENCE: Ticks = Ticks::from_seconds(4.0);
/// How far to each side of a target it tries its aim, in 256ths of a turn, when something else
/// would be hit.
const AIM_OFFSETS: [i8; 7] = [0, 10, -10, 20, -20, 32, -32];

impl Pilot {
    /// Sticks to `target`, which must be in reach.
    pub(super) async fn stick(&self, target: PropId) -> Outcome {
        if self.view().frog.state.tongue == Some(target) {
            return Ok(());
        }
        self.let_go().await?;
        let aim = self.view().aim_at(target).ok_or(Setback::LostHold)?;
        self.press(|input| input.aim = Some(aim));
        self.tap().await?;
        let has_stuck = self.view().frog.state.tongue == Some(target);
        has_stuck.then_some(()).ok_or(Setback::LostHold)
    }

    pub(super) async fn let_go(&self) -> Outcome {
        if self.view().frog.state.tongue.is_none() {
            return Ok(());
        }
        self.tap().await
    }

    /// Fails if the tongue comes off first.
    pub(super) async fn reel_until(
        &self,
        patience: Ticks,
        mut is_done: impl FnMut(&View) -> bool,
    ) -> Outcome {
        self.press(|input| input.tongue = true);
        let mut has_finished = false;
        let reeling = async {
            self.wait(SHORTEST_HOLD).await?;
            self.wait_until(patience, |view| {
                has_finished = is_done(view);
                has_finished || view.frog.state.tongue.is_none()
            })
            .await
        };
        let outcome = reeling.await;
        self.press(|input| input.tongue = false);
        self.sleep(Ticks(1)).await;
        outcome.and(has_finished.then_some(()).ok_or(Setback::LostHold))
    }

    /// Pulls out a frog that is drowning within reach. False if there is none.
    pub(super) async fn rescue(&self) -> Outcome<bool> {
        let swimmer = self.view().swimmer();
        let Some(swimmer) = swimmer else {
            return Ok(false);
        };
        let _helping = self.begin(Activity::Helping);
        let is_saved = |view: &View| {
            (view.held()).is_none_or(
                |held| matches!(held.state, ThingState::Frog(frog) if frog.is_standing()),
            )
        };
        if self.stick(swimmer).await.is_ok() {
            self.brace().await?;
            // Whether it saves the swimmer or not, its own work goes on.
            _ = self.reel_until(RESCUE_PATIENCE, is_saved).await;
        }
        self.let_go().await.map(|()| true)
    }

    /// Digs its heels in, or reeling would drag the frog and not its load.
    pub(super) async fn brace(&self) -> Outcome {
        self.find_feet().await?;
        if self.view().frog.state.gait.braced {
            return Ok(());
        }
        self.stomp().await
    }

    pub(super) async fn stomp(&self) -> Outcome {
        self.press(|input| input.stomp = true);
        self.wait(Ticks(1)).await
    }

    /// Ends when the frog sees what came of it.
    async fn tap(&self) -> Outcome {
        self.press(|input| input.tongue = true);
        self.sleep(TAP).await;
        self.press(|input| input.tongue = false);
        self.confirm(self.now() + Ticks(1)).await
    }
}

impl View {
    /// A frog that is drowning with nobody to help it, if this one can do that safely.
    pub(super) fn swimmer(&self) -> Option<PropId> {
        let is_safe = self.frog.state.gait.ride.is_none() && !self.country.has_lane(self.tile());
        (self.other_frogs())
            .filter(|(_, frog)| is_safe && frog.condition.needs_rescue())
            .map(|(thing, _)| thing.handle)
            .find(|swimmer| self.holders(*swimmer) == 0 && self.aim_at(*swimmer).is_some())
    }

    /// An aim with which `target` is what would be highlighted.
    pub(super) fn aim_at(&self, target: PropId) -> Option<Angle> {
        let straight = Angle::of(self.prop(target)?.position - self.position());
        (AIM_OFFSETS.into_iter())
            .map(|offset| Angle(straight.0.wrapping_add_signed(offset)))
            .find(|aim| {
                best_target(self.position(), &self.frog.state, Some(*aim), self, |_| {
                    false
                })
                .is_some_and(|best| best.handle == target)
            })
    }
}

//! One player's attention, shared between two frogs.

use tugpond_shared::input::Input;
use tugpond_shared::solo::Solo;
use tugpond_shared::units::Ticks;

/// After a swap nothing is pressed for this long, while the player finds the other frog.
pub(super) const SWAP_TIME: Ticks = Ticks::from_seconds(0.3);

/// How much a frog needs the keys. They go to the other frog when its need is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    Idle,
    /// It will act on a signal from the other frog.
    Listening,
    /// It can be left to go on by itself, and a swap to it would stop it.
    Reeling,
    /// It will act on something that it sees.
    Watching,
    /// As `Watching`, and the moment matters.
    Poised,
    /// It would act now.
    Ready,
    /// It is in the middle of something.
    Busy,
}

#[derive(Default)]
pub(super) struct Keyboard {
    solo: Solo,
    /// What is left of [`SWAP_TIME`].
    pause: Ticks,
}

impl Keyboard {
    pub(super) fn active(&self) -> usize {
        self.solo.active()
    }

    pub(super) fn is_with(&self, frog: usize) -> bool {
        self.active() == frog && self.pause == Ticks(0)
    }

    /// What the frogs get of the inputs that they ask for in this tick.
    pub(super) fn share(&mut self, asked: [(Input, Need); 2]) -> [Input; 2] {
        if self.pause > Ticks(0) {
            self.pause.0 -= 1;
            return self.solo.inputs(Input::default());
        }
        let [(keys, own), (_, other)] = [self.active(), 1 - self.active()].map(|frog| asked[frog]);
        let inputs = self.solo.inputs(keys);
        if other > own && other != Need::Reeling {
            self.solo.swap();
            self.pause = SWAP_TIME;
        }
        inputs
    }
}

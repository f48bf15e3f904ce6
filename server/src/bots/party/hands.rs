//! Turns what a bot means to do into presses, above all the taps and holds of the tongue's one button.

use std::collections::VecDeque;
use std::iter::repeat_n;

use bevy::math::Vec2;
use tugpond_shared::input::Input;
use tugpond_shared::units::{Angle, Direction, Ticks};

use super::view::Figure;

/// Ticks of a press that is surely a hold, since a tap would let go.
const HOLD: usize = 16;
/// Ticks that it takes to see what came of a tap, besides the link's lag.
const SETTLE: usize = 6;

#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    pub(super) hop: Option<Direction>,
    pub(super) stomp: bool,
    pub(super) tongue: TongueUse,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum TongueUse {
    /// It keeps any hold that it has.
    #[default]
    Rest,
    /// Shoots at a point.
    Stick(Vec2),
    /// Shoots at a point, and reels at once.
    Yank(Vec2),
    Reel,
    LetGo,
}

impl Intent {
    pub(super) const STOMP: Intent = Intent {
        hop: None,
        stomp: true,
        tongue: TongueUse::Rest,
    };

    pub(super) fn hop(hop: Option<Direction>) -> Intent {
        Intent {
            hop,
            ..Intent::default()
        }
    }

    pub(super) fn tongue(tongue: TongueUse) -> Intent {
        Intent {
            tongue,
            ..Intent::default()
        }
    }
}

#[derive(Default)]
pub(super) struct Hands {
    /// Whether the button is down in each of the coming ticks. A gesture is always finished.
    gesture: VecDeque<bool>,
    /// Whether it stays down after that.
    is_reeling: bool,
    aim: Option<Angle>,
}

impl Hands {
    /// `error` is in radians. `lag` is how late the frog's tongue is seen.
    pub(super) fn begin(&mut self, intent: Intent, me: &Figure, error: f32, lag: Ticks) -> Input {
        if self.gesture.is_empty() {
            self.plan(intent.tongue, me, error, lag.0 as usize);
        }
        Input {
            hop: intent.hop,
            stomp: intent.stomp,
            ..self.carry_on()
        }
    }

    pub(super) fn carry_on(&mut self) -> Input {
        Input {
            tongue: self.gesture.pop_front().unwrap_or(self.is_reeling),
            aim: self.aim,
            ..Input::default()
        }
    }

    fn plan(&mut self, wanted: TongueUse, me: &Figure, error: f32, lag: usize) {
        let was_reeling = std::mem::take(&mut self.is_reeling);
        let press = [false, true].into_iter();
        if let TongueUse::Stick(target) | TongueUse::Yank(target) = wanted {
            self.aim = Some(Angle::from_radians(
                Angle::of(target - me.at).radians() + error,
            ));
        }
        match (wanted, me.state.tongue.is_some()) {
            (TongueUse::Stick(_), false) | (TongueUse::LetGo, true) => {
                self.gesture
                    .extend(press.chain(repeat_n(false, SETTLE + lag)));
            }
            (TongueUse::Yank(_), false) => {
                self.gesture
                    .extend(press.chain(repeat_n(true, SETTLE + lag)));
                self.is_reeling = true;
            }
            (TongueUse::Reel, true) => {
                self.gesture
                    .extend(repeat_n(true, if was_reeling { 0 } else { HOLD }));
                self.is_reeling = true;
            }
            _ => {}
        }
    }
}

//! The state of one player's buttons, whatever they are attached to.

use std::ops::BitOr;
use std::time::Duration;

use tugpond_shared::units::Direction;

use crate::base::action::Action;

/// Long enough that a firm tap is still one hop.
const FIRST_REPEAT: Duration = Duration::from_millis(260);
/// A little longer than a hop, so that none is left waiting when the button comes up.
const REPEAT: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Actions(u16);

impl Actions {
    pub(super) fn those(wanted: impl Fn(Action) -> bool) -> Actions {
        let bits = Action::ALL.into_iter().filter(|action| wanted(*action));
        Actions(bits.fold(0, |set, action| set | 1 << action as u16))
    }

    pub(super) fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u16 != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn direction(self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|direction| self.has(Action::hop(*direction)))
    }
}

/// One frame of a device. A tap shorter than the frame is `fresh` without being `down`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) down: Actions,
    pub(super) fresh: Actions,
}

impl Reading {
    pub(super) fn only(self, wanted: impl Fn(Action) -> bool) -> Reading {
        let mask = Actions::those(wanted).0;
        Reading {
            down: Actions(self.down.0 & mask),
            fresh: Actions(self.fresh.0 & mask),
        }
    }
}

impl BitOr for Reading {
    type Output = Reading;

    fn bitor(self, other: Reading) -> Reading {
        Reading {
            down: Actions(self.down.0 | other.down.0),
            fresh: Actions(self.fresh.0 | other.fresh.0),
        }
    }
}

/// Turns held directions into steps: one at once, then more while it stays held.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Repeater {
    held: Option<(Direction, Duration)>,
}

impl Repeater {
    /// The newest direction wins. When it is let go, one that is still held takes over.
    pub(super) fn step(&mut self, reading: Reading, elapsed: Duration) -> Option<Direction> {
        if let Some(direction) = reading.fresh.direction() {
            self.held = Some((direction, FIRST_REPEAT));
            return Some(direction);
        }
        let (direction, wait) = self.held?;
        if !reading.down.has(Action::hop(direction)) {
            self.held = reading.down.direction().map(|other| (other, FIRST_REPEAT));
            return None;
        }
        // One slow frame must not turn a tap into two hops.
        let wait = wait.saturating_sub(elapsed.min(REPEAT / 2));
        self.held = Some((direction, if wait.is_zero() { REPEAT } else { wait }));
        wait.is_zero().then_some(direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(10);

    fn reading(down: &[Action], fresh: &[Action]) -> Reading {
        Reading {
            down: Actions::those(|action| down.contains(&action)),
            fresh: Actions::those(|action| fresh.contains(&action)),
        }
    }

    #[test]
    fn a_held_direction_steps_at_once_then_after_a_pause_then_steadily() {
        let mut repeater = Repeater::default();
        let up = [Action::Up];
        assert_eq!(repeater.step(reading(&up, &up), FRAME), Some(Direction::Up));
        let frames: Vec<_> = (1..60)
            .filter(|_| repeater.step(reading(&up, &[]), FRAME).is_some())
            .collect();
        assert_eq!(frames, [26, 41, 56]);
    }

    #[test]
    fn a_tap_within_one_frame_is_one_step() {
        let mut repeater = Repeater::default();
        assert_eq!(
            repeater.step(reading(&[], &[Action::Left]), FRAME),
            Some(Direction::Left)
        );
        assert_eq!(repeater.step(reading(&[], &[]), FIRST_REPEAT), None);
    }

    #[test]
    fn a_stalled_frame_does_not_repeat() {
        let mut repeater = Repeater::default();
        repeater.step(reading(&[Action::Up], &[Action::Up]), FRAME);
        assert_eq!(
            repeater.step(reading(&[Action::Up], &[]), Duration::from_secs(1)),
            None
        );
    }
}

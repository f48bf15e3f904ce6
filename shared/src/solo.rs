//! One player with two frogs. The keys go to one of them, and the other keeps doing what it did.
//! The server sees two ordinary seats.

use crate::input::Input;

#[derive(Clone, Debug, Default)]
pub struct Solo {
    active: usize,
    frogs: [Habit; 2],
    /// Whether the tongue button was down in the last tick.
    is_button_down: bool,
    /// The button has been down since before the swap, so it is not meant for the active frog.
    ignores_button: bool,
}

/// What a frog goes on with while it does not have the keys.
#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    is_reeling: bool,
    stomps_along: bool,
}

impl Solo {
    /// Which frog has the keys: 0 or 1.
    pub fn active(&self) -> usize {
        self.active
    }

    /// Gives the keys to the other frog. If the tongue button is down, the frog that had them
    /// reels until it gets them back.
    pub fn swap(&mut self) {
        self.active = 1 - self.active;
        self.ignores_button = self.is_button_down && !self.frogs[self.active].is_reeling;
    }

    /// The inputs of both frogs for one tick in which the player pressed `keys`.
    pub fn inputs(&mut self, keys: Input) -> [Input; 2] {
        self.is_button_down = keys.tongue;
        self.ignores_button &= keys.tongue;
        let tongue = keys.tongue && !self.ignores_button;

        let habit = &mut self.frogs[self.active];
        let did_something_else = keys.hop.is_some() || (tongue && !habit.is_reeling);
        habit.stomps_along = keys.stomp || (habit.stomps_along && !did_something_else);
        habit.is_reeling = tongue;

        let mut inputs = self.frogs.map(|habit| Input {
            tongue: habit.is_reeling,
            stomp: keys.stomp && habit.stomps_along,
            ..Input::default()
        });
        inputs[self.active] = Input { tongue, ..keys };
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Direction;

    const IDLE: Input = Input {
        hop: None,
        stomp: false,
        tongue: false,
        aim: None,
    };
    const HOP: Input = Input {
        hop: Some(Direction::Up),
        ..IDLE
    };
    const STOMP: Input = Input {
        stomp: true,
        ..IDLE
    };
    const TONGUE: Input = Input {
        tongue: true,
        ..IDLE
    };

    #[test]
    fn only_the_active_frog_hops() {
        let mut solo = Solo::default();
        assert_eq!(solo.inputs(HOP), [HOP, IDLE]);
        solo.swap();
        assert_eq!((solo.active(), solo.inputs(HOP)), (1, [IDLE, HOP]));
    }

    #[test]
    fn a_frog_left_reeling_reels_until_it_has_the_keys_again() {
        let mut solo = Solo::default();
        solo.inputs(TONGUE);
        solo.swap();
        assert_eq!(solo.inputs(TONGUE), [TONGUE, IDLE]);
        assert_eq!(solo.inputs(IDLE), [TONGUE, IDLE]);
        assert_eq!(solo.inputs(TONGUE), [TONGUE, TONGUE]);
        solo.inputs(IDLE);
        solo.swap();
        assert_eq!(solo.inputs(IDLE), [IDLE, IDLE]);
    }

    #[test]
    fn a_frog_stomps_along_only_if_its_last_act_was_a_stomp() {
        for (last_act, echo) in [(IDLE, STOMP), (HOP, IDLE), (TONGUE, IDLE)] {
            let mut solo = Solo::default();
            assert_eq!(solo.inputs(STOMP), [STOMP, IDLE]);
            solo.inputs(last_act);
            solo.inputs(IDLE);
            solo.swap();
            assert_eq!(solo.inputs(HOP), [IDLE, HOP]);
            assert_eq!(solo.inputs(STOMP), [echo, STOMP]);
        }
    }
}

//! One seat's inputs: what is pressed now, and what was decided for recent ticks.

use std::collections::{BTreeMap, VecDeque};

use super::clock::MAX_LEAD;
use crate::highlight::Highlight;
use crate::input::Input;
use crate::message::RecentInputs;
use crate::units::{Tick, Ticks};

#[derive(Default)]
pub(super) struct Controls {
    latest: Input,
    /// Everything pressed since the last tick, so that a tap between two ticks is not lost.
    pressed: Option<Input>,
    /// Newest first, one for each tick up to `newest`.
    decided: VecDeque<Input>,
    newest: Tick,
    /// What was highlighted at each recent press of the tongue button.
    shots: BTreeMap<Tick, Highlight>,
}

impl Controls {
    pub(super) fn press(&mut self, input: Input) {
        self.latest = input;
        self.pressed = Some(self.pressed.unwrap_or_default().then(input));
    }

    pub(super) fn take_pressed(&mut self) -> Input {
        self.pressed.take().unwrap_or(self.latest.held())
    }

    /// Whatever was decided for later ticks is forgotten, since the clock has been set back.
    pub(super) fn decide(&mut self, tick: Tick, input: Input) {
        let undone = (self.newest.0.checked_sub(tick.0)).map_or(0, |later| later.saturating_add(1));
        self.decided
            .drain(..undone.min(self.decided.len() as u64) as usize);
        let held = self.decided.front().copied().unwrap_or_default().held();
        for _ in 1..tick.since(self.newest).min(MAX_LEAD).0 {
            self.decided.push_front(held);
        }
        self.decided.push_front(input);
        self.decided.truncate(MAX_LEAD.0 as usize + 1);
        self.newest = tick;
        self.shots
            .retain(|when, _| (tick - MAX_LEAD..tick).contains(when));
    }

    /// Takes note of what the screen showed as the newest input was decided.
    pub(super) fn aim_at(&mut self, highlight: Highlight) {
        if self.at(self.newest).tongue && !self.at(self.newest - Ticks(1)).tongue {
            self.shots.insert(self.newest, highlight);
        }
    }

    pub(super) fn highlight(&self, tick: Tick) -> Option<Highlight> {
        self.shots.get(&tick).copied()
    }

    /// Those among the [`Self::recent`] inputs.
    pub(super) fn recent_shots(&self) -> impl Iterator<Item = (Tick, Highlight)> {
        (self.shots.range(self.newest - RecentInputs::SPAN..))
            .map(|(tick, highlight)| (*tick, *highlight))
    }

    /// The input for `tick`, as the server will take it.
    pub(super) fn at(&self, tick: Tick) -> Input {
        let input = self.decided.get(self.newest.since(tick).0 as usize);
        let input = input.copied().unwrap_or_default();
        if tick > self.newest {
            input.held()
        } else {
            input
        }
    }

    pub(super) fn recent(&self) -> RecentInputs {
        RecentInputs::new(self.decided.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TONGUE: Input = Input {
        hop: None,
        stomp: false,
        tongue: true,
        aim: None,
    };
    const STOMP: Input = Input {
        stomp: true,
        ..TONGUE
    };

    #[test]
    fn a_tap_between_ticks_lasts_one_tick() {
        let mut controls = Controls::default();
        controls.press(STOMP);
        controls.press(Input::default());
        assert_eq!(controls.take_pressed(), STOMP);
        assert_eq!(controls.take_pressed(), Input::default());
    }

    #[test]
    fn inputs_keep_their_ticks_when_the_clock_jumps_either_way() {
        let mut controls = Controls::default();
        controls.decide(Tick(10), STOMP);
        controls.decide(Tick(14), STOMP);
        controls.decide(Tick(12), Input::default());
        let inputs = [10, 11, 12, 14].map(|tick| controls.at(Tick(tick)));
        assert_eq!(inputs, [STOMP, TONGUE, Input::default(), Input::default()]);
    }
}

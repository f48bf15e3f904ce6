//! One seat's inputs, each waiting for its tick. A tick takes one, however many were sent.

use tugpond_shared::highlight::Highlight;
use tugpond_shared::input::Input;
use tugpond_shared::message::RecentInputs;
use tugpond_shared::units::{Tick, Ticks};

/// Inputs for ticks further off than this are ignored.
const HORIZON: Ticks = Ticks(96);
/// A press that is at most this late is made at the next chance, since a lost press feels worse.
const GRACE: Ticks = Ticks(12);
const SLOTS: usize = (HORIZON.0 + GRACE.0) as usize;

pub(super) struct InputBuffer {
    slots: Box<[Option<(Tick, Input)>; SLOTS]>,
    /// The newest input whose tick has come.
    current: (Tick, Input),
    overdue: Option<Input>,
    /// The latest tick that ran without its input.
    last_missed: Tick,
    /// What was highlighted at each press of the tongue button.
    shots: Vec<(Tick, Highlight)>,
}

impl Default for InputBuffer {
    fn default() -> InputBuffer {
        InputBuffer {
            slots: Box::new([None; SLOTS]),
            current: Default::default(),
            overdue: None,
            last_missed: Tick(0),
            shots: Vec::new(),
        }
    }
}

impl InputBuffer {
    /// `now` is the last tick that has run. Returns how many presses came too late for their tick.
    pub(super) fn receive(&mut self, inputs: &RecentInputs, newest: Tick, now: Tick) -> u64 {
        let mut missed = Vec::new();
        // Most of what comes repeats the past, which matters only if something was missed.
        let has_missed = is_timely(self.last_missed, now);
        let wanted = (inputs.dated(newest))
            .take_while(|(tick, _)| *tick > now || has_missed)
            .filter(|(tick, _)| is_timely(*tick, now));
        for (tick, input) in wanted {
            let before = self.slot(tick).replace((tick, input));
            if tick <= now && before.is_none_or(|(known, _)| known != tick) {
                missed.push((tick, input));
            }
        }
        missed
            .into_iter()
            .rev()
            .map(|(tick, input)| u64::from(self.make_up(tick, input)))
            .sum()
    }

    pub(super) fn receive_shot(&mut self, tick: Tick, highlight: Highlight, now: Tick) {
        self.shots.retain(|(at, _)| *at != tick);
        if is_timely(tick, now) {
            self.shots.push((tick, highlight));
        }
    }

    /// What a shot in `tick` is meant for, though its press may be overdue.
    pub(super) fn highlight(&self, tick: Tick) -> Option<Highlight> {
        let is_due = |(at, _): &&(Tick, _)| (tick - GRACE..=tick).contains(at);
        let (_, highlight) = self.shots.iter().filter(is_due).max_by_key(|(at, _)| *at)?;
        Some(*highlight)
    }

    pub(super) fn take(&mut self, tick: Tick) -> Input {
        self.shots.retain(|(at, _)| *at >= tick - GRACE);
        let mut input = self.current.1.held();
        if let Some(arrived) = self.slot(tick).filter(|(known, _)| *known == tick) {
            self.current = arrived;
            input = arrived.1;
        } else {
            self.last_missed = tick;
        }
        self.overdue
            .take()
            .map_or(input, |overdue| overdue.then(input))
    }

    /// True if the input that missed its tick pressed something.
    fn make_up(&mut self, tick: Tick, input: Input) -> bool {
        let is_newest = tick > self.current.0;
        let press = Input {
            tongue: is_newest && input.tongue && !self.current.1.tongue,
            ..input
        };
        if is_newest {
            self.current = (tick, input);
        }
        let is_press = press.hop.is_some() || press.stomp || press.tongue;
        if is_press {
            self.overdue = Some(self.overdue.unwrap_or_default().then(press));
        }
        is_press
    }

    fn slot(&mut self, tick: Tick) -> &mut Option<(Tick, Input)> {
        &mut self.slots[(tick.0 % SLOTS as u64) as usize]
    }
}

fn is_timely(tick: Tick, now: Tick) -> bool {
    now.since(tick) < GRACE && tick.since(now) <= HORIZON
}

#[cfg(test)]
mod tests {
    use tugpond_shared::units::Direction;

    use super::*;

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

    fn newest_first(inputs: &[Input]) -> RecentInputs {
        RecentInputs::new(inputs.iter().copied())
    }

    #[test]
    fn an_input_waits_for_its_tick_and_counts_once_however_often_it_is_sent() {
        let mut buffer = InputBuffer::default();
        let taken = [101, 102, 103, 104].map(|tick| {
            assert_eq!(
                buffer.receive(&newest_first(&[IDLE, HOP]), Tick(103), Tick(tick - 1)),
                0
            );
            buffer.take(Tick(tick))
        });
        assert_eq!(taken, [IDLE, HOP, IDLE, IDLE]);
    }

    #[test]
    fn a_slightly_late_press_is_made_once_and_a_stale_one_never() {
        let mut buffer = InputBuffer::default();
        assert_eq!(
            buffer.receive(&newest_first(&[HOP]), Tick(50), Tick(100)),
            0
        );
        assert_eq!(buffer.take(Tick(101)), IDLE);
        let taken = [102, 103].map(|tick| {
            buffer.receive(&newest_first(&[IDLE, HOP]), Tick(100), Tick(tick - 1));
            buffer.take(Tick(tick))
        });
        assert_eq!(taken, [HOP, IDLE]);
    }

    #[test]
    fn inputs_from_the_far_future_are_ignored() {
        let mut buffer = InputBuffer::default();
        buffer.receive(&newest_first(&[HOP; 16]), Tick(500), Tick(100));
        assert!((101..600).all(|tick| buffer.take(Tick(tick)) == IDLE));
    }
}

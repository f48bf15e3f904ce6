//! What a client sends many times a second, unreliably: its inputs, and what it has received.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::input::Input;
use crate::units::{Angle, Direction, Tick, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerAction {
    pub stamp: Stamp,
    pub receipt: Option<Receipt>,
    /// The tick that the newest input of each seat is meant for.
    pub tick: Tick,
    pub seats: Vec<(Seat, RecentInputs)>,
}

/// The client's own clock in wrapping milliseconds, which the server echoes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub u16);

impl Stamp {
    pub fn at(time: Duration) -> Stamp {
        Stamp(time.as_millis() as u16)
    }

    pub fn since(self, earlier: Stamp) -> Duration {
        Duration::from_millis(self.0.wrapping_sub(earlier.0).into())
    }
}

/// Which snapshots a client has applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub newest: Tick,
    /// Bit `n` stands for the tick `n + 1` before the newest.
    pub earlier: u32,
}

impl Receipt {
    /// The receipt for `before` and a newer snapshot.
    pub fn adding(before: Option<Receipt>, newest: Tick) -> Receipt {
        let earlier = before.map_or(0, |before| {
            let all = u64::from(before.earlier) << 1 | 1;
            let shift = newest.since(before.newest).0.saturating_sub(1);
            all.checked_shl(shift).unwrap_or(0) as u32
        });
        Receipt { newest, earlier }
    }

    pub fn covers(self, tick: Tick) -> bool {
        match self.newest.since(tick).0 {
            0 => tick == self.newest,
            age => self.earlier.checked_shr(age - 1).unwrap_or(0) & 1 == 1,
        }
    }
}

/// One seat's inputs for the last few ticks, newest first, as runs of equal ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecentInputs(pub Vec<(u8, PackedInput)>);

impl RecentInputs {
    /// How long an input is repeated. It outlasts seven lost packets in a row.
    pub const SPAN: Ticks = Ticks(16);

    pub fn new(newest_first: impl Iterator<Item = Input>) -> RecentInputs {
        let mut runs: Vec<(u8, PackedInput)> = Vec::new();
        for input in newest_first
            .take(Self::SPAN.0 as usize)
            .map(PackedInput::from)
        {
            match runs.last_mut() {
                Some((length, repeated)) if *repeated == input => *length += 1,
                _ => runs.push((1, input)),
            }
        }
        RecentInputs(runs)
    }

    /// Each input with its tick, newest first, and never more than [`Self::SPAN`] of them.
    pub fn dated(&self, newest: Tick) -> impl Iterator<Item = (Tick, Input)> {
        let inputs = (self.0.iter())
            .flat_map(|&(length, input)| std::iter::repeat_n(input.into(), length.into()));
        (0..=newest.0)
            .rev()
            .map(Tick)
            .zip(inputs)
            .take(Self::SPAN.0 as usize)
    }
}

/// An input that takes one byte on the wire unless it aims. Every value means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedInput(pub u16);

impl PackedInput {
    const DIRECTION: u16 = 0b11;
    const HOPS: u16 = 1 << 2;
    const STOMPS: u16 = 1 << 3;
    const TONGUE: u16 = 1 << 4;
    const AIMS: u16 = 1 << 5;
}

impl From<Input> for PackedInput {
    fn from(input: Input) -> PackedInput {
        PackedInput(
            input
                .hop
                .map_or(0, |direction| Self::HOPS | direction as u16)
                | (u16::from(input.stomp) * Self::STOMPS)
                | (u16::from(input.tongue) * Self::TONGUE)
                | input
                    .aim
                    .map_or(0, |aim| Self::AIMS | u16::from(aim.0) << 8),
        )
    }
}

impl From<PackedInput> for Input {
    fn from(PackedInput(bits): PackedInput) -> Input {
        let has = |flag| bits & flag != 0;
        Input {
            hop: has(PackedInput::HOPS)
                .then_some(Direction::ALL[usize::from(bits & PackedInput::DIRECTION)]),
            stomp: has(PackedInput::STOMPS),
            tongue: has(PackedInput::TONGUE),
            aim: has(PackedInput::AIMS).then_some(Angle((bits >> 8) as u8)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_inputs_come_back_on_their_ticks() {
        let hops = Direction::ALL.map(|direction| Input {
            hop: Some(direction),
            ..Input::default()
        });
        let busy = Input {
            hop: None,
            stomp: true,
            tongue: true,
            aim: Some(Angle(200)),
        };
        let inputs = [&hops[..], &[busy; 3], &[Input::default(); 30]].concat();
        let recent = RecentInputs::new(inputs.iter().copied());
        assert_eq!(recent.0.len(), 6);
        let expected: Vec<_> = (85..=100).rev().map(Tick).zip(inputs).collect();
        assert_eq!(recent.dated(Tick(100)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_receipt_covers_just_the_recent_ticks_that_were_added() {
        let added = [2, 40, 42, 43, 60, 72];
        let receipt = (added.iter())
            .fold(None, |receipt, &tick| {
                Some(Receipt::adding(receipt, Tick(tick)))
            })
            .unwrap();
        let covered: Vec<_> = (0..200)
            .filter(|&tick| receipt.covers(Tick(tick)))
            .collect();
        assert_eq!(covered, added[1..]);
    }

    #[test]
    fn stamps_measure_time_across_their_wrap() {
        let [before, after] = [65_500, 65_650].map(|ms| Stamp::at(Duration::from_millis(ms)));
        assert_eq!(after.since(before), Duration::from_millis(150));
    }
}

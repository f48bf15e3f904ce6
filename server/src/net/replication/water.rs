//! Which squares of water a client gets corrections for. Splashes alone keep a copy right, so the
//! urgent squares are those whose splashes it missed; the rest are checked slowly, in turn.

use std::collections::VecDeque;
use std::time::Duration;

use tugpond_shared::message::Square;
use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::units::{TICK_DURATION, Tick, Ticks};
use tugpond_shared::water::{CELL, Water};

use super::Frame;
use super::deliveries::{Deliveries, Snapshots};
use super::view::{View, distance_to};
use crate::net::rate_limit::RateLimit;

/// Enough for two passes over a screen full of water, and then 15 a second.
const PATCH_RATE: RateLimit = RateLimit::new(Duration::from_millis(66), 160);
const ROUTINE_INTERVAL: Ticks = Ticks(120);
const MAX_URGENT: usize = 1024;

/// The lowest and the highest square of a view.
type Span = [Square; 2];

/// The squares that a patch can be made of, sorted.
#[derive(Default)]
pub(super) struct AwakeSquares(Vec<Square>);

pub(super) struct WaterReplication {
    spans: Vec<Span>,
    urgent: VecDeque<Square>,
    in_flight: Vec<(Square, Snapshots)>,
    /// The square that was last checked in turn, and when the next is due.
    routine: (Option<Square>, Tick),
    needs_full_pass: bool,
    rate: RateLimit,
}

impl Default for WaterReplication {
    fn default() -> WaterReplication {
        WaterReplication {
            spans: Vec::new(),
            urgent: VecDeque::new(),
            in_flight: Vec::new(),
            routine: (None, Tick(0)),
            needs_full_pass: false,
            rate: PATCH_RATE,
        }
    }
}

impl WaterReplication {
    /// Has the whole view patched again, once the urgent squares are done.
    pub(super) fn patch_all_again(&mut self) {
        self.needs_full_pass = true;
    }

    pub(super) fn fill(
        &mut self,
        frame: &Frame,
        views: &[View],
        deliveries: &Deliveries,
        snapshot: &mut SnapshotWriter,
    ) {
        self.retry_lost(deliveries);
        self.follow(frame.awake, views);
        if self.urgent.is_empty() && frame.now < self.routine.1 {
            return;
        }
        let time = Duration::from_secs_f64(frame.now.0 as f64 * TICK_DURATION.as_secs_f64());
        while snapshot.room() >= SnapshotWriter::MAX_PATCH_BYTES
            && self.rate.has_room(time)
            && let Some(square) = self.urgent.pop_front().or_else(|| self.next_routine(frame))
        {
            if contains(&self.spans, square)
                && let Some(patch) = frame.game.patch(square)
            {
                self.rate.spend(time);
                snapshot.add_patch(&patch);
                let mut sent_in = Snapshots::default();
                sent_in.add_this();
                self.in_flight.push((square, sent_in));
            }
        }
    }

    fn retry_lost(&mut self, deliveries: &Deliveries) {
        self.in_flight.retain_mut(|(square, sent_in)| {
            sent_in.age();
            let is_lost = deliveries.is_any_lost(*sent_in);
            if is_lost && self.urgent.len() < MAX_URGENT {
                self.urgent.push_back(*square);
            }
            !(is_lost || sent_in.is_empty() || deliveries.has_any_arrived(*sent_in))
        });
    }

    /// Queues the waves that have come into view, nearest first.
    fn follow(&mut self, awake: &AwakeSquares, views: &[View]) {
        if self.urgent.is_empty() && std::mem::take(&mut self.needs_full_pass) {
            self.spans.clear();
        }
        let spans =
            (views.iter()).map(|view| [view.area.min, view.area.max].map(Square::containing));
        if spans.clone().eq(self.spans.iter().copied()) {
            return;
        }
        let before = std::mem::replace(&mut self.spans, spans.collect());
        let entered = awake
            .within(&self.spans)
            .filter(|it| !contains(&before, *it));
        let mut entered = Vec::from_iter(entered);
        entered.sort_by_cached_key(|square| distance_to(square.area().center(), views) as u32);
        // The second pass mends what crossed between squares during the first.
        self.urgent.extend(entered.iter().chain(&entered));
        (self.urgent).drain(..self.urgent.len().saturating_sub(MAX_URGENT));
    }

    fn next_routine(&mut self, frame: &Frame) -> Option<Square> {
        let (last, due) = self.routine;
        if frame.now < due {
            return None;
        }
        let later = frame
            .awake
            .within(&self.spans)
            .filter(|it| Some(*it) > last);
        self.routine = (later.min(), frame.now + ROUTINE_INTERVAL);
        self.routine.0
    }
}

impl AwakeSquares {
    pub(super) fn update(&mut self, water: &Water) {
        let middles = (water.awake_areas()).map(|cells| cells.as_rect().center() * CELL);
        self.0.clear();
        self.0.extend(middles.map(Square::containing));
    }

    /// Each once, even where spans overlap.
    fn within(&self, spans: &[Span]) -> impl Iterator<Item = Square> {
        (spans.iter().enumerate()).flat_map(move |(index, &[low, high])| {
            let first = self.0.partition_point(|square| *square < low);
            let columns = self.0[first..].iter().take_while(move |it| **it <= high);
            (columns.copied()).filter(move |square| {
                (low.y..=high.y).contains(&square.y) && !contains(&spans[..index], *square)
            })
        })
    }
}

fn contains(spans: &[Span], Square { x, y }: Square) -> bool {
    (spans.iter()).any(|[low, high]| (low.x..=high.x).contains(&x) && (low.y..=high.y).contains(&y))
}

//! Which squares of water a client gets corrections for. Splashes alone keep a copy right, so the
//! urgent squares are those whose splashes it missed; the rest are checked slowly, in turn.

use std::collections::VecDeque;
use std::time::Duration;

use tugpond_shared::message::{Patch, Snapshot, Square};
use tugpond_shared::units::{TICK_DURATION, Tick, Ticks};
use tugpond_shared::water::Water;

use super::budget::ByteBudget;
use super::view::View;
use crate::net::rate_limit::RateLimit;

/// The second pass mends what crossed between squares during the first.
const PASSES: usize = 2;
/// Enough for both passes over a screen full of water, and then 15 a second.
const PATCH_RATE: RateLimit = RateLimit::new(Duration::from_millis(66), 160);
const ROUTINE_INTERVAL: Ticks = Ticks(20);
/// How many squares are looked at for one snapshot, since most of them sleep.
const MAX_LOOKS: usize = 32;
const MAX_URGENT: usize = 1024;

/// The lowest and the highest square of a view.
type Span = [Square; 2];

pub(super) struct WaterReplication {
    spans: Vec<Span>,
    urgent: VecDeque<Square>,
    routine: Vec<Square>,
    last_routine: Tick,
    needs_full_pass: bool,
    rate: RateLimit,
}

impl Default for WaterReplication {
    fn default() -> WaterReplication {
        WaterReplication {
            spans: Vec::new(),
            urgent: VecDeque::new(),
            routine: Vec::new(),
            last_routine: Tick(0),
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

    /// For squares whose patches did not arrive.
    pub(super) fn retry(&mut self, squares: &[Square]) {
        let room = MAX_URGENT.saturating_sub(self.urgent.len());
        self.urgent.extend(squares.iter().take(room));
    }

    pub(super) fn fill(
        &mut self,
        snapshot: &mut Snapshot,
        water: &Water,
        views: &[View],
        budget: &mut ByteBudget,
    ) {
        self.follow(views);
        let now = snapshot.tick;
        let time = Duration::from_secs_f64(now.0 as f64 * TICK_DURATION.as_secs_f64());
        for _ in 0..MAX_LOOKS {
            if budget.left() < budget.protocol.max_patch_size() || !self.rate.has_room(time) {
                return;
            }
            let is_routine = self.urgent.is_empty();
            let Some(square) = self.urgent.pop_front().or_else(|| self.next_routine(now)) else {
                return;
            };
            let in_view = contains(&self.spans, square);
            let Some(patch) = in_view.then(|| Patch::of(water, square)).flatten() else {
                continue;
            };
            if is_routine {
                self.last_routine = now;
            }
            self.rate.spend(time);
            budget.spend(budget.protocol.patch_size(&patch));
            snapshot.patches.push(patch);
        }
    }

    /// Queues the squares that have come into view, nearest first.
    fn follow(&mut self, views: &[View]) {
        if self.urgent.is_empty() && std::mem::take(&mut self.needs_full_pass) {
            self.spans.clear();
        }
        let spans = views
            .iter()
            .map(|view| [view.area.min, view.area.max].map(Square::containing));
        if spans.clone().eq(self.spans.iter().copied()) {
            return;
        }
        let before = std::mem::replace(&mut self.spans, spans.collect());
        let mut entered: Vec<Square> = squares(&self.spans)
            .filter(|square| !contains(&before, *square))
            .collect();
        entered.sort_by_cached_key(|square| {
            views
                .iter()
                .map(|view| view.centre.distance(square.area().center()) as u32)
                .min()
        });
        for _ in 0..PASSES {
            self.urgent.extend(&entered);
        }
        self.urgent
            .drain(..self.urgent.len().saturating_sub(MAX_URGENT));
    }

    fn next_routine(&mut self, now: Tick) -> Option<Square> {
        if now.since(self.last_routine) < ROUTINE_INTERVAL {
            return None;
        }
        self.routine.pop().or_else(|| {
            self.routine.extend(squares(&self.spans));
            self.last_routine = now;
            None
        })
    }
}

fn contains(spans: &[Span], Square { x, y }: Square) -> bool {
    spans
        .iter()
        .any(|[low, high]| (low.x..=high.x).contains(&x) && (low.y..=high.y).contains(&y))
}

/// Each square once, even where spans overlap.
fn squares(spans: &[Span]) -> impl Iterator<Item = Square> {
    spans
        .iter()
        .enumerate()
        .flat_map(move |(index, &[low, high])| {
            (low.y..=high.y)
                .flat_map(move |y| (low.x..=high.x).map(move |x| Square { x, y }))
                .filter(move |square| !contains(&spans[..index], *square))
        })
}

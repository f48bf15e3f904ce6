//! Chooses the most urgent updates when not all of them fit. It sorts nothing: it counts the bytes
//! at each of a few priorities, and finds the one at which the room runs out.

use tugpond_shared::units::{TILE, Ticks};

/// At this distance, in world units, a thing is sent half as often as one underfoot.
const HALF_PRIORITY_DISTANCE: f32 = 3.0 * TILE;
/// Ticks waited for each world unit of distance, below which all have the lowest priority.
const LEAST_URGENCY: f32 = 1.0 / 2048.0;
/// Leaves a float's exponent and three bits more: eight priorities to each doubling.
const COARSENESS: u32 = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(u8);

impl Priority {
    pub(super) const HIGHEST: Priority = Priority(127);

    /// It grows while a thing waits, so nothing starves.
    pub(super) fn of(waited: Ticks, distance: f32) -> Priority {
        let urgency = waited.0 as f32 / (HALF_PRIORITY_DISTANCE + distance);
        let steps = urgency.to_bits().saturating_sub(LEAST_URGENCY.to_bits()) >> COARSENESS;
        Priority(steps.min(u32::from(Self::HIGHEST.0) - 1) as u8)
    }
}

/// Admits everything above one priority, and as much at that one as there is room left for.
pub(super) struct Cutoff {
    priority: Priority,
    room: usize,
}

impl Cutoff {
    pub(super) const NONE: Cutoff = Cutoff {
        priority: Priority(0),
        room: usize::MAX,
    };

    pub(super) fn fitting(
        mut room: usize,
        sizes: impl Iterator<Item = (Priority, usize)>,
    ) -> Cutoff {
        let mut totals = [0_u32; Priority::HIGHEST.0 as usize + 1];
        sizes.for_each(|(priority, size)| totals[usize::from(priority.0)] += size as u32);
        for (priority, total) in (0..=Priority::HIGHEST.0).map(Priority).zip(totals).rev() {
            match room.checked_sub(total as usize) {
                Some(left) => room = left,
                None => return Cutoff { priority, room },
            }
        }
        Cutoff::NONE
    }

    pub(super) fn admits(&mut self, priority: Priority, size: usize) -> bool {
        let takes_spare_room = priority == self.priority && size <= self.room;
        if takes_spare_room {
            self.room -= size;
        }
        takes_spare_room || priority > self.priority
    }
}

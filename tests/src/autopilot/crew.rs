//! What the players of one run tell each other.

use std::cell::RefCell;
use std::collections::BTreeMap;

use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Tick, Ticks};

use super::plan::Role;
use super::route::Convoy;

pub(super) struct Crew {
    /// The player of each role.
    pub(super) players: Vec<PlayerId>,
    pub(super) is_solo: bool,
    /// How long they take to act on what they have seen or heard.
    pub(super) reaction: Ticks,
    /// How long it takes for a screen to be sure of what has happened.
    pub(super) lag: Ticks,
    /// How much longer than a tap their screens may take to show what it did.
    pub(super) tongue_delay: Ticks,
    /// The length of the rope between a pair, in world units, or 0.
    pub(super) tether: f32,
    pub(super) talk: RefCell<Talk>,
}

#[derive(Default)]
pub(super) struct Talk {
    /// How many times each signal has been given that each role has yet to act on.
    unheeded: BTreeMap<(Role, String), u32>,
    /// When each role arrived at each meeting of a group, in order.
    arrivals: BTreeMap<(Vec<Role>, Role), Vec<Tick>>,
    /// When each role last finished a step.
    progress: BTreeMap<Role, Tick>,
    /// The crossing that each pair has agreed on, by its first role.
    pub(super) convoys: BTreeMap<Role, Convoy>,
}

impl Crew {
    /// A third frog with no fourth is the second one's other friend, as a tether joins them.
    pub(super) fn friend_of(&self, role: Role) -> Role {
        match self.players.len() {
            3 if role == Role(2) => Role(1),
            _ => role.friend(),
        }
    }

    pub(super) fn player(&self, role: Role) -> Option<PlayerId> {
        self.players.get(usize::from(role.0)).copied()
    }
}

impl Talk {
    pub(super) fn note_progress(&mut self, role: Role, now: Tick) {
        self.progress.insert(role, now);
    }

    pub(super) fn last_progress_besides(&self, role: Role) -> Tick {
        let others = self.progress.iter().filter(|(other, _)| **other != role);
        others.map(|(_, tick)| *tick).max().unwrap_or_default()
    }

    pub(super) fn say(&mut self, speaker: Role, signal: &str) {
        for listener in Role::ALL.into_iter().filter(|role| *role != speaker) {
            *self.unheeded.entry((listener, signal.into())).or_default() += 1;
        }
    }

    pub(super) fn has_heard(&self, listener: Role, signal: &str) -> bool {
        (self.unheeded.get(&(listener, signal.into()))).is_some_and(|count| *count > 0)
    }

    /// Uses the signal up, so that the next wait for it needs it to be given again.
    pub(super) fn heed(&mut self, listener: Role, signal: &str) {
        if let Some(count) = self.unheeded.get_mut(&(listener, signal.into())) {
            *count = count.saturating_sub(1);
        }
    }

    /// Gives the number of the meeting.
    pub(super) fn arrive(&mut self, group: &[Role], role: Role, now: Tick) -> usize {
        let arrivals = self.arrivals.entry((group.to_vec(), role)).or_default();
        arrivals.push(now);
        arrivals.len() - 1
    }

    /// When the last of the group arrived at that meeting, if all have.
    pub(super) fn met_at(&self, group: &[Role], meeting: usize) -> Option<Tick> {
        group.iter().try_fold(Tick(0), |latest, role| {
            let arrivals = self.arrivals.get(&(group.to_vec(), *role))?;
            Some(latest.max(*arrivals.get(meeting)?))
        })
    }
}

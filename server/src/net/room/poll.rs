//! Who may vote in one poll, and what their ballots add up to.

use std::collections::BTreeMap;

use tugpond_shared::room::{Ballot, Count, Outcome, Part};

use super::machine::{Machine, MachineId, Voice};

/// When time is up a third of the voices must have said yes, but in a crowd no more than this.
const LARGEST_QUORUM: u16 = 8;

/// Fixed as a poll opens, so that nobody can bring in friends.
pub(super) struct Electorate {
    voters: BTreeMap<MachineId, Voter>,
    /// The player whom the poll would kick, who counts as a no even after leaving.
    accused: Option<MachineId>,
}

struct Voter {
    voice: Voice,
    ballot: Option<Ballot>,
}

impl Electorate {
    /// Machines at one address share a voice, unless they are all that there is.
    pub(super) fn of(machines: &[Machine]) -> Electorate {
        let is_one_address = (machines.windows(2)).all(|pair| pair[0].origin == pair[1].origin);
        let voters = machines.iter().map(|machine| {
            let voice = match is_one_address {
                true => Voice::Machine(machine.id),
                false => machine.voice(),
            };
            let ballot = None;
            (machine.id, Voter { voice, ballot })
        });
        Electorate {
            voters: voters.collect(),
            accused: None,
        }
    }

    /// False if that machine has no say anyway.
    pub(super) fn accuse(&mut self, machine: MachineId) -> bool {
        let has_say = self.cast(machine, Ballot::No);
        self.accused = Some(machine);
        has_say
    }

    /// False if that machine has no say. A ballot may be changed.
    pub(super) fn cast(&mut self, machine: MachineId, ballot: Ballot) -> bool {
        let voter = (self.voters.get_mut(&machine)).filter(|_| self.accused != Some(machine));
        voter.map(|voter| voter.ballot = Some(ballot)).is_some()
    }

    pub(super) fn part_of(&self, machine: MachineId) -> Part {
        match self.voters.get(&machine) {
            Some(voter) if self.accused != Some(machine) => {
                voter.ballot.map_or(Part::Undecided, Part::Voted)
            }
            _ => Part::Onlooker,
        }
    }

    pub(super) fn retain(&mut self, stays: impl Fn(MachineId) -> bool) {
        (self.voters).retain(|id, _| stays(*id) || self.accused == Some(*id));
    }

    pub(super) fn machines(&self) -> impl Iterator<Item = MachineId> {
        self.voters.keys().copied()
    }

    /// A shared voice says what most of its ballots say, and no on a tie.
    pub(super) fn count(&self) -> Count {
        let mut leads = BTreeMap::<Voice, Option<i32>>::new();
        for Voter { voice, ballot } in self.voters.values() {
            let lead = leads.entry(*voice).or_default();
            match ballot {
                Some(Ballot::Yes) => *lead.get_or_insert(0) += 1,
                Some(Ballot::No) => *lead.get_or_insert(0) -= 1,
                None => {}
            }
        }
        let mut count = Count::default();
        count.voices = leads.len() as u16;
        for lead in leads.into_values().flatten() {
            match lead {
                1.. => count.yes += 1,
                _ => count.no += 1,
            }
        }
        count
    }
}

/// `None` while the rest of the ballots could change it.
pub(super) fn early_outcome(count: Count) -> Option<Outcome> {
    if count.yes >= count.majority() {
        Some(Outcome::Passed)
    } else {
        (count.voices - count.no < count.majority()).then_some(Outcome::Failed)
    }
}

/// Those who did not answer hold nobody up, but one voice never decides for others.
pub(super) fn final_outcome(count: Count, passes_unopposed: bool) -> Outcome {
    let quorum = match passes_unopposed && count.no == 0 {
        true => 1,
        false => count.voices.div_ceil(3).clamp(2, LARGEST_QUORUM),
    };
    match count.yes > count.no && count.yes >= quorum {
        true => Outcome::Passed,
        false => Outcome::Failed,
    }
}

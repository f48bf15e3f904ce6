//! Tells machines from other things, for drawing and sound.

use tugpond_shared::machine::Link;
use tugpond_shared::state::ThingState;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MachineKind {
    Plate,
    PullRing,
    Bell,
    Gate,
    Drawbridge,
    Sluice,
}

impl MachineKind {
    /// The kind and the link of a machine, or `None` for any other thing.
    pub(crate) fn of(state: ThingState) -> Option<(MachineKind, Link)> {
        match state {
            ThingState::Plate(switch) => Some((Self::Plate, switch.link)),
            ThingState::PullRing(switch) => Some((Self::PullRing, switch.link)),
            ThingState::Bell(switch) => Some((Self::Bell, switch.link)),
            ThingState::Gate(barrier) => Some((Self::Gate, barrier.link)),
            ThingState::Drawbridge(barrier) => Some((Self::Drawbridge, barrier.link)),
            ThingState::Sluice(barrier) => Some((Self::Sluice, barrier.link)),
            ThingState::Frog(_)
            | ThingState::Rope(_)
            | ThingState::Vehicle { .. }
            | ThingState::Log { .. }
            | ThingState::Turtles { .. }
            | ThingState::Crocodile { .. }
            | ThingState::Snake { .. }
            | ThingState::Fly
            | ThingState::Pad { .. }
            | ThingState::Raft { .. }
            | ThingState::Post
            | ThingState::StoneBox
            | ThingState::SteppingStone
            | ThingState::Nugget { .. }
            | ThingState::Bay { .. }
            | ThingState::HomePond
            | ThingState::Checkpoint { .. }
            | ThingState::LaneGap(_)
            | ThingState::Deposit { .. }
            | ThingState::Bridge
            | ThingState::MotherLode => None,
        }
    }

    pub(crate) fn is_barrier(self) -> bool {
        match self {
            Self::Plate | Self::PullRing | Self::Bell => false,
            Self::Gate | Self::Drawbridge | Self::Sluice => true,
        }
    }
}

/// The link of a gate, a drawbridge or a sluice.
pub(crate) fn barrier_link(state: ThingState) -> Option<Link> {
    let (kind, link) = MachineKind::of(state)?;
    kind.is_barrier().then_some(link)
}

//! One tick of a frog on its own feet: the hop, what the mode makes of water and walls, and the
//! stomp. The server and prediction both call [`FrogState::step_afoot`].

use crate::hop::{Footfall, Gait};
use crate::input::Input;
use crate::move_rules::MoveRules;
use crate::state::{Condition, Fate, FrogState};
use crate::surroundings::Surroundings;
use crate::units::{Point, TILE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AfootStep {
    pub footfall: Option<Footfall>,
    /// What the hop itself has done to the frog. Traffic and animals are `Surroundings::hazard`.
    pub fate: Option<Fate>,
    pub stomped: bool,
}

impl FrogState {
    /// `is_roped` says whether any rope is tied to the frog.
    pub fn step_afoot(
        &mut self,
        position: &mut Point,
        input: Input,
        is_roped: bool,
        around: &impl Surroundings,
    ) -> AfootStep {
        let (rules, was_in_the_air) = (around.move_rules(), self.gait.hop.is_some());
        let footfall = self.gait.step(position, input, around);
        let ahead = position.vector() + self.gait.facing.vector() * TILE;
        let fate = match footfall {
            // The edge of the map only stops a frog.
            Some(Footfall::Blocked) if rules.walls_kill => {
                (around.map().bounds().contains(ahead)).then_some(Fate::Crashed)
            }
            Some(Footfall::FellIn) if rules.has_lively_ropes && is_roped && was_in_the_air => {
                self.enter(Condition::Skimming);
                None
            }
            Some(Footfall::FellIn) => {
                self.enter(Condition::Swimming { breath: u8::MAX });
                rules.water_kills.then_some(Fate::Drowned)
            }
            _ => None,
        };
        let stomped = self.stomps(input, rules);
        self.gait.braced |= stomped;
        AfootStep {
            footfall,
            fate,
            stomped,
        }
    }

    /// On its feet and not in the air.
    pub fn is_standing(&self) -> bool {
        self.condition == Condition::Afoot && self.gait.hop.is_none()
    }

    /// Changes its condition, and stops whatever its legs were doing.
    pub fn enter(&mut self, condition: Condition) {
        self.condition = condition;
        self.gait = Gait {
            facing: self.gait.facing,
            ..Gait::default()
        };
    }

    pub(crate) fn stomps(&self, input: Input, rules: MoveRules) -> bool {
        input.stomp && rules.has_stomp && self.is_standing()
    }
}

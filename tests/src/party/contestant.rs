//! Who plays a frog in a simulated round.

use std::str::FromStr;

use tugpond_server::bots::{PartyBrain, Perception};
use tugpond_shared::input::Input;
use tugpond_shared::party::Strength;
use tugpond_shared::state::{FrogState, PlayerId};
use tugpond_shared::units::{Tick, Ticks};

/// A frog that only tongues holds the button this long, and then taps it to let go.
const TONGUE_CYCLE: Ticks = Ticks::from_seconds(2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contestant {
    Bot(Strength),
    /// Hops as a middling bot would, and stomps as often as it can.
    OnlyStomp,
    /// Stomps once, and sits where it is.
    OnlyBrace,
    /// Hops and aims as a middling bot would, and shoots, reels and lets go over and over.
    OnlyTongue,
}

impl Contestant {
    pub const ONE_BUTTON: [Contestant; 3] = [Self::OnlyStomp, Self::OnlyBrace, Self::OnlyTongue];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bot(strength) => strength.name(),
            Self::OnlyStomp => "stomp",
            Self::OnlyBrace => "brace",
            Self::OnlyTongue => "tongue",
        }
    }
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(name: &str) -> Result<Contestant, String> {
        let all = [Strength::ALL.map(Contestant::Bot), Contestant::ONE_BUTTON].concat();
        let names = Vec::from_iter(all.iter().map(|it| it.name())).join(", ");
        (all.into_iter().find(|it| it.name() == name)).ok_or(format!("expected one of {names}"))
    }
}

pub(super) struct Player {
    pub(super) id: PlayerId,
    contestant: Contestant,
    brain: PartyBrain,
}

impl Player {
    pub(super) fn new(id: PlayerId, contestant: Contestant, seed: u64) -> Player {
        let strength = match contestant {
            Contestant::Bot(strength) => strength,
            _ => Strength::Medium,
        };
        let brain = PartyBrain::new(strength, seed);
        Player {
            id,
            contestant,
            brain,
        }
    }

    pub(super) fn play(&mut self, seen: &Perception, frog: FrogState, now: Tick) -> Input {
        let input = self.brain.play(self.id, seen);
        let beat = now.0 % u64::from(TONGUE_CYCLE.0);
        match self.contestant {
            Contestant::Bot(_) => input,
            Contestant::OnlyStomp => Input {
                stomp: true,
                tongue: false,
                ..input
            },
            Contestant::OnlyBrace => Input {
                stomp: !frog.gait.braced,
                ..Input::default()
            },
            Contestant::OnlyTongue => Input {
                stomp: false,
                tongue: match frog.tongue {
                    Some(_) => beat != 0 && beat != 2,
                    None => beat.is_multiple_of(2),
                },
                ..input
            },
        }
    }
}

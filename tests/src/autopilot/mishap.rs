//! The ways in which a plan fails.

use std::fmt;
use std::str::FromStr;

use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::Fate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Died(Fate),
    NoRoute,
    TongueMissed,
    WaitedInVain,
    /// A wall, a gate, a load or a rope keeps the frog from hopping.
    HeldBack,
    /// There is no footing behind the frog, for it to turn by.
    CannotTurn,
    /// An `expect` step does not see its cue.
    Unexpected,
    /// This ends a run only if the plan gives it as the reason to fail.
    Saw(EffectKind),
}

const NAMES: &[(&str, Mishap)] = &[
    ("no route", Mishap::NoRoute),
    ("waits in vain", Mishap::WaitedInVain),
    ("held back", Mishap::HeldBack),
    ("tongue missed", Mishap::TongueMissed),
    ("cannot turn", Mishap::CannotTurn),
    ("unexpected", Mishap::Unexpected),
    ("drowned", Mishap::Died(Fate::Drowned)),
    ("run over", Mishap::Died(Fate::RunOver)),
    ("bitten", Mishap::Died(Fate::Bitten)),
    ("swept away", Mishap::Died(Fate::SweptAway)),
    ("rope cut", Mishap::Saw(EffectKind::RopeCut)),
    ("rope pinched", Mishap::Saw(EffectKind::RopePinched)),
    ("sank", Mishap::Saw(EffectKind::Sank)),
    ("swamped", Mishap::Saw(EffectKind::Swamped)),
];

impl FromStr for Mishap {
    type Err = String;

    fn from_str(text: &str) -> Result<Mishap, String> {
        let found = NAMES.iter().find(|(name, _)| *name == text);
        found.map(|(_, mishap)| *mishap).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|(name, _)| *name).collect();
            format!("the reason {text:?} is none of: {}", names.join(", "))
        })
    }
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(_, mishap)| mishap == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{self:?}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Of the plan.
    pub line: usize,
    pub mishap: Mishap,
    /// What each frog was doing, beginning with the one that failed.
    pub doings: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.mishap, self.doings.join("; "))
    }
}

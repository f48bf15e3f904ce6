//! The medals that a Together level gives, and the hats that they unlock.

use tugpond_shared::level::Coop;
use tugpond_shared::outfit::Hat;
use tugpond_shared::units::Ticks;

/// How many medals each hat takes. The rest are free.
const HAT_PRICES: [(Hat, usize); 5] = [
    (Hat::Beanie, 3),
    (Hat::Party, 9),
    (Hat::Sailor, 18),
    (Hat::Top, 30),
    (Hat::Crown, 48),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TimeMedal {
    Bronze = 1,
    Silver,
    Gold,
}

impl TimeMedal {
    /// For a finished run. An assisted one has no time.
    pub(crate) fn earned(time: Option<Ticks>, coop: &Coop) -> TimeMedal {
        let is_met = |medal: &TimeMedal| time.is_some_and(|time| Some(time) <= medal.limit(coop));
        [Self::Gold, Self::Silver]
            .into_iter()
            .find(is_met)
            .unwrap_or(Self::Bronze)
    }

    /// The longest run that earns it. Bronze is for finishing at all.
    pub(crate) fn limit(self, coop: &Coop) -> Option<Ticks> {
        let par = Ticks::from_seconds(coop.par.into());
        match self {
            Self::Gold => Some(par),
            Self::Silver => Some(Ticks(par.0 * 3 / 2)),
            Self::Bronze => None,
        }
    }

    pub(crate) fn sprite(self) -> &'static str {
        match self {
            Self::Gold => "medal_gold",
            Self::Silver => "medal_silver",
            Self::Bronze => "medal_bronze",
        }
    }
}

/// What has been won in one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Medals {
    pub(crate) time: Option<TimeMedal>,
    /// Every fly was eaten in one run.
    pub(crate) flies: bool,
}

impl Medals {
    /// A time medal brings the lesser ones with it.
    pub(crate) fn count(self) -> usize {
        self.time.map_or(0, |medal| medal as usize) + usize::from(self.flies)
    }
}

pub(crate) fn is_unlocked(hat: Hat, medals: usize) -> bool {
    HAT_PRICES
        .iter()
        .all(|&(locked, price)| locked != hat || price <= medals)
}

/// The cheapest hat that `medals` do not unlock, and how many it takes.
pub(crate) fn next_hat(medals: usize) -> Option<(Hat, usize)> {
    HAT_PRICES.into_iter().find(|(_, price)| *price > medals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn par_is_gold_and_half_as_much_again_is_silver() {
        use TimeMedal::{Bronze, Gold, Silver};
        let mut coop = Coop::default();
        coop.par = 10;
        let times = [Some(600), Some(601), Some(900), Some(901), None];
        let medals = times.map(|time| TimeMedal::earned(time.map(Ticks), &coop));
        assert_eq!(medals, [Gold, Silver, Silver, Bronze, Bronze]);
    }
}

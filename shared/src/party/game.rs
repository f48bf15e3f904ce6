//! The games, and what their rule cards say.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::state::Density;

/// The density for which a nugget is worth one more point in a heist.
const DENSITY_PER_POINT: u8 = 50;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Reflect,
)]
pub enum PartyGame {
    #[default]
    Sumo,
    Heist,
    Polo,
}

struct Description {
    name: &'static str,
    title: &'static str,
    has_sides: bool,
    aim: &'static str,
    tips: [&'static str; 3],
}

impl PartyGame {
    pub const ALL: [PartyGame; 3] = [Self::Sumo, Self::Heist, Self::Polo];

    /// As it appears in files, JSON and configuration.
    pub fn name(self) -> &'static str {
        self.describe().name
    }

    /// As players see it.
    pub fn title(self) -> &'static str {
        self.describe().title
    }

    /// Whether two sides play it. Otherwise every frog is for itself.
    pub fn has_sides(self) -> bool {
        self.describe().has_sides
    }

    /// The first line of its rule card.
    pub fn aim(self) -> &'static str {
        self.describe().aim
    }

    /// The rest of its rule card. `{hop}`, `{tongue}` and `{stomp}` name the player's buttons.
    pub fn tips(self) -> [&'static str; 3] {
        self.describe().tips
    }

    fn describe(self) -> Description {
        match self {
            Self::Sumo => Description {
                name: "sumo",
                title: "Pad sumo",
                has_sides: false,
                aim: "Knock the others into the water",
                tips: [
                    "Brace with {stomp}, then hold {tongue} to yank",
                    "Bracing beats a pull",
                    "A wave beats bracing: {hop} before it comes",
                ],
            },
            Self::Heist => Description {
                name: "heist",
                title: "Heist",
                has_sides: true,
                aim: "Tug nuggets to your own pond",
                tips: [
                    "Stick with {tongue} and {hop} away. Heavy ones need two",
                    "Win a tug of war in 2 s: brace with {stomp} and hold {tongue}",
                    "Wheels cut tongues, and so does {stomp} beside a rival",
                ],
            },
            Self::Polo => Description {
                name: "polo",
                title: "Wave polo",
                has_sides: true,
                aim: "Wash the ball into their goal",
                tips: [
                    "Only waves move the ball: {hop} behind it, and {stomp}",
                    "Then {hop} away, since a wave throws a braced frog",
                    "You have the wind for three waves in a row",
                ],
            },
        }
    }
}

/// What a nugget scores in a heist: 1 to 5.
pub fn nugget_worth(density: Density) -> u8 {
    (density.0 / DENSITY_PER_POINT).max(1)
}

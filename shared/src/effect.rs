//! Moments that a client marks with a sound or particles. They change nothing.

use serde::{Deserialize, Serialize};

use crate::machine::Link;
use crate::state::{Density, Fate, PlayerId, Side};
use crate::units::{Angle, Point, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub kind: EffectKind,
    pub at: Point,
    pub by: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectKind {
    Hop,
    Land,
    Bump,
    Push,
    Stomp,
    FellIn,
    Died(Fate),
    Spawned,
    TongueStuck,
    /// The tongue flicked this way and found nothing.
    TongueMissed(Angle),
    TongueLetGo,
    RopeCut,
    Sank,
    Swamped,
    BayFilled,
    FlyEaten,
    CheckpointReached,
    Banked(Density),
    Dug,
    /// The nearest deposit lies this way, so many tiles off.
    Echo {
        towards: Angle,
        tiles: u16,
    },
    Built,
    /// A plate, a pull ring or a bell went on or off.
    Switched {
        link: Link,
        is_on: bool,
    },
    BellRang,
    /// A gate, a drawbridge or a sluice began to move.
    BarrierMoved {
        is_opening: bool,
    },
    RopePinched,
    /// A frog began to skim.
    Launched,
    /// The effect is by the frog that did the saving.
    Rescued,
    /// Everything went back to the checkpoint.
    Rewound,
    /// The frog here was yanked, washed or bumped off its feet. The effect is by its rival.
    Hit,
    /// The frog here is out for a moment. The effect is by the rival who did it.
    KnockedOut,
    /// Points in a round of Party, for `side` if the game has sides. The effect is by the scorer.
    Scored {
        side: Option<Side>,
        points: i8,
    },
    /// The ball hit a bank or a post.
    Bounced,
    /// The stomp here went with a friend's, so its ring begins as old as that one is.
    OnTheBeat {
        age: Ticks,
    },
}

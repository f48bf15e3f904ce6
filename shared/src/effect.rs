//! Moments that a client marks with a sound or particles. They change nothing.

use serde::{Deserialize, Serialize};

use crate::state::{Density, Fate, PlayerId};
use crate::units::{Angle, Point};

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
}

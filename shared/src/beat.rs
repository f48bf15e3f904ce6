//! Stomping together across a link. A screen shows friends in the past, so a stomp that is on a
//! friend's beat there is late at the server, which makes its ring as old as the friend's.

use crate::effect::{Effect, EffectKind};
use crate::units::{TILE, Ticks};
use crate::water::Splash;

/// A stomp this soon after a friend's is seen is still on its beat.
pub const LEEWAY: Ticks = Ticks(8);
/// World units within which two stomps can share a beat.
pub const RANGE: f32 = 8.0 * TILE;
/// No ring is made older than this.
pub const MAX_AGE: Ticks = Ticks(48);

/// How old `splash` is when it is made, going by the `effects` of its tick.
pub fn age_of(splash: Splash, effects: &[Effect]) -> Ticks {
    let ages = effects.iter().filter_map(|effect| match effect.kind {
        EffectKind::OnTheBeat { age } if effect.at == splash.at && splash.is_stomp() => Some(age),
        _ => None,
    });
    ages.max().unwrap_or_default().min(MAX_AGE)
}

//! The numbers that set the pace of the open world: what ore gives, what things cost, and how much
//! the goal asks.

use std::ops::Range;

use crate::state::Density;
use crate::units::Ticks;

// Prices, in metal. Clients of the first release show the first five from their own copies.
pub(super) const POST_PRICE: u64 = 5;
pub(super) const BRIDGE_PRICE: u64 = 6;
pub(super) const STONE_BOX_PRICE: u64 = 10;
pub(super) const RAFT_PRICE: u64 = 20;
pub(super) const HOME_POND_PRICE: u64 = 100;
pub(super) const WHEEL_PRICE: u64 = 80;
pub(super) const ROPEWAY_PRICE: u64 = 40;
pub(super) const GATE_PRICE: u64 = 15;
pub(super) const PLATE_PRICE: u64 = 8;

/// A plain deposit gives this share of what it has left, as one in so many.
const PLAIN_SHARE: u8 = 8;
const SMALLEST_NUGGET: u8 = 10;

// How long one frog reels to pull a nugget loose. Friends do it by the square of their number.
pub const DEPOSIT_TIME: Ticks = Ticks::from_seconds(1.0);
pub const SEAM_TIME: Ticks = Ticks::from_seconds(4.0);
pub const BOULDER_TIME: Ticks = Ticks::from_seconds(16.0);
pub const LODE_TIME: Ticks = Ticks::from_seconds(20.0);

/// There is a seam in each square of this many tiles, if it has a place for one.
pub(super) const SEAM_SPACING: i32 = 50;
/// The nuggets in a full seam.
pub(super) const SEAM_NUGGETS: u8 = 8;
pub(super) const BOULDER_NUGGETS: u8 = 4;
/// A seam that is worked out fills again after this long, so no crowd can run out of ore.
pub const REGROWTH: Ticks = Ticks::from_seconds(15.0 * 60.0);
// The worth of a seam's nuggets, from the start to far out. All are too dense to float.
pub(super) const ISLAND_WORTH: Range<f32> = 90.0..170.0;
pub(super) const RACE_WORTH: Range<f32> = 100.0..180.0;
pub(super) const LAIR_WORTH: Range<f32> = 130.0..200.0;
pub(super) const BOULDER_WORTH: Range<f32> = 200.0..250.0;
/// No pond can be built within this many tiles of a seam, so rich ore must be hauled.
pub const POND_CLEARANCE: f32 = 16.0;
/// Within this many tiles of an island's seam, the lake is too deep for a bridge.
pub const ISLAND_DEEPS: f32 = 4.5;

/// The metal that one player must bank to open the first lode.
const QUOTA: f32 = 48_000.0;
/// How many times that each later lode adds.
const QUOTA_GROWTH: f32 = 0.25;
/// The lode asks for one more nugget for each so many players.
const CREW_PER_LODE_NUGGET: u16 = 4;
const MAX_LODE_NUGGETS: u16 = 30;

/// The next nugget of a plain deposit that has `left`.
pub fn plain_nugget(left: Density) -> Density {
    Density((left.0 / PLAIN_SHARE).max(SMALLEST_NUGGET).min(left.0))
}

/// The metal that `crew` players must bank to open a lode, after `lodes_won` others. It grows by
/// the power of 3/4, so each friend who comes makes the work a little shorter.
pub fn quota(crew: u16, lodes_won: u16) -> u32 {
    let hands = f32::from(crew.max(1)).sqrt();
    let metal = QUOTA * (1.0 + QUOTA_GROWTH * f32::from(lodes_won)) * hands * hands.sqrt();
    ((metal / 100.0).round() as u32).saturating_mul(100)
}

/// How many nuggets of an open lode `crew` players must bank to win it.
pub fn lode_nuggets(crew: u16) -> u16 {
    (super::LODE_NUGGETS + crew.saturating_sub(1) / CREW_PER_LODE_NUGGET).min(MAX_LODE_NUGGETS)
}

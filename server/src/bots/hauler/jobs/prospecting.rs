//! Looking for ore that is not on the map yet.

use tugpond_shared::units::{Angle, TILE, Ticks, Tile};
use tugpond_shared::wilds::is_in_world;

use super::Shunned;
use crate::bots::hauler::building::rings;
use crate::bots::hauler::paths::{Goal, hops_between, is_open_country};
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::{Footing, View};

/// How many places it weighs up, each so many tiles from itself or from a pond.
const CONSIDERED: usize = 24;
const OUTING: std::ops::Range<f32> = 30.0..80.0;
/// Tiles from a place at which it checks whether the land round it is known.
const OUTLOOK: i32 = 15;
/// It follows no echo for more hops than this.
const FARTHEST_ECHO: u32 = 120;
/// From this many hops away, a place is on the map.
const NEAR_ENOUGH: u32 = 8;
const ECHO_TIME: Ticks = Ticks::from_seconds(1.0);

/// The place that shows most new land for the way there, if it finds one that shows any.
pub(super) fn unexplored(pilot: &Pilot, shunned: &Shunned) -> Option<Tile> {
    let view = pilot.view();
    let ponds: Vec<Tile> = view.atlas.ponds.keys().copied().collect();
    let places = (0..CONSIDERED).map(|nth| {
        let pond = ponds.get((pilot.random() * ponds.len() as f32) as usize);
        let from = pond
            .copied()
            .filter(|_| nth % 2 == 1)
            .unwrap_or(view.tile());
        let tiles = OUTING.start + (OUTING.end - OUTING.start) * pilot.random();
        let way = Angle((pilot.random() * 256.0) as u8).vector() * tiles * TILE;
        Tile::containing(from.centre() + way)
    });
    let mut places: Vec<(f32, Tile)> = places
        .filter(|place| view.footing(*place) == Footing::Firm && !shunned.contains(*place))
        .filter(|place| view.unknown_round(*place) > 0)
        .map(|place| {
            let rivals = view.others_near(place, 4 * OUTLOOK as u32) as f32;
            let effort = (view.hops_to(place) as f32 + OUTING.start) * (1.0 + rivals);
            (view.unknown_round(place) as f32 / effort, place)
        })
        .collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    (places.into_iter().map(|(_, place)| place)).find(|place| is_open_country(&view, *place))
}

/// Goes there, stomps, and follows the echo if it is from somewhere new.
pub(super) async fn prospect(pilot: &Pilot, place: Tile) -> Outcome {
    let _prospecting = pilot.begin(Activity::Prospecting);
    pilot.go(place, NEAR_ENOUGH).await?;
    pilot.view_mut().echo = None;
    pilot.stomp().await?;
    (pilot.wait_until(ECHO_TIME, |view| view.echo.is_some())).await?;
    let echo = pilot.view().echo.ok_or(Setback::TimedOut)?;
    if pilot.view().atlas.explored.contains_tile(echo) || hops_between(place, echo) > FARTHEST_ECHO
    {
        return Ok(());
    }
    pilot.walk(&Goal::near(echo, 2 * NEAR_ENOUGH)).await
}

impl View {
    fn unknown_round(&self, place: Tile) -> usize {
        rings(Tile::default(), 1)
            .map(|side| Tile::new(place.x + side.x * OUTLOOK, place.y + side.y * OUTLOOK))
            .filter(|tile| is_in_world(*tile) && !self.atlas.explored.contains_tile(*tile))
            .count()
    }
}

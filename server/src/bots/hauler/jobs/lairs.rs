//! Crocodiles on guard go for the last stomp that they heard, so a hauler stomps where it will not be.

use tugpond_shared::component::Deadly;
use tugpond_shared::state::{PropId, Seam};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Ticks, Tile};
use tugpond_shared::wilds::tiles_between;

use super::sites::Site;
use crate::bots::hauler::paths::{Goal, flood, opposite};
use crate::bots::hauler::pilot::{Outcome, Pilot};
use crate::bots::hauler::timesheet::Activity;

/// World units to one side of the crossing at which a crocodile is out of the way.
const ASIDE: f32 = 4.5 * TILE;
/// Tiles from which both guards surely hear a stomp.
const EARSHOT: f32 = 11.0;
/// How many tiles round the landing are searched for a place to stomp.
const SEARCH: usize = 300;
/// For the farther guard to have swum past the crossing.
const HEAD_START: Ticks = Ticks::from_seconds(1.5);

/// Draws them off along the shore, for long enough to build a bridge.
pub(super) async fn lure_aside(pilot: &Pilot, site: Site, seam: Seam) -> Outcome {
    let _luring = pilot.begin(Activity::Building);
    let is_aside = |tile: &Tile| {
        let across = seam
            .landing
            .vector()
            .perp_dot(tile.centre() - site.tile.centre());
        across.abs() >= ASIDE
            && (seam.lairs(site.tile)).all(|lair| tiles_between(lair, *tile) < EARSHOT)
    };
    let place = (flood(&pilot.view(), site.landing()).take(SEARCH)).find(is_aside);
    let Some(place) = place else { return Ok(()) };
    pilot.walk(&Goal::at(place)).await?;
    pilot.stomp().await?;
    pilot.wait(HEAD_START).await
}

/// From the far side of the islet, which keeps them from the bridge until the load is over it.
pub(super) async fn lure_behind(pilot: &Pilot, site: Site, seam: Seam) -> Outcome {
    let across = seam.landing.vector().perp();
    // Two on one side would jam at the near corner on their way to the middle.
    let sides: f32 = (pilot
        .view()
        .props_with::<Deadly>(site.tile.rect().inflate(EARSHOT * TILE)))
    .filter(|guard| matches!(guard.handle, PropId::Thing(_)))
    .map(|guard| across.dot(guard.position - site.tile.centre()).signum())
    .sum();
    let behind = site.tile.neighbour(opposite(seam.landing)).centre();
    let place = Tile::containing(behind + across * sides.clamp(-1.0, 1.0) * TILE);
    pilot.walk(&Goal::at(place)).await?;
    pilot.stomp().await
}

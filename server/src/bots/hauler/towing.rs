//! Bringing a nugget home. It is towed on a short tongue, so that it keeps to the frog's own path.

use tugpond_shared::state::PropId;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Ticks, Tile};

use super::building::rings;
use super::paths::{Goal, hops_between, is_open_country};
use super::pilot::{Outcome, Pilot, Setback};
use super::timesheet::Activity;
use super::view::View;

/// World units within which a load is reeled in as far as it goes.
const CLOSE: f32 = 0.7 * TILE;
/// World units. Two frogs on one path are at most a hop apart, or two as a snapshot lags.
const PARTED: f32 = 2.2 * TILE;
const REELING_PATIENCE: Ticks = Ticks::from_seconds(4.0);
/// How many times it takes hold of one nugget anew before it leaves it.
const MAX_HOLDS: usize = 5;
/// The nearest so many ponds are searched for at once, since the very nearest may be over a river.
const PONDS_CONSIDERED: usize = 3;
/// Tiles from which it takes hold of a nugget that it cannot walk up to.
const FROM_THE_BANK: i32 = 3;

impl Pilot {
    /// Takes hold of `nugget` if it has not, and tows it until it is banked or lost.
    pub(super) async fn bring_home(&self, mut nugget: PropId) -> Outcome {
        let is_second = self.view().rank_at(nugget) > 0;
        let _towing = self.begin(if is_second {
            Activity::Helping
        } else {
            Activity::Towing
        });
        for attempt in 0..MAX_HOLDS {
            let outcome = self.tow(&mut nugget, attempt).await;
            let view = self.view();
            match outcome {
                Err(Setback::OutOfPlay | Setback::FellIn) => return outcome,
                _ if view.prop(nugget).is_none() => return Ok(()),
                // It is in other hands, which may do better alone.
                _ if view.is_outranked(nugget) => return Err(Setback::Gone),
                Err(Setback::NoWay) => return outcome,
                _ => {}
            }
        }
        Err(Setback::LostHold)
    }

    async fn tow(&self, nugget: &mut PropId, attempt: usize) -> Outcome {
        if attempt > 0 || self.view().frog.state.tongue != Some(*nugget) {
            *nugget = self.take_hold(*nugget, attempt).await?;
        }
        self.reel_close().await?;
        let goal = self.view().ponds_near();
        self.walk(&goal).await?;
        (self.wait_until(REELING_PATIENCE, |view| view.held().is_none())).await
    }

    /// Of a pile, it takes whichever is on top.
    async fn take_hold(&self, nugget: PropId, attempt: usize) -> Outcome<PropId> {
        self.let_go().await?;
        let stand = self.view().stand_for(nugget, attempt)?;
        self.walk(&stand).await?;
        let top = {
            let view = self.view();
            (view.prop(nugget).iter().chain(&view.things))
                .filter(|thing| view.is_loose(thing))
                .map(|thing| thing.handle)
                .find(|loose| view.aim_at(*loose).is_some())
        };
        let top = top.ok_or(Setback::LostHold)?;
        self.stick(top).await.map(|()| top)
    }

    async fn reel_close(&self) -> Outcome {
        let is_close = |view: &View| {
            (view.held()).is_some_and(|load| load.position.distance(view.position()) < CLOSE)
        };
        self.brace().await?;
        self.reel_until(REELING_PATIENCE, is_close).await
    }
}

impl View {
    /// Beside the nugget, or on the bank nearest to it. Each attempt is made from somewhere else.
    fn stand_for(&self, nugget: PropId, attempt: usize) -> Outcome<Goal> {
        let position = self.prop(nugget).ok_or(Setback::Gone)?.position;
        let is_safe = |tile: &Tile| self.is_free_land(*tile) && !self.country.has_lane(*tile);
        let under = Tile::containing(position);
        if attempt == 0 && is_safe(&under) {
            return Ok(Goal::near(under, 1));
        }
        let mut tiles: Vec<Tile> = rings(under, FROM_THE_BANK).filter(is_safe).collect();
        tiles.sort_by_key(|tile| tile.centre().distance(position) as u32);
        let tiles = tiles
            .into_iter()
            .filter(|tile| is_open_country(self, *tile));
        (tiles.take(attempt + 1).last().map(Goal::at)).ok_or(Setback::NoWay)
    }

    fn ponds_near(&self) -> Goal {
        let mut tiles: Vec<Tile> = self.atlas.ponds.keys().copied().collect();
        tiles.sort_by_key(|pond| hops_between(*pond, self.tile()));
        tiles.truncate(PONDS_CONSIDERED);
        Goal { tiles, within: 0 }
    }

    /// How many of the frogs that hold `thing` joined the game before this one.
    pub(super) fn rank_at(&self, thing: PropId) -> usize {
        (self.other_frogs())
            .filter(|(_, frog)| frog.tongue == Some(thing) && frog.player < self.frog.state.player)
            .count()
    }

    /// Of two frogs that tow one load by different ways, the later comer must let go.
    pub(super) fn has_parted_from_leader(&self, load: PropId) -> bool {
        self.other_frogs().any(|(thing, frog)| {
            frog.tongue == Some(load)
                && frog.player < self.frog.state.player
                && thing.position.distance(self.position()) > PARTED
        })
    }

    fn is_outranked(&self, thing: PropId) -> bool {
        match self.frog.state.tongue == Some(thing) {
            true => self.rank_at(thing) > 0,
            false => self.holders(thing) > 0,
        }
    }
}

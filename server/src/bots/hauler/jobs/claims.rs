//! Shares out the sites on the map without a word, or a whole crowd would travel to the best one.

use tugpond_shared::units::Tile;

use crate::bots::hauler::paths::hops_between;
use crate::bots::hauler::view::View;

/// Hops within which a site is for whoever is nearest to it.
const NEARBY: u32 = 50;
/// The map shows where others are to within about this many hops.
const VAGUENESS: u32 = 10;

/// Each site is dealt to one player by its place. One that is nearby is also for the nearest.
pub(super) struct Claims<'a> {
    view: &'a View,
    /// Its own place among the players.
    rank: usize,
    players: usize,
}

impl Claims<'_> {
    pub(super) fn of(view: &View) -> Claims<'_> {
        let everyone = || (view.atlas.whereabouts.iter()).map(|(player, _)| *player);
        let own = view.frog.state.player;
        let rank = everyone().filter(|player| *player < own).count();
        Claims {
            view,
            rank,
            // It may not be on the map yet itself.
            players: 1 + everyone().filter(|player| *player != own).count(),
        }
    }

    pub(super) fn includes(&self, site: Tile) -> bool {
        let lot = site.x.unsigned_abs() as usize * 1543 + site.y.unsigned_abs() as usize * 3079;
        let hops = hops_between(site, self.view.tile());
        lot % self.players == self.rank
            || (hops <= NEARBY && self.view.others_near(site, hops + VAGUENESS) == 0)
    }
}

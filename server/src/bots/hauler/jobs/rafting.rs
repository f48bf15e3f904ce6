//! Islands: out on a raft that is reeled from pile to pile, and back with all that it will carry.

use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::component::{Bollard, Cargo, Hull, Mass, Solid, Structure};
use tugpond_shared::state::{PropId, Seam, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};
use tugpond_shared::wilds::Building;

use super::digging::dig;
use super::sites::Site;
use crate::bots::hauler::building::rings;
use crate::bots::hauler::paths::{Goal, is_open_country, opposite};
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::View;

const PULL_PATIENCE: Ticks = Ticks::from_seconds(6.0);
const LONGEST_PULL: Ticks = Ticks::from_seconds(2.0);
/// How many pulls a crossing may take.
const MAX_PULLS: u32 = 12;
/// It lets go of a pile that is less far ahead than this, in world units, and glides past.
const ABREAST: f32 = 0.8 * TILE;
/// The share of a raft's capacity that it loads.
const FULL: f32 = 0.85;

/// Leaves the nuggets on the raft at the bank, to be towed home one by one.
pub(super) async fn fetch_by_raft(pilot: &Pilot, site: Site, seam: Seam) -> Outcome {
    let _rafting = pilot.begin(Activity::Rafting);
    let (landing, outwards) = (site.landing(), opposite(seam.landing));
    if pilot.view().is_being_rafted(site) {
        return Err(Setback::Gone);
    }
    let raft = board(pilot, landing, outwards).await?;

    let ore = pilot.view().ore_on(site.tile).ok_or(Setback::Gone)?.handle;
    let is_in_reach = |view: &View| view.aim_at(ore).is_some();
    pull_along(pilot, outwards, is_in_reach).await?;
    let loading = load(pilot, site, raft).await;
    if let Err(Setback::OutOfPlay | Setback::FellIn) = loading {
        return loading;
    }
    let is_docked = |view: &View| view.way_ashore().is_some();
    pull_along(pilot, seam.landing, is_docked).await?;
    let way = pilot.view().way_ashore().ok_or(Setback::NoWay)?;
    pilot.hop(way).await?;
    pilot.confirm(pilot.now()).await?;
    loading
}

/// Takes a raft that lies in reach of the landing, or else builds one.
async fn board(pilot: &Pilot, landing: Tile, outwards: Direction) -> Outcome<PropId> {
    pilot.walk(&Goal::at(landing)).await?;
    let raft = match draw_in_raft(pilot).await {
        Err(Setback::Gone | Setback::LostHold | Setback::TimedOut) => {
            pilot.let_go().await?;
            let berth = pilot.view().berth_near(landing.neighbour(outwards));
            pilot
                .build_at(Building::Raft, berth.ok_or(Setback::NoWay)?)
                .await?;
            draw_in_raft(pilot).await?
        }
        outcome => outcome?,
    };
    let way = pilot.view().way_aboard(raft).ok_or(Setback::Gone)?;
    pilot.hop(way).await?;
    pilot.confirm(pilot.now()).await?;
    pilot.let_go().await?;
    // Of two that boarded together, the one with the higher number steps off.
    let view = pilot.view();
    let is_taken = (view.other_frogs()).any(|(_, other)| {
        other.gait.ride.is_some_and(|ride| ride.carrier == raft)
            && other.player < view.frog.state.player
    });
    (!is_taken).then_some(raft).ok_or(Setback::Gone)
}

/// Ends with the nearest raft a hop away.
async fn draw_in_raft(pilot: &Pilot) -> Outcome<PropId> {
    let raft = pilot.view().raft_in_reach().ok_or(Setback::Gone)?;
    if pilot.view().way_aboard(raft).is_none() {
        pilot.stick(raft).await?;
        pilot.brace().await?;
        (pilot.reel_until(LONGEST_PULL, |view| view.way_aboard(raft).is_some())).await?;
    }
    Ok(raft)
}

/// The last pile may still be on the tongue, which keeps the raft from drifting off again.
async fn pull_along(pilot: &Pilot, way: Direction, has_arrived: impl Fn(&View) -> bool) -> Outcome {
    for _ in 0..MAX_PULLS {
        if has_arrived(&pilot.view()) {
            return Ok(());
        }
        let pile = pilot.view().pile_ahead(way).ok_or(Setback::NoWay)?;
        let is_abreast =
            |view: &View| (pile.position - view.position()).dot(way.vector()) < ABREAST;
        let pull = async {
            pilot.stick(pile.handle).await?;
            (pilot.reel_until(LONGEST_PULL, |view| has_arrived(view) || is_abreast(view))).await
        };
        match pull.await {
            Ok(()) | Err(Setback::LostHold | Setback::TimedOut) => {}
            Err(setback) => return Err(setback),
        }
    }
    Err(Setback::NoWay)
}

/// Digs from the deck, which also keeps the raft against the rock.
async fn load(pilot: &Pilot, site: Site, raft: PropId) -> Outcome {
    while pilot.view().has_room_aboard(raft) && Site::at(&pilot.view(), site.tile).is_some() {
        dig(pilot, site).await?;
        let is_aboard = |view: &View| {
            (view.held().zip(view.prop(raft)))
                .is_some_and(|(nugget, raft)| raft.shape().distance(nugget.position) < 0.0)
        };
        pilot.reel_until(PULL_PATIENCE, is_aboard).await?;
        pilot.let_go().await?;
    }
    Ok(())
}

impl View {
    fn is_being_rafted(&self, site: Site) -> bool {
        let span = site.tile.centre().distance(site.landing().centre());
        self.other_frogs().any(|(thing, frog)| {
            frog.gait.ride.is_some() && thing.position.distance(site.tile.centre()) < span + TILE
        })
    }

    /// Open water that can be built on from the bank.
    fn berth_near(&self, place: Tile) -> Option<Tile> {
        rings(place, 2).find(|tile| {
            !self.is_dry(*tile)
                && self.first_on::<Structure>(*tile).is_none()
                && (self.props_with::<Hull>(tile.rect()))
                    .all(|hull| hull.shape().bounds().intersect(tile.rect()).is_empty())
                && self.run_up(Building::Raft, *tile).is_some()
        })
    }

    fn raft_in_reach(&self) -> Option<PropId> {
        let distance = |raft: &Prop| raft.shape().distance(self.position());
        (self.things.iter())
            .filter(|thing| matches!(thing.state, ThingState::Raft { .. }))
            .filter(|raft| distance(raft) < TONGUE_REACH)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|raft| raft.handle)
    }

    fn way_aboard(&self, raft: PropId) -> Option<Direction> {
        let deck = self.prop(raft)?.shape();
        (Direction::ALL.into_iter()).find(|way| {
            let landing = self.position() + way.vector() * TILE;
            let tile = Tile::containing(landing);
            deck.distance(landing) < 0.0
                && !self.is_dry(tile)
                && self.first_on::<Solid>(tile).is_none()
        })
    }

    /// The islet does not count, nor a scrap of bank that a pile cuts off.
    fn way_ashore(&self) -> Option<Direction> {
        (Direction::ALL.into_iter()).find(|way| {
            // With something to spare, since the raft moves on while the hop is on its way.
            [(0.8, 0.0), (1.0, -0.1), (1.0, 0.1)]
                .into_iter()
                .all(|hop| {
                    let tile =
                        Tile::containing(self.position() + way.vector().rotate(hop.into()) * TILE);
                    self.is_free_land(tile) && is_open_country(self, tile)
                })
        })
    }

    /// The farthest ahead of those in reach. Of a pair, the far one keeps the raft to the middle.
    fn pile_ahead(&self, way: Direction) -> Option<Prop> {
        let merit = |pile: &Prop| {
            let offset = pile.position - self.position();
            way.vector().dot(offset) + way.vector().perp_dot(offset).abs() / 10.0
        };
        (self.things.iter().copied())
            .filter(|thing| thing.has::<Bollard>() && self.aim_at(thing.handle).is_some())
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// For one more nugget.
    fn has_room_aboard(&self, raft: PropId) -> bool {
        let Some((raft, hull)) =
            (self.prop(raft)).and_then(|raft| Some((raft, raft.get::<Hull>()?)))
        else {
            return false;
        };
        let cargo: f32 = (self.things.iter())
            .filter(|thing| thing.has::<Cargo>() && raft.supports(thing.position))
            .filter_map(|nugget| Some(nugget.get::<Mass>()?.kilograms))
            .sum();
        cargo < hull.capacity * FULL
    }
}

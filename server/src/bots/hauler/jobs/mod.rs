//! What a hauler does next. Haulers do not talk: each chooses from the team's map.

mod chain;
mod claims;
mod digging;
mod helping;
mod lairs;
mod mining;
mod prospecting;
mod rafting;
mod recovery;
mod ropeways;
mod sites;

use bevy::platform::collections::HashMap;
use tugpond_shared::state::PropId;
use tugpond_shared::units::{Tick, Ticks, Tile};
use tugpond_shared::wilds::Call;

use self::sites::{Ore, Site};
use super::pilot::{Outcome, Pilot, Setback};

/// How long it keeps away from a place where it failed, and from one where somebody was quicker.
const AFTER_FAILING: Ticks = Ticks::from_seconds(300.0);
const AFTER_LOSING_A_RACE: Ticks = Ticks::from_seconds(20.0);
const REST: Ticks = Ticks::from_seconds(3.0);

#[derive(Clone, Copy, Debug)]
enum Job {
    Answer(Call),
    /// With a pond on or near this tile.
    ExtendChain(Tile),
    /// One trip to a site and home.
    Mine(Site),
    /// A nugget that was left lying on this tile.
    Salvage(PropId, Tile),
    Prospect(Tile),
    /// Until some ore has grown back, or the stock has grown.
    Rest,
}

/// The places that it keeps away from, and until when.
#[derive(Default)]
struct Shunned(HashMap<Tile, Tick>);

impl Shunned {
    fn contains(&self, place: Tile) -> bool {
        self.0.contains_key(&place)
    }
}

pub(super) async fn work(pilot: &Pilot) {
    let (mut shunned, mut failures, mut last_site) = (Shunned::default(), 0, None);
    loop {
        recovery::get_ready(pilot, failures).await;
        let now = pilot.now();
        shunned.0.retain(|_, until| *until > now);
        pilot.view_mut().memorise();
        let job = Job::choose(pilot, &shunned, last_site);
        last_site = match job {
            Job::Mine(site) => Some(site.tile),
            Job::Answer(call) => pilot.view().site_near(call.tile).map(|site| site.tile),
            _ => last_site,
        };
        let outcome = job.run(pilot).await;
        let (player, at) = (pilot.view().frog.state.player, pilot.view().tile());
        let seconds = pilot.now().since(now).seconds();
        tracing::debug!(?player, ?at, seconds, "{job:?}: {outcome:?}");
        let pause = match (job, outcome) {
            (Job::Answer(_) | Job::Prospect(_), _) => AFTER_FAILING,
            (_, Ok(())) => Ticks(0),
            (_, Err(Setback::Gone)) => AFTER_LOSING_A_RACE,
            // The goal cannot do without it.
            (Job::Mine(site), _) if site.ore == Ore::Lode => AFTER_LOSING_A_RACE,
            (_, Err(_)) => AFTER_FAILING,
        };
        shunned
            .0
            .extend(job.place().map(|place| (place, pilot.now() + pause)));
        failures = match outcome {
            Ok(()) | Err(Setback::Gone) => 0,
            Err(_) => failures + 1,
        };
    }
}

impl Job {
    fn choose(pilot: &Pilot, shunned: &Shunned, last_site: Option<Tile>) -> Job {
        (helping::call_to_answer(pilot, shunned).map(Job::Answer))
            .or_else(|| chain::next_link(pilot, shunned).map(Job::ExtendChain))
            .or_else(|| sites::best(pilot, shunned, last_site))
            .or_else(|| prospecting::unexplored(pilot, shunned).map(Job::Prospect))
            .unwrap_or(Job::Rest)
    }

    fn place(self) -> Option<Tile> {
        match self {
            Job::Rest => None,
            Job::Answer(call) => Some(call.tile),
            Job::Mine(site) => Some(site.tile),
            Job::ExtendChain(tile) | Job::Salvage(_, tile) | Job::Prospect(tile) => Some(tile),
        }
    }

    async fn run(self, pilot: &Pilot) -> Outcome {
        match self {
            Job::Answer(call) => helping::answer(pilot, call).await,
            Job::ExtendChain(tile) => chain::extend(pilot, tile).await,
            Job::Mine(site) => mining::mine(pilot, site).await,
            Job::Salvage(nugget, tile) => mining::salvage(pilot, nugget, tile).await,
            Job::Prospect(tile) => prospecting::prospect(pilot, tile).await,
            // The stomp shows the server that it is not idle.
            Job::Rest => pilot.stomp().await.and(pilot.wait(REST).await),
        }
    }
}

/// Draws lots among everyone in the world, of whom `wanted` win on average.
fn volunteers(pilot: &Pilot, wanted: f32) -> bool {
    pilot.random() * (pilot.view().atlas.whereabouts.len() as f32) < wanted
}

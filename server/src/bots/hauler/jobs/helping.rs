//! Answering calls for help.

use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Ticks, Tile};
use tugpond_shared::wilds::{Call, Order, Region};

use super::sites::{Site, open_lode};
use super::{Shunned, mining, volunteers};
use crate::bots::hauler::paths::hops_between;
use crate::bots::hauler::pilot::{Outcome, Pilot};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::View;

/// How many haulers answer a call, on average, in the time that each takes for one job.
const VOLUNTEERS: f32 = 3.0;
/// Hops from a call within which the caller is, and what they want help with.
const AT_HAND: u32 = 12;
const TRAVEL_PATIENCE: Ticks = Ticks::from_seconds(3.0);

/// The oldest call that nobody else has come to.
pub(super) fn call_to_answer(pilot: &Pilot, shunned: &Shunned) -> Option<Call> {
    let view = pilot.view();
    (view.journal.calls.iter().copied()).find(|call| {
        call.player != view.frog.state.player
            && !shunned.contains(call.tile)
            && !view.is_stale(*call)
            && view.others_near(call.tile, 2 * AT_HAND) <= 1
            && volunteers(pilot, VOLUNTEERS)
    })
}

/// Travels to the caller, and works the site that they called from.
pub(super) async fn answer(pilot: &Pilot, call: Call) -> Outcome {
    let _helping = pilot.begin(Activity::Helping);
    pilot.order(Order::Answer(call.player));
    pilot.read_the_map().await;
    let has_arrived = |view: &View| {
        view.other_frogs()
            .any(|(_, frog)| frog.player == call.player)
    };
    pilot.wait_until(TRAVEL_PATIENCE, has_arrived).await?;
    let site = pilot.view().site_near(call.tile);
    match site {
        Some(site) => mining::mine(pilot, site).await,
        None => Ok(()),
    }
}

impl View {
    /// A call stands for a while after its caller has finished or moved on.
    fn is_stale(&self, call: Call) -> bool {
        let is_there = |(player, region): &(PlayerId, Region)| {
            *player == call.player && hops_between(region.middle(), call.tile) <= 2 * AT_HAND
        };
        !self.atlas.whereabouts.iter().any(is_there)
            || (self.seams_within(AT_HAND as f32, call.tile)).any(|seam| seam.left <= 1)
    }

    pub(super) fn site_near(&self, place: Tile) -> Option<Site> {
        (self.journal.seams.keys().copied().chain(open_lode(self)))
            .filter(|tile| hops_between(*tile, place) <= AT_HAND)
            .find_map(|tile| Site::at(self, tile))
    }
}

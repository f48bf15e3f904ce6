//! Getting back on dry land with a free tongue, whatever the last job left behind.

use tugpond_shared::state::Condition;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};

use crate::bots::hauler::paths::is_open_country;
use crate::bots::hauler::pilot::{GLANCE, Pilot};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::View;

/// After so many failed jobs in a row it takes itself to be trapped, and travels to a pond.
const TRAPPED_AFTER: u32 = 3;
/// It travels too if it has not got to its feet in this time.
const STRUGGLE: Ticks = Ticks::from_seconds(4.0);

pub(super) async fn get_ready(pilot: &Pilot, failures: u32) {
    let _recovering = pilot.begin(Activity::Recovering);
    pilot.press(|input| input.tongue = false);
    // One that fails at everything, as on a server that refuses it, must not spin.
    pilot.sleep(Ticks(1 + GLANCE.0 * failures.min(30))).await;
    let mut deadline = pilot.now() + STRUGGLE;
    let mut is_trapped = failures > 0
        && (failures.is_multiple_of(TRAPPED_AFTER)
            || !is_open_country(&pilot.view(), pilot.view().tile()));
    loop {
        let frog = pilot.view().frog.state;
        let pond = pilot.view().nearest_pond(pilot.view().tile());
        if let Some(pond) = pond.filter(|_| is_trapped || pilot.now() > deadline) {
            _ = pilot.travel(pond).await;
            (is_trapped, deadline) = (false, pilot.now() + STRUGGLE);
        } else if let Condition::Swimming { .. } = frog.condition {
            grab_anything(pilot).await;
        } else if !frog.is_standing() {
            pilot.sleep(GLANCE).await;
        } else if frog.tongue.is_some() {
            _ = pilot.let_go().await;
        } else if frog.gait.ride.is_some() {
            let way = pilot.view().way_to_land();
            pilot.press(|input| input.hop = way);
            pilot.sleep(GLANCE).await;
        } else {
            return;
        }
    }
}

/// A swimmer's tongue takes whatever is in reach, and reeling brings it there.
async fn grab_anything(pilot: &Pilot) {
    pilot.press(|input| input.tongue = true);
    let deadline = pilot.now() + STRUGGLE;
    let is_struggling = |view: &View| {
        let condition = view.frog.state.condition;
        condition.is_in_play() && condition != Condition::Afoot
    };
    while is_struggling(&pilot.view()) && pilot.now() < deadline {
        pilot.sleep(GLANCE).await;
    }
    pilot.press(|input| input.tongue = false);
    pilot.sleep(GLANCE).await;
}

impl View {
    fn way_to_land(&self) -> Option<Direction> {
        (Direction::ALL.into_iter())
            .find(|way| self.is_free_land(Tile::containing(self.position() + way.vector() * TILE)))
    }
}

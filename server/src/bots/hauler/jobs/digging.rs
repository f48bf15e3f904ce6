//! Pulling a nugget out of ore that is in reach.

use tugpond_shared::component::Cargo;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Ticks, Tile};
use tugpond_shared::wilds::pace;

use super::sites::Site;
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::View;

/// Longer than anything takes one frog to dig.
const DIGGING_PATIENCE: Ticks = Ticks(pace::LODE_TIME.0 * 3 / 2);

/// Ends with the new nugget on its tongue.
pub(super) async fn dig(pilot: &Pilot, site: Site) -> Outcome<PropId> {
    let _digging = pilot.begin(Activity::Digging);
    let has_ore = |view: &View| Site::at(view, site.tile).is_some();
    let ore = (pilot.view().ore_on(site.tile)).filter(|_| has_ore(&pilot.view()));
    pilot.stick(ore.ok_or(Setback::Gone)?.handle).await?;
    let nugget = |view: &View| view.held().filter(Prop::has::<Cargo>);
    // The map may hear of the last nugget before the snapshot that has it arrives.
    let mut emptied = None;
    pilot
        .reel_until(DIGGING_PATIENCE, |view| {
            emptied = emptied.or((!has_ore(view)).then_some(view.now));
            nugget(view).is_some()
                || view.swimmer().is_some()
                || emptied.is_some_and(|tick| view.confirmed > tick)
        })
        .await?;
    let dug = nugget(&pilot.view());
    match dug {
        Some(nugget) => Ok(nugget.handle),
        None if pilot.rescue().await? => Err(Setback::LostHold),
        None => Err(Setback::Gone),
    }
}

impl View {
    pub(super) fn ore_on(&self, tile: Tile) -> Option<Prop> {
        self.props_on(tile).find(|thing| {
            matches!(
                thing.state,
                ThingState::Deposit { .. } | ThingState::Seam(_) | ThingState::MotherLode
            )
        })
    }
}

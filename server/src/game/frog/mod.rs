//! The players' frogs.

mod afoot;
mod beat;
mod consent;
mod daze;
mod dragged;
mod hindsight;
mod life;
mod roster;
mod state;
mod tether;
mod tongue;

use bevy::prelude::*;

pub(super) use self::afoot::Stomped;
pub(super) use self::consent::allow_pulling;
pub(super) use self::dragged::Rescued;
pub(super) use self::hindsight::Hindsight;
pub(super) use self::life::{Life, Starts, kill, send_to_starts};
pub(super) use self::roster::{Owner, Roster, add_player, remove_player};
pub(super) use self::state::{Controls, Frog, frog_motion, publish_frogs};
pub(super) use self::tongue::{SnackCaught, Tongue};
use super::schedule::{GameSystems, Step};
use super::world::{Rules, publish};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().init_resource::<Starts>();
    app.add_observer(life::spend_a_life)
        .add_observer(daze::begin);
    app.add_plugins((beat::plugin, hindsight::plugin));
    let has_lively_ropes = |rules: Res<Rules>| rules.moves.has_lively_ropes;
    app.add_systems(
        Step,
        (
            state::mask_controls,
            life::note_presses,
            dragged::swing.run_if(has_lively_ropes),
            afoot::feel_ropes,
            afoot::hop,
            dragged::skid_and_swim,
            consent::update_pullable,
            state::replicate,
            publish,
        )
            .chain()
            .in_set(GameSystems::Frogs),
    );
    app.add_systems(
        Step,
        (tongue::flick, tongue::reel, tether::tie_pairs)
            .chain()
            .in_set(GameSystems::Tongues),
    );
    app.add_systems(Step, tongue::track_holds.in_set(GameSystems::Holds));
    app.add_systems(
        Step,
        (
            life::meet_hazards,
            life::run_timers,
            daze::wake_or_give_up.run_if(|rules: Res<Rules>| rules.moves.harm_dazes),
            life::respawn,
        )
            .chain()
            .in_set(GameSystems::Lives),
    );
    app.add_systems(
        Step,
        (state::replicate, state::release_presses)
            .chain()
            .in_set(GameSystems::Replicate),
    );
}

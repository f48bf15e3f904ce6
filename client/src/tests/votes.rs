//! Votes and spectators, from the buttons.

use bevy::prelude::*;

use super::Couch;
use super::online::{host, join, run_until};
use crate::base::current_scene::ActiveSession;
use crate::base::spectator::Spectator;

fn has_poll(couch: &Couch) -> bool {
    couch
        .world()
        .resource::<ActiveSession>()
        .0
        .room()
        .poll
        .is_some()
}

#[test]
fn a_vote_is_called_from_the_pause_menu_and_answered_with_gamepads_alone() {
    let (mut host, address) = host(None);
    let mut guest = join(&mut host, &format!("--name Ada --join {address}"));
    let (pad, began) = (guest.plug_new(), host.scene().id);
    use GamepadButton::{DPadDown, South, Start};
    for button in [Start, DPadDown, DPadDown, South, South] {
        guest.press(pad, button);
        host.run(16);
    }
    run_until(&mut host, &mut guest, |host, _| has_poll(host));
    let pad = host.plug_new();
    host.press(pad, GamepadButton::RightThumb);
    run_until(&mut host, &mut guest, |host, _| host.scene().id != began);
}

#[test]
fn a_spectator_follows_a_player_and_sits_down_with_the_tongue_button() {
    let (mut host, address) = host(None);
    let mut guest = Couch::new(&format!("--name Ada --spectate --join {address}"));
    run_until(&mut host, &mut guest, |host, guest| {
        (guest.world().get_resource::<Spectator>())
            .is_some_and(|it| it.centre() == host.seats()[0].position)
    });
    assert_eq!(host.scene().players.len(), 1);
    guest.tap(KeyCode::Space);
    run_until(&mut host, &mut guest, |_, guest| guest.seats().len() == 1);
}

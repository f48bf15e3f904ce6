//! Everyone sees what everyone wears.

use tugpond_shared::link::Conditions;
use tugpond_shared::message::{Announcement, Request};
use tugpond_shared::outfit::{Colour, Hat, Outfit};

use super::{SEAT, meadow};

const CROWNED: Outfit = Outfit {
    colour: Colour::Teal,
    hat: Hat::Crown,
};

fn dress(outfit: Outfit) -> Request {
    Request::Dress { seat: SEAT, outfit }
}

#[test]
fn an_outfit_reaches_those_present_and_newcomers_and_leaves_with_its_player() {
    let mut stepper = meadow();
    let [dandy, present] = [(); 2].map(|()| stepper.join_remote(1, Conditions::BAD));
    let player = stepper[dandy].first_seat().player;
    stepper[dandy].session.request(dress(CROWNED));
    assert_eq!(stepper[dandy].session.outfit(player), CROWNED);
    stepper.run(1.0);
    let newcomer = stepper.join_remote(1, Conditions::BAD);
    stepper.run(1.0);
    for client in [present, newcomer] {
        assert_eq!(stepper[client].session.outfit(player), CROWNED);
    }

    stepper[dandy].session.leave();
    let heir = stepper.join_remote(1, Conditions::BAD);
    stepper.run(1.0);
    assert_eq!(stepper[heir].first_seat().player, player);
    assert_eq!(
        stepper[present].session.outfit(player),
        Outfit::default_for(player)
    );
}

#[test]
fn a_flurry_of_changes_is_thinned_out_but_the_last_one_arrives() {
    let mut stepper = meadow();
    let [dandy, friend] = [(); 2].map(|()| stepper.join_remote(1, Conditions::PERFECT));
    for &hat in Hat::ALL.iter().cycle().take(8 * Hat::ALL.len()) {
        stepper[dandy]
            .session
            .request(dress(Outfit { hat, ..CROWNED }));
        stepper.step();
    }
    stepper.run(1.0);
    let player = stepper[dandy].first_seat().player;
    assert_eq!(stepper[friend].session.outfit(player), CROWNED);
    let changes = (stepper[friend].announcements())
        .filter(|announcement| matches!(announcement, Announcement::Dressed { .. }));
    assert!(changes.count() <= 12);
}

//! A party from the title to its deciding moment.

use bevy::prelude::*;
use tugpond_shared::party::{PartyStage, PartyStatus};
use tugpond_shared::units::TICKS_PER_SECOND;

use super::{ARRIVE, Couch};
use crate::base::current_scene::{ActivePlayback, ActiveSession};

impl Couch {
    fn party(&self) -> &PartyStatus {
        self.world().resource::<ActiveSession>().0.party().unwrap()
    }

    #[track_caller]
    fn run_to(&mut self, stage: PartyStage, seconds: u32) {
        for _ in 0..seconds * TICKS_PER_SECOND {
            if self.party().stage == stage {
                return;
            }
            self.run(1);
        }
        panic!("it is still {:?}", self.party().stage);
    }
}

#[test]
fn a_lone_player_gets_from_the_title_into_a_round_against_bots_with_two_presses() {
    let mut couch = Couch::started("");
    couch.choose("Party");
    couch.run(ARRIVE);
    assert_eq!(couch.party().stage, PartyStage::Lobby);
    couch.tap(KeyCode::Space);
    couch.run_to(PartyStage::Playing, 15);
    let bots = couch.party().members.iter().filter(|it| it.bot.is_some());
    assert_eq!(bots.count(), 3);
}

#[test]
fn the_deciding_moment_is_shown_again_until_the_scoreboard() {
    let mut couch = Couch::started("--level sumo-1-waterwheel");
    couch.tap(KeyCode::Space);
    couch.run_to(PartyStage::RoundOver, 170);
    let moment = couch.party().result.as_ref().unwrap().moment.unwrap();
    couch.run(2 * TICKS_PER_SECOND);
    let shown = couch
        .world()
        .resource::<ActivePlayback>()
        .0
        .scene()
        .unwrap()
        .now
        .tick;
    assert!(
        moment.tick.since(shown).seconds() > 1.0,
        "{shown:?} {moment:?}"
    );
    couch.run_to(PartyStage::Scoreboard, 5);
    couch.run(1);
    assert!(!couch.world().contains_resource::<ActivePlayback>());
}

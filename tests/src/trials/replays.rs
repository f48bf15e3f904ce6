//! Four bots on the bad link play the busy level, and one of their machines records it.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use tugpond_server::bots::Habit;
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::session::SessionOptions;
use tugpond_shared::units::{Tick, Ticks};

use super::{BUSY_LEVEL, endless};
use crate::stepper::game_of;

pub struct Recorded {
    pub bytes: Vec<u8>,
    /// Where the server had the recording machine's frog in each tick.
    pub path: BTreeMap<Tick, Vec2>,
}

pub fn record(seconds: f32) -> Recorded {
    let mut stepper = endless(game_of(BUSY_LEVEL));
    let [client, ..] = [0, 1, 2, 3].map(|seed| {
        let link = ClientLink::dial(stepper.dial(Conditions::BAD));
        let client = stepper.add(link, SessionOptions::default(), 1);
        stepper[client].autoplay(seed, Habit::Stays);
        client
    });
    stepper[client].session.start_recording();
    stepper.run_until(10.0, "it is seated", |stepper| {
        (stepper[client].session.scene()).is_some_and(|scene| !scene.seats.is_empty())
    });
    let path = (0..Ticks::from_seconds(seconds).0).map(|_| {
        stepper.step();
        (stepper.game().tick(), stepper.player(client).position)
    });
    Recorded {
        path: path.collect(),
        bytes: stepper[client]
            .session
            .recorder()
            .expect("it records")
            .take_bytes(),
    }
}

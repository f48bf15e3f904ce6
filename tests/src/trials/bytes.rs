//! What one of four players in a busy level sends and receives.

use bevy::math::{IRect, IVec2, Vec2};
use tugpond_server::bots::Habit;
use tugpond_server::game::Game;
use tugpond_shared::codec;
use tugpond_shared::link::Conditions;
use tugpond_shared::message::Snapshot;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::Ticks;
use tugpond_shared::water::CELL;

use super::{BUSY_LEVEL, endless};
use crate::stepper::game_of;

/// Bytes a second. The first two count every datagram, with its IP and UDP headers.
#[derive(Debug)]
pub struct Rates {
    pub down: f64,
    pub up: f64,
    /// Every state and the water as floats, through the same codec, with no headers at all.
    pub plain_down: f64,
}

/// The figures are those of the client that receives the most.
pub fn measure(seconds: f32) -> Rates {
    let mut stepper = endless(game_of(BUSY_LEVEL));
    let clients = [0, 1, 2, 3].map(|seed| {
        let client = stepper.join_remote(1, Conditions::BAD);
        stepper[client].autoplay(seed, Habit::Stays);
        client
    });
    let before = clients.map(|client| stepper[client].session.stats().link);
    let mut plain = 0;
    for tick in 0..Ticks::from_seconds(seconds).0 {
        stepper.step();
        if tick.is_multiple_of(Snapshot::INTERVAL.0) {
            plain += plain_snapshot(stepper.game()).len() as u64;
        }
    }
    let volumes = clients.iter().zip(before).map(|(client, before)| {
        let after = stepper[*client].session.stats().link;
        (
            after.received.bytes - before.received.bytes,
            after.sent.bytes - before.sent.bytes,
        )
    });
    let (down, up) = volumes.max().unwrap_or_default();
    let [down, up, plain_down] = [down, up, plain].map(|bytes| bytes as f64 / f64::from(seconds));
    Rates {
        down,
        up,
        plain_down,
    }
}

fn plain_snapshot(game: &Game) -> Vec<u8> {
    let bounds = game.map().bounds();
    let things = game
        .things_in(bounds)
        .map(|(_, thing)| (thing.position.vector(), thing.state));
    let lanes = game
        .traffic()
        .items_in(bounds, game.tick())
        .map(|item| (item.position, item.state));
    let states: Vec<(Vec2, ThingState)> = things.chain(lanes).collect();
    let cells = IRect::from_corners(IVec2::ZERO, (bounds.max / CELL).as_ivec2());
    let mut water = vec![[0.0; 2]; cells.size().element_product() as usize];
    game.water().read(cells, &mut water);
    let heights: Vec<f32> = water.iter().map(|[height, _]| *height).collect();
    codec::encode(&(states, heights))
}

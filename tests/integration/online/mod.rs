//! A server and its clients, stepped on a manual clock.

mod bots;
mod faults;
mod feel;
mod hostile;
mod identity;
mod impostor;
mod links;
mod machines;
mod names;
mod outfits;
mod party;
mod protocol;
mod records;
mod replays;
mod replication;
mod seats;
mod spectators;
mod threads;
mod verbs;
mod votes;

use tugpond_shared::input::Input;
use tugpond_shared::message::{Announcement, Request, Seat};
use tugpond_shared::text::ChatLine;
use tugpond_shared::units::{Direction, TILE};
use tugpond_tests::stepper::{ClientId, Stepper, game_of};

/// Room to hop about in, with a pond, a post and a box, and a bay that is out of the way.
const MEADOW: &str = r#"
version = 1
map = '''
............
~~~~~~~~~~~~
~~~~~~~~~~~~
~~~~~~~~~~~~
............
............
............
............
'''
objects = [
    { kind = "start", at = [2, 1] },
    { kind = "start", at = [9, 1] },
    { kind = "stone_box", at = [2, 2] },
    { kind = "post", at = [5, 7] },
    { kind = "pad", at = [4, 5] },
    { kind = "bay", at = [11, 7] },
]
"#;

fn hop(direction: Direction) -> Input {
    Input {
        hop: Some(direction),
        ..Input::default()
    }
}

const SEAT: Seat = Seat::ALL[0];

fn meadow() -> Stepper {
    Stepper::playing(game_of(MEADOW))
}

fn say(stepper: &mut Stepper, client: ClientId, line: &str) {
    let text = ChatLine::new(line);
    (stepper[client].session).request(Request::Chat { seat: SEAT, text });
    stepper.run(1.0);
}

fn was_told(stepper: &Stepper, client: ClientId, words: &str) -> bool {
    (stepper[client].announcements())
        .any(|heard| matches!(heard, Announcement::Notice(text) if text.as_str().contains(words)))
}

/// Hops right and back, and checks that the server and the screen both follow.
#[track_caller]
fn assert_can_play(stepper: &mut Stepper, client: ClientId) {
    for direction in [Direction::Right, Direction::Left] {
        let landing = stepper.player(client).position + direction.vector() * TILE;
        stepper[client].session.press(SEAT, hop(direction));
        stepper.run(0.8);
        assert_eq!(stepper.player(client).position, landing);
        assert!(stepper[client].first_seat().position.distance(landing) < 0.1);
    }
}

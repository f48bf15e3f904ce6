//! What a client on the bad link makes of machines and of going back to a checkpoint.

use tugpond_shared::link::Conditions;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Direction, Tile};
use tugpond_tests::stepper::{ClientId, Stepper, game_of};

use super::{SEAT, hop};

/// The second frog works a gate in front of the first, and a sluice.
const WORKS: &str = r#"
version = 2
map = '''
>>>>>>>>>>
..........
..........
..........
..........
'''
objects = [
    { kind = "start", at = [1, 0] },
    { kind = "start", at = [5, 0] },
    { kind = "gate", at = [1, 1], link = "red" },
    { kind = "plate", at = [5, 1], link = "red" },
    { kind = "sluice", at = [3, 4], link = "red" },
    { kind = "home_pond", at = [8, 2] },
]
"#;

fn works() -> (Stepper, [ClientId; 2]) {
    let mut stepper = Stepper::playing(game_of(WORKS));
    let clients = [(); 2].map(|()| stepper.join_remote(1, Conditions::BAD));
    stepper.run(2.0);
    (stepper, clients)
}

#[test]
fn hops_at_a_gate_that_opens_and_shuts_are_predicted() {
    let (mut stepper, [hopper, keeper]) = works();
    for turn in 0..120 {
        if turn % 7 == 0 {
            let is_on_plate = Tile::containing(stepper.player(keeper).position).y == 1;
            let way = if is_on_plate {
                Direction::Down
            } else {
                Direction::Up
            };
            stepper[keeper].session.press(SEAT, hop(way));
        }
        let way = [Direction::Up, Direction::Down][turn % 2];
        stepper[hopper].session.press(SEAT, hop(way));
        stepper.run(0.25);
    }
    let stats = stepper[hopper].session.stats();
    assert!(
        (20..100).contains(&stats.hops),
        "both blocked and let through: {stats:?}"
    );
    assert!(stats.misses <= 2, "{stats:?}");
}

#[test]
fn a_client_sees_the_river_stop_and_start_with_its_sluice() {
    let (mut stepper, [watcher, keeper]) = works();
    let below = Tile::new(6, 4);
    let terrain = |stepper: &Stepper| {
        let on_screen = stepper[watcher].scene().map.ground(below).terrain;
        assert_eq!(on_screen, stepper.game().map().ground(below).terrain);
        on_screen
    };
    assert_eq!(terrain(&stepper), Terrain::Water);
    stepper[keeper].session.press(SEAT, hop(Direction::Up));
    stepper.run(2.0);
    assert_eq!(terrain(&stepper), Terrain::River(Direction::Right));

    stepper.server.game_mut().back_to_checkpoint();
    stepper.run(2.0);
    assert_eq!(terrain(&stepper), Terrain::Water);
    let props = &stepper[watcher].scene().props;
    let gates: Vec<_> = props
        .iter()
        .filter(|prop| matches!(prop.state, ThingState::Gate(_)))
        .collect();
    assert!(
        matches!(gates[..], [gate] if gate.state.is_solid()),
        "{gates:?}"
    );
}

//! A server and its clients, stepped on a manual clock.

mod links;

use tugpond_shared::input::Input;
use tugpond_shared::units::Direction;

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

//! Pins the bytes of the two busiest messages. If they change, so must the protocol's version.

use tugpond_shared::codec::{self, Limit};
use tugpond_shared::hop::Hop;
use tugpond_shared::message::{
    Change, Delta, Echo, LevelSerial, News, Patch, PlayerAction, Receipt, RecentInputs, Snapshot,
    Square, Stamp, StateDelta, Update,
};
use tugpond_shared::state::{Thing, ThingId, ThingState};
use tugpond_shared::units::{Direction, Point, Tick, Ticks};
use tugpond_shared::water::Splash;

use super::{SEAT, hop};

#[test]
fn an_action_of_the_first_release_means_the_same() {
    let action = PlayerAction {
        stamp: Stamp(7),
        receipt: Some(Receipt {
            newest: Tick(90),
            earlier: 2,
        }),
        tick: Tick(100),
        seats: vec![(
            SEAT,
            RecentInputs::new([hop(Direction::Left); 2].into_iter()),
        )],
    };
    let bytes = [0, 7, 1, 90, 2, 100, 1, 0, 1, 2, 6];
    assert_eq!(codec::encode(&action), bytes);
    assert_eq!(
        codec::decode::<PlayerAction>(&bytes, Limit::Packet).unwrap(),
        action
    );
}

#[test]
fn a_snapshot_of_the_first_release_means_the_same() {
    let at = Point { x: 20, y: -30 };
    let state = StateDelta::Hopped {
        facing: Direction::Right,
        braced: false,
        hop: Some(Hop {
            elapsed: 4,
            stride: Point { x: 9, y: 8 },
        }),
    };
    let changes = [
        Change::Whole(Thing {
            position: at,
            state: ThingState::StoneBox,
        }),
        Change::Gone,
        Change::Delta {
            age: Ticks(12),
            delta: Delta {
                moved: Point { x: 6, y: 7 },
                state,
            },
        },
    ];
    let snapshot = Snapshot {
        tick: Tick(100),
        level: LevelSerial(2),
        echo: Some(Echo {
            stamp: Stamp(7),
            age: Ticks(3),
        }),
        hud: None,
        updates: (41..)
            .map(ThingId)
            .zip(changes)
            .map(|(id, change)| Update { id, change })
            .collect(),
        complete: true,
        news: vec![News {
            age: Ticks(5),
            splashes: vec![Splash {
                at,
                radius: 8,
                strength: 50,
            }],
            effects: Vec::new(),
        }],
        patches: vec![Patch {
            square: Square { x: 2, y: 3 },
            coarseness: 9,
            terms: vec![[17, -1]],
        }],
    };
    let bytes = [
        &[0, 100, 2, 1, 7, 3, 0][..],
        &[
            3, 41, 0, 40, 59, 11, 42, 1, 43, 2, 12, 12, 14, 1, 3, 1, 4, 18, 16, 0, 1,
        ],
        &[1, 5, 1, 40, 59, 8, 100, 0],
        &[1, 4, 6, 9, 1, 17, 255],
    ]
    .concat();
    assert_eq!(codec::encode(&snapshot), bytes);
    assert_eq!(
        codec::decode::<Snapshot>(&bytes, Limit::Packet).unwrap(),
        snapshot
    );
}

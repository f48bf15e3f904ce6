//! No metal appears or vanishes, whatever the players do.

use proptest::prelude::*;
use tugpond_server::save::{Lasting, Ledger, SavedWorld, WorldSettings, WorldStore};
use tugpond_shared::state::{Density, Seam, SeamKind, ThingState};
use tugpond_shared::units::{Direction, Point, TILE};
use tugpond_shared::wilds::{Building, Order, START};

use super::machines::IN_THE_RIVER;
use super::{Outing, near, world_with};

#[derive(Clone, Copy, Debug)]
enum Deed {
    Hop(Direction, u32),
    Tongue(u32),
    Build(Building),
    TakeDown,
    GoHome,
    GoToFriend,
    Wait,
    Disconnect,
    Leave,
    Restart,
}

fn deeds() -> impl Strategy<Value = Vec<(bool, Deed)>> {
    let deed = prop_oneof![
        10 => (proptest::sample::select(&Direction::ALL), 1..6_u32).prop_map(|(way, times)| Deed::Hop(way, times)),
        8 => prop_oneof![Just(3), Just(90), Just(260)].prop_map(Deed::Tongue),
        2 => proptest::sample::select(Vec::from_iter(Building::kinds())).prop_map(Deed::Build),
        2 => Just(Deed::TakeDown),
        4 => proptest::sample::select(&[Deed::GoHome, Deed::GoToFriend, Deed::Wait, Deed::Disconnect, Deed::Leave, Deed::Restart]),
    ];
    proptest::collection::vec((any::<bool>(), deed), 60)
}

fn ore_left(world: &SavedWorld) -> u64 {
    let ore = |(_, what): &(Point, Lasting)| match what {
        Lasting::Deposit(ore) => ore.0.into(),
        Lasting::Seam(seam) => seam.metal(),
        _ => 0,
    };
    world.objects.iter().map(ore).sum()
}

/// Checks the books after every deed, and gives them as they stand at the end. With them is
/// whether a ropeway was seen to carry anything.
fn play_and_audit(deeds: &[(bool, Deed)]) -> (Ledger, bool) {
    // Ore all round the pond and down to the river, in which the rich nuggets sink.
    let seam = Lasting::Seam(Seam::new(SeamKind::Race, Density(120), Direction::Up, 2));
    let field = (-3..=3)
        .flat_map(|x| (-3..=2).map(move |y| (x, y)))
        .filter(|place| *place != (0, 0))
        .map(|(x, y)| {
            (
                near(START, 2 * x, 2 * y),
                [seam, Lasting::Deposit(Density(240))][(x + y) as usize % 2],
            )
        });
    // One ropeway drops its loads in the river, and the other in the pond.
    let machines = [
        (IN_THE_RIVER, Lasting::Wheel),
        (near(START, 3, -1), Lasting::Post),
        (near(START, 3, -1), Lasting::Ropeway([1, -7])),
        (near(START, -3, 3), Lasting::Post),
        (near(START, -3, 3), Lasting::Ropeway([5, -4])),
    ];
    let world = world_with(0, field.chain(machines));
    let all_ore = ore_left(&world);
    let dir = tempfile::tempdir().unwrap();
    let settings = WorldSettings::new(dir.path());
    crate::saves::plant_sample(dir.path());
    let mut store = WorldStore::open(&settings).unwrap().0;
    let (mut outing, ada) = Outing::of(world);
    let mut frogs = [ada, outing.join("Bo")];
    let mut has_carried = false;
    for &(who, deed) in deeds {
        let frog = frogs[usize::from(who)];
        match deed {
            Deed::Hop(way, times) => outing.hop(frog, way, times),
            Deed::Tongue(ticks) => outing.hold_tongues(&[frog], ticks),
            Deed::Build(building) => outing.order(frog, Order::Build(building)),
            Deed::TakeDown => outing.order(frog, Order::TakeDown),
            Deed::GoHome => outing.order(frog, Order::Travel(START)),
            Deed::GoToFriend => {
                let friend = frogs[usize::from(!who)];
                outing.order(friend, Order::Call);
                outing.order(frog, Order::Answer(friend));
            }
            Deed::Wait => outing.wait(300),
            Deed::Disconnect => [true, false].into_iter().for_each(|is_away| {
                outing.game.set_away(frog, is_away);
                outing.wait(3);
            }),
            Deed::Leave => {
                outing.game.remove_player(frog);
                frogs[usize::from(who)] = outing.join("Cy");
            }
            Deed::Restart => {
                store.save(&outing.game).unwrap();
                drop(store);
                let (reopened, program) = WorldStore::open(&settings).unwrap();
                (store, outing) = (reopened, Outing::new(program));
                frogs = ["Ada", "Bo"].map(|name| outing.join(name));
            }
        }
        let near_start = START.rect().inflate(20.0 * TILE);
        has_carried |= (outing.game.things_in(near_start))
            .any(|(_, thing)| matches!(thing.state, ThingState::Bucket { .. }));
        let world = outing.saved();
        let Ledger {
            mined,
            banked,
            spent,
            lost,
        } = world.ledger;
        assert_eq!(
            mined,
            world.carried() + banked + spent + lost,
            "after {deed:?}"
        );
        assert_eq!(mined + ore_left(&world), all_ore, "after {deed:?}");
        assert_eq!(outing.atlas.standing.stock, banked, "after {deed:?}");
    }
    (outing.saved().ledger, has_carried)
}

#[test]
fn metal_is_conserved_across_deaths_disconnects_and_restarts() {
    let config = ProptestConfig {
        cases: 16,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        ..ProptestConfig::default()
    };
    let books = std::cell::RefCell::new(Vec::new());
    let audit = |deeds: Vec<_>| {
        books.borrow_mut().push(play_and_audit(&deeds));
        Ok(())
    };
    proptest::test_runner::TestRunner::new(config)
        .run(&deeds(), audit)
        .unwrap();
    let books = books.into_inner();
    let has = |column: fn(&Ledger) -> u64| books.iter().any(|(ledger, _)| column(ledger) > 0);
    assert!(books.iter().any(|(_, has_carried)| *has_carried));
    assert!(
        has(|ledger| ledger.banked) && has(|ledger| ledger.spent) && has(|ledger| ledger.lost),
        "{books:?}"
    );
}

//! Digging, building and travel.

use tugpond_server::save::{Lasting, Ledger, SavedWorld};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::units::Direction::{Down, Left, Right, Up};
use tugpond_shared::units::{TICKS_PER_SECOND, TILE, Tick, Tile};
use tugpond_shared::wilds::{
    Atlas, Building, DepositCount, MAX_OBJECTS, Order, START, tiles_between,
};

use super::{Outing, SEED, near, world_with};

#[test]
fn a_newcomer_follows_the_echo_digs_and_banks_within_seconds() {
    let (mut outing, ada) = Outing::of(SavedWorld::generate(SEED, DepositCount::default()));
    outing.game.set_input(
        ada,
        Input {
            stomp: true,
            ..Input::default()
        },
    );
    outing.wait(1);
    let echo = outing.effects.iter().find_map(|effect| match effect.kind {
        EffectKind::Echo { towards, tiles } => {
            Some(effect.at.vector() + towards.vector() * f32::from(tiles) * TILE)
        }
        _ => None,
    });
    let ore = Tile::containing(echo.unwrap());
    assert_eq!(outing.atlas.deposits.get(&ore), Some(&Density(60)));

    outing.hop(ada, Up, 2);
    outing.hop(ada, Right, 2);
    outing.hold_tongues(&[ada], 85);
    assert!(outing.has(
        ThingState::Deposit {
            density: Density(50)
        },
        ore
    ));
    outing.hop(ada, Down, 2);
    outing.hop(ada, Left, 6);
    assert_eq!(outing.atlas.standing.stock, 10);
    assert_eq!(outing.game.player(ada).unwrap().status.score.0, 10);
    assert!(outing.game.tick() < Tick((10 * TICKS_PER_SECOND).into()));

    let mut latecomer = Atlas::default();
    for announcement in outing.game.briefing() {
        if let Announcement::Wilds(news) = announcement {
            latecomer.apply(&news);
        }
    }
    assert_eq!(
        (latecomer.standing, &latecomer.deposits),
        (outing.atlas.standing, &outing.atlas.deposits)
    );

    outing.game.remove_player(ada);
    let (outing, ada) = Outing::of(outing.saved());
    assert_eq!(outing.game.player(ada).unwrap().status.score.0, 10);
    assert_eq!(outing.atlas.deposits[&ore], Density(50));
}

#[test]
fn building_takes_metal_and_a_refusal_says_why_and_takes_none() {
    let (mut outing, ada) = Outing::of(world_with(12, []));
    outing.hop(ada, Right, 2);
    outing.order(ada, Order::Build(Building::Post));
    assert!(outing.has(ThingState::Post, near(START, 4, 0)));
    for (building, reason) in [
        (Building::Post, "in the way"),
        (Building::Bridge, "needs water"),
        (Building::Raft, "the stock has 7"),
    ] {
        outing.order(ada, Order::Build(building));
        assert!(outing.notices.contains(reason), "{}", outing.notices);
    }
    assert_eq!(
        outing.saved().ledger,
        Ledger {
            mined: 12,
            banked: 7,
            spent: 5,
            lost: 0
        }
    );
}

#[test]
fn two_frogs_that_build_on_one_tile_at_once_pay_once() {
    let (mut outing, ada) = Outing::of(world_with(50, []));
    let bo = outing.join("Bo");
    outing.hop(bo, Down, 1);
    outing.hop(bo, Right, 3);
    outing.hop(ada, Right, 2);
    outing.game.order(bo, Order::Build(Building::Post));
    outing.order(ada, Order::Build(Building::Post));
    assert_eq!(outing.saved().ledger.spent, 5);
}

#[test]
fn a_full_world_refuses_building_with_a_message() {
    let posts = (0..MAX_OBJECTS as i32 - 2).map(|n| (Tile::new(n % 1000, n / 1000), Lasting::Post));
    let (mut outing, ada) = Outing::of(world_with(50, posts));
    outing.hop(ada, Right, 2);
    outing.order(ada, Order::Build(Building::Post));
    outing.hop(ada, Up, 1);
    outing.order(ada, Order::Build(Building::Post));
    assert!(outing.notices.contains("The world is full"));
    let is_counted = |(_, what): &&(_, Lasting)| !matches!(what, Lasting::Lode { .. });
    assert_eq!(
        outing.saved().objects.iter().filter(is_counted).count(),
        MAX_OBJECTS
    );
}

#[test]
fn a_frog_travels_only_to_found_ponds_and_wakes_at_the_nearest() {
    let (found, hidden) = (near(START, 14, 5), near(START, 200, 5));
    let (mut outing, ada) = Outing::of(world_with(
        0,
        [found, hidden].map(|pond| (pond, Lasting::HomePond)),
    ));
    outing.order(ada, Order::Travel(hidden));
    assert!(tiles_between(outing.tile(ada), START) < 2.0);
    outing.order(ada, Order::Travel(found));
    // On to the first road, to wait for a wheel.
    outing.hop(ada, Up, 1);
    outing.wait(20 * TICKS_PER_SECOND);
    assert!(
        outing
            .effects
            .iter()
            .any(|effect| matches!(effect.kind, EffectKind::Died(_)))
    );
    assert_eq!(outing.tile(ada), near(found, 1, 0));
}

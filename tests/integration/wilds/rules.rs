//! Digging, building, travel and the goal.

use tugpond_server::save::{Lasting, Ledger, SavedWorld};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::units::Direction::{Down, Left, Right, Up};
use tugpond_shared::units::{TICKS_PER_SECOND, TILE, Tick, Tile};
use tugpond_shared::wilds::{
    self, Atlas, Building, DepositCount, Land, MAX_OBJECTS, Order, START, tiles_between,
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
    outing.hold_tongues(&[ada], 45);
    assert!(outing.has(
        ThingState::Deposit {
            density: Density(30)
        },
        ore
    ));
    outing.hop(ada, Down, 2);
    outing.hop(ada, Left, 6);
    assert_eq!(outing.atlas.standing.stock, 30);
    assert_eq!(outing.game.player(ada).unwrap().status.score.0, 30);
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
    assert_eq!(outing.game.player(ada).unwrap().status.score.0, 30);
    assert_eq!(outing.atlas.deposits[&ore], Density(30));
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
    assert_eq!(outing.saved().objects.len(), MAX_OBJECTS);
}

/// Explored from the start to the lode, with a pond every 60 rows or so if `is_chained`, and a
/// last one on the lode's isle.
fn world_with_way_to_lode(is_chained: bool) -> (SavedWorld, Tile) {
    let lode = Land::new(SEED).lode();
    let camp = near(lode, 0, -5);
    let links = (1..10)
        .filter(|_| is_chained)
        .map(|n| Tile::containing(START.centre().lerp(camp.centre(), n as f32 / 10.0)));
    let ponds: Vec<Tile> = links.chain([camp]).collect();
    let mut atlas = Atlas::default();
    atlas.apply(&wilds::News::Explored(
        ponds
            .iter()
            .filter_map(|pond| wilds::Region::containing(*pond))
            .collect(),
    ));
    let world = world_with(5, ponds.into_iter().map(|pond| (pond, Lasting::HomePond)));
    (
        SavedWorld {
            explored: atlas.explored,
            ..world
        },
        camp,
    )
}

#[test]
fn the_lode_needs_the_chain_and_then_a_slow_winch() {
    for (is_chained, reason) in [(false, "chain of ponds"), (true, "winch")] {
        let (world, camp) = world_with_way_to_lode(is_chained);
        let (mut outing, ada) = Outing::of(world);
        outing.order(ada, Order::Travel(camp));
        outing.hop(ada, Up, 2);
        outing.hold_tongues(&[ada], 60);
        assert_eq!(
            outing.notices.matches(reason).count(),
            1,
            "{}",
            outing.notices
        );
        outing.order(ada, Order::Build(Building::Post));
        outing.hold_tongues(&[ada], 19 * TICKS_PER_SECOND);
        assert_eq!(outing.saved().ledger.mined, 5);
        outing.hold_tongues(&[ada], 2 * TICKS_PER_SECOND);
        assert_eq!(outing.saved().carried(), if is_chained { 255 } else { 0 });
    }
}

#[test]
fn friends_pull_the_lode_quickly_and_its_last_nugget_wins() {
    let (world, camp) = world_with_way_to_lode(true);
    let (mut outing, ada) = Outing::of(SavedWorld {
        lode_banked: 2,
        ..world
    });
    let crew = [ada, outing.join("Bo")];
    for frog in crew {
        outing.order(frog, Order::Travel(camp));
        outing.hop(frog, Up, 1);
    }
    outing.hold_tongues(&crew, 6 * TICKS_PER_SECOND);
    for _ in 0..20 {
        crew.iter().for_each(|frog| outing.hop(*frog, Down, 1));
    }
    assert!(outing.atlas.standing.lode.is_met());
    assert_eq!(outing.wins, 1);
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

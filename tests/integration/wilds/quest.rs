//! The goal: the chain, the quota and one lode after another. And calls for help.

use tugpond_server::save::{Lasting, Ledger, Resident, SavedWorld};
use tugpond_shared::state::{Density, Seam, SeamKind, ThingState};
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::{Down, Right, Up};
use tugpond_shared::units::{Point, TICKS_PER_SECOND, Tile};
use tugpond_shared::wilds::{
    Atlas, Building, Land, News, Order, Region, START, pace, tiles_between,
};

use super::{Outing, SEED, near, world_with};

/// Explored from the start to the lode, with a pond every 60 rows or so if `is_chained`, and a
/// last one on the lode's isle.
fn world_with_way_to_lode(is_chained: bool, stock: u64) -> (SavedWorld, Tile) {
    let lode = Land::new(SEED).lode();
    let camp = near(lode, 0, -5);
    let links = (1..10)
        .filter(|_| is_chained)
        .map(|n| Tile::containing(START.centre().lerp(camp.centre(), n as f32 / 10.0)));
    let ponds: Vec<Tile> = links.chain([camp]).collect();
    let mut atlas = Atlas::default();
    let regions = ponds.iter().filter_map(|pond| Region::containing(*pond));
    atlas.apply(&News::Explored(regions.collect()));
    let world = SavedWorld {
        explored: atlas.explored,
        ..world_with(
            stock,
            ponds.into_iter().map(|pond| (pond, Lasting::HomePond)),
        )
    };
    (world, camp)
}

#[test]
fn the_lode_needs_the_chain_and_the_quota_and_then_a_slow_winch() {
    let quota = u64::from(pace::quota(1, 0));
    for (is_chained, stock, reason, pulled) in [
        (false, quota, "chain of ponds", 0),
        (true, quota - 40, "40 more metal", 0),
        (true, quota, "winch", 255),
    ] {
        let (world, camp) = world_with_way_to_lode(is_chained, stock);
        let (mut outing, ada) = Outing::of(world);
        outing.order(ada, Order::Travel(camp));
        outing.hop(ada, Up, 2);
        outing.hold_tongues(&[ada], 60);
        let notices = &outing.notices;
        assert_eq!(notices.matches(reason).count(), 1, "{notices}");
        outing.order(ada, Order::Build(Building::Post));
        outing.hold_tongues(&[ada], pace::LODE_TIME.0 - TICKS_PER_SECOND);
        assert_eq!(outing.saved().carried(), 0);
        outing.hold_tongues(&[ada], 2 * TICKS_PER_SECOND);
        assert_eq!(outing.saved().carried(), pulled);
    }
}

#[test]
fn the_last_nugget_wins_the_lode_fills_the_seams_and_reveals_a_farther_one() {
    let (mut world, camp) = world_with_way_to_lode(true, 0);
    let (boulder, mut seam) = (
        near(START, 4, 3),
        Seam::new(SeamKind::Boulder, Density(200), Up, 0),
    );
    seam.left = 0;
    (world.objects).push((Point::nearest(boulder.centre()), Lasting::Seam(seam)));
    let (mut outing, ada) = Outing::of(SavedWorld {
        lode_banked: 2,
        ..world
    });
    let (crew, first) = ([ada, outing.join("Bo")], outing.journal.lode.unwrap());
    for frog in crew {
        outing.order(frog, Order::Travel(camp));
        outing.hop(frog, Up, 1);
    }
    outing.hold_tongues(&crew, pace::LODE_TIME.0 / 4 + TICKS_PER_SECOND);
    for _ in 0..20 {
        crew.iter().for_each(|frog| outing.hop(*frog, Down, 1));
    }
    assert_eq!(outing.wins, 1);
    assert!(
        outing.notices.contains("farther lode"),
        "{}",
        outing.notices
    );

    for outing in [Outing::of(outing.saved()).0, outing] {
        let next = outing.journal.lode.unwrap();
        assert!(tiles_between(next.tile, START) > tiles_between(first.tile, START));
        let lodes = outing.all(|state| state == ThingState::MotherLode);
        assert_eq!(lodes, [(next.tile, ThingState::MotherLode)]);
        let standing = outing.atlas.standing;
        assert!(!standing.chain.is_met() && standing.lode.done == 0);
        assert_eq!(
            (outing.journal.quota.done, outing.saved().lode_banked),
            (0, 3)
        );
        assert_eq!(outing.journal.seams[&boulder].left, seam.kind.nuggets());
    }
}

#[test]
fn a_world_of_the_first_release_that_had_won_goes_on_to_the_second_lode() {
    let (outing, _) = Outing::of(SavedWorld {
        lode_banked: 7,
        ..world_with(0, [])
    });
    assert_eq!((outing.journal.lode.unwrap().number, outing.wins), (1, 0));
}

#[test]
fn the_quota_grows_with_those_who_haul_and_keeps_the_share_that_is_done() {
    let alone = pace::quota(1, 0);
    let mut world = world_with(0, []);
    world.ledger = Ledger {
        mined: (alone / 4).into(),
        spent: (alone / 4).into(),
        ..Ledger::default()
    };
    let names = ["Ada", "Bo", "Cy", "Di", "Ed"];
    let (haul, home) = (Score(1), START);
    world.residents = names
        .map(|name| (PlayerName::new(name), Resident { haul, home }))
        .into();
    let (mut outing, _) = Outing::of(world);
    let goal = |outing: &mut Outing| {
        outing.wait(TICKS_PER_SECOND);
        let quota = outing.journal.quota;
        (quota.done, quota.needed, outing.atlas.standing.lode.needed)
    };
    outing.join("Onlooker");
    assert_eq!(goal(&mut outing), (alone / 4, alone, 3));

    let friends = Vec::from_iter(names[1..].iter().map(|name| outing.join(name)));
    let (done, needed, nuggets) = goal(&mut outing);
    assert!(needed > 2 * alone && done == needed / 4 && nuggets > 3);
    friends
        .into_iter()
        .for_each(|friend| outing.game.remove_player(friend));
    assert_eq!(goal(&mut outing), (alone / 4, alone, 3));
}

#[test]
fn a_friend_travels_to_a_call_for_help_while_it_stands() {
    let (mut outing, ada) = Outing::of(world_with(0, []));
    let bo = outing.join("Bo");
    outing.hop(ada, Up, 4);
    outing.hop(ada, Right, 4);
    outing.order(bo, Order::Answer(ada));
    assert!(outing.notices.contains("is over"), "{}", outing.notices);

    outing.order(ada, Order::Call);
    outing.wait(TICKS_PER_SECOND);
    let calls = Vec::from_iter(
        outing
            .journal
            .calls
            .iter()
            .map(|call| (call.player, call.tile)),
    );
    assert_eq!(calls, [(ada, outing.tile(ada))]);
    outing.order(bo, Order::Answer(ada));
    assert_eq!(tiles_between(outing.tile(ada), outing.tile(bo)), 1.0);

    outing.order(bo, Order::Call);
    outing.game.remove_player(bo);
    outing.wait(90 * TICKS_PER_SECOND);
    assert_eq!(outing.journal.calls, []);
}

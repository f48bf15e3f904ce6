//! Nobody can spoil the world for good: taking down, ways out, warnings and undoing.

use std::fs;
use std::path::Path;

use tugpond_server::game::{Game, Program};
use tugpond_server::save::{Lasting, Resident, WorldSettings, WorldStore};
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::status::{Score, Zoom};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::{Down, Left, Right, Up};
use tugpond_shared::units::{Point, TICKS_PER_SECOND, Tile};
use tugpond_shared::wilds::{Building, Order, START};

use super::{Outing, keyed, near, world_with};
use tugpond_shared::map::Terrain;

const WALLED_IN: &[u8] = include_bytes!("../../samples/wilds-1-walled-in.save");
pub(super) const FORMAT_2: &[u8] = include_bytes!("../../samples/wilds-2.save");

pub(super) fn open(dir: &Path) -> (WorldStore, Outing) {
    let (mut store, program) = WorldStore::open(&WorldSettings::new(dir)).unwrap();
    let mut outing = Outing::new(program);
    store.resume(&mut outing.game);
    (store, outing)
}

pub(super) fn folder_with(save: &[u8]) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("00000001.save"), save).unwrap();
    dir
}

fn posts(game: &Game) -> usize {
    let objects = game.saved_world().unwrap().objects;
    objects
        .iter()
        .filter(|(_, what)| *what == Lasting::Post)
        .count()
}

/// A square of posts two tiles from the start, but for a gap on its right.
fn fence() -> impl Iterator<Item = (Tile, Lasting)> {
    (-2..=2_i32)
        .flat_map(|x| (-2..=2_i32).map(move |y| (x, y)))
        .filter(|&(x, y)| x.abs().max(y.abs()) == 2 && (x, y) != (2, 0))
        .map(|(x, y)| (near(START, x, y), Lasting::Post))
}

/// Ada, who has a key and a haul, has built a post and a box, and Bo a post.
fn outing_with_builders() -> (Outing, PlayerId) {
    let mut world = world_with(50, []);
    let (haul, home) = (Score(600), START);
    (world.residents).insert(PlayerName::new("Ada"), Resident { haul, home });
    let mut outing = Outing::new(Program::Wilds(world.into()));
    let ada = outing.join_as(keyed(1, 0), "Ada");
    let bo = outing.join("Bo");
    outing.hop(ada, Right, 2);
    outing.order(ada, Order::Build(Building::Post));
    outing.hop(ada, Down, 1);
    outing.order(ada, Order::Build(Building::StoneBox));
    outing.hop(bo, Left, 2);
    outing.order(bo, Order::Build(Building::Post));
    (outing, ada)
}

#[test]
fn what_was_built_is_taken_down_for_half_its_metal_and_wild_ponds_stay() {
    let (mut outing, ada) = outing_with_builders();
    outing.order(ada, Order::TakeDown);
    let ledger = outing.saved().ledger;
    assert_eq!((ledger.banked, ledger.spent), (35, 15));
    outing.order(ada, Order::TakeDown);
    assert!(
        outing.notices.contains("nothing built"),
        "{}",
        outing.notices
    );
    outing.hop(ada, Left, 2);
    outing.order(ada, Order::TakeDown);
    outing.hop(ada, Up, 1);
    outing.hop(ada, Left, 1);
    outing.order(ada, Order::TakeDown);
    assert!(
        outing.notices.contains("here before anyone"),
        "{}",
        outing.notices
    );
    assert!(outing.has(ThingState::HomePond, START));
}

#[test]
fn the_last_gap_in_a_fence_round_a_pond_cannot_be_closed() {
    let (mut outing, ada) = Outing::of(world_with(50, fence()));
    outing.hop(ada, Right, 3);
    outing.hop(ada, Left, 1);
    for building in [Building::Post, Building::StoneBox] {
        outing.order(ada, Order::Build(building));
        assert!(outing.notices.contains("way out"), "{}", outing.notices);
    }
    assert_eq!(outing.saved().ledger.spent, 0);
}

#[test]
fn a_newcomer_to_a_walled_in_pond_comes_up_outside_and_can_open_it() {
    let dir = folder_with(WALLED_IN);
    let (_store, mut outing) = open(dir.path());
    assert_eq!(posts(&outing.game), 12);
    let ada = outing.join("Newcomer");
    assert!(outing.notices.contains("walled in"), "{}", outing.notices);
    assert_eq!(outing.tile(ada), near(START, 3, 0));
    outing.hop(ada, Left, 1);
    outing.order(ada, Order::TakeDown);
    outing.hop(ada, Left, 3);
    assert_eq!((posts(&outing.game), outing.tile(ada)), (11, START));
}

#[test]
fn a_pond_by_a_road_or_behind_the_chain_takes_no_metal_until_it_is_asked_for_again() {
    let (outing, _) = Outing::of(world_with(0, []));
    let is_road = |y: &i32| outing.game.map().ground(near(START, 12, *y)).terrain == Terrain::Road;
    let road = (0..20).find(is_road).unwrap();
    for (camp, doubt) in [
        (near(START, 12, road - 2), "road"),
        (near(START, 12, road - 4), "extend the chain"),
    ] {
        let ahead = (near(START, 0, 12), Lasting::HomePond);
        let (mut outing, ada) = Outing::of(world_with(100, [(camp, Lasting::HomePond), ahead]));
        outing.wait(TICKS_PER_SECOND);
        outing.order(ada, Order::Travel(camp));
        outing.hop(ada, Right, 8);
        outing.order(ada, Order::Build(Building::HomePond));
        assert!(outing.notices.contains(doubt), "{}", outing.notices);
        let books = |outing: &Outing| (outing.saved().ledger.spent, outing.atlas.ponds.len());
        assert_eq!(books(&outing), (0, 3));
        outing.order(ada, Order::Build(Building::HomePond));
        assert_eq!(books(&outing), (100, 4));
        outing.order(ada, Order::TakeDown);
        assert_eq!(books(&outing), (50, 3));
    }
}

#[test]
fn two_orders_in_one_tick_are_both_answered() {
    let (mut outing, ada) = Outing::of(world_with(50, []));
    outing.hop(ada, Right, 2);
    outing.game.order(ada, Order::Build(Building::Post));
    outing.order(ada, Order::Build(Building::Raft));
    assert!(outing.has(ThingState::Post, near(START, 4, 0)));
    assert!(outing.notices.contains("needs water"), "{}", outing.notices);
}

#[test]
fn a_host_undoes_one_players_building_after_a_restart() {
    let (outing, _) = outing_with_builders();
    let saved_now = folder_with(WALLED_IN);
    let mut store = WorldStore::open(&WorldSettings::new(saved_now.path()))
        .unwrap()
        .0;
    store.resume(&mut Outing::of(world_with(0, [])).0.game);
    store.save(&outing.game).unwrap();
    drop(store);
    for dir in [saved_now, folder_with(FORMAT_2)] {
        let (_store, mut outing) = open(dir.path());
        let builders = |game: &Game| {
            Vec::from_iter(
                (game.builders().into_iter()).map(|(by, count)| format!("{} {count}", by.name)),
            )
        };
        assert_eq!(builders(&outing.game), ["Ada 2", "Bo 1"]);
        assert_eq!(outing.game.undo_building(&keyed(2, 0)).things, 0);
        let undone = outing.game.undo_building(&keyed(1, 0));
        assert_eq!((undone.things, undone.metal), (2, 15));
        assert_eq!(builders(&outing.game), ["Bo 1"]);
        assert_eq!((outing.saved().ledger.banked, posts(&outing.game)), (45, 1));
    }
}

#[test]
fn bodies_move_wherever_the_farthest_zoom_shows_them() {
    let (outing, _) = Outing::of(world_with(0, []));
    let is_river =
        |tile: &Tile| matches!(outing.game.map().ground(*tile).terrain, Terrain::River(_));
    let far_river = (0..20).map(|y| near(START, 29, -y)).find(is_river).unwrap();
    let drifts = |zoom| {
        let (mut outing, _) = Outing::of(world_with(0, [(far_river, Lasting::Raft)]));
        outing.game.set_zoom(zoom);
        outing.wait(TICKS_PER_SECOND);
        let raft = |outing: &Outing| -> Option<Point> {
            let objects = outing.saved().objects;
            objects
                .iter()
                .find(|(_, what)| *what == Lasting::Raft)
                .map(|(at, _)| *at)
        };
        let before = raft(&outing);
        outing.wait(TICKS_PER_SECOND);
        raft(&outing) != before
    };
    assert!(drifts(Zoom::FARTHEST) && !drifts(Zoom::NEAREST));
}

//! Water wheels, ropeways, gates and plates.

use tugpond_server::save::{Lasting, SavedWorld};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Density, PlayerId, Seam, SeamKind, ThingState};
use tugpond_shared::units::Direction::{Down, Left, Right, Up};
use tugpond_shared::units::{TICKS_PER_SECOND, Tile};
use tugpond_shared::wilds::{Building, Order, START};

use super::building::{folder_with, open};
use super::{Outing, near, world_with};

/// In the first river, and in the first lake within reach of a stomp from its shore.
pub(super) const IN_THE_RIVER: Tile = Tile::new(START.x + 4, START.y - 8);
const IN_THE_LAKE: Tile = Tile::new(START.x - 8, START.y);

fn wheel_speed(outing: &Outing) -> f32 {
    match outing.all(|state| matches!(state, ThingState::Wheel(_)))[..] {
        [(_, ThingState::Wheel(wheel))] => wheel.speed.fraction(),
        ref wheels => panic!("{wheels:?}"),
    }
}

fn buckets(outing: &Outing) -> Vec<(Tile, ThingState)> {
    outing.all(|state| matches!(state, ThingState::Bucket { .. }))
}

#[test]
fn the_current_turns_a_wheel_for_good_and_a_wave_for_a_while() {
    let (mut outing, _) = Outing::of(world_with(0, [(IN_THE_RIVER, Lasting::Wheel)]));
    outing.wait(20 * TICKS_PER_SECOND);
    assert!((0.4..=0.5).contains(&wheel_speed(&outing)));

    let (mut outing, ada) = Outing::of(world_with(0, [(IN_THE_LAKE, Lasting::Wheel)]));
    outing.hop(ada, Left, 6);
    outing.wait(TICKS_PER_SECOND);
    assert_eq!(wheel_speed(&outing), 0.0);
    outing.stomp(ada);
    outing.wait(2 * TICKS_PER_SECOND);
    assert!(wheel_speed(&outing) > 0.1);
    outing.wait(25 * TICKS_PER_SECOND);
    assert_eq!(wheel_speed(&outing), 0.0);
}

/// Two spans, from beyond the first river to the pond at the start, with a nugget by the first post.
fn line(things: impl IntoIterator<Item = (Tile, Lasting)>) -> SavedWorld {
    let posts = [(12, -14), (6, -4), (3, 0)].map(|(x, y)| near(START, x, y));
    let spans = [
        (posts[0], Lasting::Ropeway([-6, 10])),
        (posts[1], Lasting::Ropeway([-3, 4])),
    ];
    let load = [
        (near(posts[0], 0, -1), Lasting::Bridge),
        (near(posts[0], 0, -1), Lasting::Nugget(Density(200))),
    ];
    let posts = posts.map(|post| (post, Lasting::Post));
    world_with(0, posts.into_iter().chain(spans).chain(load).chain(things))
}

#[test]
fn a_wheel_drives_a_line_of_ropeways_that_carries_a_nugget_over_the_river_into_a_pond() {
    let (mut idle, _) = Outing::of(line([]));
    idle.wait(5 * TICKS_PER_SECOND);
    assert_eq!((buckets(&idle), idle.saved().carried()), (vec![], 200));

    let (mut outing, _) = Outing::of(line([(IN_THE_RIVER, Lasting::Wheel)]));
    let mut heights = Vec::new();
    while outing.atlas.standing.stock == 0 && heights.len() < 120 {
        outing.wait(TICKS_PER_SECOND / 2);
        heights.push(match buckets(&outing)[..] {
            [(_, ThingState::Bucket { height, .. })] => height,
            _ => u8::MAX,
        });
    }
    assert_eq!(
        (outing.atlas.standing.stock, outing.saved().carried()),
        (200, 0)
    );
    assert!(
        heights[0] > 50 && heights.iter().any(|height| *height < 30),
        "{heights:?}"
    );
}

#[test]
fn a_load_in_mid_air_is_saved_where_it_was_taken_up_and_goes_on_with_nobody_near() {
    let far_pond = near(START, 300, 5);
    let world = line([
        (IN_THE_RIVER, Lasting::Wheel),
        (far_pond, Lasting::HomePond),
    ]);
    let (mut outing, ada) = Outing::of(world.clone());
    outing.wait(6 * TICKS_PER_SECOND);
    assert_eq!(buckets(&outing).len(), 1);
    let saved = outing.saved().objects;
    assert!(world.objects.iter().all(|object| saved.contains(object)));

    outing.game.remove_player(ada);
    outing.wait(40 * TICKS_PER_SECOND);
    assert_eq!(outing.atlas.standing.stock, 200);
}

fn build(outing: &mut Outing, frog: PlayerId, building: Building) {
    outing.order(frog, Order::Build(building));
    assert_eq!(outing.notices, "");
}

#[test]
fn a_ropeway_is_built_from_post_to_post_and_gives_its_load_back_when_it_is_taken_down() {
    let (head, tail) = (near(START, 4, 0), near(START, 14, 1));
    let things = [
        (IN_THE_RIVER, Lasting::Wheel),
        (near(head, 0, 1), Lasting::Nugget(Density(90))),
    ];
    let (mut outing, ada) = Outing::of(world_with(500, things));
    outing.hop(ada, Right, 2);
    for reason in ["starts at a post", "second post"] {
        outing.order(ada, Order::Build(Building::Ropeway));
        assert!(outing.notices.contains(reason), "{}", outing.notices);
        outing.order(ada, Order::Build(Building::Post));
    }

    let mut world = outing.saved();
    world.objects.extend(
        world_with(
            0,
            [(near(START, 8, -1), Lasting::Post), (tail, Lasting::Post)],
        )
        .objects
        .drain(1..),
    );
    let (mut outing, ada) = Outing::of(world);
    outing.hop(ada, Right, 2);
    build(&mut outing, ada, Building::Ropeway);
    let pulleys = outing.all(|state| matches!(state, ThingState::Pulley { .. }));
    assert_eq!(pulleys[0].0, tail);
    outing.wait(2 * TICKS_PER_SECOND);
    assert_eq!(buckets(&outing).len(), 1);

    outing.order(ada, Order::TakeDown);
    let is_part = |state| {
        matches!(
            state,
            ThingState::Bucket { .. } | ThingState::Pulley { .. } | ThingState::Rope(_)
        )
    };
    assert_eq!(
        (outing.all(is_part), outing.saved().carried()),
        (vec![], 90)
    );
    assert!(outing.has(ThingState::Post, head));
}

#[test]
fn passing_logs_are_not_in_the_way_of_a_wheel() {
    let (mut outing, ada) = Outing::of(world_with(4000, []));
    let across = IN_THE_RIVER.x - outing.tile(ada).x;
    outing.hop(ada, Right, across as _);
    while (outing
        .game
        .map()
        .ground(outing.tile(ada).neighbour(Down))
        .terrain)
        == Terrain::Grass
    {
        outing.hop(ada, Down, 1);
    }
    let site = outing.tile(ada).neighbour(Down).rect();
    let mut logs = 0;
    for _ in 0..40 {
        logs += (outing.game.traffic().items_in(site, outing.game.tick())).count();
        build(&mut outing, ada, Building::Wheel);
        outing.order(ada, Order::TakeDown);
        outing.wait(20);
    }
    assert!(logs > 5);
}

#[test]
fn a_plate_opens_the_gates_near_it_and_no_others() {
    let far_gate = near(START, 3, 12);
    let (mut outing, ada) = Outing::of(world_with(50, [(far_gate, Lasting::Gate)]));
    let open_gates = |outing: &Outing| {
        let gates = outing.all(|state| state.barrier().is_some_and(|gate| gate.is_open));
        Vec::from_iter(gates.into_iter().map(|(tile, _)| tile))
    };
    outing.hop(ada, Right, 2);
    build(&mut outing, ada, Building::Gate);
    outing.hop(ada, Right, 1);
    assert_eq!(outing.tile(ada), near(START, 3, 0));
    outing.hop(ada, Up, 1);
    build(&mut outing, ada, Building::Plate);

    let (mut outing, ada) = Outing::of(outing.saved());
    outing.hop(ada, Right, 2);
    outing.hop(ada, Up, 2);
    outing.hop(ada, Down, 2);
    assert_eq!(open_gates(&outing), [near(START, 4, 0)]);
    outing.hop(ada, Right, 2);
    outing.wait(4 * TICKS_PER_SECOND);
    assert_eq!(
        (outing.tile(ada), open_gates(&outing)),
        (near(START, 5, 0), vec![])
    );
}

#[test]
fn a_save_of_format_2_opens_with_its_seam_its_machines_and_its_lode() {
    let dir = folder_with(include_bytes!("../../samples/wilds-2-works.save"));
    let (_store, mut outing) = open(dir.path());
    outing.wait(1);
    let saved = outing.saved().objects;
    let seam = Lasting::Seam(Seam::new(SeamKind::Lair, Density(130), Left, 5));
    let things = [
        seam,
        Lasting::Wheel,
        Lasting::Ropeway([-6, 10]),
        Lasting::Gate,
        Lasting::Plate,
    ];
    let row = (1..).map(|place| near(START, 5 * place, 0)).zip(things);
    assert!(
        world_with(0, row)
            .objects
            .iter()
            .all(|object| saved.contains(object))
    );
    let lode = outing.journal.lode.unwrap();
    assert_eq!((lode.number, lode.tile), (1, near(START, 30, 0)));
}

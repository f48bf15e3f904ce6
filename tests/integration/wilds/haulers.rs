//! Haulers do each kind of work, as real clients.

use tugpond_server::bots::Activity;
use tugpond_server::game::Party;
use tugpond_server::save::{Lasting, SavedWorld};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::link::Conditions;
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::state::{Condition, Density, Seam, SeamKind, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, Point, TILE, Ticks, Tile};
use tugpond_shared::wilds::{
    Atlas, Land, News, Order, Quota, Region, START, survey_seams, tiles_between,
};
use tugpond_tests::haulers::Crew;

use super::{SEED, near, world_with};

/// A world whose only ore is a seam of this kind with `left` nuggets, a short tow from a pond.
fn world_with_seam(kind: SeamKind, left: u8, stock: u64) -> SavedWorld {
    world_with_seam_and_pond(kind, left, stock, 4.0)
}

/// The pond is `inland` tiles behind the landing.
fn world_with_seam_and_pond(kind: SeamKind, left: u8, stock: u64, inland: f32) -> SavedWorld {
    let land = Land::new(SEED);
    let pond_for = |at, seam: Seam| {
        Tile::containing(seam.landing_tile(at).centre() + seam.landing.vector() * inland * TILE)
    };
    let is_lawn = |pond: Tile| {
        Tile::covering(pond.rect().inflate(2.0 * TILE))
            .all(|tile| land.ground(tile).terrain == Terrain::Grass)
    };
    let (at, mut seam) = (survey_seams(&land, &[START], &Default::default()).into_iter())
        .filter(|(at, seam)| seam.kind == kind && is_lawn(pond_for(*at, *seam)))
        .min_by_key(|(at, _)| tiles_between(*at, START) as u32)
        .unwrap();
    // Too dense to float, but too poor to pay for a pond of the chain, which would come first.
    (seam.worth, seam.left) = (Density(66), left);
    let things = [
        (at, Lasting::Seam(seam)),
        (pond_for(at, seam), Lasting::HomePond),
    ];
    explored(world_with(stock, things))
}

/// With ponds all the way to the lode, or haulers would spend the stock on those first.
fn with_chain(mut world: SavedWorld) -> SavedWorld {
    let (start, lode) = (START.centre(), Land::new(SEED).lode().centre());
    let places = (1..10_u8).map(|link| start.lerp(lode, f32::from(link) / 9.5));
    let ponds = places.map(|at| Point::nearest(Tile::containing(at).centre()));
    (world.objects).extend(ponds.map(|at| (at, Lasting::HomePond)));
    explored(world)
}

/// With all that it holds on the map.
fn explored(world: SavedWorld) -> SavedWorld {
    let places = (world.objects.iter()).map(|(at, _)| Tile::containing(at.vector()));
    let mut atlas = Atlas::default();
    atlas.apply(&News::Explored(
        places.filter_map(Region::containing).collect(),
    ));
    SavedWorld {
        explored: atlas.explored,
        ..world
    }
}

fn nuggets(crew: &Crew) -> usize {
    crew.count(|kind| matches!(kind, EffectKind::Banked(_)))
}

fn has_built(crew: &Crew, what: Lasting) -> bool {
    let world = crew.game().saved_world().unwrap();
    world.objects.iter().any(|(_, thing)| *thing == what)
}

#[track_caller]
fn bank(world: SavedWorld, haulers: u64, link: Conditions, wanted: usize, seconds: u32) -> Crew {
    let mut crew = Crew::new(world, haulers, link);
    let is_done = crew.work_until(seconds, |crew| nuggets(crew) >= wanted);
    assert!(is_done, "{} banked: {}", nuggets(&crew), crew.timesheet());
    crew
}

#[test]
fn one_tows_a_whole_deposit_across_a_road_unharmed_even_on_the_bad_link() {
    for link in [Conditions::PERFECT, Conditions::BAD] {
        let world = world_with(0, [(near(START, 2, 11), Lasting::Deposit(Density(30)))]);
        let crew = bank(world, 1, link, 3, 60);
        assert_eq!(crew.banked(), 30);
        assert_eq!(crew.count(|kind| matches!(kind, EffectKind::Died(_))), 0);
    }
}

#[test]
fn one_follows_the_echo_to_ore_that_is_not_on_the_map() {
    let world = world_with(0, [(near(START, 60, 5), Lasting::Deposit(Density(10)))]);
    let crew = bank(world, 1, Conditions::PERFECT, 1, 120);
    assert!(crew.count(|kind| matches!(kind, EffectKind::Echo { .. })) > 0);
}

#[test]
fn one_brings_home_a_nugget_that_was_left_lying() {
    let mut world = world_with(0, [(near(START, 5, -1), Lasting::Nugget(Density(200)))]);
    world.ledger.mined = 200;
    assert_eq!(bank(world, 1, Conditions::PERFECT, 1, 10).banked(), 200);
}

#[test]
fn one_bridges_a_river_to_a_seam() {
    let crew = bank(
        world_with_seam(SeamKind::Race, 2, 60),
        1,
        Conditions::PERFECT,
        2,
        60,
    );
    assert!(has_built(&crew, Lasting::Bridge));
}

#[test]
fn one_builds_a_wheel_and_ropeways_and_lets_them_carry_a_river_seam_home() {
    for link in [Conditions::PERFECT, Conditions::BAD] {
        let world = world_with_seam_and_pond(SeamKind::Race, 8, 400, 14.0);
        let crew = bank(with_chain(world), 1, link, 8, 120);
        assert!(has_built(&crew, Lasting::Wheel));
        assert!(crew.timesheet().time(Activity::Towing).is_zero());
    }
}

#[test]
fn one_gets_past_the_crocodiles() {
    bank(
        world_with_seam(SeamKind::Lair, 2, 60),
        1,
        Conditions::PERFECT,
        2,
        60,
    );
}

#[test]
fn one_rafts_a_load_from_an_island() {
    for link in [Conditions::PERFECT, Conditions::BAD] {
        let crew = bank(world_with_seam(SeamKind::Island, 2, 40), 1, link, 2, 90);
        assert!(has_built(&crew, Lasting::Raft));
    }
}

#[test]
fn one_winches_a_boulder_with_a_post() {
    let crew = bank(
        world_with_seam(SeamKind::Boulder, 1, 5),
        1,
        Conditions::PERFECT,
        1,
        40,
    );
    assert!(has_built(&crew, Lasting::Post));
}

#[test]
fn two_dig_a_boulder_and_tow_it_together() {
    let world = world_with_seam(SeamKind::Boulder, 1, 10);
    let crew = bank(world, 2, Conditions::PERFECT, 1, 15);
    assert!(!crew.timesheet().time(Activity::Helping).is_zero());
    let scores = (crew.stepper.server.players()).filter_map(|it| crew.game().player(it.id));
    assert_eq!(scores.filter(|it| it.status.score.0 > 0).count(), 2);
}

#[test]
fn two_build_the_chain_and_win_the_lode() {
    let land = Land::new(SEED);
    let open_lode = Lasting::Lode {
        number: 0,
        quota: Quota::new(1, 1, 1),
        banked: 0,
    };
    let mut world = world_with(2000, land.footbridges().map(|tile| (tile, Lasting::Bridge)));
    (world.objects).push((Point::nearest(land.lode().centre()), open_lode));
    let mut crew = Crew::new(world, 2, Conditions::PERFECT);
    let has_won = |crew: &Crew| crew.briefing().1.lode.is_some_and(|lode| lode.number == 1);
    assert!(crew.work_until(360, has_won), "{}", crew.timesheet());
}

#[test]
fn one_travels_to_a_player_who_calls() {
    let far = near(START, 300, 5);
    let world = explored(world_with(0, [(far, Lasting::HomePond)]));
    let mut crew = Crew::new(world, 1, Conditions::PERFECT);
    crew.work_until(1, |_| false);
    let game = crew.stepper.server.game_mut();
    let ada = game.add_player(PlayerName::new("Ada"), Party(u64::MAX));
    game.order(ada, Order::Travel(far));
    crew.work_until(1, |_| false);
    crew.stepper.server.game_mut().order(ada, Order::Call);
    assert!(crew.work_until(30, |crew| {
        let hauler = crew.stepper.server.players().next().unwrap().id;
        let [ada, hauler] = [ada, hauler].map(|it| crew.game().player(it).unwrap().position);
        ada.distance(hauler) < 2.0 * TILE
    }));
    assert!(!crew.timesheet().time(Activity::Helping).is_zero());
}

#[test]
fn one_pulls_out_a_frog_that_falls_in_beside_its_path() {
    let ore = [-1, 1].map(|y| (near(START, -5, y), Lasting::Deposit(Density(250))));
    let mut crew = Crew::new(world_with(0, ore), 1, Conditions::PERFECT);
    crew.work_until(1, |_| false);
    let game = crew.stepper.server.game_mut();
    let ada = game.add_player(PlayerName::new("Ada"), Party(u64::MAX));
    let condition = |crew: &Crew| {
        let frog = crew.game().player(ada).unwrap().frog;
        match crew.game().thing(frog).map(|thing| thing.state) {
            Some(ThingState::Frog(frog)) => frog.condition,
            _ => Condition::Away,
        }
    };
    // She hops into the lake again whenever she has drowned.
    let mut was_swimming = false;
    let is_saved = (0..Ticks::from_seconds(60.0).0).any(|_| {
        let input = Input {
            hop: Some(Direction::Left),
            ..Input::default()
        };
        crew.stepper.server.game_mut().set_input(ada, input);
        crew.step();
        let is_out = was_swimming && condition(&crew).is_in_play();
        was_swimming = condition(&crew).needs_rescue();
        is_out && !was_swimming
    });
    assert!(is_saved, "{}", crew.timesheet());
}

//! The open world's ground and rules, played through a real game.

use std::sync::Arc;

use bevy::math::Rect;
use proptest::prelude::*;
use tugpond_server::game::{Game, GameSetup, Party, Program};
use tugpond_server::save::{Keeper, Lasting, Ledger, SavedWorld, WorldSettings};
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::input::Input;
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{Density, PlayerId, State};
use tugpond_shared::text::PlayerName;
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::Direction::{self, Down, Left, Right, Up};
use tugpond_shared::units::{Point, TICKS_PER_SECOND, TILE, Tick, Tile};
use tugpond_shared::wilds::{
    self, Atlas, Building, DepositCount, Land, MAX_OBJECTS, Order, START, Seed, Sites,
    tiles_between,
};

const SEED: Seed = Seed(1);

fn near(origin: Tile, x: i32, y: i32) -> Tile {
    Tile::new(origin.x + x, origin.y + y)
}

/// The ground of [`SEED`] with only the first pond and these things on it.
pub(crate) fn world_with(
    stock: u64,
    things: impl IntoIterator<Item = (Tile, Lasting)>,
) -> SavedWorld {
    let things = [(START, Lasting::HomePond)].into_iter().chain(things);
    SavedWorld {
        seed: SEED,
        ledger: Ledger {
            mined: stock,
            banked: stock,
            ..Ledger::default()
        },
        lode_banked: 0,
        objects: things
            .map(|(tile, what)| (Point::nearest(tile.centre()), what))
            .collect(),
        explored: Default::default(),
        residents: Default::default(),
    }
}

/// A game, and what its players have been told.
struct Outing {
    game: Game,
    atlas: Atlas,
    notices: String,
    effects: Vec<Effect>,
}

impl Outing {
    fn new(program: Program) -> Outing {
        Outing {
            game: Game::new(GameSetup::new(program)),
            atlas: Atlas::default(),
            notices: String::new(),
            effects: Vec::new(),
        }
    }

    fn of(world: SavedWorld) -> (Outing, PlayerId) {
        let mut outing = Outing::new(Program::Wilds(Arc::new(world)));
        let player = outing.join("Ada");
        (outing, player)
    }

    fn join(&mut self, name: &str) -> PlayerId {
        let player = self.game.add_player(PlayerName::new(name), Party(0));
        self.wait(2);
        player
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.step();
            self.effects.extend(self.game.effects());
            for (_, announcement) in self.game.take_announcements() {
                match announcement {
                    Announcement::Wilds(news) => self.atlas.apply(&news),
                    Announcement::Notice(words) => self.notices += words.as_str(),
                    _ => {}
                }
            }
        }
    }

    /// At three hops a second.
    fn hop(&mut self, player: PlayerId, way: Direction, times: u32) {
        for _ in 0..times {
            self.game.set_input(
                player,
                Input {
                    hop: Some(way),
                    ..Input::default()
                },
            );
            self.wait(20);
        }
    }

    fn hold_tongues(&mut self, players: &[PlayerId], ticks: u32) {
        for tongue in [true, false] {
            for player in players {
                self.game.set_input(
                    *player,
                    Input {
                        tongue,
                        ..Input::default()
                    },
                );
            }
            self.wait(if tongue { ticks } else { 1 });
        }
    }

    fn order(&mut self, player: PlayerId, order: Order) {
        self.notices.clear();
        self.game.order(player, order);
        self.wait(20);
    }

    fn tile(&self, player: PlayerId) -> Tile {
        Tile::containing(self.game.player(player).unwrap().position)
    }

    fn saved(&self) -> SavedWorld {
        self.game.saved_world().unwrap()
    }

    fn has(&self, state: State, tile: Tile) -> bool {
        self.game
            .things_in(tile.rect().inflate(-1.0))
            .any(|(_, thing)| thing.state == state)
    }
}

#[test]
fn chunks_are_the_same_in_any_order_of_visiting() {
    let tiles: Vec<Tile> = (0..4000)
        .map(|n| Tile::new(n * 37 % 1500, n * 91 % 1499))
        .collect();
    let [forwards, backwards] = [0, 1].map(|_| wilds::map(Arc::new(Land::new(SEED))));
    let mut seen: Vec<_> = tiles
        .iter()
        .rev()
        .map(|tile| backwards.ground(*tile))
        .collect();
    seen.reverse();
    assert!(tiles.iter().map(|tile| forwards.ground(*tile)).eq(seen));
}

/// Saves hold the seed and not the ground. If this fails, every saved world has been changed.
#[test]
fn the_ground_and_lanes_of_a_seed_never_change() {
    let land = Land::new(SEED);
    let ground = (0..1500)
        .step_by(3)
        .flat_map(|y| (0..1500).step_by(7).map(move |x| Tile::new(x, y)))
        .flat_map(|tile| {
            let ground = land.ground(tile);
            let terrain = [
                Terrain::Grass,
                Terrain::Road,
                Terrain::Water,
                Terrain::Wall,
                Terrain::River(Left),
            ]
            .iter()
            .position(|kind| *kind == ground.terrain);
            [
                terrain.unwrap_or(5) as i32,
                ground.grass.digit().into(),
                ground.reeds.digit().into(),
            ]
        });
    let traffic = land.traffic(LaneClock::starting(Tick(0)));
    let items = traffic
        .items_in(Rect::new(0.0, 0.0, 2000.0, 60_000.0), Tick(600))
        .map(|item| Point::nearest(item.position).x);
    let digest = ground.chain(items).fold(0_u64, |digest, value| {
        digest.wrapping_mul(1_000_003).wrapping_add(value as u64)
    });
    assert_eq!(digest, 9_038_801_756_590_485_233);
}

#[test]
fn the_most_deposits_all_find_room_on_grass_and_are_richer_farther_out() {
    let land = Land::new(SEED);
    let Sites { deposits, .. } = Sites::survey(&land, DepositCount::MAX);
    let tiles: std::collections::BTreeSet<_> = deposits.iter().map(|(tile, _)| *tile).collect();
    assert_eq!(tiles.len(), 16_384);
    assert!(
        deposits
            .iter()
            .all(|(tile, ore)| land.ground(*tile).terrain == Terrain::Grass && ore.0 > 0)
    );
    let richest_within = |tiles| {
        deposits
            .iter()
            .filter(|(at, _)| tiles_between(*at, START) < tiles)
            .map(|(_, ore)| ore.0)
            .max()
    };
    assert!(richest_within(100.0) < Some(110));
    assert_eq!(richest_within(2000.0), Some(255));
}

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
        State::Deposit {
            density: Density(30)
        },
        ore
    ));
    outing.hop(ada, Down, 2);
    outing.hop(ada, Left, 6);
    assert_eq!(outing.atlas.standing.stock, 30);
    assert_eq!(outing.game.player(ada).unwrap().status.score.0, 30);
    assert!(outing.game.tick() < Tick((10 * TICKS_PER_SECOND).into()));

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
    assert!(outing.has(State::Post, near(START, 4, 0)));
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
    assert!(outing.notices.contains("You have won"));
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

#[derive(Clone, Copy, Debug)]
enum Deed {
    Hop(Direction, u32),
    Tongue(u32),
    Build(Building),
    GoHome,
    Disconnect,
    Leave,
    Restart,
}

fn deeds() -> impl Strategy<Value = Vec<(bool, Deed)>> {
    let deed = prop_oneof![
        10 => (proptest::sample::select(&Direction::ALL), 1..6_u32).prop_map(|(way, times)| Deed::Hop(way, times)),
        8 => prop_oneof![Just(3), Just(50)].prop_map(Deed::Tongue),
        2 => proptest::sample::select(&Building::ALL).prop_map(Deed::Build),
        3 => proptest::sample::select(&[Deed::GoHome, Deed::Disconnect, Deed::Leave, Deed::Restart]),
    ];
    proptest::collection::vec((any::<bool>(), deed), 60)
}

fn ore_left(world: &SavedWorld) -> u64 {
    let ore = |(_, what): &(Point, Lasting)| {
        if let Lasting::Deposit(ore) = what {
            ore.0.into()
        } else {
            0
        }
    };
    world.objects.iter().map(ore).sum()
}

/// Checks the books after every deed, and gives them as they stand at the end.
fn play_and_audit(deeds: &[(bool, Deed)]) -> Ledger {
    // Rich ore all round the pond and down to the river, in which heavy nuggets sink.
    let field = (-3..=3)
        .flat_map(|x| (-3..=2).map(move |y| near(START, 2 * x, 2 * y)))
        .filter(|tile| *tile != START);
    let world = world_with(0, field.map(|tile| (tile, Lasting::Deposit(Density(240)))));
    let all_ore = ore_left(&world);
    let dir = tempfile::tempdir().unwrap();
    let settings = WorldSettings::new(dir.path());
    crate::saves::plant_sample(dir.path());
    let mut keeper = Keeper::open(&settings).unwrap().0;
    let (mut outing, ada) = Outing::of(world);
    let mut frogs = [ada, outing.join("Bo")];
    for &(who, deed) in deeds {
        let frog = frogs[usize::from(who)];
        match deed {
            Deed::Hop(way, times) => outing.hop(frog, way, times),
            Deed::Tongue(ticks) => outing.hold_tongues(&[frog], ticks),
            Deed::Build(building) => outing.order(frog, Order::Build(building)),
            Deed::GoHome => outing.order(frog, Order::Travel(START)),
            Deed::Disconnect => [true, false].into_iter().for_each(|is_away| {
                outing.game.set_away(frog, is_away);
                outing.wait(3);
            }),
            Deed::Leave => {
                outing.game.remove_player(frog);
                frogs[usize::from(who)] = outing.join("Cy");
            }
            Deed::Restart => {
                keeper.save(&outing.game).unwrap();
                drop(keeper);
                let (reopened, program) = Keeper::open(&settings).unwrap();
                (keeper, outing) = (reopened, Outing::new(program));
                frogs = ["Ada", "Bo"].map(|name| outing.join(name));
            }
        }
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
    outing.saved().ledger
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
    let has = |column: fn(&Ledger) -> u64| books.iter().any(|ledger| column(ledger) > 0);
    assert!(
        has(|ledger| ledger.banked) && has(|ledger| ledger.spent) && has(|ledger| ledger.lost),
        "{books:?}"
    );
}

//! Rich ore: what stands in the way of each kind, and how that is beaten.

use std::sync::LazyLock;

use tugpond_server::save::{Lasting, SavedWorld};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::state::{Fate, PlayerId, Seam, SeamKind, ThingState};
use tugpond_shared::units::Direction::{self, Down, Left, Right, Up};
use tugpond_shared::units::{TICKS_PER_SECOND, Tile};
use tugpond_shared::wilds::{
    Atlas, Building, Land, News, Order, Region, START, pace, survey_seams, tiles_between,
};

use super::{Outing, SEED, near, world_with};

static SEAMS: LazyLock<Vec<(Tile, Seam)>> =
    LazyLock::new(|| survey_seams(&Land::new(SEED), &[START], &Default::default()));

/// Nearest first, the seams of [`SEED`] that face the way that these tests expect, with room for a camp.
fn seams_of(kind: SeamKind) -> Vec<(Tile, Seam)> {
    let landing = match kind {
        SeamKind::Race => Up,
        SeamKind::Boulder => Down,
        _ => Right,
    };
    let land = Land::new(SEED);
    let is_wanted = |&(at, seam): &(Tile, Seam)| {
        let camp = ahead(seam.landing_tile(at), landing, 2);
        let mut lawn = Tile::covering(camp.rect().inflate(1.0));
        (seam.kind, seam.landing) == (kind, landing)
            && lawn.all(|tile| land.ground(tile).terrain == Terrain::Grass)
    };
    let mut seams = Vec::from_iter(SEAMS.iter().copied().filter(is_wanted));
    seams.sort_by_key(|(at, _)| tiles_between(*at, START) as u32);
    seams
}

fn seam_of(kind: SeamKind) -> (Tile, Seam) {
    seams_of(kind)[0]
}

fn ahead(tile: Tile, way: Direction, tiles: i32) -> Tile {
    (0..tiles).fold(tile, |tile, _| tile.neighbour(way))
}

/// Ada is on the seam's landing, or beside a boulder, at the edge of a pond.
fn outing_at(
    (at, seam): (Tile, Seam),
    stock: u64,
    things: impl IntoIterator<Item = (Tile, Lasting)>,
) -> (Outing, PlayerId) {
    let landing = seam.landing_tile(at);
    let camp = ahead(landing, seam.landing, 2);
    let site = [(at, Lasting::Seam(seam)), (camp, Lasting::HomePond)];
    let mut atlas = Atlas::default();
    let regions = [at, camp].into_iter().filter_map(Region::containing);
    atlas.apply(&News::Explored(regions.collect()));
    let (mut outing, ada) = Outing::of(SavedWorld {
        explored: atlas.explored,
        ..world_with(stock, site.into_iter().chain(things))
    });
    outing.order(ada, Order::Travel(camp));
    walk(&mut outing, ada, landing, seam.landing);
    (outing, ada)
}

/// The last hops are against `landing`, so that the frog faces the seam.
fn walk(outing: &mut Outing, frog: PlayerId, to: Tile, landing: Direction) {
    let from = outing.tile(frog);
    let mut legs = [
        (if to.y > from.y { Up } else { Down }, to.y.abs_diff(from.y)),
        (
            if to.x > from.x { Right } else { Left },
            to.x.abs_diff(from.x),
        ),
    ];
    if matches!(landing, Up | Down) {
        legs.reverse();
    }
    legs.into_iter()
        .for_each(|(way, hops)| outing.hop(frog, way, hops));
    assert_eq!(outing.tile(frog), to);
}

fn dig(outing: &mut Outing, frog: PlayerId, (at, seam): (Tile, Seam)) {
    outing.reel_at(frog, at, seam.kind.digging_time().0 + 16);
    assert_eq!(
        outing.journal.seams[&at].left,
        seam.left - 1,
        "{}",
        outing.notices
    );
}

fn tow(outing: &mut Outing, frog: PlayerId, way: Direction) -> u64 {
    let before = outing.atlas.standing.stock;
    for _ in 0..150 {
        if outing.frog(frog).tongue.is_some() {
            outing.hop(frog, way, 1);
        }
    }
    outing.atlas.standing.stock - before
}

/// With keys alone, so the tongue only takes what is ahead. Gives how far from the landing the
/// nugget ends up.
fn ferry(site: (Tile, Seam)) -> Option<f32> {
    let (mut outing, ada) = outing_at(site, Building::Raft.price(), []);
    let landing = outing.tile(ada);
    let reel = |outing: &mut Outing, ticks| {
        outing.hold_tongues(&[ada], ticks);
        outing.let_go(ada);
    };
    outing.order(ada, Order::Build(Building::Raft));
    outing.hop(ada, Left, 1);
    for _ in 0..7 {
        if outing.saved().carried() == 0 {
            reel(&mut outing, pace::SEAM_TIME.0 + 3 * TICKS_PER_SECOND);
        }
    }
    // A frog turns only by hopping.
    outing.hop(ada, Left, 1);
    outing.hop(ada, Right, 1);
    (0..6).for_each(|_| reel(&mut outing, 2 * TICKS_PER_SECOND));
    let nuggets = outing.all(|state| matches!(state, ThingState::Nugget { .. }));
    Some(tiles_between(nuggets.first()?.0, landing))
}

#[test]
fn an_islands_ore_comes_ashore_on_a_raft_that_is_reeled_along_the_piles() {
    // Beside a river, the tongue may catch a passing log instead.
    let land = Land::new(SEED);
    let is_quiet = |(at, _): &(Tile, Seam)| {
        (-6..=6).all(|y| !matches!(land.ground(near(*at, 0, y)).terrain, Terrain::River(_)))
    };
    for site in seams_of(SeamKind::Island)
        .into_iter()
        .filter(is_quiet)
        .take(8)
    {
        let left = ferry(site);
        assert!(left.is_some_and(|tiles| tiles <= 3.0), "{site:?}: {left:?}");
    }
}

#[test]
fn no_bridge_reaches_an_island_and_no_pond_is_dug_by_rich_ore() {
    let site @ (at, seam) = seam_of(SeamKind::Island);
    let (mut outing, ada) = outing_at(site, 500, []);
    for _ in 0..seam.crossing {
        outing.order(ada, Order::Build(Building::Bridge));
        outing.hop(ada, Left, outing.notices.is_empty().into());
    }
    assert!(outing.notices.contains("no bottom"), "{}", outing.notices);
    assert_eq!(tiles_between(outing.tile(ada), at), 5.0);

    let (mut outing, ada) = Outing::of(world_with(
        500,
        [(
            near(START, 20, 0),
            Lasting::Seam(seam_of(SeamKind::Boulder).1),
        )],
    ));
    outing.hop(ada, Up, 2);
    outing.hop(ada, Right, 10);
    outing.order(ada, Order::Build(Building::HomePond));
    assert!(
        outing.notices.contains("from rich ore"),
        "{}",
        outing.notices
    );
}

#[test]
fn ore_from_across_a_race_comes_home_over_a_bridge() {
    let site @ (at, seam) = seam_of(SeamKind::Race);
    let bridges = || seam.crossing_tiles(at).map(|tile| (tile, Lasting::Bridge));
    let (mut outing, ada) = outing_at(site, 0, bridges());
    outing.hop(ada, Down, seam.crossing.into());
    dig(&mut outing, ada, site);
    assert_eq!(tow(&mut outing, ada, Up), u64::from(seam.worth.0));
}

#[test]
fn crocodiles_bite_on_a_bridge_unless_they_are_lured_off_and_never_on_sunken_boxes() {
    let site @ (at, seam) = seam_of(SeamKind::Lair);
    let landing = seam.landing_tile(at);
    let is_bitten = |footing, stomps: bool| {
        let way = seam.crossing_tiles(at).map(|tile| (tile, footing));
        let along_the_shore = (1..=6).map(|y| (near(landing, 0, y), Lasting::Bridge));
        let (mut outing, ada) = outing_at(site, 0, way.chain(along_the_shore));
        outing.hop(ada, Up, 6);
        if stomps {
            outing.stomp(ada);
        }
        outing.hop(ada, Down, 6);
        outing.hop(ada, Left, seam.crossing.into());
        outing.wait(2 * TICKS_PER_SECOND);
        let bite = EffectKind::Died(Fate::Bitten);
        (outing.effects.iter()).any(|effect| effect.kind == bite && effect.by == Some(ada))
    };
    assert!(is_bitten(Lasting::Bridge, false));
    assert!(!is_bitten(Lasting::Bridge, true));
    assert!(!is_bitten(Lasting::SteppingStone, false));
}

#[test]
fn a_boulder_needs_a_friend_or_a_winch_and_one_frog_can_tow_its_ore() {
    let site @ (at, seam) = seam_of(SeamKind::Boulder);
    let (mut outing, ada) = outing_at(site, Building::Post.price(), []);
    outing.reel_at(ada, at, pace::BOULDER_TIME.0 + 30);
    assert!(outing.notices.contains("Too heavy"), "{}", outing.notices);
    assert_eq!(outing.saved().carried(), 0);
    outing.let_go(ada);
    outing.hop(ada, Right, 1);
    outing.order(ada, Order::Build(Building::Post));
    outing.hop(ada, Left, 1);
    dig(&mut outing, ada, site);
    assert_eq!(tow(&mut outing, ada, Down), u64::from(seam.worth.0));

    let (mut outing, ada) = outing_at(site, 0, []);
    let bo = outing.join("Bo");
    outing.order(ada, Order::Call);
    outing.order(bo, Order::Answer(ada));
    outing.reel_at(ada, at, 2);
    outing.reel_at(bo, at, 2);
    outing.hold_tongues(&[ada, bo], pace::BOULDER_TIME.0 / 4 + 16);
    assert_eq!(outing.saved().carried(), u64::from(seam.worth.0));
}

#[test]
fn a_seam_that_is_worked_out_fills_again() {
    let (at, mut seam) = (near(START, 4, 3), seam_of(SeamKind::Boulder).1);
    seam.left = 0;
    let (mut outing, ada) = Outing::of(world_with(0, [(at, Lasting::Seam(seam))]));
    outing.game.remove_player(ada);
    outing.wait(pace::REGROWTH.0 - 20 * TICKS_PER_SECOND);
    assert!(outing.has(ThingState::Seam(seam), at));
    outing.wait(40 * TICKS_PER_SECOND);
    seam.left = seam.kind.nuggets();
    assert!(outing.has(ThingState::Seam(seam), at) && outing.journal.seams[&at] == seam);
}

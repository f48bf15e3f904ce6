//! How far a late joiner's water is from the server's while four players stomp.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::math::{IRect, Rect, Vec2};
use tugpond_server::game::{Game, GameSetup, Program};
use tugpond_server::save::{Lasting, Resident, SavedWorld};
use tugpond_shared::input::Input;
use tugpond_shared::link::{ClientLink, Conditions, Dial};
use tugpond_shared::map::Terrain;
use tugpond_shared::session::view_area;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Point, TICKS_PER_SECOND, TILE, Tick, Ticks, Tile};
use tugpond_shared::water::{CELL, Water};
use tugpond_shared::wilds::{DepositCount, START, Seed};

use super::{BUSY_LEVEL, endless};
use crate::stepper::{ClientId, Stepper, game_of};

/// The default view in a 16:9 window, in world units.
const VIEW: Vec2 = Vec2::new(15.0 * TILE * 16.0 / 9.0, 15.0 * TILE);
const SETTLING: Ticks = Ticks::from_seconds(2.0);

/// The RMS difference in height at the same tick, over the server's RMS.
#[derive(Debug)]
pub struct WaterError {
    pub overall: f64,
    pub worst_tick: f64,
}

/// Measures for `seconds`, from two seconds after the join.
pub fn measure(conditions: Conditions, seed: u64, seconds: f32) -> WaterError {
    let (stepper, watcher) = join_late(game_of(BUSY_LEVEL), conditions, seed);
    compare(stepper, watcher, seconds, |game, cells| {
        heights(game.water(), cells)
    })
}

/// On the bad link, beside a river with logs. The server's own water has no wakes there, so the truth
/// is water that has had all of its splashes and every wake.
pub fn in_the_wilds(seed: u64, seconds: f32) -> WaterError {
    let (stepper, watcher) = join_late(
        GameSetup::new(Program::Wilds(riverside())),
        Conditions::BAD,
        seed,
    );
    let area = view_area(
        stepper[watcher].first_seat().position,
        stepper.game().zoom(),
        stepper.game().map(),
    );
    let mut wakes = Water::default();
    for tick in (0..=stepper.game().tick().0).map(Tick) {
        make_wakes(&mut wakes, stepper.game(), area, tick);
    }
    compare(stepper, watcher, seconds, |game, cells| {
        make_wakes(&mut wakes, game, area, game.tick());
        let pairs = heights(game.water(), cells)
            .into_iter()
            .zip(heights(&wakes, cells));
        pairs.map(|(waves, wakes)| waves + wakes).collect()
    })
}

/// A world in which the trial's players come back to a pond on the bank of a river.
fn riverside() -> Arc<SavedWorld> {
    let mut world = SavedWorld::generate(Seed(1), DepositCount::default());
    let game = Game::new(GameSetup::new(Program::Wilds(Arc::new(world.clone()))));
    let is_bank = |tile: &Tile| {
        let river = Rect::from_center_size(
            tile.centre() + Vec2::Y * 2.0 * TILE,
            Vec2::new(10.0, 1.0) * TILE,
        );
        let is_grass =
            |x, y| game.map().ground(Tile::new(tile.x + x, tile.y + y)).terrain == Terrain::Grass;
        [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)]
            .into_iter()
            .all(|(x, y)| is_grass(x, y))
            && (0..60).any(|tick| game.traffic().wakes(river, Tick(tick)).next().is_some())
    };
    let mut near_start = Tile::covering(Rect::from_center_half_size(
        START.centre(),
        Vec2::splat(80.0 * TILE),
    ));
    let home = near_start
        .find(is_bank)
        .expect("a river runs near the start");
    world
        .objects
        .push((Point::nearest(home.centre()), Lasting::HomePond));
    for client in 0..5 {
        let resident = Resident {
            haul: Score(1),
            home,
        };
        world
            .residents
            .insert(PlayerName::new(&format!("Frog {client}.0")), resident);
    }
    Arc::new(world)
}

fn make_wakes(water: &mut Water, game: &Game, area: Rect, tick: Tick) {
    (game.traffic().wakes(area, tick)).for_each(|wake| water.splash(wake, game.map()));
    water.step(game.map());
}

fn join_late(game: GameSetup, conditions: Conditions, seed: u64) -> (Stepper, ClientId) {
    let mut stepper = endless(game);
    for player in 0..4 {
        let client = stepper.join_remote(1, conditions);
        stepper[client].pilot = Box::new(move |turn| {
            let stomp = (turn.tick.0 + 13 * player).is_multiple_of(TICKS_PER_SECOND.into());
            Some(Input {
                stomp,
                ..Input::default()
            })
        });
    }
    stepper.run(5.0);
    let watcher = stepper.join(
        ClientLink::dial(Dial {
            seed: seed + 100,
            ..stepper.dial(conditions)
        }),
        1,
    );
    (stepper, watcher)
}

/// `truth` gives the heights that should be drawn of the tick that has just run.
fn compare(
    mut stepper: Stepper,
    watcher: ClientId,
    seconds: f32,
    mut truth: impl FnMut(&Game, IRect) -> Vec<f64>,
) -> WaterError {
    let view = Rect::from_center_size(stepper[watcher].first_seat().position, VIEW);
    let cells = Rect::from_corners(view.min / CELL, view.max / CELL).as_irect();

    let mut truths = BTreeMap::new();
    let (mut all_errors, mut all_waves, mut worst) = (0.0, 0.0, 0.0_f64);
    for step in 0..SETTLING.0 + Ticks::from_seconds(seconds).0 {
        stepper.step();
        truths.insert(stepper.game().tick(), truth(stepper.game(), cells));
        let tick = stepper[watcher]
            .session
            .water_tick()
            .expect("the client has water");
        truths = truths.split_off(&tick);
        if step >= SETTLING.0 {
            let copy = heights(&stepper[watcher].scene().water, cells);
            let pairs = truths[&tick].iter().zip(copy);
            let errors: f64 = pairs.map(|(truth, copy)| (truth - copy).powi(2)).sum();
            let waves: f64 = truths[&tick].iter().map(|truth| truth * truth).sum();
            (all_errors, all_waves) = (all_errors + errors, all_waves + waves);
            worst = worst.max(errors / waves);
        }
    }
    WaterError {
        overall: (all_errors / all_waves).sqrt(),
        worst_tick: worst.sqrt(),
    }
}

fn heights(water: &Water, cells: IRect) -> Vec<f64> {
    let mut values = vec![[0.0; 2]; cells.size().element_product() as usize];
    water.read(cells, &mut values);
    values
        .iter()
        .map(|[height, _]| f64::from(*height))
        .collect()
}

//! Daredevils cross a road by the narrowest gaps that their screens show as clear. They never set
//! out unless the whole way looks safe, so any death with inputs on time is an unfair one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::input::Input;
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::map::Terrain;
use tugpond_shared::session::{SessionOptions, Turn};
use tugpond_shared::state::{Fate, PlayerId};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, Tick, Ticks, Tile};

use super::endless;
use crate::stepper::{Pilot, game_of};

const ROAD: &str = r#"
version = 1
map = '''
.###############
################
................
----------------
----------------
----------------
----------------
................
'''
objects = [
    { kind = "start", at = [3, 0] },
    { kind = "start", at = [6, 0] },
    { kind = "start", at = [9, 0] },
    { kind = "start", at = [12, 0] },
    { kind = "bay", at = [0, 7] },
    { kind = "lane", row = 1, speed = 2.3, pattern = "cc....cc....." },
    { kind = "lane", row = 2, speed = -4.1, pattern = "b....b......" },
    { kind = "lane", row = 3, speed = 1.7, pattern = "LLL......" },
    { kind = "lane", row = 4, speed = -3.1, pattern = "cc.....b....." },
]
"#;
const HOPS_ACROSS: u32 = 5;
const DASH: Ticks = Ticks(HOPS_ACROSS * HOP_TICKS as u32);
/// A gap is narrow enough if setting out this much later would be fatal.
const NARROW: Ticks = Ticks(2);
/// Long enough for any screen to show how the last dash ended.
const REST: Ticks = Ticks(50);

#[derive(Debug, Default)]
pub struct Crossings {
    /// Those whose every hop was made on the tick that it was meant for.
    pub on_time: u32,
    pub unfair_deaths: u32,
    pub late: u32,
}

/// The tick on which each player's latest dash is to begin.
type Plans = Rc<RefCell<BTreeMap<PlayerId, Tick>>>;

pub fn measure(predicts: bool, wanted: u32) -> Crossings {
    let mut stepper = endless(game_of(ROAD));
    let plans = Plans::default();
    for _ in 0..8 {
        let link = ClientLink::dial(stepper.dial(Conditions::BAD));
        let client = stepper.add(
            link,
            SessionOptions {
                predicts,
                ..SessionOptions::default()
            },
            1,
        );
        stepper[client].pilot = daredevil(plans.clone());
    }
    let mut tally = Crossings::default();
    let mut judged = BTreeSet::new();
    stepper.run_until(wanted as f32 * 5.0, "enough crossings", |stepper| {
        let now = stepper.game().tick();
        for (&player, &start) in plans.borrow().iter().filter(|(_, start)| **start <= now) {
            let did = |kind| {
                stepper
                    .game()
                    .effects()
                    .iter()
                    .any(|effect| (effect.kind, effect.by) == (kind, Some(player)))
            };
            let is_late = hops_at(now.since(start)) && !did(EffectKind::Hop);
            let died = did(EffectKind::Died(Fate::RunOver));
            if (is_late || died || now.since(start) == DASH) && judged.insert((player, start)) {
                tally.late += u32::from(is_late);
                tally.on_time += u32::from(!is_late);
                tally.unfair_deaths += u32::from(died && !is_late);
            }
        }
        tally.on_time >= wanted
    });
    tally
}

fn hops_at(elapsed: Ticks) -> bool {
    elapsed < DASH && elapsed.0.is_multiple_of(HOP_TICKS.into())
}

fn dash_input(elapsed: Ticks, way: Direction) -> Input {
    Input {
        hop: hops_at(elapsed).then_some(way),
        ..Input::default()
    }
}

fn daredevil(plans: Plans) -> Pilot {
    let mut dash: Option<(Tick, Direction)> = None;
    Box::new(move |turn| {
        let tile = Tile::containing(turn.frog.position.vector());
        let is_ready = dash.is_none_or(|(start, _)| turn.tick > start + DASH + REST)
            && turn.frog.is_afoot()
            && turn.outlook.map().ground(tile).terrain == Terrain::Grass;
        let way = if tile.y == 0 {
            Direction::Up
        } else {
            Direction::Down
        };
        if is_ready && looks_clear(turn, way, Ticks(0)) && !looks_clear(turn, way, NARROW) {
            dash = Some((turn.tick, way));
            plans.borrow_mut().insert(turn.frog.state.player, turn.tick);
        }
        dash.map(|(start, way)| dash_input(turn.tick.since(start), way))
    })
}

fn looks_clear(turn: &Turn, way: Direction, delay: Ticks) -> bool {
    let mut frog = turn.frog;
    (0..DASH.0).all(|elapsed| {
        frog.step(
            dash_input(Ticks(elapsed), way),
            &turn.outlook.later(Ticks(delay.0 + elapsed + 1)),
        );
        frog.is_afoot()
    })
}

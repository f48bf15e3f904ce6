//! How the cost of a tick grows with the number of things that lie on one tile.

use tugpond_server::game::Party;
use tugpond_server::solution::game_of;
use tugpond_shared::input::Input;
use tugpond_shared::level::Level;
use tugpond_shared::text::PlayerName;

use crate::report::Report;
use crate::timing::{cpu_seconds, medians};

const ROUNDS: usize = 3;
const TICKS: u32 = 120;
const FEW: usize = 99;
const MANY: usize = 10 * FEW;

const RAFT: &str = "kind = 'raft', at = [8, 4]";
const HEAVY_NUGGET: &str = "kind = 'nugget', at = [8, 4], density = 200";

/// The objects of a pile take turns.
const PILES: &[(&str, &[&str])] = &[
    ("rafts", &[RAFT]),
    ("pads", &["kind = 'pad', at = [8, 4]"]),
    ("logs", &["kind = 'log', at = [8, 4], tiles = 8"]),
    ("nuggets", &["kind = 'nugget', at = [8, 4], density = 20"]),
    ("sinking_nuggets", &[HEAVY_NUGGET]),
    ("laden_rafts", &[RAFT, HEAVY_NUGGET]),
];

pub(crate) fn run(report: &mut Report) {
    for (name, objects) in PILES {
        let [few, many] = [FEW, MANY].map(|count| level_with(objects, count));
        let [few, many] = medians(
            ROUNDS,
            [&mut || tick_seconds(&few), &mut || tick_seconds(&many)],
        );
        report.figure(format!("pile_of_{name}_tick_ms"), many * 1e3);
        report.figure(format!("pile_of_{name}_growth"), many / few);
    }
}

fn level_with(objects: &[&str], count: usize) -> Level {
    let map = format!("{}{}\n", ".".repeat(5), "~".repeat(19)).repeat(24);
    let pile: String = (objects.iter().cycle().take(count))
        .map(|object| format!("{{ {object} }},\n"))
        .collect();
    let text = format!(
        "version = 1\nnuggets = 0\nmap = '''\n{map}'''\nobjects = [\n{pile}\
         {{ kind = 'start', at = [4, 3] }}, {{ kind = 'bay', at = [0, 23] }}]"
    );
    Level::parse(&text).expect("a pile is a legal level")
}

/// The mean, while a frog beside the pile stomps and uses its tongue.
fn tick_seconds(level: &Level) -> f64 {
    let mut game = game_of(level);
    let player = game.add_player(PlayerName::new("Frog"), Party(0));
    game.step();
    let play = || {
        for tick in 0..TICKS {
            let input = Input {
                stomp: tick % 30 == 0,
                tongue: tick % 60 > 10,
                ..Input::default()
            };
            game.set_input(player, input);
            game.step();
        }
    };
    cpu_seconds(play) / f64::from(TICKS)
}

//! The server's side: this same program, started again. It runs one tick for each line that it
//! reads, and answers with a line of JSON.

use std::io::{self, BufRead};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::Instant;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::{Lasting, Resident, SavedWorld, WorldSettings, WorldStore};
use tugpond_server::{Server, ServerSetup};
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Point, TICK_DURATION, TICKS_PER_SECOND};
use tugpond_shared::wilds::{DepositCount, Land, Seed, Sites};

/// The first argument, which is followed by a folder and the number of bots to spread out.
pub(super) const SERVE: &str = "--serve-wilds";
const SEED: Seed = Seed(1);
const LASTING_OBJECTS: usize = 16_384;

#[derive(Serialize, Deserialize)]
pub(super) struct Ready {
    pub(super) address: SocketAddr,
    pub(super) seconds: f64,
    pub(super) memory_mb: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ticked {
    pub(super) cpu_ms: f64,
    pub(super) awake_cells: usize,
    pub(super) live_ropes: usize,
    /// Once a second, since asking is slow.
    pub(super) memory_mb: Option<f64>,
}

/// True if this process was started to be a server, and has finished being one.
pub(crate) fn serve_if_asked() -> bool {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [first, dir, spread] if first == SERVE => serve(dir.as_ref(), spread.parse().unwrap()),
        _ => return false,
    }
    true
}

fn serve(dir: &Path, spread: usize) {
    let start = Instant::now();
    let settings = WorldSettings {
        seed: Some(SEED),
        ..WorldSettings::new(dir)
    };
    let (mut store, mut program) = WorldStore::open(&settings).unwrap();
    if let (Program::Wilds(world), 1..) = (&mut program, spread) {
        settle(std::sync::Arc::make_mut(world), spread);
    }
    let mut server = Server::new(ServerSetup {
        max_players: 1024,
        ..ServerSetup::new(GameSetup::new(program))
    });
    let address = server.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    answer(&Ready {
        address,
        seconds: start.elapsed().as_secs_f64(),
        memory_mb: memory_mb(),
    });
    for (tick, _) in (0_u32..).zip(io::stdin().lock().lines().map_while(Result::ok)) {
        let start = ProcessTime::now();
        server.advance(TICK_DURATION);
        assert!(store.poll_autosave(server.game()).is_none());
        answer(&Ticked {
            cpu_ms: start.elapsed().as_secs_f64() * 1000.0,
            awake_cells: server.game().water().awake_cells(),
            live_ropes: server.game().live_ropes(),
            memory_mb: tick.is_multiple_of(TICKS_PER_SECOND).then(memory_mb),
        });
    }
}

/// Makes the world lived in. Each bot gets a home pond somewhere, since from the start they would
/// take many minutes to spread out, and posts and boxes lie about for their tongues to stick to.
fn settle(world: &mut SavedWorld, bots: usize) {
    let plots = Sites::survey(&Land::new(SEED), DepositCount::MAX).deposits;
    // The first plots are those of the world's own deposits.
    let mut plots = plots.into_iter().rev().map(|(tile, _)| tile);
    for (bot, home) in plots.by_ref().take(bots).enumerate() {
        world
            .objects
            .push((Point::nearest(home.centre()), Lasting::HomePond));
        let name = PlayerName::new(&format!("Bot {bot}"));
        world.residents.insert(
            name,
            Resident {
                haul: Score(0),
                home,
            },
        );
    }
    let clutter = plots.zip([Lasting::Post, Lasting::StoneBox].into_iter().cycle());
    let clutter = clutter.take(LASTING_OBJECTS - world.objects.len());
    (world.objects).extend(clutter.map(|(tile, what)| (Point::nearest(tile.centre()), what)));
}

fn answer(message: &impl Serialize) {
    println!("{}", serde_json::to_string(message).unwrap());
}

/// Resident memory.
fn memory_mb() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / 1e6
}

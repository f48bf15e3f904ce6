//! A server of the open world. It runs one tick for each line that it reads, and answers with a
//! line of JSON.

// The release knows `WorldStore` only by its old names.
#![allow(deprecated)]

use std::io::{self, BufRead};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::{Keeper, WorldSettings};
use tugpond_server::{Server, ServerSetup};
use tugpond_shared::units::{TICK_DURATION, TICKS_PER_SECOND};

use super::answer;
use super::scene::{SEED, Scene};

#[derive(Serialize, Deserialize)]
pub(crate) struct Hosting {
    pub(crate) dir: PathBuf,
    pub(crate) scene: Scene,
    pub(crate) players: usize,
    pub(crate) autosave: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ready {
    pub(crate) address: SocketAddr,
    pub(crate) seconds: f64,
    pub(crate) memory_mb: f64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ticked {
    /// Of all threads together.
    pub(crate) cpu_ms: f64,
    pub(crate) wall_ms: f64,
    pub(crate) awake_cells: usize,
    pub(crate) live_ropes: usize,
    /// Once a second, since asking is slow.
    pub(crate) memory_mb: Option<f64>,
}

pub(super) fn serve(hosting: &Hosting) {
    let start = Instant::now();
    let settings = WorldSettings {
        seed: Some(SEED),
        autosave: hosting.autosave,
        ..WorldSettings::new(&hosting.dir)
    };
    let (mut store, mut program) = Keeper::open(&settings).unwrap();
    if let Program::Wilds(world) = &mut program {
        hosting.scene.set(Arc::make_mut(world), hosting.players);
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
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        server.advance(TICK_DURATION);
        assert!(store.tend(server.game()).is_none());
        answer(&Ticked {
            wall_ms: wall.elapsed().as_secs_f64() * 1000.0,
            cpu_ms: cpu.elapsed().as_secs_f64() * 1000.0,
            awake_cells: server.game().water().awake_cells(),
            live_ropes: server.game().live_ropes(),
            memory_mb: tick.is_multiple_of(TICKS_PER_SECOND).then(memory_mb),
        });
    }
}

/// Resident memory.
fn memory_mb() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / 1e6
}

//! The main loop of a dedicated server. Once it has started, this thread waits for nothing but its
//! clock: other threads do whatever touches a disk, a pipe or a TCP connection.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::WorldStore;
use tugpond_server::{Server, ServerSetup, signals};
use tugpond_shared::link::{self, LinkSettings};
use tugpond_shared::status::Mode;

use super::bans::{Ban, Bans};
use super::config::Config;
use super::console::Console;
use super::health::HealthLog;
use super::logs::LogFormat;
use super::metrics::{Metrics, Readings};
use super::output::Output;
use super::playlist::Playlist;

/// An empty server wakes at once for a datagram, and this often for commands and signals.
const IDLE_WAKE_INTERVAL: Duration = Duration::from_millis(100);
/// After a command, an empty server listens this long for the next before it goes back to sleep.
const IDLE_COMMAND_TIME: Duration = Duration::from_millis(20);
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(250);
/// How long a shutdown waits for players to acknowledge it.
const FAREWELL_TIME: Duration = Duration::from_millis(600);

/// What the tick's thread owns.
pub(super) struct Host {
    pub(super) server: Server,
    pub(super) bans: Arc<Bans>,
    /// Only in the Wilds.
    pub(super) world: Option<WorldStore>,
    metrics: Option<Metrics>,
    output: Output,
    health: HealthLog,
    logged_level: String,
}

pub(super) fn serve(config: Config, output: &Output) -> Result<()> {
    let playlist = Playlist::of(&config);
    let mut host = Host::new(&config, &playlist, output)?;
    let bound = host.server.listen(config.bind)?;
    host.metrics = config.metrics.map(Metrics::serve).transpose()?;
    let console = Console::open(&host, playlist, &config.state_dir, bound.port(), output)?;
    announce(&config, bound, output);
    host.run(&console);
    host.stop()
}

fn announce(config: &Config, bound: SocketAddr, output: &Output) {
    tracing::info!(
        max_players = config.max_players,
        password = config.password.is_some(),
        "Tugpond {} is listening on {bound} (UDP)",
        env!("CARGO_PKG_VERSION"),
    );
    let address = link::reachable_addresses(bound)
        .first()
        .copied()
        .unwrap_or(bound);
    // Shells take an IPv6 address's brackets for a pattern.
    let quote = if address.is_ipv6() { "\"" } else { "" };
    let invitation = format!("Players join with: tugpond --join {quote}{address}{quote}");
    match config.log_format {
        LogFormat::Text => output.print(invitation),
        LogFormat::Json => tracing::info!(%address, "{invitation}"),
    }
}

impl Host {
    fn new(config: &Config, playlist: &Playlist, output: &Output) -> Result<Host> {
        let password = config.read_password()?;
        let bans = Bans::open(&config.state_dir)?;
        let (mut world, program) = match config.mode {
            Mode::Arcade => (None, Program::Arcade),
            Mode::Wilds => {
                let has_folder = !config.world.dir.as_os_str().is_empty();
                ensure!(
                    has_folder,
                    "the Wilds need a folder to be kept in: add --wilds DIR"
                );
                let (world, program) = WorldStore::open(&config.world)?;
                (Some(world), program)
            }
            Mode::Campaign | Mode::Together | Mode::Party => {
                (None, playlist.start(config.first_level.as_deref())?)
            }
        };
        let mut server = Server::new(ServerSetup {
            name: config.name.clone(),
            motd: config.motd.clone(),
            max_players: config.max_players,
            link: LinkSettings {
                password,
                max_per_address: config.max_per_address,
                join_time_limit: config.join_time_limit,
            },
            ..ServerSetup::new(GameSetup::new(program))
        });
        if let Some(world) = &mut world {
            world.resume(server.game_mut());
        }
        let mut host = Host {
            server,
            bans: bans.keep_in_sync()?,
            world,
            metrics: None,
            output: output.clone(),
            health: HealthLog::new(),
            logged_level: String::new(),
        };
        host.enforce_bans();
        Ok(host)
    }

    fn run(&mut self, console: &Console) {
        let mut clock = Instant::now();
        let mut next_housekeeping = clock;
        while !signals::is_asked_to_stop() {
            self.advance(&mut clock);
            if let Some(world) = &mut self.world {
                world.poll_autosave(self.server.game());
            }
            if clock >= next_housekeeping {
                next_housekeeping = clock + HOUSEKEEPING_INTERVAL;
                self.do_housekeeping();
            }
            if !self.server.is_idle() {
                let next_tick = clock + self.server.until_next_tick();
                console.run_jobs_until(next_tick, self);
            } else if console.run_jobs_until(clock, self) {
                console.run_jobs_until(Instant::now() + IDLE_COMMAND_TIME, self);
            } else {
                self.server.link().wait(IDLE_WAKE_INTERVAL);
            }
        }
    }

    /// Brings the server up to the present from `clock`, which is moved there too.
    fn advance(&mut self, clock: &mut Instant) {
        let elapsed = clock.elapsed();
        *clock += elapsed;
        let (was_idle, before) = (self.server.is_idle(), self.server.game().tick());
        self.server.advance(elapsed);
        if !was_idle && !self.server.is_idle() {
            let ticks = self.server.game().tick().0.saturating_sub(before.0);
            self.health.record_play(&self.server, elapsed, ticks);
        }
    }

    /// Gives the link the list of bans, if that has changed.
    pub(super) fn enforce_bans(&mut self) {
        if let Some(bans) = self.bans.take_if_changed(SystemTime::now()) {
            let bans = bans.iter().map(Ban::for_link).collect();
            self.server.link_mut().set_bans(bans);
        }
    }

    fn do_housekeeping(&mut self) {
        self.enforce_bans();
        let (link, dropped_lines) = (self.server.link().counters(), self.output.dropped_lines());
        self.health.report(link, dropped_lines);
        if let Some(metrics) = &self.metrics {
            metrics.publish(Readings {
                status: self.server.status(),
                link,
                dropped_lines,
                save_age: self.world.as_ref().map(WorldStore::age),
            });
        }
        let game = self.server.game();
        if self.logged_level != game.level_id() {
            self.logged_level = game.level_id().to_owned();
            tracing::info!(mode = game.mode().name(), "playing {}", self.logged_level);
        }
    }

    fn stop(mut self) -> Result<()> {
        tracing::info!("shutting down");
        let mut clock = Instant::now();
        let deadline = clock + FAREWELL_TIME;
        self.server.shutdown();
        self.advance(&mut clock);
        let saved = (self.world.as_mut()).map_or(Ok(()), |world| world.save(self.server.game()));
        while !self.server.link().is_quiet() && clock < deadline {
            self.server.link().wait(IDLE_WAKE_INTERVAL / 4);
            self.advance(&mut clock);
        }
        saved.context("the world was not saved")
    }
}

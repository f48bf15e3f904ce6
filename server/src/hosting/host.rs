//! The life of a dedicated server: start, keep time, stop.

use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::Keeper;
use tugpond_server::{Server, ServerSetup, signals};
use tugpond_shared::link::{self, LinkCounters, LinkSettings, Password};
use tugpond_shared::status::Mode;

use super::bans::Bans;
use super::config::{Config, Secret};
use super::console::Console;
use super::logs::LogFormat;
use super::metrics::{Metrics, Readings};
use super::playlist::Playlist;
use super::print;

/// An empty server wakes at once for a datagram, and this often for commands and signals.
const IDLE_WAKE_INTERVAL: Duration = Duration::from_millis(100);
const CHORE_INTERVAL: Duration = Duration::from_millis(250);
/// Trouble is summed up this often, so that no flood of packets becomes a flood of lines.
const TROUBLE_REPORT_INTERVAL: Duration = Duration::from_secs(60);
/// How long a shutdown waits for players to acknowledge it.
const FAREWELL_TIME: Duration = Duration::from_millis(600);

/// All that the console's commands act on.
pub(super) struct Host {
    pub(super) server: Server,
    pub(super) playlist: Playlist,
    pub(super) bans: Bans,
    /// Only in the Wilds.
    pub(super) keeper: Option<Keeper>,
    metrics: Option<Metrics>,
    logged_level: String,
    logged_trouble: (Instant, LinkCounters),
}

pub(super) fn serve(config: Config) -> Result<()> {
    signals::watch()?;
    let mut host = Host::new(&config)?;
    let bound = host.server.listen(config.bind)?;
    host.metrics = config.metrics.map(Metrics::serve).transpose()?;
    let console = Console::open(&config.state_dir, bound.port())?;
    announce(&config, bound);
    host.run(&console);
    host.stop()
}

fn announce(config: &Config, bound: SocketAddr) {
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
        LogFormat::Text => print(invitation),
        LogFormat::Json => tracing::info!(%address, "{invitation}"),
    }
}

impl Host {
    fn new(config: &Config) -> Result<Host> {
        let password = match &config.password {
            Some(Secret::Typed(password)) => Some(password.clone()),
            Some(Secret::InFile(path)) => Some(Password::from_file(path)?),
            None => None,
        };
        let bans = Bans::open(&config.state_dir)?;
        let playlist = Playlist {
            rotation: config.rotation.clone(),
            extra_folder: config.level_dir.clone(),
        };
        let (keeper, program) = match config.mode {
            Mode::Campaign => (None, playlist.program(config.first_level.as_deref())?),
            Mode::Arcade => (None, Program::Arcade),
            Mode::Wilds => {
                let has_folder = !config.world.dir.as_os_str().is_empty();
                ensure!(
                    has_folder,
                    "the Wilds need a folder to be kept in: add --wilds DIR"
                );
                let (keeper, program) = Keeper::open(&config.world)?;
                (Some(keeper), program)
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
        server.link_mut().set_bans(bans.for_link());
        Ok(Host {
            server,
            playlist,
            bans,
            keeper,
            metrics: None,
            logged_level: String::new(),
            logged_trouble: (Instant::now(), LinkCounters::default()),
        })
    }

    fn run(&mut self, console: &Console) {
        let mut clock = Instant::now();
        let mut next_chores = clock;
        while !signals::is_asked_to_stop() {
            self.advance(&mut clock);
            console.obey_waiting(self);
            if let Some(keeper) = &mut self.keeper {
                keeper.tend(self.server.game());
            }
            if clock >= next_chores {
                next_chores = clock + CHORE_INTERVAL;
                self.do_chores();
            }
            if self.server.is_idle() {
                self.server.link().wait(IDLE_WAKE_INTERVAL);
            } else {
                thread::sleep(
                    self.server
                        .until_next_tick()
                        .saturating_sub(clock.elapsed()),
                );
            }
        }
    }

    /// Brings the server up to the present from `clock`, which is moved there too.
    fn advance(&mut self, clock: &mut Instant) {
        let elapsed = clock.elapsed();
        *clock += elapsed;
        self.server.advance(elapsed);
    }

    fn do_chores(&mut self) {
        if self.bans.expire(SystemTime::now()) {
            self.server.link_mut().set_bans(self.bans.for_link());
        }
        if let Some(metrics) = &self.metrics {
            metrics.publish(Readings {
                status: self.server.status(),
                link: self.server.link().counters(),
                save_age: self.keeper.as_ref().map(Keeper::age),
            });
        }
        let game = self.server.game();
        if self.logged_level != game.level_id() {
            self.logged_level = game.level_id().to_owned();
            tracing::info!(mode = game.mode().name(), "playing {}", self.logged_level);
        }
        if self.logged_trouble.0.elapsed() >= TROUBLE_REPORT_INTERVAL {
            let now = self.server.link().counters();
            log_trouble(self.logged_trouble.1, now);
            self.logged_trouble = (Instant::now(), now);
        }
    }

    fn stop(mut self) -> Result<()> {
        tracing::info!("shutting down");
        let mut clock = Instant::now();
        let deadline = clock + FAREWELL_TIME;
        self.server.shutdown();
        self.advance(&mut clock);
        let saved = (self.keeper.as_mut()).map_or(Ok(()), |keeper| keeper.save(self.server.game()));
        while !self.server.link().is_quiet() && clock < deadline {
            self.server.link().wait(IDLE_WAKE_INTERVAL / 4);
            self.advance(&mut clock);
        }
        saved.context("the world was not saved")
    }
}

fn log_trouble(before: LinkCounters, now: LinkCounters) {
    let bad_packets = now.bad_packets - before.bad_packets;
    let rate_limited = now.rate_limited_packets - before.rate_limited_packets;
    let bad_messages = now.bad_messages - before.bad_messages;
    let refused_joins = now.refused_joins - before.refused_joins;
    let wrong_passwords = now.wrong_passwords - before.wrong_passwords;
    if bad_packets + rate_limited + bad_messages + refused_joins + wrong_passwords > 0 {
        tracing::info!(
            bad_packets,
            rate_limited,
            bad_messages,
            refused_joins,
            wrong_passwords,
            "turned away in the last minute"
        );
    }
}

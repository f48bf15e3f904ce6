//! The main loop of a dedicated server. Once it has started, this thread waits for nothing but its
//! clock: other threads do whatever touches a disk, a pipe or a TCP connection.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::WorldStore;
use tugpond_server::signals::{self, Hangups};
use tugpond_server::{Server, ServerSetup};
use tugpond_shared::key::{KeyFileError, SecretKey};
use tugpond_shared::link::{self, AccessList, LinkSettings};
use tugpond_shared::status::Mode;
use tugpond_shared::text::Sentence;

use super::bans::{Ban, Bans, Change};
use super::config::{Config, ConfigSource};
use super::console::Console;
use super::health::HealthLog;
use super::invitation::InvitationLog;
use super::logs::{LogFormat, SetLogLevel};
use super::metrics::{Metrics, Readings};
use super::output::Output;
use super::playlist::Playlist;
use super::reboot::Countdown;
use super::reload::{Loaded, Reloader};
use super::systemd::{self, State, Watchdog};
use super::{allocator, archive};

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
    pub(super) reloader: Arc<Reloader>,
    pub(super) countdown: Option<Countdown>,
    /// As the link has it.
    access: AccessList,
    set_log_level: SetLogLevel,
    watchdog: Option<Watchdog>,
    metrics: Option<Metrics>,
    output: Output,
    health: HealthLog,
    invitation: InvitationLog,
    logged_level: String,
}

/// What the program does once the server has stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Stop,
    Reboot,
}

pub(super) fn serve(
    config: Config,
    source: ConfigSource,
    hangups: Hangups,
    set_log_level: SetLogLevel,
    output: &Output,
) -> Result<Exit> {
    let loaded = Loaded::read(config)?;
    let config = &loaded.config;
    let mut host = Host::new(&loaded, source, set_log_level, output)?;
    let bound = host.server.listen(config.bind)?;
    host.metrics = config.metrics.map(Metrics::serve).transpose()?;
    if let Some(key) = load_key(&config.state_dir)? {
        tracing::info!("the server's key is {}", key.public());
        host.server.link_mut().identify(key);
    }
    if config.invites {
        host.server.link_mut().invite(config.relay.clone())?;
    } else if config.relay.is_some() {
        tracing::warn!("the relay is not used without --invite");
    }
    let console = Console::open(&host, hangups, &config.state_dir, bound.port(), output)?;
    announce(config, bound, output);
    systemd::notify(State::Ready);
    let exit = host.run(&console);
    host.stop(exit).map(|()| exit)
}

/// A server on a read-only disk runs with no key. One that made a new key at every start, or in
/// place of a damaged one, would teach its players to wave the warning away.
fn load_key(state_dir: &Path) -> Result<Option<SecretKey>> {
    match SecretKey::load_or_create(&state_dir.join("key.toml")) {
        Ok(key) => Ok(Some(key)),
        Err(error @ KeyFileError::Unwritable(..)) => {
            tracing::warn!(
                "players cannot tell this server from an impostor: {error}; choose another folder \
                 with --state-dir"
            );
            Ok(None)
        }
        Err(error @ KeyFileError::Damaged(_)) => bail!(
            "{error}: restore it from a backup, or delete it to get a new key, of which players \
             are warned"
        ),
        Err(error) => Err(error.into()),
    }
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
    let directions = format!("Players join with: tugpond --join {quote}{address}{quote}");
    match config.log_format {
        LogFormat::Text => output.print(directions),
        LogFormat::Json => tracing::info!(%address, "{directions}"),
    }
}

impl Host {
    fn new(
        loaded: &Loaded,
        source: ConfigSource,
        set_log_level: SetLogLevel,
        output: &Output,
    ) -> Result<Host> {
        let (config, playlist) = (&loaded.config, Playlist::of(&loaded.config));
        config.check_world()?;
        let bans = Bans::open(&config.state_dir)?;
        let (mut world, program) = match config.mode {
            Mode::Arcade => (None, Program::Arcade),
            Mode::Wilds => {
                let (world, program) = WorldStore::open(&config.world)?;
                (Some(world), program)
            }
            Mode::Campaign | Mode::Together | Mode::Party => {
                (None, playlist.start(config.first_level.as_deref())?)
            }
        };
        let mut server = Server::new(ServerSetup::new(GameSetup::new(program)));
        if let Some(world) = &mut world {
            world.resume(server.game_mut());
        }
        archive::open(config, &mut server)?;
        let mut host = Host {
            server,
            bans: bans.keep_in_sync()?,
            world,
            reloader: Arc::new(Reloader::new(source, loaded.clone())),
            countdown: None,
            access: AccessList::default(),
            set_log_level,
            watchdog: Watchdog::start()?,
            metrics: None,
            output: output.clone(),
            health: HealthLog::new(),
            invitation: InvitationLog::new(config.log_format),
            logged_level: String::new(),
        };
        host.apply(loaded);
        Ok(host)
    }

    /// Gives the server every setting that can change while it runs, at the start and on a reload.
    pub(super) fn apply(
        &mut self,
        Loaded {
            config,
            password,
            room,
            ..
        }: &Loaded,
    ) {
        self.server.set_name(config.name.clone());
        self.server.set_motd(config.motd.clone());
        self.server.set_max_players(config.max_players);
        self.server.set_room_settings(room.clone());
        self.server.set_moderators(config.moderators.clone());
        self.server.link_mut().set_settings(LinkSettings {
            password: password.clone(),
            max_per_address: config.max_per_address,
            join_time_limit: config.join_time_limit,
        });
        if let Some(world) = &mut self.world {
            world.set_autosave(config.world.autosave);
        }
        (self.set_log_level)(config.log_level);
        self.access = config.access_list();
        self.set_bans(&self.bans.list());
    }

    fn run(&mut self, console: &Console) -> Exit {
        let mut clock = Instant::now();
        let mut next_housekeeping = clock;
        let mut is_trimmed = false;
        while !signals::is_asked_to_stop() {
            self.advance(&mut clock);
            if let Some(world) = &mut self.world {
                world.poll_autosave(self.server.game());
            }
            if clock >= next_housekeeping {
                next_housekeeping = clock + HOUSEKEEPING_INTERVAL;
                self.do_housekeeping();
                if self.count_down(clock) {
                    return Exit::Reboot;
                }
            }
            if !self.server.is_idle() {
                is_trimmed = false;
                let next_tick = clock + self.server.until_next_tick();
                console.run_jobs_until(next_tick, self);
            } else if console.run_jobs_until(clock, self) {
                console.run_jobs_until(Instant::now() + IDLE_COMMAND_TIME, self);
            } else if !is_trimmed {
                allocator::trim();
                is_trimmed = true;
            } else {
                self.server.link().wait(IDLE_WAKE_INTERVAL);
            }
        }
        Exit::Stop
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

    /// Takes over the moderators' bans, and gives the link the list if that has changed.
    pub(super) fn enforce_bans(&mut self) {
        for order in self.server.take_ban_orders() {
            self.bans.change(Change::Add(order.into()));
        }
        if let Some(bans) = self.bans.take_if_changed(SystemTime::now()) {
            self.set_bans(&bans);
        }
    }

    fn set_bans(&mut self, bans: &[Ban]) {
        self.access.bans = bans.iter().map(Ban::for_link).collect();
        self.server.link_mut().set_access(self.access.clone());
    }

    /// Keeps the players told, and says whether it is time to reboot.
    fn count_down(&mut self, now: Instant) -> bool {
        let Some(countdown) = &mut self.countdown else {
            return false;
        };
        if let Some(reminder) = countdown.reminder(now) {
            self.server.say(reminder);
        }
        if !countdown.is_over(now) {
            return false;
        }
        // The files may have been broken since. This waits for the disk, as the last save will.
        let checked = self.reloader.check().and_then(|()| self.bans.check());
        if let Err(error) = &checked {
            tracing::warn!("the server would not start again, so it runs on: {error:#}");
            self.cancel_reboot();
        }
        checked.is_ok()
    }

    pub(super) fn cancel_reboot(&mut self) {
        self.countdown = None;
        (self.server).say(Sentence::new("The server will not restart after all."));
    }

    fn do_housekeeping(&mut self) {
        self.watchdog.iter().for_each(Watchdog::feed);
        self.enforce_bans();
        let (link, dropped_lines) = (self.server.link().counters(), self.output.dropped_lines());
        self.health.report(link, dropped_lines);
        self.invitation.report(self.server.link(), &self.output);
        if let Some(metrics) = &self.metrics {
            metrics.publish(Readings {
                status: self.server.status(),
                spectators: self.server.spectators().count(),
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

    fn stop(mut self, exit: Exit) -> Result<()> {
        let mut clock = Instant::now();
        if exit == Exit::Reboot {
            tracing::info!("restarting");
            systemd::notify(State::Reloading);
            // With no farewell, every client takes the silence for an outage and dials again.
            let notice = "The server is restarting. You will be back in a few seconds.";
            self.server.say(Sentence::new(notice));
            self.linger(&mut clock);
        } else {
            tracing::info!("shutting down");
            systemd::notify(State::Stopping);
            self.server.shutdown();
            self.advance(&mut clock);
        }
        let saved = (self.world.as_mut()).map_or(Ok(()), |world| world.save(self.server.game()));
        if exit == Exit::Stop {
            self.linger(&mut clock);
        }
        archive::close(&mut self.server);
        self.enforce_bans();
        if self.bans.has_unwritten_changes()
            && let Err(error) = self.bans.sync()
        {
            tracing::warn!("the newest bans are lost: {error:#}");
        }
        saved.context("the world was not saved")
    }

    /// Runs on until nobody is connected, or for a moment, so that a last word gets through.
    fn linger(&mut self, clock: &mut Instant) {
        let deadline = *clock + FAREWELL_TIME;
        while !self.server.link().is_quiet() && *clock < deadline {
            self.server.link().wait(IDLE_WAKE_INTERVAL / 4);
            self.advance(clock);
        }
    }
}

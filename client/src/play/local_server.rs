//! The server of a local game, which also keeps an open world on the disk.
//!
//! Frames drive a private game, so that it pauses and never runs ahead of its picture. A hosted
//! game has a thread of its own, so that a slow or hidden window holds up nobody else.

use std::net::SocketAddr;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use bevy::prelude::*;
use tugpond_server::game::{Game, Program};
use tugpond_server::save::{SaveError, WorldSettings, WorldStore};
use tugpond_server::{RoomSettings, Server};
use tugpond_shared::link::{InviteError, InviteStatus, ListenError, Relay};
use tugpond_shared::wilds::Seed;

use super::PlaySystems;
use crate::base::cli::Flags;
use crate::base::messages::Toast;

/// The server's thread rests at least this long between ticks, so that a frame can take the lock.
const SHORTEST_REST: Duration = Duration::from_millis(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_failed_saves.in_set(PlaySystems::Judge));
}

#[derive(Resource)]
pub(crate) struct LocalServer {
    state: Arc<Mutex<ServerState>>,
    thread: Option<JoinHandle<()>>,
}

struct ServerState {
    server: Server,
    store: Option<WorldStore>,
    failed_save: Option<SaveError>,
    is_closed: bool,
}

/// The game, held still for as long as this lives.
pub(crate) struct GameGuard<'a>(MutexGuard<'a, ServerState>);

impl Deref for GameGuard<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.0.server.game()
    }
}

impl DerefMut for GameGuard<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        self.0.server.game_mut()
    }
}

impl LocalServer {
    pub(super) fn new(mut server: Server, mut store: Option<WorldStore>) -> LocalServer {
        if let Some(store) = &mut store {
            store.resume(server.game_mut());
        }
        let state = ServerState {
            server,
            store,
            failed_save: None,
            is_closed: false,
        };
        LocalServer {
            state: Arc::new(Mutex::new(state)),
            thread: None,
        }
    }

    pub(crate) fn game(&self) -> GameGuard<'_> {
        GameGuard(self.lock())
    }

    pub(super) fn listen(
        &self,
        address: SocketAddr,
        room: RoomSettings,
    ) -> Result<SocketAddr, ListenError> {
        let server = &mut self.lock().server;
        server.set_room_settings(room);
        server.listen(address)
    }

    pub(super) fn invite(&self, relay: Option<Relay>) -> Result<(), InviteError> {
        self.lock().server.link_mut().invite(relay)
    }

    /// Also `None` in the middle of a tick, which a frame does not wait for.
    pub(super) fn invite_status(&self) -> Option<InviteStatus> {
        self.state.try_lock().ok()?.server.link().invite_status()
    }

    /// Lets a frame's time pass, unless the server keeps its own.
    pub(super) fn advance(&self, elapsed: Duration) {
        if self.thread.is_none() {
            self.lock().advance(elapsed);
        }
    }

    /// From now on the server follows the system's clock, until it is closed.
    pub(super) fn spawn_thread(&mut self) -> io::Result<()> {
        if self.thread.is_none() {
            let state = self.state.clone();
            self.thread = Some(
                thread::Builder::new()
                    .name("server".into())
                    .spawn(move || run(&state))?,
            );
        }
        Ok(())
    }

    /// Saves a last time, frees the folder and tells the guests. A failure is printed and returned.
    pub(super) fn close(&self) -> Option<Toast> {
        let mut state = self.lock();
        if mem::replace(&mut state.is_closed, true) {
            return None;
        }
        let saved = (state.store.take()).map(|mut store| store.save(state.server.game()));
        state.server.shutdown();
        saved?
            .err()
            .map(not_saved)
            .inspect(|toast| eprintln!("{}", toast.0))
    }

    fn lock(&self) -> MutexGuard<'_, ServerState> {
        self.state.lock().expect("the server's thread has panicked")
    }
}

/// Some exits get no last frame: quitting from the macOS menu only drops the resources.
impl Drop for LocalServer {
    fn drop(&mut self) {
        // A panic may have left the world halfway through a tick.
        if !thread::panicking() && !self.state.is_poisoned() {
            self.close();
            // The port is free only once the thread has let go of the server.
            if let Some(thread) = self.thread.take() {
                thread.join().ok();
            }
        }
    }
}

impl ServerState {
    fn advance(&mut self, elapsed: Duration) {
        self.server.advance(elapsed);
        if let Some(error) =
            (self.store.as_mut()).and_then(|store| store.poll_autosave(self.server.game()))
        {
            self.failed_save = Some(error);
        }
    }
}

fn run(state: &Mutex<ServerState>) {
    let mut last = Instant::now();
    loop {
        let next_tick = match state.lock() {
            Ok(mut state) if !state.is_closed => {
                let now = Instant::now();
                state.advance(now - mem::replace(&mut last, now));
                now + state.server.until_next_tick()
            }
            _ => return,
        };
        thread::sleep(
            next_tick
                .saturating_duration_since(Instant::now())
                .max(SHORTEST_REST),
        );
    }
}

pub(super) fn open_world(
    world: &mut World,
    dir: &Path,
) -> Result<(WorldStore, Program), SaveError> {
    let flags = world.resource::<Flags>();
    let mut settings = WorldSettings::new(dir);
    // The flags are for the world that they name, not for one made later from the menu.
    if flags.wilds.as_deref() == Some(dir) {
        settings.seed = flags.seed.map(Seed);
    }
    let (mut store, program) = WorldStore::open(&settings)?;
    world.write_message_batch(store.take_warnings().into_iter().map(Toast));
    Ok((store, program))
}

fn report_failed_saves(server: If<Res<LocalServer>>, mut toasts: MessageWriter<Toast>) {
    // A frame does not wait for a tick to end. The failure keeps until the next.
    if let Ok(mut state) = server.state.try_lock() {
        toasts.write_batch(state.failed_save.take().map(not_saved));
    }
}

fn not_saved(error: SaveError) -> Toast {
    Toast(format!("The world was not saved: {error}"))
}

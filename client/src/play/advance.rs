//! One frame of the game: the local server, if there is one, and then the session.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tugpond_shared::party::PartyStage;
use tugpond_shared::session::{SessionEvent, SessionState};
use tugpond_shared::status::Phase;

use super::{CurrentGame, LocalServer, Muted, PlaySystems, Remedy, end};
use crate::base::current_scene::{ActiveSession, Announced, Happened};
use crate::base::known_servers::KnownServers;
use crate::base::plan::Plan;
use crate::base::screen::Screen;
use crate::base::settings::{Assists, Settings};
use crate::platform::input::{MenuState, Seating};

const SLOW_MOTION: f32 = 0.6;
/// After a longer frame a local game loses the rest, so that a hitch does not run anyone over.
const LONGEST_LOCAL_FRAME: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (apply_assists, give_hosted_game_a_clock, advance, publish)
                .chain()
                .in_set(PlaySystems::Advance),
            follow_state.in_set(PlaySystems::Conclude),
        ),
    );
}

fn apply_assists(
    settings: Res<Settings>,
    server: If<Res<LocalServer>>,
    mut game: ResMut<CurrentGame>,
) {
    if settings.is_changed() {
        server.game().set_assists(settings.assists.rules());
    }
    game.assisted |= settings.assists != Assists::default();
}

/// While Bevy's clock is stepped by hand, the frames go on driving the server.
fn give_hosted_game_a_clock(
    game: Res<CurrentGame>,
    clock: Res<TimeUpdateStrategy>,
    mut server: If<ResMut<LocalServer>>,
) {
    if game.listening.is_some()
        && matches!(*clock, TimeUpdateStrategy::Automatic)
        && let Err(error) = server.spawn_thread()
    {
        warn_once!("the hosted game has no thread, so it follows the frames: {error}");
    }
}

fn advance(
    time: Res<Time<Real>>,
    game: Res<CurrentGame>,
    menus: Res<MenuState>,
    seating: Res<Seating>,
    settings: Res<Settings>,
    server: Option<Res<LocalServer>>,
    mut session: ResMut<ActiveSession>,
) {
    // A menu pauses a local level only while it is being played, so water moves behind the results.
    // A party's lobby goes on too, since its pages ask the server for changes.
    let is_playing = match session.0.party() {
        Some(party) => party.stage != PartyStage::Lobby,
        None => (session.0.scene()).is_some_and(|scene| scene.team.phase == Phase::Playing),
    };
    let elapsed = if game.is_shared() {
        time.delta()
    } else if is_playing && (menus.is_open || seating.unplugged().is_some()) {
        Duration::ZERO
    } else {
        time.delta()
            .min(LONGEST_LOCAL_FRAME)
            .mul_f32(if settings.assists.slow_motion {
                SLOW_MOTION
            } else {
                1.0
            })
    };
    if let Some(server) = server {
        server.advance(elapsed);
    }
    session.0.update(elapsed);
}

fn publish(
    mut session: ResMut<ActiveSession>,
    mut muted: ResMut<Muted>,
    mut announced: MessageWriter<Announced>,
    mut happened: MessageWriter<Happened>,
) {
    for event in session.0.take_events() {
        match event {
            SessionEvent::Announced(announcement) if muted.lets_through(&announcement) => {
                announced.write(Announced(announcement));
            }
            SessionEvent::Happened(effect) => {
                happened.write(Happened(effect));
            }
            SessionEvent::Announced(_) | SessionEvent::StateChanged(_) => {}
        }
    }
}

fn follow_state(
    mut commands: Commands,
    session: Res<ActiveSession>,
    game: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    mut settings: ResMut<Settings>,
    mut known: ResMut<KnownServers>,
) {
    match (session.0.state(), &game.start.plan) {
        (SessionState::Ended(ending), _) => {
            let sentence = ending.to_string();
            let retry = Remedy::of(ending).map(|remedy| (remedy, game.start.clone()));
            commands.queue(|world: &mut World| end::fail(world, sentence, retry));
        }
        (SessionState::Playing, Plan::Join(address)) if *screen.get() != Screen::Playing => {
            settings.remember_server(address);
            known.remember(address, session.0.link().server_key());
            commands.set_state(Screen::Playing);
        }
        _ => {}
    }
}

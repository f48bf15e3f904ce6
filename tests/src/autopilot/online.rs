//! A plan played by two machines. Each pilot sees only its own client's scene, and presses its keys.

use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use tugpond_server::game::{GameSetup, Program};
use tugpond_shared::input::Input;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::link::{ClientLink, Conditions, Dial};
use tugpond_shared::message::Seat;
use tugpond_shared::session::SessionOptions;
use tugpond_shared::status::Phase;
use tugpond_shared::units::{TILE, Ticks};

use super::crew::Crew;
use super::pilot::Pilot;
use super::plan::{Cast, Plan, Role};
use super::run::{failure, judge};
use super::variant::{GRACE, PATIENCE, USUAL_REACTION};
use super::view::View;
use crate::stepper::{ClientId, Stepper};

/// For the clocks to settle, in seconds.
const SETTLING: f32 = 2.0;
const LOCAL_LAG: Ticks = Ticks(2);
const BAD_LAG: Ticks = Ticks(24);
/// Without a forecast, a tap has shown its result this long after its end.
const UNPREDICTED_TONGUE: Ticks = Ticks(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    Local,
    BadLink,
    /// The bad link, with nothing predicted but hops.
    BadLinkHopsOnly,
}

/// Gives in words how the level was not won. After each frame, `watch` is shown the game, and each
/// client with what was pressed on it.
pub fn play_online(
    named: &NamedLevel,
    plan: &Plan,
    (connection, seed): (Connection, u64),
    mut watch: impl FnMut(&Stepper, [(ClientId, Input); 2]),
) -> Result<(), String> {
    let (mut stepper, clients) = seat_two(named, connection, seed);
    let crew = Crew {
        players: clients
            .map(|client| stepper[client].first_seat().player)
            .into(),
        is_solo: false,
        reaction: USUAL_REACTION,
        lag: match connection {
            Connection::Local => LOCAL_LAG,
            Connection::BadLink | Connection::BadLinkHopsOnly => BAD_LAG,
        },
        tongue_delay: match connection {
            Connection::BadLinkHopsOnly => UNPREDICTED_TONGUE,
            Connection::Local | Connection::BadLink => Ticks(0),
        },
        tether: named.level.settings.tether * TILE,
        talk: Default::default(),
    };
    let view =
        |stepper: &Stepper, role: usize| Rc::new(View::of_scene(stepper[clients[role]].scene()));
    let pilots =
        [0, 1].map(|role| Pilot::new(Role::ALL[role], &crew, &view(&stepper, role), PATIENCE));
    let mut tasks = (pilots.each_ref()).map(|pilot| {
        Some(Box::pin(
            pilot.follow(plan.lines_for(pilot.role, Cast::Duo)),
        ))
    });
    let (mut seen, mut aftermath) = ([None; 2], Ticks(0));

    while stepper.game().team().phase == Phase::Playing {
        let mut presses = [0, 1].map(|role| (clients[role], pilots[role].asks.get().0.held()));
        for (role, pilot) in pilots.iter().enumerate() {
            let view = view(&stepper, role);
            // A clock that is being slowed shows the same tick in two frames.
            if seen[role].replace(view.tick) == Some(view.tick) {
                continue;
            }
            pilot.begin_tick(&view, true);
            let poll = (tasks[role].as_mut())
                .map(|task| task.as_mut().poll(&mut Context::from_waker(Waker::noop())));
            match poll {
                None | Some(Poll::Pending) => {}
                Some(Poll::Ready(Ok(()))) => tasks[role] = None,
                Some(Poll::Ready(Err(mishap))) => {
                    return Err(failure(mishap, Some(pilot), &pilots).to_string());
                }
            }
            presses[role].1 = pilot.asks.get().0;
            stepper[clients[role]]
                .session
                .press(Seat::ALL[0], presses[role].1);
        }
        stepper.step();
        watch(&stepper, presses);
        (stepper.game().effects().iter())
            .try_for_each(|effect| judge(effect, None, &pilots))
            .map_err(|failure| failure.to_string())?;
        aftermath.0 += u32::from(tasks.iter().all(Option::is_none));
        if aftermath > GRACE {
            break;
        }
    }
    let has_won = stepper.game().team().phase == Phase::Complete;
    has_won
        .then_some(())
        .ok_or_else(|| "the plan ends with the level not won".into())
}

/// Leaves both at the very start of the level, in the order of their players.
fn seat_two(named: &NamedLevel, connection: Connection, seed: u64) -> (Stepper, [ClientId; 2]) {
    let levels = vec![named.clone()];
    let mut stepper = Stepper::playing(GameSetup {
        unattended: false,
        ..GameSetup::new(Program::Levels { levels, first: 0 })
    });
    let clients = [0, 1].map(|index| {
        let link = match connection {
            Connection::Local => stepper.server.connect_local(),
            _ => ClientLink::dial(Dial {
                seed: 2 * seed + index,
                ..stepper.dial(Conditions::BAD)
            }),
        };
        let client = stepper.add(link, SessionOptions::default(), 1);
        if connection == Connection::BadLinkHopsOnly {
            stepper[client].session.predict_only_hops();
        }
        stepper.run_until(10.0, "it is seated", |stepper| {
            stepper[client].session.is_seated()
        });
        client
    });
    stepper.run(SETTLING);
    let before = clients.map(|client| stepper[client].scene().id);
    stepper.server.game_mut().restart();
    stepper.run_until(10.0, "both see the level afresh", |stepper| {
        clients.iter().zip(before).all(|(client, before)| {
            let scene = stepper[*client].scene();
            let view = View::of_scene(scene);
            let sees_both = (stepper.server.players()).all(|player| view.frog(player.id).is_some());
            scene.id != before && sees_both && scene.team.phase == Phase::Playing
        })
    });
    (stepper, clients)
}

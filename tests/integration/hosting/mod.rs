//! The real server binary, as a host and players meet it.

mod access;
mod console;
mod invitations;
mod records;
mod reloading;
mod running;
#[cfg(unix)]
mod stalls;
mod stored;
#[cfg(unix)]
mod systemd;
mod tools;

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use tugpond_shared::key::SecretKey;
use tugpond_shared::link::{ClientLink, Dial};
use tugpond_shared::message::{Announcement, Request, Seat};
use tugpond_shared::session::{Session, SessionEvent, SessionState};
use tugpond_shared::text::PlayerName;
use tugpond_tests::process::{ServerProcess, wait_for};

/// A test that is starved of processor time must not take that for the server's silence.
const LONGEST_STEP: Duration = Duration::from_millis(50);

/// A real client with one seat.
struct Player {
    session: Session,
    heard: Vec<Announcement>,
    updated: Instant,
}

impl Player {
    fn dial(dial: Dial, name: &str) -> Player {
        Player::over(ClientLink::dial(dial), name)
    }

    fn with_key(server: &ServerProcess, key: &SecretKey, name: &str) -> Player {
        let mut link = ClientLink::dial(Dial::host(&server.address));
        link.identify(key.clone());
        Player::over(link, name)
    }

    fn over(link: ClientLink, name: &str) -> Player {
        let mut session = Session::new(link);
        session.request(Request::TakeSeat {
            seat: Seat::ALL[0],
            name: PlayerName::new(name),
        });
        Player {
            session,
            heard: Vec::new(),
            updated: Instant::now(),
        }
    }

    fn join(server: &ServerProcess, name: &str) -> Player {
        Player::dial(Dial::host(&server.address), name).seated()
    }

    #[track_caller]
    fn seated(mut self) -> Player {
        self.play_until("a seat", |player| {
            let state = player.session.state();
            assert!(!matches!(state, SessionState::Ended(_)), "{state:?}");
            player.session.is_seated()
        });
        self
    }

    /// Plays until the server says something with these words in it.
    #[track_caller]
    fn hears(&mut self, words: &str) {
        self.play_until(words, |player| {
            (player.heard.iter()).any(|heard| {
                matches!(heard, Announcement::Notice(text) if text.as_str().contains(words))
            })
        });
    }

    /// Checks that it is still in the game, on the connection that it joined by.
    #[track_caller]
    fn assert_never_dropped(&mut self, server: &ServerProcess) {
        success(server.admin(&["say", "Still there?"]));
        self.hears("Still there?");
        let is_greeting = |heard: &&Announcement| matches!(heard, Announcement::Roster(_));
        assert_eq!(self.heard.iter().filter(is_greeting).count(), 1);
    }

    fn update(&mut self) {
        self.session
            .update(self.updated.elapsed().min(LONGEST_STEP));
        self.updated = Instant::now();
        for event in self.session.take_events() {
            if let SessionEvent::Announced(announcement) = event {
                self.heard.push(announcement);
            }
        }
    }

    #[track_caller]
    fn play_until(&mut self, what: &str, mut is_done: impl FnMut(&Player) -> bool) {
        wait_for(what, || {
            self.update();
            is_done(self).then_some(())
        });
    }

    /// The sentence that the player is left with.
    #[track_caller]
    fn ending(&mut self) -> String {
        wait_for("the session to end", || {
            self.update();
            match self.session.state() {
                SessionState::Ended(end) => Some(end.to_string()),
                _ => None,
            }
        })
    }
}

#[track_caller]
fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What a command that must fail with status 1 says about it.
#[track_caller]
fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn run(mut command: Command, arguments: &[&str]) -> Output {
    command.args(arguments).output().unwrap()
}

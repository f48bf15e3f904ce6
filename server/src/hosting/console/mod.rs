//! The host's commands, from standard input and from the admin socket.

pub(super) mod admin;
mod command;
mod obey;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use self::admin::AdminSocket;
use self::command::Command;
pub(super) use self::command::help;
use super::host::Host;
use super::print;

const MAX_LINE_BYTES: u64 = 4096;
/// How often a server in the background tries whether it has the terminal again.
const TERMINAL_RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// What to show the host, as success or as failure.
type Reply = Result<String, String>;

/// Hands commands to the thread that runs the game.
#[derive(Clone)]
struct Desk(Sender<(Command, Sender<Reply>)>);

impl Desk {
    /// Waits for the reply, so each reader has one command under way at most.
    fn ask(&self, line: &str) -> Reply {
        let (reply_to, reply) = mpsc::channel();
        let _ = self.0.send((Command::parse(line)?, reply_to));
        reply
            .recv()
            .unwrap_or_else(|_| Err("the server is shutting down".into()))
    }
}

pub(super) struct Console {
    waiting: Receiver<(Command, Sender<Reply>)>,
    _admin: Option<AdminSocket>,
}

impl Console {
    /// A server that cannot have an admin socket, on a read-only disk say, runs without one.
    pub(super) fn open(state_dir: &Path, port: u16) -> Result<Console> {
        let (sender, waiting) = mpsc::channel();
        let desk = Desk(sender);
        let admin = AdminSocket::open(state_dir, port, desk.clone())
            .inspect_err(|error| tracing::warn!("`tugpond-server admin` will not work: {error:#}"));
        thread::Builder::new()
            .name("console".into())
            .spawn(move || read_standard_input(&desk))?;
        Ok(Console {
            waiting,
            _admin: admin.ok(),
        })
    }

    pub(super) fn obey_waiting(&self, host: &mut Host) {
        if let Ok((command, reply_to)) = self.waiting.try_recv() {
            let _ = reply_to.send(host.obey(command).map_err(|error| format!("{error:#}")));
        }
    }
}

fn read_standard_input(desk: &Desk) {
    let mut input = io::stdin().lock();
    loop {
        match read_line(&mut input) {
            Ok(Some(Ok(line))) if line.trim().is_empty() => {}
            Ok(Some(line)) => match line.and_then(|line| desk.ask(&line)) {
                Ok(reply) => print(reply),
                Err(complaint) => print(format_args!("error: {complaint}")),
            },
            Err(_) if input.is_terminal() => thread::sleep(TERMINAL_RETRY_INTERVAL),
            Ok(None) | Err(_) => return,
        }
    }
}

/// `None` at the end of the input. A line that is too long is skipped without being stored.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!(
            "a command is under {MAX_LINE_BYTES} bytes long"
        ))));
    }
    Ok((length > 0).then(|| Ok(String::from_utf8_lossy(&line).into_owned())))
}

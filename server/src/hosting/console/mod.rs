//! The host's commands, from standard input, the admin socket and SIGHUP.
//!
//! A command runs on the thread that read it, which may wait for the disk. The parts that need the
//! game are sent to the tick's thread as jobs, which it runs in the time between two ticks.

pub(super) mod admin;
mod bans;
mod command;
mod execute;
mod lifecycle;
mod players;
mod records;
mod wilds;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tugpond_server::save::{Backups, WorldStore};
use tugpond_server::signals::Hangups;
use tugpond_shared::disk;

use self::admin::AdminListener;
pub(super) use self::command::help;
use super::bans::Bans;
use super::host::Host;
use super::output::Output;
use super::reload::Reloader;

const MAX_LINE_BYTES: u64 = 4096;
/// How often a server in the background tries whether it has the terminal again.
const TERMINAL_RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// What to show the host, as success or as failure.
type Reply = Result<String, String>;
type Job = Box<dyn FnOnce(&mut Host) + Send>;

/// Carries out commands, on any thread but the tick's.
#[derive(Clone)]
struct Executor {
    jobs: Sender<Job>,
    state_dir: Arc<Path>,
    bans: Arc<Bans>,
    reloader: Arc<Reloader>,
    /// Only in the Wilds.
    backups: Option<Backups>,
}

impl Executor {
    /// Waits for the result, so each reader has one job under way at most.
    fn between_ticks<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply_to, reply) = mpsc::channel();
        let job: Job = Box::new(move |host| drop(reply_to.send(job(host))));
        self.jobs.send(job).ok();
        reply.recv().ok().context("the server is shutting down")?
    }
}

pub(super) struct Console {
    jobs: Receiver<Job>,
    /// Keeps the channel open when standard input has ended.
    _sender: Sender<Job>,
    _admin: AdminListener,
}

impl Console {
    pub(super) fn open(
        host: &Host,
        hangups: Hangups,
        state_dir: &Path,
        port: u16,
        output: &Output,
    ) -> Result<Console> {
        let (sender, jobs) = mpsc::channel();
        let executor = Executor {
            jobs: sender.clone(),
            state_dir: state_dir.into(),
            bans: Arc::clone(&host.bans),
            reloader: Arc::clone(&host.reloader),
            backups: host.world.as_ref().map(WorldStore::backups),
        };
        let admin = AdminListener::open(state_dir, port, executor.clone())?;
        let on_signal = executor.clone();
        thread::Builder::new()
            .name("signals".into())
            .spawn(move || {
                while hangups.wait() {
                    on_signal.reload().ok();
                }
            })?;
        let output = output.clone();
        thread::Builder::new()
            .name("console".into())
            .spawn(move || read_standard_input(&executor, &output))?;
        Ok(Console {
            jobs,
            _sender: sender,
            _admin: admin,
        })
    }

    /// Sleeps until `deadline`, waking to run jobs, and says whether there were any. One that is
    /// already waiting runs even after the deadline, so an overloaded server still answers.
    pub(super) fn run_jobs_until(&self, deadline: Instant, host: &mut Host) -> bool {
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let mut has_run_any = false;
        while let Ok(job) = self.jobs.recv_timeout(time_left()) {
            job(host);
            has_run_any = true;
            if time_left().is_zero() {
                break;
            }
        }
        has_run_any
    }
}

fn read_standard_input(executor: &Executor, output: &Output) {
    let mut input = io::stdin().lock();
    loop {
        match read_line(&mut input) {
            Ok(Some(Ok(line))) if line.trim().is_empty() => {}
            Ok(Some(line)) => match line.and_then(|line| executor.execute(&line)) {
                Ok(reply) => output.print(reply),
                Err(complaint) => output.print(format_args!("error: {complaint}")),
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
    let text = disk::decode_text(&line).map_err(|_| "a command must be UTF-8 text".to_owned());
    Ok((length > 0).then_some(text))
}

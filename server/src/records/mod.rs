//! Best times and party wins, in SQLite. One thread writes them, and it opens the database only
//! for as long as that takes. `docs/records.md` has the rules.

mod database;
mod listing;
mod party;
mod run;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use tugpond_shared::level::Level;
use tugpond_shared::status::Rank;
use tugpond_shared::traffic::LaneClock;

use self::database::Database;
pub use self::database::RecordsError;
pub use self::listing::{BestTime, Listing, Member, PartyWins};
use self::party::FinishedParty;
pub(crate) use self::party::PartyWatch;
use self::run::FinishedRun;
pub(crate) use self::run::RunWatch;

const FILE_NAME: &str = "records.sqlite";
/// Results are seconds apart, so only a disk that hangs lets this many pile up.
const MAX_WAITING_JOBS: usize = 256;
/// How long a server that is stopping waits for its last records.
const PATIENCE: Duration = Duration::from_secs(3);

enum Job {
    Run(FinishedRun),
    Party(FinishedParty),
    Confirm(Sender<()>),
}

/// For [`Server::keep_records`](crate::Server::keep_records).
pub struct Records {
    jobs: SyncSender<Job>,
    /// Behind a lock only so that `Server` is `Sync`.
    ranks: Mutex<Receiver<(LaneClock, Rank)>>,
}

impl Records {
    /// Makes no file until there is something to keep.
    pub fn new(state_dir: &Path) -> io::Result<Records> {
        let (jobs, waiting) = mpsc::sync_channel(MAX_WAITING_JOBS);
        let (ranked, ranks) = mpsc::channel();
        let path = file_in(state_dir);
        let work = move || {
            waiting
                .iter()
                .for_each(|job| carry_out(job, &path, &ranked))
        };
        thread::Builder::new().name("records".into()).spawn(work)?;
        let ranks = Mutex::new(ranks);
        Ok(Records { jobs, ranks })
    }

    /// Reads them all, on the calling thread.
    pub fn list(state_dir: &Path) -> Result<Listing, RecordsError> {
        match file_in(state_dir) {
            path if path.exists() => Database::open(&path)?.list(),
            _ => Ok(Listing::default()),
        }
    }

    pub(crate) fn add_run(&self, run: FinishedRun) {
        self.send(Job::Run(run));
    }

    pub(crate) fn add_party(&self, party: FinishedParty) {
        self.send(Job::Party(party));
    }

    /// The rank of a run that is now on the disk, with the clock of the level that it was in.
    pub(crate) fn take_rank(&self) -> Option<(LaneClock, Rank)> {
        self.ranks.lock().ok()?.try_recv().ok()
    }

    /// Until all that was added has been dealt with. False if the disk took too long.
    pub(crate) fn wait(&self) -> bool {
        let (done, confirmed) = mpsc::channel();
        self.send(Job::Confirm(done));
        confirmed.recv_timeout(PATIENCE).is_ok()
    }

    fn send(&self, job: Job) {
        if self.jobs.try_send(job).is_err() {
            tracing::error!("a record was not kept: the disk does not answer");
        }
    }
}

fn file_in(state_dir: &Path) -> PathBuf {
    state_dir.join(FILE_NAME)
}

fn carry_out(job: Job, path: &Path, ranked: &Sender<(LaneClock, Rank)>) {
    let now = SystemTime::now();
    let outcome = match job {
        Job::Run(run) => {
            let Ok(level) = Level::parse(&run.level_text) else {
                return tracing::warn!(
                    "{} is not a valid level, so it has no records",
                    run.level_id
                );
            };
            let names = Vec::from_iter(run.players.values().map(|name| name.as_str())).join(", ");
            let (time, frogs) = (run.time.stopwatch(), run.frogs);
            tracing::info!(frogs, names, "finished {} in {time}", run.level_id);
            let rank = Database::write(path, |database| database.add_run(&run, &level, now));
            rank.map(|rank| _ = ranked.send((run.clock, rank)))
        }
        Job::Party(party) => Database::write(path, |database| database.add_party(&party, now)),
        Job::Confirm(done) => {
            done.send(()).ok();
            return;
        }
    };
    if let Err(error) = outcome {
        tracing::error!("a record was not kept in {}: {error}", path.display());
    }
}

//! The thread that encodes and writes saves, and writes the last one again if it is deleted.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tugpond_shared::units::Tick;

use super::SaveError;
use super::folder::Folder;
use crate::save_format::Save;

/// Nobody waits longer for a save. It is under the ten seconds that Docker gives a server to stop.
const SAVE_TIME_LIMIT: Duration = Duration::from_secs(8);
const DELETION_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const MAX_WAITING_SAVES: usize = 4;

/// What the disk is known to hold.
pub(super) struct LastSave {
    /// `None` before the first save, and after one that failed or was deleted.
    pub(super) tick: Option<Tick>,
    pub(super) at: Instant,
}

struct Job {
    save: Save,
    tick: Tick,
    copied_at: Instant,
    done: SyncSender<Result<(), SaveError>>,
}

struct Progress {
    last_save: Mutex<LastSave>,
    /// Somebody has given up waiting for the save that is being written.
    is_stuck: AtomicBool,
}

impl Progress {
    fn last_save(&self) -> MutexGuard<'_, LastSave> {
        (self.last_save.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Writer {
    dir: PathBuf,
    /// `None` asks the thread to end.
    jobs: Option<SyncSender<Job>>,
    progress: Arc<Progress>,
    /// Disconnects once the thread has freed the folder. The mutex only makes it `Sync`.
    stopped: Mutex<Receiver<()>>,
}

impl Writer {
    pub(super) fn start(folder: Folder, dir: &Path) -> Result<Writer, SaveError> {
        let (jobs, waiting) = mpsc::sync_channel(MAX_WAITING_SAVES);
        let (running, stopped) = mpsc::channel();
        let progress = Arc::new(Progress {
            last_save: Mutex::new(LastSave {
                tick: None,
                at: Instant::now(),
            }),
            is_stuck: AtomicBool::new(false),
        });
        let shared = Arc::clone(&progress);
        let work = move || {
            write_saves(folder, &waiting, &shared);
            drop(running);
        };
        (thread::Builder::new().name("save".into()).spawn(work))
            .map_err(SaveError::io("start saving to", dir))?;
        Ok(Writer {
            dir: dir.to_owned(),
            jobs: Some(jobs),
            progress,
            stopped: Mutex::new(stopped),
        })
    }

    pub(super) fn last_save(&self) -> MutexGuard<'_, LastSave> {
        self.progress.last_save()
    }

    /// Never waits. With nothing to write, the save is complete at once.
    pub(super) fn queue(&self, save: Option<Save>, tick: Tick) -> PendingSave {
        let (done, outcome) = mpsc::sync_channel(1);
        let copied_at = Instant::now();
        match (save, &self.jobs) {
            // A job that finds the queue full is dropped, which `PendingSave` reports.
            (Some(save), Some(jobs)) => drop(jobs.try_send(Job {
                save,
                tick,
                copied_at,
                done,
            })),
            _ => drop(done.send(Ok(()))),
        }
        PendingSave {
            dir: self.dir.clone(),
            deadline: copied_at + SAVE_TIME_LIMIT,
            outcome: Mutex::new(outcome),
            progress: Arc::clone(&self.progress),
        }
    }
}

impl Drop for Writer {
    /// Frees the folder before it returns, so that it can be opened again, unless the disk hangs.
    fn drop(&mut self) {
        self.jobs = None;
        if !self.progress.is_stuck.load(Ordering::Relaxed) {
            receiver(&mut self.stopped)
                .recv_timeout(SAVE_TIME_LIMIT)
                .ok();
        }
    }
}

fn write_saves(mut folder: Folder, jobs: &Receiver<Job>, progress: &Progress) {
    loop {
        match jobs.recv_timeout(DELETION_CHECK_INTERVAL) {
            Ok(job) => {
                let outcome = folder.store(job.save.to_file());
                progress.is_stuck.store(false, Ordering::Relaxed);
                let mut last_save = progress.last_save();
                last_save.tick = outcome.is_ok().then_some(job.tick);
                if outcome.is_ok() {
                    last_save.at = job.copied_at;
                }
                job.done.try_send(outcome).ok();
            }
            // The next autosave then meets the same failure, and reports it.
            Err(RecvTimeoutError::Timeout) if folder.restore_if_deleted().is_err() => {
                progress.last_save().tick = None;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// A save that another thread is writing. Dropping this does not stop it.
pub struct PendingSave {
    dir: PathBuf,
    deadline: Instant,
    /// The mutex only makes it `Sync`.
    outcome: Mutex<Receiver<Result<(), SaveError>>>,
    progress: Arc<Progress>,
}

impl PendingSave {
    /// Waits until it is on the disk, or until eight seconds after it began.
    pub fn wait(mut self) -> Result<(), SaveError> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        let outcome = receiver(&mut self.outcome).recv_timeout(time_left);
        outcome.unwrap_or_else(|_| Err(self.give_up()))
    }

    /// `None` while it is under way.
    pub(super) fn poll(&mut self) -> Option<Result<(), SaveError>> {
        match receiver(&mut self.outcome).try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) if Instant::now() < self.deadline => None,
            Err(_) => Some(Err(self.give_up())),
        }
    }

    fn give_up(&self) -> SaveError {
        self.progress.is_stuck.store(true, Ordering::Relaxed);
        let cause = io::Error::new(io::ErrorKind::TimedOut, "the disk does not answer");
        SaveError::io("save to", &self.dir)(cause)
    }
}

fn receiver<T>(mutex: &mut Mutex<Receiver<T>>) -> &Receiver<T> {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

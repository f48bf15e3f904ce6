//! A folder of replays that stays within a limit. A thread of its own packs and writes them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use super::segment::Setting;
use super::{EXTENSION, Recorder, Replay, ReplayError, Segment, blocks};
use crate::disk::write_atomically;

/// A longer game goes on in another file.
pub(super) const MAX_FILE_BYTES: u64 = 16 << 20;
/// Six hours.
pub(super) const MAX_FILE_SEGMENTS: usize = 5400;
/// So that deleting the oldest file never costs more than this share of a limit in bytes.
const LEAST_FILES: u64 = 4;
/// Two minutes. While the disk is further behind, segments are dropped.
const MAX_WAITING_JOBS: usize = 32;
/// How long leaving a game or stopping a server waits for the disk.
const PATIENCE: Duration = Duration::from_secs(3);

/// What the oldest replays are deleted to stay within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    Files(usize),
    Bytes(u64),
}

enum Job {
    Append(Arc<Segment>),
    EndFile,
    KeepIfFastest(PathBuf),
    Confirm(SyncSender<()>),
}

/// Only [`ReplayFolder::wait`] waits for the disk.
pub struct ReplayFolder {
    jobs: SyncSender<Job>,
    failure: Arc<Mutex<Option<io::Error>>>,
}

impl ReplayFolder {
    /// The folder is made when the first replay is.
    pub fn new(dir: PathBuf, keep: Keep) -> io::Result<ReplayFolder> {
        let (jobs, waiting) = mpsc::sync_channel(MAX_WAITING_JOBS);
        let failure = Arc::default();
        let writer = FolderWriter {
            dir,
            keep,
            file: None,
            chapter: None,
            failure: Arc::clone(&failure),
            is_failing: false,
        };
        (thread::Builder::new().name("replays".into())).spawn(move || writer.run(&waiting))?;
        Ok(ReplayFolder { jobs, failure })
    }

    /// The replays that were recorded into `dir`, oldest first. A file with any other kind of
    /// name is not among them, and so is never deleted.
    pub fn files_in(dir: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(dir).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = (entries.map(|entry| entry.path()))
            .filter(|path| is_recorded_name(path))
            .collect();
        files.sort();
        files
    }

    /// Takes the segments that `recorder` has finished, and says whether there were any.
    pub fn append_from(&self, recorder: &mut Recorder) -> bool {
        let segments = recorder.take_segments();
        let has_any = !segments.is_empty();
        (segments.into_iter()).for_each(|segment| self.send(Job::Append(segment)));
        has_any
    }

    /// The next segment begins another file.
    pub fn end_file(&self) {
        self.send(Job::EndFile);
    }

    /// Saves the chapter that was last appended to as a replay of its own, outside the limit,
    /// if its level was finished sooner than in the replay that is there.
    pub fn keep_if_fastest(&self, path: PathBuf) {
        self.send(Job::KeepIfFastest(path));
    }

    /// Until all that was asked for has been done. False if the disk took too long.
    pub fn wait(&self) -> bool {
        let (done, confirmed) = mpsc::sync_channel(1);
        self.send(Job::Confirm(done));
        confirmed.recv_timeout(PATIENCE).is_ok()
    }

    /// Of several failures in a row, only the first is given.
    pub fn take_failure(&self) -> Option<io::Error> {
        (self.failure.lock().unwrap_or_else(PoisonError::into_inner)).take()
    }

    fn send(&self, job: Job) {
        if self.jobs.try_send(job).is_err() {
            tracing::debug!("a part of a replay was dropped, since the disk is behind");
        }
    }
}

struct FolderWriter {
    dir: PathBuf,
    keep: Keep,
    file: Option<OpenFile>,
    chapter: Option<ChapterCopy>,
    failure: Arc<Mutex<Option<io::Error>>>,
    is_failing: bool,
}

struct OpenFile {
    path: PathBuf,
    file: File,
    bytes: u64,
    segments: usize,
    setting: Arc<Setting>,
}

/// The blocks of the chapter so far.
struct ChapterCopy {
    setting: Arc<Setting>,
    /// `None` once it has outgrown a file.
    bytes: Option<Vec<u8>>,
}

impl FolderWriter {
    fn run(mut self, jobs: &Receiver<Job>) {
        for job in jobs {
            match job {
                Job::Append(segment) => {
                    let outcome = self.append(&segment);
                    let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
                    if !was_failing {
                        self.report(outcome);
                    }
                }
                Job::EndFile => self.file = None,
                Job::KeepIfFastest(path) => self.report(self.keep_if_fastest(&path)),
                Job::Confirm(done) => _ = done.send(()),
            }
        }
    }

    fn report(&self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        }
    }

    /// After a failure the next segment begins another file, so none has a torn block inside it.
    fn append(&mut self, segment: &Segment) -> io::Result<()> {
        let block = blocks::segment(segment);
        self.remember(&segment.setting, &block);
        let most_bytes = match self.keep {
            Keep::Files(_) => MAX_FILE_BYTES,
            Keep::Bytes(limit) => MAX_FILE_BYTES.min(limit / LEAST_FILES),
        };
        let open = self.file.take().filter(|open| {
            open.bytes + block.len() as u64 <= most_bytes
                && open.segments < MAX_FILE_SEGMENTS
                && open.path.exists()
        });
        let mut bytes = match &open {
            Some(open) if Arc::ptr_eq(&open.setting, &segment.setting) => Vec::new(),
            Some(_) => blocks::chapter(&segment.setting),
            None => opening(&segment.setting),
        };
        bytes.extend(block);
        let (setting, added) = (Arc::clone(&segment.setting), bytes.len() as u64);
        if let Keep::Bytes(limit) = self.keep {
            let spared = open.as_ref().map(|open| open.path.as_path());
            self.free_bytes(
                limit
                    .checked_sub(added)
                    .ok_or(io::ErrorKind::FileTooLarge)?,
                spared,
            )?;
        }
        let Some(mut open) = open else {
            return self.begin_file(&bytes, setting);
        };
        open.file.write_all(&bytes)?;
        self.file = Some(OpenFile {
            bytes: open.bytes + added,
            segments: open.segments + 1,
            setting,
            ..open
        });
        Ok(())
    }

    /// An old game is deleted only once a new one is on the disk.
    fn begin_file(&mut self, bytes: &[u8], setting: Arc<Setting>) -> io::Result<()> {
        fs::create_dir_all(&self.dir)?;
        let mut now = SystemTime::now();
        let (path, mut file) = loop {
            let path = self.dir.join(name_for(now));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    now += Duration::from_millis(1);
                }
                file => break (path, file?),
            }
        };
        file.write_all(bytes)
            .inspect_err(|_| drop(fs::remove_file(&path)))?;
        let mut others = ReplayFolder::files_in(&self.dir);
        others.retain(|other| *other != path);
        self.file = Some(OpenFile {
            path,
            file,
            bytes: bytes.len() as u64,
            segments: 1,
            setting,
        });
        if let Keep::Files(limit) = self.keep {
            let surplus = (others.len() + 1).saturating_sub(limit);
            // One that is open in another program goes the next time.
            (others.iter().take(surplus)).for_each(|old| drop(fs::remove_file(old)));
        }
        Ok(())
    }

    /// Deletes the oldest replays until they take no more than `room`.
    fn free_bytes(&self, room: u64, spared: Option<&Path>) -> io::Result<()> {
        let files = Vec::from_iter(ReplayFolder::files_in(&self.dir).into_iter().map(|path| {
            let size = fs::metadata(&path).map_or(0, |metadata| metadata.len());
            (path, size)
        }));
        let mut total: u64 = files.iter().map(|(_, size)| size).sum();
        for (path, size) in &files {
            if total > room && Some(path.as_path()) != spared && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
        match total <= room {
            true => Ok(()),
            false => Err(io::Error::other(
                "old replays cannot be deleted to make room",
            )),
        }
    }

    fn remember(&mut self, setting: &Arc<Setting>, block: &[u8]) {
        (self.chapter).take_if(|chapter| !Arc::ptr_eq(&chapter.setting, setting));
        let chapter = self.chapter.get_or_insert_with(|| ChapterCopy {
            setting: Arc::clone(setting),
            bytes: Some(Vec::new()),
        });
        (chapter.bytes).take_if(|bytes| (bytes.len() + block.len()) as u64 > MAX_FILE_BYTES);
        if let Some(bytes) = &mut chapter.bytes {
            bytes.extend(block);
        }
    }

    fn keep_if_fastest(&self, path: &Path) -> io::Result<()> {
        let Some(ChapterCopy { setting, bytes }) = &self.chapter else {
            return Ok(());
        };
        let segments = bytes.as_deref().ok_or(io::ErrorKind::FileTooLarge)?;
        let bytes = [&opening(setting), segments].concat();
        let run = Replay::parse(bytes.clone()).map_err(io::Error::other)?;
        let to_beat = match Replay::open(path) {
            Err(error @ ReplayError::Newer(_)) => return Err(io::Error::other(error)),
            kept => kept.ok().and_then(|kept| kept.finish_time()),
        };
        match run.finish_time() {
            Some(time) if to_beat.is_none_or(|best| time < best) => write_atomically(path, &bytes),
            _ => Ok(()),
        }
    }
}

/// What a file begins with.
fn opening(setting: &Setting) -> Vec<u8> {
    [
        blocks::preamble(SystemTime::now()),
        blocks::chapter(setting),
    ]
    .concat()
}

/// The time in UTC, without the colons that Windows forbids: `2026-03-14T09-26-53.589Z.tugreplay`.
fn name_for(time: SystemTime) -> String {
    let stamp = humantime::format_rfc3339_millis(time.max(SystemTime::UNIX_EPOCH));
    format!("{stamp}.{EXTENSION}").replace(':', "-")
}

fn is_recorded_name(path: &Path) -> bool {
    let shape = |name: &str| name.replace(|symbol: char| symbol.is_ascii_digit(), "0");
    let name = path.file_name().and_then(|name| name.to_str());
    name.is_some_and(|name| shape(name) == shape(&name_for(SystemTime::UNIX_EPOCH)))
}

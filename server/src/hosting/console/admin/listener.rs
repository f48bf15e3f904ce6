//! The server's end of the admin socket.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, thread};

use interprocess::local_socket::Stream;
use interprocess::local_socket::traits::Listener as _;

use super::socket::{self, Socket};
use crate::hosting::console::{Executor, Reply, read_line};

const ACCEPT_INTERVAL: Duration = Duration::from_millis(50);
/// How often a socket that is missing, say with its whole folder, is made again.
const REOPEN_INTERVAL: Duration = Duration::from_secs(1);
/// Lets the answer to `quit` out before the process ends.
const LAST_REPLY_TIME: Duration = Duration::from_millis(50);
const CLOSE_TIME_LIMIT: Duration = Duration::from_secs(2);

/// The socket is removed when this is dropped.
pub(in crate::hosting::console) struct AdminListener {
    stop: Sender<()>,
    /// Disconnects when the thread has ended.
    stopped: Receiver<()>,
}

impl AdminListener {
    /// A server that cannot have the socket, on a read-only disk say, runs without it.
    pub(in crate::hosting::console) fn open(
        state_dir: &Path,
        port: u16,
        executor: Executor,
    ) -> io::Result<AdminListener> {
        let path = socket::path(state_dir, port);
        let listener = socket::listen(&path).inspect_err(|error| {
            tracing::warn!(
                "`tugpond-server admin` will not work: cannot listen on {}: {error}; choose \
                 another folder with --state-dir",
                path.display()
            );
        });
        let ((stop, asked_to_stop), (running, stopped)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().name("admin".into()).spawn(move || {
            accept(path, listener.ok(), &executor, &asked_to_stop);
            drop(running);
        })?;
        Ok(AdminListener { stop, stopped })
    }
}

impl Drop for AdminListener {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        self.stopped.recv_timeout(CLOSE_TIME_LIMIT).ok();
        thread::sleep(LAST_REPLY_TIME);
    }
}

fn accept(path: PathBuf, mut listener: Option<Socket>, executor: &Executor, stop: &Receiver<()>) {
    let mut checked = Instant::now();
    while stop.recv_timeout(ACCEPT_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        while let Some(Ok(stream)) = listener.as_ref().map(|socket| socket.listener.accept()) {
            let executor = executor.clone();
            // A thread for each, so that a caller who never speaks blocks nobody.
            (thread::Builder::new().spawn(move || answer(&stream, &executor))).ok();
        }
        if checked.elapsed() >= REOPEN_INTERVAL {
            checked = Instant::now();
            if listener.is_none() || socket::has_gone(&path) {
                listener = socket::listen(&path).ok();
            }
        }
    }
    if listener.is_some() {
        fs::remove_file(&path).ok();
    }
}

fn answer(mut stream: &Stream, executor: &Executor) -> io::Result<()> {
    let Some(line) = read_line(&mut BufReader::new(stream))? else {
        return Ok(());
    };
    let reply: Reply = line.and_then(|line| executor.execute(&line));
    writeln!(stream, "{}", serde_json::to_string(&reply)?)
}

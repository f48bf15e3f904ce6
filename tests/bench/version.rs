//! Starts a [`Task`] on today's code or on the release's.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::de::DeserializeOwned;

use crate::subject::{FLAG, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Today,
    Release,
}

pub(crate) struct Subject {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Version {
    pub(crate) const BOTH: [Version; 2] = [Version::Today, Version::Release];

    pub(crate) fn start(self, task: &Task, threads: usize) -> Subject {
        let own = env::current_exe().unwrap();
        let program = match self {
            Version::Today => own,
            Version::Release => own.ancestors().nth(2).unwrap().join("released-subject"),
        };
        let mut process = Command::new(&program)
            .args([FLAG, &serde_json::to_string(task).unwrap()])
            .env("RAYON_NUM_THREADS", threads.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {program:?} ({error}): use `make bench`"));
        Subject {
            answers: BufReader::new(process.stdout.take().unwrap()),
            process,
        }
    }
}

impl Subject {
    pub(crate) fn prompt(&mut self) {
        writeln!(self.process.stdin.as_mut().unwrap()).unwrap();
    }

    pub(crate) fn hear<T: DeserializeOwned>(&mut self) -> T {
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("the subject answers until its input is closed")
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        self.process.wait().ok();
    }
}

//! The real server binary, running on loopback with a state folder of its own.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tugpond_shared::link::{ServerStatus, query_status};

/// Far longer than anything takes, so that only a hang meets it, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(90);
pub const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// One of our binaries, from the same build folder as the running test.
pub fn binary(name: &str) -> Command {
    let test = env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap();
    let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{path:?} is not built: use `make test`");
    let mut command = Command::new(path);
    for (variable, _) in env::vars_os() {
        if variable.to_string_lossy().starts_with("TUGPOND_") {
            command.env_remove(variable);
        }
    }
    command
}

/// Polls until `attempt` gives something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(POLL_INTERVAL);
    }
}

/// It is killed when dropped.
pub struct ServerProcess {
    pub child: Child,
    /// `HOST:PORT`, from the command that it told players to use.
    pub address: String,
    folder: PathBuf,
}

impl ServerProcess {
    /// The command for a server that works in `folder` and keeps its state there.
    pub fn command(folder: &Path) -> Command {
        let mut command = binary("tugpond-server");
        command
            .current_dir(folder)
            .env("TUGPOND_BIND", "127.0.0.1:0")
            .env("TUGPOND_STATE_DIR", ".");
        command
    }

    pub fn start(folder: &Path, arguments: &[&str]) -> ServerProcess {
        let mut command = Self::command(folder);
        command.args(arguments);
        Self::spawn(command, folder)
    }

    /// Runs a [`ServerProcess::command`] with its output going to the log, until it is listening.
    pub fn spawn(mut command: Command, folder: &Path) -> ServerProcess {
        let log = File::create(folder.join("log")).unwrap();
        let child = command
            .stdin(Stdio::piped())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut server = Self::adopt(child, folder);
        server.address = server.word_after("tugpond --join ");
        server
    }

    /// For a server whose output goes elsewhere. The caller fills in its address.
    pub fn adopt(child: Child, folder: &Path) -> ServerProcess {
        ServerProcess {
            child,
            address: String::new(),
            folder: folder.to_owned(),
        }
    }

    /// Standard output and standard error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.join("log")).unwrap()).into_owned()
    }

    /// Waits for `phrase` to appear in the log, and gives the word that follows it.
    pub fn word_after(&mut self, phrase: &str) -> String {
        wait_for(phrase, || {
            let (has_ended, log) = (!self.is_running(), self.log());
            let line = log
                .split_once(phrase)
                .and_then(|(_, rest)| rest.split_once('\n'));
            assert!(line.is_some() || !has_ended, "the server ended:\n{log}");
            Some(line?.0.split([' ', '"']).next()?.to_owned())
        })
    }

    pub fn type_line(&mut self, line: impl AsRef<[u8]>) {
        let console = self.child.stdin.as_mut().unwrap();
        console.write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn admin(&self, words: &[&str]) -> Output {
        let mut command = Self::command(&self.folder);
        command.arg("admin").args(words).output().unwrap()
    }

    pub fn status(&self) -> ServerStatus {
        query_status(&self.address, PATIENCE).unwrap()
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_for("the server to exit", || self.child.try_wait().unwrap())
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

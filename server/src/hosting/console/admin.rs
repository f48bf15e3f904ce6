//! The console over a local socket that only the server's owner can open: one line in, and one
//! line of JSON out. Each server's socket is named after its port.

use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, bail};
use interprocess::local_socket::traits::{ListenerExt, Stream as _};
use interprocess::local_socket::{ListenerOptions, Name, Stream};
use tugpond_shared::link::DEFAULT_PORT;

use super::{Desk, Reply, read_line};
use crate::hosting::config::Config;
use crate::hosting::print;

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
/// Lets the answer to `quit` out before the process ends.
const LAST_REPLY_TIME: Duration = Duration::from_millis(50);

pub(super) struct AdminSocket {
    path: PathBuf,
}

impl AdminSocket {
    pub(super) fn open(state_dir: &Path, port: u16, desk: Desk) -> Result<AdminSocket> {
        let path = socket_path(state_dir, port);
        let listen = || {
            make_private(&folder(state_dir))?;
            if connect(state_dir, port).is_ok() {
                return Err(io::Error::other(
                    "another server has it; give each its own --state-dir",
                ));
            }
            // Left behind by a server that was killed.
            let _ = fs::remove_file(&path);
            let listener = ListenerOptions::new().name(name(&path)?).create_sync()?;
            #[cfg(unix)]
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            Ok(listener)
        };
        let listener = listen().with_context(|| format!("cannot listen on {}", path.display()))?;
        thread::Builder::new().name("admin".into()).spawn(move || {
            for stream in listener.incoming().flatten() {
                let desk = desk.clone();
                // A thread for each, so that a caller who never speaks blocks nobody.
                let _ = thread::Builder::new().spawn(move || answer(&stream, &desk));
            }
        })?;
        Ok(AdminSocket { path })
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        thread::sleep(LAST_REPLY_TIME);
    }
}

fn answer(mut stream: &Stream, desk: &Desk) -> io::Result<()> {
    let Some(line) = read_line(&mut BufReader::new(stream))? else {
        return Ok(());
    };
    let reply: Reply = line.and_then(|line| desk.ask(&line));
    writeln!(stream, "{}", serde_json::to_string(&reply)?)
}

#[derive(clap::Args)]
pub(in crate::hosting) struct Admin {
    /// The server's configuration file, if that sets its state folder
    #[arg(long, value_name = "FILE", env = "TUGPOND_CONFIG")]
    config: Option<PathBuf>,
    /// The server's state folder, if it has one of its own
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// The server's port, if several servers are running
    #[arg(long)]
    port: Option<u16>,
    /// The command and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    words: Vec<String>,
}

impl Admin {
    pub(in crate::hosting) fn run(self) -> Result<()> {
        let config = Config::load(self.config.as_deref(), &env::vars_os().collect())?;
        let state_dir = self.state_dir.unwrap_or(config.state_dir);
        // A command meant for the server that was named must never reach another.
        let configured = Some(config.bind.port()).filter(|port| ![0, DEFAULT_PORT].contains(port));
        let port = match (
            self.port.or(configured),
            running_ports(&state_dir).as_slice(),
        ) {
            (Some(port), _) | (None, &[port]) => port,
            (None, []) => DEFAULT_PORT,
            (None, ports) => {
                bail!("servers are running on ports {ports:?}: choose one with --port")
            }
        };
        let stream = connect(&state_dir, port).with_context(|| {
            let path = socket_path(&state_dir, port);
            format!(
                "no server answers at {} (run this as its user, with its --config or --state-dir)",
                path.display()
            )
        })?;
        print(ask(stream, join(self.words))?.map_err(|complaint| anyhow!(complaint))?);
        Ok(())
    }
}

/// Puts back the quotes that the shell took from a name with spaces.
fn join(mut words: Vec<String>) -> String {
    if let [command, name, ..] = words.as_mut_slice()
        && matches!(command.as_str(), "kick" | "ban")
    {
        *name = format!("\"{name}\"");
    }
    words.join(" ").replace('\n', " ")
}

fn ask(mut stream: Stream, line: String) -> Result<Reply> {
    let (done, outcome) = mpsc::channel();
    // On a thread, because Windows has no timeouts for these sockets.
    thread::spawn(move || {
        let mut reply = String::new();
        let _ = writeln!(stream, "{line}").and_then(|()| stream.read_to_string(&mut reply));
        done.send(reply)
    });
    let reply = outcome.recv_timeout(REPLY_TIMEOUT).unwrap_or_default();
    serde_json::from_str(&reply).map_err(|_| anyhow!("the server did not answer"))
}

fn folder(state_dir: &Path) -> PathBuf {
    state_dir.join("admin")
}

fn socket_path(state_dir: &Path, port: u16) -> PathBuf {
    folder(state_dir).join(format!("{port}.sock"))
}

fn connect(state_dir: &Path, port: u16) -> io::Result<Stream> {
    Stream::connect(name(&socket_path(state_dir, port))?)
}

fn running_ports(state_dir: &Path) -> Vec<u16> {
    let entries = fs::read_dir(folder(state_dir))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter_map(|entry| entry.path().file_stem()?.to_str()?.parse().ok())
        .filter(|port| connect(state_dir, *port).is_ok())
        .collect()
}

/// The folder is closed before the socket is made, so the socket is never open to others.
fn make_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

#[cfg(unix)]
fn name(path: &Path) -> io::Result<Name<'_>> {
    use interprocess::local_socket::{GenericFilePath, ToFsName};
    path.to_fs_name::<GenericFilePath>()
}

/// A named pipe, to which only its owner and administrators may write.
#[cfg(windows)]
fn name(path: &Path) -> io::Result<Name<'_>> {
    use interprocess::local_socket::{GenericNamespaced, ToNsName};
    let file = path.file_name().unwrap_or_default().display();
    format!("tugpond-{file}").to_ns_name::<GenericNamespaced>()
}

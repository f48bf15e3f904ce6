//! The console over a local socket that only the server's owner can open: one line in, and one
//! line of JSON out. Each server's socket is named after its port.

mod listener;
mod socket;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, bail};
use interprocess::local_socket::Stream;
use tugpond_shared::link::DEFAULT_PORT;

pub(super) use self::listener::AdminListener;
use super::Reply;
use crate::hosting::config::Config;
use crate::hosting::print;

/// Longer than the server waits for its disk, so that its own complaint comes first.
const REPLY_TIMEOUT: Duration = Duration::from_secs(20);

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
            socket::running_ports(&state_dir).as_slice(),
        ) {
            (Some(port), _) | (None, &[port]) => port,
            (None, []) => DEFAULT_PORT,
            (None, ports) => {
                bail!("servers are running on ports {ports:?}: choose one with --port")
            }
        };
        let path = socket::path(&state_dir, port);
        let stream = socket::connect(&path).with_context(|| {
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
        && name.contains(char::is_whitespace)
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

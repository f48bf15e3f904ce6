//! The command line.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tugpond_server::signals::{self, Hangups};
use tugpond_shared::link;

use super::config::{self, ConfigSource};
use super::console::{self, admin};
use super::host::Exit;
use super::output::Output;
use super::{host, logs, print, reboot, tools};

/// Hosts a game of Tugpond. With no flags it serves the campaign on UDP port 7667.
#[derive(Parser)]
#[command(
    name = "tugpond-server",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Each option is also a key in the --config file (max_players) and a variable \
                  (TUGPOND_MAX_PLAYERS). Flags override variables, which override the file.\n\n\
                  While it runs, type `help` for the console's commands."
)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// Read settings from a TOML file; the `config` command prints one to start from
    #[arg(long, value_name = "FILE", env = "TUGPOND_CONFIG")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Tool {
    /// Ask a server how it is
    Status(tools::Status),
    /// List the servers on the local network, as the game's join screen does
    Discover,
    /// Join a server with bots that play, and report how they fared
    Bots(tools::Bots),
    /// Validate level files, and play through their recorded solutions
    Check(tools::Check),
    /// Give a console command to a server that runs on this machine
    #[command(after_help = console::help())]
    Admin(admin::Admin),
    /// Print a commented configuration file with the defaults
    Config,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn command() -> clap::Command {
    Cli::command().args(config::flags())
}

pub(crate) fn run() -> Result<ExitCode> {
    let matches = command().get_matches();
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.tool {
        None => return serve(ConfigSource::new(cli.config, matches)),
        Some(Tool::Status(status)) => status.run()?,
        Some(Tool::Discover) => tools::discover()?,
        Some(Tool::Bots(bots)) => bots.run()?,
        Some(Tool::Admin(admin)) => admin.run()?,
        Some(Tool::Config) => print(config::commented_default()),
        Some(Tool::Check(check)) => {
            if !check.run()? {
                return Ok(ExitCode::FAILURE);
            }
        }
        Some(Tool::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "tugpond-server", &mut script);
            print(String::from_utf8_lossy(&script));
        }
    }
    link::finish_invitations();
    Ok(ExitCode::SUCCESS)
}

fn serve(source: ConfigSource) -> Result<ExitCode> {
    let config = source.load()?;
    // Asked now, since Linux forgets the path once an update has replaced the file.
    let program = env::current_exe();
    let hangups = Hangups::take_over()?;
    signals::watch()?;
    let (output, flush) = Output::start();
    let set_log_level = logs::start(config.log_format, config.log_level, &output);
    config::warn_of_misspelt_variables();
    let outcome = host::serve(config, source, hangups, set_log_level, &output)
        .inspect_err(|error| output.print_error(error));
    link::finish_invitations();
    drop(flush);
    match outcome {
        Ok(Exit::Reboot) if !signals::is_asked_to_stop() => reboot::replace_process(&program?)?,
        Ok(Exit::Reboot | Exit::Stop) => {}
        Err(_) => return Ok(ExitCode::FAILURE),
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_flags_are_consistent() {
        super::command().debug_assert();
    }
}

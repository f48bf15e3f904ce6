//! What each command does.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tugpond_server::game::Game;
use tugpond_server::signals;

use super::command::Command;
use super::{Executor, Reply, help, players};
use crate::hosting::invitation;

impl Executor {
    pub(super) fn execute(&self, line: &str) -> Reply {
        (self.run(Command::parse(line)?)).map_err(|error| format!("{error:#}"))
    }

    fn run(&self, command: Command) -> Result<String> {
        let changes_level = matches!(
            command,
            Command::NextLevel | Command::Level(_) | Command::Restart
        );
        ensure!(
            !(changes_level && self.backups.is_some()),
            "this server keeps the Wilds, which have no levels to change or restart"
        );
        match command {
            Command::Help => Ok(help()),
            Command::Players => self.between_ticks(|host| Ok(players::list(&host.server))),
            Command::Say(text) => self.between_ticks(|host| {
                tracing::info!(text = text.as_str(), "the host spoke");
                host.server.say(text);
                Ok("Said.".into())
            }),
            Command::Kick(text) => {
                self.between_ticks(move |host| players::kick(&mut host.server, &text))
            }
            Command::Bans => self.list_bans(),
            Command::Ban(text) => self.ban(text),
            Command::Unban { who } => self.unban(&who),
            Command::Level(name) => self.load_level(&name),
            Command::NextLevel => self.change_level(Game::next_level),
            Command::Restart => self.change_level(Game::restart),
            Command::Zoom(zoom) => self.between_ticks(move |host| {
                host.server.game_mut().set_zoom(zoom);
                Ok(format!("Views now show {} tiles.", zoom.tiles()))
            }),
            Command::Save if self.backups.is_none() => {
                Ok("There is nothing to save: only the Wilds are kept.".into())
            }
            Command::Save => self.save().map(|()| "Saved.".into()),
            Command::Backups => self.list_backups(),
            Command::Rollback(name) => self.roll_back(&name),
            Command::Builders => self.list_builders(),
            Command::Undo { who } => self.undo_building(who),
            Command::Key => self.between_ticks(|host| {
                let key = host.server.link().own_key();
                Ok(key
                    .context("this server could not store a key")?
                    .to_string())
            }),
            Command::Invitation => {
                self.between_ticks(|host| Ok(invitation::current(host.server.link())?.to_string()))
            }
            Command::Reload => self.reload(),
            Command::Reboot { after, reason } => self.reboot(after, reason),
            Command::CancelReboot => self.cancel_reboot(),
            Command::Records(query) => query.answer(&self.state_dir),
            Command::Quit => {
                signals::ask_to_stop();
                Ok("Stopping.".into())
            }
        }
    }

    fn load_level(&self, name: &Path) -> Result<String> {
        let (program, broken) = self.reloader.playlist().change_to(name)?;
        let mut reply = self.change_level(move |game| game.play(program))?;
        for error in broken {
            tracing::warn!("left out of the rotation: {error}");
            reply += &format!("\nwarning: left out of the rotation: {error}");
        }
        Ok(reply)
    }

    fn change_level(&self, change: impl FnOnce(&mut Game) + Send + 'static) -> Result<String> {
        self.between_ticks(|host| {
            change(host.server.game_mut());
            Ok(format!("Playing {}.", host.server.game().level_id()))
        })
    }
}

pub(super) fn lines_or(lines: impl Iterator<Item = String>, otherwise: &str) -> String {
    lines
        .reduce(|all, line| all + "\n" + &line)
        .unwrap_or_else(|| otherwise.into())
}

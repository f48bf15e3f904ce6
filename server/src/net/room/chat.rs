//! Chat, from players and spectators, and the commands that are typed there.

use tugpond_shared::link::ConnectionId;
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::room::{Ballot, Motion, Person, RoomNews};
use tugpond_shared::text::{ChatLine, Sentence};

use super::Refusal;
use super::command::{Command, HELP, MODERATOR_HELP, Wish, leading_span};
use super::moderation::USUAL_MUTE;
use crate::game::Game;
use crate::net::lobby::Lobby;

/// Room at the end of a list for saying how many did not fit.
const LIST_TAIL_CHARS: usize = 20;
const MAX_NOTICES: usize = 3;

impl Lobby {
    /// `None` if the client is neither in that seat nor a spectator.
    pub(in crate::net) fn chat(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        seat: Seat,
        text: ChatLine,
    ) -> Option<()> {
        let group = &mut self.clients.get_mut(&id)?.group;
        let speaker = group.person(seat)?;
        let outcome = match text.as_str().strip_prefix('/') {
            _ if !group.chat.spend(self.now) => {
                Err("You are chatting too fast, so that line was not sent.".into())
            }
            Some(said) if said.starts_with('/') => self.say(id, speaker, ChatLine::new(said)),
            Some(line) => Command::parse(line).and_then(|command| self.obey(game, id, command)),
            None => self.say(id, speaker, text),
        };
        self.explain(id, outcome);
        Some(())
    }

    pub(in crate::net) fn minutes_muted(&self, id: ConnectionId) -> Option<u64> {
        let client = self.clients.get(&id).filter(|_| !self.is_moderator(id))?;
        self.room
            .muted
            .minutes_left(&client.group.machine, self.now)
    }

    pub(super) fn proclaim(&mut self, text: &str) {
        self.broadcast(&Announcement::Notice(Sentence::new(text)));
    }

    fn say(&mut self, id: ConnectionId, speaker: Person, text: ChatLine) -> Result<(), Refusal> {
        if let Some(minutes) = self.minutes_muted(id) {
            return Err(format!(
                "A moderator has muted you for another {minutes} min."
            ));
        }
        let name = self.name_of_person(speaker).unwrap_or_default();
        tracing::info!("{name} says: {text}");
        match speaker {
            Person::Player(player) => self.broadcast(&Announcement::Chat { player, text }),
            Person::Spectator(spectator) => self.tell_room(RoomNews::SpectatorChat {
                spectator,
                name,
                text,
            }),
        }
        Ok(())
    }

    fn obey(&mut self, game: &mut Game, id: ConnectionId, command: Command) -> Result<(), Refusal> {
        if matches!(
            command,
            Command::Ban(_) | Command::Mute(_) | Command::Unmute(_)
        ) {
            self.check_moderator(id)?;
        }
        let lines = match command {
            Command::Help => {
                let own = self.is_moderator(id).then_some(MODERATOR_HELP);
                HELP.into_iter().chain(own).map(String::from).collect()
            }
            Command::Levels(mode) => self.list_choices(mode)?,
            Command::Players => self.list_people(),
            Command::Yes => return self.cast(id, None, Ballot::Yes),
            Command::No => return self.cast(id, None, Ballot::No),
            Command::Watch => return self.spectate(game, id, self.name_of(id)),
            Command::Play if self.watchers().any(|(watcher, _)| watcher == id) => {
                self.request_seat(game, id, Seat::ALL[0], self.name_of(id));
                return Ok(());
            }
            Command::Play => return Err("You are playing already.".into()),
            Command::Move(wish) if self.is_moderator(id) => {
                let (motion, reason) = self.motion_for(wish)?;
                return self.enact(game, id, &motion, reason);
            }
            Command::Move(wish) | Command::Propose(wish) => {
                let (motion, _) = self.motion_for(wish)?;
                return self.propose(game, id, &motion);
            }
            Command::Ban(words) => {
                let (who, rest) = self.leading_person(words)?;
                let (span, reason) = leading_span(rest)?;
                return self.ban_person(game, id, who, span, reason);
            }
            Command::Mute(words) => {
                let (who, rest) = self.leading_person(words)?;
                return self.mute(id, who, leading_span(rest)?.0.or(Some(USUAL_MUTE)));
            }
            Command::Unmute(words) => return self.mute(id, self.leading_person(words)?.0, None),
        };
        lines.iter().for_each(|line| self.notify(id, line));
        Ok(())
    }

    /// With whatever was typed after it.
    fn motion_for<'a>(&self, wish: Wish<'a>) -> Result<(Motion, &'a str), Refusal> {
        let pool = &self.room.settings.pool;
        let motion = match wish {
            Wish::Restart => Motion::Restart,
            Wish::Checkpoint => Motion::Checkpoint,
            Wish::Next => Motion::NextLevel,
            Wish::Level(name) => {
                let choice = pool.find(name).ok_or_else(|| {
                    format!("The host does not offer “{name}”. /levels lists what there is.")
                })?;
                Motion::Play(choice.id.clone())
            }
            Wish::Kick(words) => {
                let (who, reason) = self.leading_person(words)?;
                return Ok((Motion::Kick(who), reason));
            }
        };
        Ok((motion, ""))
    }

    /// The modes, or the levels of one.
    fn list_choices(&self, wanted: &str) -> Result<Vec<String>, Refusal> {
        let choices = || self.room.settings.pool.choices();
        let mut modes: Vec<String> = Vec::new();
        for choice in choices() {
            if !modes.iter().any(|mode| mode == choice.mode.as_str()) {
                modes.push(choice.mode.to_string());
            }
        }
        let is_wanted = |mode: &str| modes.len() == 1 || mode.eq_ignore_ascii_case(wanted);
        let ids = choices().filter(|choice| is_wanted(choice.mode.as_str()));
        match Vec::from_iter(ids.map(|choice| choice.id.to_string())) {
            _ if modes.is_empty() => Err("The host offers nothing else to play.".into()),
            ids if ids.is_empty() => Ok(vec![format!(
                "/mode takes {}. /levels MODE lists the levels of one.",
                modes.join(", ")
            )]),
            ids => Ok(in_notices("/level takes", ids)),
        }
    }

    fn list_people(&self) -> Vec<String> {
        let players = (self.roster.iter())
            .map(|(player, entry)| format!("{}. {}", u32::from(player.0) + 1, entry.name));
        let spectators = self
            .watchers()
            .map(|(_, other)| format!("{} (watching)", other.name));
        in_notices("Here:", players.chain(spectators).collect())
    }
}

/// A list in as few notices as hold it, cut short if that is more than a client shows.
fn in_notices(opening: &str, items: Vec<String>) -> Vec<String> {
    let (mut notices, mut line, mut comma) = (Vec::new(), opening.to_owned(), "");
    for (index, item) in items.iter().enumerate() {
        if line.chars().count() + item.chars().count() + LIST_TAIL_CHARS > Sentence::MAX_CHARS {
            if notices.len() + 1 == MAX_NOTICES {
                line += &format!(" and {} more", items.len() - index);
                break;
            }
            notices.push(std::mem::take(&mut line));
            comma = "";
        }
        line += &format!("{comma} {item}");
        comma = ",";
    }
    notices.push(line);
    notices
}

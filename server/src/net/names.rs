//! Keeps the names on a server apart, and finds the person that someone has typed.

use std::iter;

use tugpond_shared::link::{AddressRange, ConnectionId};
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::name::NameKey;
use tugpond_shared::room::Person;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;

use super::lobby::Lobby;
use crate::game::Game;

const DEFAULT_NAME: &str = "Frog";

/// The name itself, unless it is invisible or a command would read it as a number or an address.
pub(super) fn presentable(name: &PlayerName) -> PlayerName {
    let text = name.as_str();
    let shown = String::from_iter(
        text.chars()
            .filter(|character| !NameKey::of(character.encode_utf8(&mut [0; 4])).is_blank()),
    );
    if shown.is_empty() {
        PlayerName::new(DEFAULT_NAME)
    } else if shown.parse::<u32>().is_ok() || shown.parse::<AddressRange>().is_ok() {
        PlayerName::new(&format!("{DEFAULT_NAME} {text}"))
    } else {
        name.clone()
    }
}

/// "Ada 3" from "Ada" or "Ada 2", shortened to make room.
fn numbered(name: &PlayerName, number: usize) -> PlayerName {
    let stem = match name.as_str().rsplit_once(' ') {
        Some((stem, last)) if last.parse::<u16>().is_ok() => stem,
        _ => name.as_str(),
    };
    let ending = format!(" {number}");
    let room = PlayerName::MAX_CHARS - ending.len();
    PlayerName::new(&String::from_iter(
        stem.chars().take(room).chain(ending.chars()),
    ))
}

/// Each way to read `text` as a name and then the rest, the longest name first.
fn readings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends = text.match_indices(char::is_whitespace).map(|(end, _)| end);
    let bare = (ends.chain([text.len()]).rev()).map(|end| text.split_at(end));
    let quoted = (text.strip_prefix('"')).and_then(|inner| inner.split_once('"'));
    // A look-alike may be longer than the name, but not without end.
    (bare.chain(quoted)).filter(|(name, _)| name.chars().count() <= 2 * PlayerName::MAX_CHARS)
}

impl Lobby {
    /// `wanted` or, if someone's name is like it, `wanted` with a number. `owner` does not count.
    pub(super) fn free_name(&self, wanted: &PlayerName, owner: Option<Person>) -> PlayerName {
        let wanted = presentable(wanted);
        let others = || self.names().filter(|(person, ..)| Some(*person) != owner);
        // Past the small numbers it skips to one that is likely to be free, so that a thousand
        // players of one name do not each try a thousand.
        let numbers = (2..10).chain(others().count().max(10)..);
        (iter::once(wanted.clone()).chain(numbers.map(|number| numbered(&wanted, number))))
            .find(|name| {
                let key = NameKey::of(name.as_str());
                others().all(|(.., other)| !other.resembles(&key))
            })
            .unwrap_or(wanted)
    }

    /// The person whose number or name `text` begins with, and the rest of it. A name may have
    /// spaces, so the longest that fits is meant; quotes round it say where it ends.
    pub(crate) fn find_person<'a>(&self, text: &'a str) -> Option<(Person, &'a str)> {
        readings(text.trim()).find_map(|(who, rest)| Some((self.person_called(who)?, rest.trim())))
    }

    /// The players', and then the spectators'.
    pub(super) fn names(&self) -> impl Iterator<Item = (Person, &PlayerName, &NameKey)> {
        let players = (self.roster.iter())
            .map(|(player, entry)| (Person::Player(*player), &entry.name, &entry.name_key));
        let spectators =
            (self.watchers()).map(|(_, it)| (Person::Spectator(it.id), &it.name, &it.name_key));
        players.chain(spectators)
    }

    fn person_called(&self, who: &str) -> Option<Person> {
        // Players are numbered from 1, as the game shows them.
        if let Ok(number) = who.parse::<u16>() {
            let player = PlayerId(number.checked_sub(1)?);
            return (self.roster.contains_key(&player)).then_some(Person::Player(player));
        }
        let key = NameKey::of(who);
        let mut alike = Vec::from_iter(self.names().filter(|(.., other)| other.resembles(&key)));
        if alike.len() > 1 {
            alike.retain(|(_, name, _)| name.as_str().to_lowercase() == who.to_lowercase());
        }
        alike.first().map(|(person, ..)| *person)
    }

    pub(super) fn rename(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        seat: Seat,
        wanted: &PlayerName,
    ) -> Option<()> {
        let client = self.clients.get_mut(&id)?;
        let person = client.group.person(seat)?;
        if !client.is_local && !client.group.renames.spend(self.now) {
            self.notify(id, "Wait a moment before changing your name again.");
            return Some(());
        }
        let name = self.free_name(wanted, Some(person));
        self.explain_name(id, wanted, &name);
        let Person::Player(player) = person else {
            return self.rename_spectator(id, name);
        };
        let entry = self.roster.get_mut(&player)?;
        game.identify(player, entry.identity.clone(), presentable(wanted));
        if entry.name != name {
            tracing::info!("{} is now called {name}", entry.name);
            game.rename(player, &name);
            entry.name_key = NameKey::of(name.as_str());
            entry.name = name.clone();
            // Has it announced again, for the released clients that forget it with the old name.
            entry.score = Score(0);
            self.broadcast(&Announcement::Renamed { player, name });
        }
        Some(())
    }

    pub(super) fn explain_name(
        &mut self,
        id: ConnectionId,
        wanted: &PlayerName,
        given: &PlayerName,
    ) {
        if *given != presentable(wanted) {
            let notice = format!("Someone here has a name like {wanted}, so you are {given}.");
            self.notify(id, &notice);
        }
    }
}

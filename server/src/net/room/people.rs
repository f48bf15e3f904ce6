//! Finding players and spectators alike, and what they are called.

use tugpond_shared::link::ConnectionId;
use tugpond_shared::message::Seat;
use tugpond_shared::room::Person;
use tugpond_shared::text::PlayerName;

use super::Refusal;
use crate::net::lobby::Lobby;
use crate::net::seats::SeatGroup;

impl SeatGroup {
    /// A spectator answers to any seat.
    pub(in crate::net) fn person(&self, seat: Seat) -> Option<Person> {
        (self.player(seat).map(Person::Player)).or(self.watcher())
    }

    fn people(&self) -> impl Iterator<Item = Person> {
        self.players().map(Person::Player).chain(self.watcher())
    }

    fn watcher(&self) -> Option<Person> {
        self.spectator.as_ref().map(|own| Person::Spectator(own.id))
    }
}

impl Lobby {
    /// Those of the clients, and then those that are held.
    pub(super) fn groups(&self) -> impl Iterator<Item = &SeatGroup> {
        (self.clients.values().map(|client| &client.group))
            .chain(self.held.iter().map(|held| &held.group))
    }

    pub(super) fn group_of(&self, who: Person) -> Option<&SeatGroup> {
        (self.groups()).find(|group| group.people().any(|person| person == who))
    }

    pub(super) fn connection_of_person(&self, who: Person) -> Option<ConnectionId> {
        let mut clients = self.clients.iter();
        let (id, _) = clients.find(|(_, client)| client.group.people().any(|own| own == who))?;
        Some(*id)
    }

    /// A machine goes by the name of its first player.
    pub(super) fn name_of(&self, id: ConnectionId) -> PlayerName {
        let first = (self.clients.get(&id)).and_then(|client| client.group.people().next());
        (first.and_then(|first| self.name_of_person(first))).unwrap_or_default()
    }

    pub(super) fn name_of_person(&self, who: Person) -> Option<PlayerName> {
        (self.names()).find_map(|(person, name, _)| (person == who).then(|| name.clone()))
    }

    /// Whom `words` begin with, by number or by name, and the rest of them.
    pub(super) fn leading_person<'a>(&self, words: &'a str) -> Result<(Person, &'a str), Refusal> {
        (self.find_person(words))
            .ok_or_else(|| format!("There is no “{words}” here. /players lists everyone."))
    }
}

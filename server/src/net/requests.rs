//! What a client may ask for. It names only seats, so it can act for nobody else's players.

use tugpond_shared::codec::DecodeError;
use tugpond_shared::link::{Channel, ConnectionId, Farewell};
use tugpond_shared::message::{Emote, Request};
use tugpond_shared::room::{Motion, RoomRequest};
use tugpond_shared::text::Sentence;
use tugpond_shared::wilds::Order;

use super::lobby::Lobby;
use crate::game::Game;

impl Lobby {
    pub(super) fn receive_requests(&mut self, game: &mut Game, id: ConnectionId) {
        while self.connections.contains(&id)
            && let Some(bytes) = self.link.receive(id, Channel::Reliable)
        {
            let client = self.clients.get_mut(&id);
            let has_greeted = client.is_some();
            if client.is_some_and(|client| !client.is_local && !client.requests.spend(self.now)) {
                return self.dismiss(
                    game,
                    id,
                    Farewell::Kicked(Sentence::new("too many requests")),
                );
            }
            match self.link.protocol(id).decode_request(&bytes) {
                Ok(Request::Greet(ticket)) if !has_greeted => self.welcome(game, id, ticket),
                Ok(request) if has_greeted => drop(self.grant(game, id, request)),
                Err(DecodeError::Unknown) => {
                    tracing::debug!("skipped a request of a later version")
                }
                _ => self.link.count_bad_message(id),
            }
        }
    }

    /// `None` if the request is for a seat that the client does not have.
    fn grant(&mut self, game: &mut Game, id: ConnectionId, request: Request) -> Option<()> {
        let group = &mut self.clients.get_mut(&id)?.group;
        // The game takes a lone player's second frog and dresses it with nobody's help.
        if !matches!(
            request,
            Request::TakeSeat { .. }
                | Request::LeaveSeat { .. }
                | Request::Dress { .. }
                | Request::AllowPulling { .. }
        ) {
            group.activity.note_life(self.now);
        }
        match request {
            Request::Greet(_) => self.link.count_bad_message(id),
            Request::TakeSeat { seat, name } => self.request_seat(game, id, seat, name),
            Request::LeaveSeat { seat } => self.leave_seat(game, id, seat),
            Request::AllowPulling { seat, allow } => game.allow_pulling(group.player(seat)?, allow),
            Request::Chat { text, .. } if text.as_str().is_empty() => {}
            Request::Chat { seat, text } => self.chat(game, id, seat, text)?,
            Request::Emote { seat, emote } => {
                let player = group.player(seat)?;
                if group.emotes.spend(self.now) && self.minutes_muted(id).is_none() {
                    self.announce_emote(game, player, emote);
                    // In the open world it is also a call, which any release can make this way.
                    if emote == Emote::Help {
                        game.order(player, Order::Call);
                    }
                }
            }
            Request::Wilds { seat, order } => game.order(group.player(seat)?, order),
            Request::BackToCheckpoint { seat } => {
                group.player(seat)?;
                self.grant_room_request(game, id, RoomRequest::Propose(Motion::Checkpoint));
            }
            Request::Party { seat, request } => {
                game.ask_party(Some(group.player(seat)?), request).ok()?
            }
            Request::Rename { seat, name } => self.rename(game, id, seat, &name)?,
            Request::Room(request) => self.grant_room_request(game, id, request),
            Request::Dress { seat, outfit } => group.outfits[seat.index()] = Some(outfit),
        }
        Some(())
    }
}

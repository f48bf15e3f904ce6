//! A session's part in the room: voting, and watching with no seat.

use bevy::math::Vec2;

use super::Session;
use crate::message::Request;
use crate::room::{Ballot, Motion, Part, Room, RoomNews, RoomRequest, Viewpoint};
use crate::scene::GameScene;
use crate::state::ThingState;
use crate::text::PlayerName;
use crate::units::TILE;

/// World units that a roaming view moves before the server is told. It sends a margin round it.
const ROAMING_STEP: f32 = TILE;

impl Session {
    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn propose(&mut self, motion: Motion) {
        self.request(Request::Room(RoomRequest::Propose(motion)));
    }

    /// Does nothing unless a poll is open.
    pub fn vote(&mut self, ballot: Ballot) {
        if let Some(poll) = self.room.poll.as_ref().map(|poll| poll.id) {
            self.request(Request::Room(RoomRequest::Vote { poll, ballot }));
        }
    }

    /// Leaves the open poll to the others. It may be called in every frame.
    pub fn abstain(&mut self) {
        if let Some(poll) = self.room.poll.as_mut()
            && poll.part == Part::Undecided
        {
            poll.part = Part::Onlooker;
            let request = RoomRequest::Abstain(poll.id);
            self.request(Request::Room(request));
        }
    }

    /// May be called before the link is up. Seats are given up only if there is room to watch.
    /// [`Request::TakeSeat`] is the way back.
    pub fn spectate(&mut self, name: PlayerName) {
        self.request(Request::Room(RoomRequest::Spectate { name }));
    }

    /// Whether it watches, by choice or for having been idle, and is asking for no seat.
    pub fn is_spectating(&self) -> bool {
        self.connection.is_spectating()
    }

    /// Says what a spectator wants to see. It may be called in every frame.
    pub fn look_at(&mut self, viewpoint: Viewpoint) {
        let is_known = match (self.viewpoint, viewpoint) {
            (Some(Viewpoint::Place(before)), Viewpoint::Place(now)) => {
                before.vector().distance(now.vector()) < ROAMING_STEP
            }
            (before, now) => before == Some(now),
        };
        if !is_known && self.room.watching.is_some() {
            self.viewpoint = Some(viewpoint);
            self.request(Request::Room(RoomRequest::LookAt(viewpoint)));
        }
    }

    pub(super) fn receive_room_news(&mut self, news: &RoomNews) {
        let was_watching = self.room.watching.is_some();
        self.room.apply(news);
        if let RoomNews::Watching { spectator, .. } = news {
            let name = self.room.spectators.get(spectator).cloned();
            self.connection.watch_as(name.unwrap_or_default());
        } else if was_watching && self.room.watching.is_none() {
            self.connection.stop_watching();
            self.viewpoint = None;
        }
    }

    /// The middle of what a spectator is sent, if that is known.
    pub(super) fn onlooker(&self, scene: &GameScene) -> Option<Vec2> {
        let player = match self.viewpoint {
            Some(Viewpoint::Place(place)) => return Some(place.vector()),
            Some(Viewpoint::Player(player)) => player,
            None => *self.room.watching.and(scene.players.keys().next())?,
        };
        let frog = (scene.props.iter())
            .find(|prop| matches!(prop.state, ThingState::Frog(frog) if frog.player == player));
        frog.map(|frog| frog.position)
    }
}

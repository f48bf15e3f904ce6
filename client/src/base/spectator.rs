//! Where somebody who has no frog is looking. It needs nothing but a scene.

use std::ops::Bound;

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::wilds::START;

/// While this exists and the scene has no seats, the window shows what it looks at.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spectator {
    subject: Subject,
    centre: Vec2,
    /// The bounds of the map that `centre` is on.
    map: Rect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Subject {
    /// The first player, as soon as there is one.
    #[default]
    Anyone,
    Player(PlayerId),
    Roaming,
}

impl Spectator {
    pub(crate) fn centre(&self) -> Vec2 {
        self.centre
    }

    /// `None` while roaming, or if nobody is playing.
    pub(crate) fn followed(&self) -> Option<PlayerId> {
        match self.subject {
            Subject::Player(player) => Some(player),
            Subject::Anyone | Subject::Roaming => None,
        }
    }

    pub(crate) fn follow(&mut self, player: PlayerId) {
        self.subject = Subject::Player(player);
    }

    /// In the order of their numbers, round and round.
    pub(crate) fn follow_next(&mut self, scene: &GameScene) {
        let after = self.followed().map_or(Bound::Unbounded, Bound::Excluded);
        let mut next = (scene.players.range((after, Bound::Unbounded))).chain(&scene.players);
        match next.next() {
            Some((next, _)) => self.follow(*next),
            None => self.subject = Subject::Anyone,
        }
    }

    pub(crate) fn roam_to(&mut self, centre: Vec2) {
        self.subject = Subject::Roaming;
        self.centre = centre.clamp(self.map.min, self.map.max);
    }

    /// Keeps a roaming view from building up travel against an edge at which the camera stops.
    pub(crate) fn stop_at(&mut self, reachable: Vec2) {
        if self.subject == Subject::Roaming {
            self.centre = reachable;
        }
    }

    /// Moves with the player who is followed, and finds another when they leave.
    pub(crate) fn keep_up(&mut self, scene: &GameScene) {
        if self.map != scene.map.bounds() {
            self.map = scene.map.bounds();
            self.centre = match scene.level {
                Some(_) => self.map.center(),
                None => START.centre(),
            };
        }
        match self.subject {
            Subject::Roaming => return,
            Subject::Player(player) if scene.players.contains_key(&player) => {}
            Subject::Player(_) | Subject::Anyone => self.follow_next(scene),
        }
        let frog = scene.props.iter().find(|prop| {
            matches!(prop.state, ThingState::Frog(frog) if Some(frog.player) == self.followed())
        });
        self.centre = frog.map_or(self.centre, |frog| frog.position);
    }
}

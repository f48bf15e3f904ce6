//! Everything there is to draw at one moment. A session keeps one up to date from what it
//! receives, and the editor makes its own, so both are drawn by the same code.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::math::{Vec2, Vec3};

use crate::level::Level;
use crate::map::Map;
use crate::message::{Announcement, Seat};
pub use crate::released::scene::*;
use crate::state::{FrogState, PlayerId, PropId, ThingId, ThingState};
use crate::status::{Mode, PlayerStatus, Score, TeamStatus, Zoom};
use crate::surroundings::Prop;
use crate::text::PlayerName;
use crate::traffic::{Moment, Traffic};
use crate::water::Water;

pub struct GameScene {
    /// Differs between any two scenes of a process, so drawers know when to start afresh.
    pub id: SceneId,
    pub mode: Mode,
    /// `None` in the open world.
    pub level: Option<Arc<Level>>,
    pub round: u32,
    pub zoom: Zoom,
    pub map: Map,
    pub traffic: Traffic,
    /// When to draw the lanes: the moment of the predicted frogs.
    pub now: Moment,
    pub water: Water,
    /// Replicated things but for ropes, interpolated or predicted. Lane items come from `traffic`.
    pub props: Vec<Prop>,
    pub ropes: Vec<DrawnRope>,
    pub team: TeamStatus,
    /// The seats of this machine that have a frog.
    pub seats: Vec<SeatView>,
    /// Everyone on the server.
    pub players: BTreeMap<PlayerId, PlayerEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(u64);

#[derive(Clone, Debug, PartialEq)]
pub struct DrawnRope {
    pub id: ThingId,
    pub is_tongue: bool,
    /// Control points in world units, with the ends pinned to the drawn bodies. `z` is height.
    pub points: Vec<Vec3>,
    /// From 0, slack, to 1.
    pub tension: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub seat: Seat,
    pub player: PlayerId,
    /// Its entry in [`GameScene::props`].
    pub frog: PropId,
    pub position: Vec2,
    pub status: PlayerStatus,
    /// What the tongue would stick to now.
    pub target: Option<Prop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerEntry {
    pub name: PlayerName,
    pub score: Score,
}

impl GameScene {
    /// A map and its lanes, with calm water and nothing else in it yet.
    pub fn new(map: Map, traffic: Traffic) -> GameScene {
        use std::sync::atomic::{AtomicU64, Ordering};
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        GameScene {
            id: SceneId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            mode: Mode::default(),
            level: None,
            round: 1,
            zoom: Zoom::default(),
            now: traffic.clock().epoch.into(),
            map,
            traffic,
            water: Water::default(),
            props: Vec::new(),
            ropes: Vec::new(),
            team: TeamStatus::default(),
            seats: Vec::new(),
            players: BTreeMap::new(),
        }
    }

    pub fn seat(&self, seat: Seat) -> Option<&SeatView> {
        self.seats.iter().find(|view| view.seat == seat)
    }

    pub fn frog(&self, seat: &SeatView) -> Option<FrogState> {
        match self.prop(seat.frog)?.state {
            ThingState::Frog(frog) => Some(frog),
            _ => None,
        }
    }

    /// What the seat's tongue is stuck to.
    pub fn held(&self, seat: &SeatView) -> Option<&Prop> {
        self.prop(self.frog(seat)?.tongue?)
    }

    pub fn is_towing(&self, seat: &SeatView) -> bool {
        (self.held(seat)).is_some_and(|prop| matches!(prop.state, ThingState::Nugget { .. }))
    }

    fn prop(&self, handle: PropId) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.handle == handle)
    }
}

pub(crate) fn update_roster(
    players: &mut BTreeMap<PlayerId, PlayerEntry>,
    announcement: &Announcement,
) {
    match announcement {
        Announcement::Roster(everyone) => {
            *players = (everyone.iter().cloned())
                .map(|(player, name, score)| (player, PlayerEntry { name, score }))
                .collect();
        }
        Announcement::AddPlayer { player, name } => {
            players.insert(
                *player,
                PlayerEntry {
                    name: name.clone(),
                    score: Score(0),
                },
            );
        }
        Announcement::RemovePlayer { player } => {
            players.remove(player);
        }
        Announcement::Renamed { player, name } => {
            if let Some(entry) = players.get_mut(player) {
                entry.name = name.clone();
            }
        }
        Announcement::Scores(scores) => {
            for (player, score) in scores {
                players
                    .entry(*player)
                    .and_modify(|entry| entry.score = *score);
            }
        }
        _ => {}
    }
}

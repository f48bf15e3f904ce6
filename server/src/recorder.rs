//! Records a game from the server's side, for a host's replays and for a solution's ghost.

use std::collections::BTreeMap;

use bevy::math::Rect;
use tugpond_shared::message::{Announcement, Hud, News, Seat, SeatStatus, Snapshot};
use tugpond_shared::replay::{Recorder, Vantage};
use tugpond_shared::session::view_area;
use tugpond_shared::state::{PlayerId, Thing, ThingId, ThingState};
use tugpond_shared::status::Mode;
use tugpond_shared::units::{Point, TILE};

use crate::game::Game;

/// So many players have their own HUD recorded, and in the Wilds their surroundings. The cost of
/// recording therefore does not grow with a crowd.
const MAX_FOLLOWED: usize = 8;
/// World units past a level's edge in which things that ride off it are still recorded.
const MARGIN: f32 = 3.0 * TILE;

pub(crate) struct GameRecorder {
    pub(crate) recorder: Recorder,
    /// Longest here first.
    followed: Vec<PlayerId>,
}

impl GameRecorder {
    pub(crate) fn new(game: &Game) -> GameRecorder {
        let mut recorder = Recorder::new(Vantage::WholeLevel);
        recorder.announce(&Announcement::LoadedNewLevel(game.loaded()));
        GameRecorder {
            recorder,
            followed: Vec::new(),
        }
    }

    /// Takes in the tick that has just run. Nothing is recorded while there are no `players`.
    pub(crate) fn record(&mut self, game: &Game, players: impl Iterator<Item = PlayerId>) {
        self.follow(game, players);
        if self.followed.is_empty() {
            return;
        }
        let views = self
            .followed
            .iter()
            .filter_map(|id| Some((*id, game.player(*id)?)));
        let areas: Vec<Rect> = match game.mode() {
            Mode::Wilds => (views.clone())
                .map(|(_, view)| view_area(view.position, game.zoom(), game.map()))
                .collect(),
            _ => vec![game.map().bounds().inflate(MARGIN)],
        };
        let seats = views.zip(Seat::ALL.into_iter().cycle());
        let seats = Vec::from_iter(seats.map(|((player, view), seat)| SeatStatus {
            seat,
            player,
            frog: view.frog,
            status: view.status,
        }));
        let frogs = Vec::from_iter(seats.iter().map(|seat| seat.frog));
        let snapshot = Snapshot {
            tick: game.tick(),
            hud: Some(Hud {
                team: game.team(),
                seats,
            }),
            complete: true,
            news: news_in(game, &areas).into_iter().collect(),
            ..Snapshot::default()
        };
        (self.recorder).record(&snapshot, || things_in(game, &areas, &frogs));
    }

    fn follow(&mut self, game: &Game, players: impl Iterator<Item = PlayerId>) {
        self.followed.retain(|id| game.player(*id).is_some());
        for player in players {
            if self.followed.len() == MAX_FOLLOWED {
                break;
            }
            if !self.followed.contains(&player) {
                self.followed.push(player);
            }
        }
    }
}

fn news_in(game: &Game, areas: &[Rect]) -> Option<News> {
    let is_seen = |at: Point| areas.iter().any(|area| area.contains(at.vector()));
    let splashes = game.splashes().iter().filter(|splash| is_seen(splash.at));
    let effects = game.effects().iter().filter(|effect| is_seen(effect.at));
    let news = News {
        splashes: splashes.take(News::MAX_ITEMS).copied().collect(),
        effects: effects.take(News::MAX_ITEMS).copied().collect(),
        ..News::default()
    };
    (news != News::default()).then_some(news)
}

/// Of more than a client can show, the followed frogs come first and ropes last.
fn things_in(game: &Game, areas: &[Rect], frogs: &[ThingId]) -> BTreeMap<ThingId, Thing> {
    let followed = frogs.iter().filter_map(|id| Some((*id, game.thing(*id)?)));
    let mut things = Vec::from_iter(followed);
    things.extend(areas.iter().flat_map(|area| game.things_in(*area)));
    things.sort_unstable_by_key(|(id, thing)| {
        let is_rope = matches!(thing.state, ThingState::Rope(_));
        (!frogs.contains(id), is_rope, *id)
    });
    things.dedup_by_key(|(id, _)| *id);
    let kept = things.into_iter().take(Snapshot::MAX_THINGS);
    kept.map(|(id, thing)| (id, *thing)).collect()
}

//! The client's copies of the water. One repeats the server's: its splashes at their ticks, the same
//! step, and patches. The scene's also has what the server's lacks: the player's own rings, early,
//! and the wakes of the open world. A patch would erase those, so it gets only each patch's correction.

use std::collections::VecDeque;

use bevy::math::{Rect, Vec2};

use crate::beat;
use crate::message::{News, Patch, Snapshot};
use crate::scene::GameScene;
use crate::status::Mode;
use crate::units::{TILE, Tick, Ticks, Tile};
use crate::water::{Splash, Water};

/// After a stall the water skips time in lumps of this length, and patches mend it. Water looks
/// for calm chunks at an interval that divides this, and the copy must look on the server's ticks.
const SKIP: Ticks = Ticks(64);
const MAX_WAITING_SPLASHES: usize = 1024;
const MAX_WAITING_PATCHES: usize = 256;
/// How far out of view, in world units, waves are still followed.
const OUTSKIRTS: f32 = 200.0;

/// A splash from the server within this time and distance of an early one is taken to be the same.
const SAME_TIME: Ticks = Ticks(12);
const SAME_PLACE: f32 = 1.5 * TILE;
const REMEMBERED_SPLASHES: usize = 64;

/// A predicted splash, which was drawn at once.
struct EarlySplash {
    splash: Splash,
    /// The tick that it was predicted for, and the one that the water had reached then.
    tick: Tick,
    drawn: Tick,
    is_confirmed: bool,
}

pub(super) struct WaterReplica {
    tick: Tick,
    mode: Mode,
    servers: Water,
    /// Each with the age at which it begins.
    splashes: Vec<(Tick, Splash, Ticks)>,
    patches: VecDeque<(Tick, Patch)>,
    /// Newest first.
    early: VecDeque<EarlySplash>,
}

impl WaterReplica {
    pub(super) fn new(epoch: Tick, mode: Mode) -> WaterReplica {
        let mut servers = Water::default();
        servers.set_thrifty(mode == Mode::Wilds);
        WaterReplica {
            tick: epoch,
            mode,
            servers,
            splashes: Vec::new(),
            patches: VecDeque::new(),
            early: VecDeque::new(),
        }
    }

    pub(super) fn tick(&self) -> Tick {
        self.tick
    }

    pub(super) fn set_dam(&mut self, tile: Tile, dammed: bool, scene: &mut GameScene) {
        self.servers.set_dam(tile, dammed);
        scene.water.set_dam(tile, dammed);
    }

    /// Draws now what one of the client's own frogs is predicted to make in `tick`.
    pub(super) fn splash_early(&mut self, tick: Tick, splash: Splash, scene: &mut GameScene) {
        scene.water.splash(splash, &scene.map);
        self.early.truncate(REMEMBERED_SPLASHES - 1);
        self.early.push_front(EarlySplash {
            splash,
            tick,
            drawn: self.tick,
            is_confirmed: false,
        });
    }

    pub(super) fn expect_splashes(&mut self, tick: Tick, news: &News) {
        let room = MAX_WAITING_SPLASHES - self.splashes.len();
        let splashes = news.splashes.iter().take(room.min(News::MAX_ITEMS));
        (self.splashes)
            .extend(splashes.map(|&splash| (tick, splash, beat::age_of(splash, &news.effects))));
    }

    pub(super) fn expect_patches(&mut self, snapshot: &Snapshot) {
        let room = MAX_WAITING_PATCHES - self.patches.len();
        let patches = snapshot.patches.iter().take(room);
        self.patches
            .extend(patches.map(|patch| (snapshot.tick, patch.clone())));
    }

    /// Brings the scene's water up to `until`, within `views`.
    pub(super) fn advance(&mut self, until: Tick, views: &[Rect], scene: &mut GameScene) {
        let lumps = until.0.saturating_sub(self.tick.0) / u64::from(SKIP.0);
        self.tick.0 += lumps * u64::from(SKIP.0);
        self.mend(views, scene);
        while self.tick < until {
            self.tick = self.tick + Ticks(1);
            self.step(views, scene);
            self.mend(views, scene);
        }
        for water in [&mut self.servers, &mut scene.water] {
            water.retain(|chunk| is_near(views, chunk));
        }
    }

    fn step(
        &mut self,
        views: &[Rect],
        GameScene {
            water,
            map,
            traffic,
            ..
        }: &mut GameScene,
    ) {
        // One that comes late is applied late.
        let due: Vec<_> = (self
            .splashes
            .extract_if(.., |(tick, ..)| *tick <= self.tick))
        .filter(|(_, splash, _)| is_seen(views, splash.at.vector()))
        .collect();
        for (tick, splash, age) in due {
            self.servers.splash_aged(splash, age, map, |_| {});
            if !self.confirm(tick, splash) {
                let age = self.age_of_own_beat(tick - age, splash).unwrap_or(age);
                water.splash_aged(splash, age, map, |_| {});
            }
        }
        for (index, view) in views.iter().enumerate() {
            let wakes = traffic.wakes(view.intersect(map.bounds()), self.tick);
            for wake in wakes.filter(|wake| !is_seen(&views[..index], wake.at.vector())) {
                water.splash(wake, map);
                if self.mode != Mode::Wilds {
                    self.servers.splash(wake, map);
                }
            }
        }
        water.step(map);
        self.servers.step(map);
    }

    /// Whether a splash from the server has been drawn already. Each early one counts once.
    fn confirm(&mut self, tick: Tick, splash: Splash) -> bool {
        let early = self.early.iter_mut().rfind(|early| {
            !early.is_confirmed
                && early.splash.is_like(splash)
                && early.is_near(tick, SAME_TIME, splash, SAME_PLACE)
        });
        early.map(|early| early.is_confirmed = true).is_some()
    }

    /// How old the player's own ring is on the screen, if a friend's `splash` is on its `beat`.
    fn age_of_own_beat(&self, beat: Tick, splash: Splash) -> Option<Ticks> {
        let shares_beat = splash.is_stomp() && self.mode.move_rules().shares_beats;
        let own = (self.early.iter()).find(|own| {
            shares_beat
                && own.splash.is_stomp()
                && own.is_near(beat, beat::LEEWAY, splash, beat::RANGE)
        })?;
        Some(self.tick.since(own.drawn + Ticks(1))).filter(|age| *age <= beat::MAX_AGE)
    }

    fn mend(&mut self, views: &[Rect], scene: &mut GameScene) {
        while let Some((tick, patch)) = self.patches.pop_front_if(|(tick, _)| *tick <= self.tick) {
            // A late patch would put its square back to an earlier state.
            if tick == self.tick && is_near(views, patch.square.area()) {
                let cells = patch.square.cells();
                let mut before = vec![[0.0; 2]; cells.size().element_product() as usize];
                let mut change = before.clone();
                self.servers.read(cells, &mut before);
                patch.mend(&mut self.servers, &scene.map);
                self.servers.read(cells, &mut change);
                if change != before {
                    let pairs = change
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(before.as_flattened());
                    pairs.for_each(|(after, before)| *after -= before);
                    scene.water.add(cells, &change, &scene.map);
                }
            }
        }
    }
}

impl EarlySplash {
    fn is_near(&self, tick: Tick, time: Ticks, splash: Splash, distance: f32) -> bool {
        self.tick.since(tick).max(tick.since(self.tick)) <= time
            && self.splash.at.vector().distance(splash.at.vector()) <= distance
    }
}

fn is_near(views: &[Rect], area: Rect) -> bool {
    views
        .iter()
        .any(|view| !view.intersect(area.inflate(OUTSKIRTS)).is_empty())
}

fn is_seen(views: &[Rect], point: Vec2) -> bool {
    views.iter().any(|view| view.contains(point))
}

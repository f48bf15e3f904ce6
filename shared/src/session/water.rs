//! The client's copy of the water: the server's splashes at their ticks, the same step, and patches.

use std::collections::VecDeque;

use bevy::math::{Rect, Vec2};

use crate::message::{Patch, Snapshot};
use crate::scene::GameScene;
use crate::units::{Tick, Ticks};
use crate::water::Splash;

/// After a stall the water skips time in lumps of this length, and patches mend it. Water looks
/// for calm chunks at an interval that divides this, and the copy must look on the server's ticks.
const SKIP: Ticks = Ticks(64);
const MAX_WAITING_SPLASHES: usize = 1024;
const MAX_WAITING_PATCHES: usize = 256;
/// How far out of view, in world units, waves are still followed.
const OUTSKIRTS: f32 = 200.0;

pub(super) struct WaterReplica {
    tick: Tick,
    splashes: Vec<(Tick, Splash)>,
    patches: VecDeque<(Tick, Patch)>,
}

impl WaterReplica {
    pub(super) fn new(epoch: Tick) -> WaterReplica {
        WaterReplica {
            tick: epoch,
            splashes: Vec::new(),
            patches: VecDeque::new(),
        }
    }

    pub(super) fn tick(&self) -> Tick {
        self.tick
    }

    pub(super) fn expect_splashes(&mut self, tick: Tick, splashes: &[Splash]) {
        let room = MAX_WAITING_SPLASHES - self.splashes.len();
        self.splashes
            .extend(splashes.iter().take(room).map(|splash| (tick, *splash)));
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
        scene.water.retain(|chunk| is_near(views, chunk));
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
        for (_, splash) in self.splashes.extract_if(.., |(tick, _)| *tick <= self.tick) {
            if is_seen(views, splash.at.vector()) {
                water.splash(splash, map);
            }
        }
        for (index, view) in views.iter().enumerate() {
            let wakes = traffic.wakes(view.intersect(map.bounds()), self.tick);
            for wake in wakes.filter(|wake| !is_seen(&views[..index], wake.at.vector())) {
                water.splash(wake, map);
            }
        }
        water.step(map);
    }

    fn mend(&mut self, views: &[Rect], scene: &mut GameScene) {
        while let Some((tick, patch)) = self.patches.pop_front_if(|(tick, _)| *tick <= self.tick) {
            // A late patch would put its square back to an earlier state.
            if tick == self.tick && is_near(views, patch.square.area()) {
                patch.mend(&mut scene.water, &scene.map);
            }
        }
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

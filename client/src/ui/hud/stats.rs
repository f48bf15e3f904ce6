//! F3: how the link and the frames are doing.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::link::Routing;
use tugpond_shared::session::SessionStats;

use super::{Readout, over_the_window};
use crate::base::bindings::STATS_KEY;
use crate::base::current_scene::ActiveSession;
use crate::base::schedule::ClientSystems;
use crate::ui::widgets::{CREAM, SHADE, pill, tinted};

const REFRESH: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<Stats>)
        .add_systems(Update, measure.in_set(ClientSystems::Ui));
}

#[derive(Component, Default)]
struct Stats(Option<String>);

/// The frames since the figures were last refreshed.
#[derive(Default)]
struct Frames {
    count: u32,
    total: Duration,
    longest: Duration,
}

fn measure(
    time: Res<Time<Real>>,
    keys: Res<ButtonInput<KeyCode>>,
    session: Option<Res<ActiveSession>>,
    mut stats: Single<&mut Stats>,
    mut frames: Local<Frames>,
) {
    *frames = Frames {
        count: frames.count + 1,
        total: frames.total + time.delta(),
        longest: frames.longest.max(time.delta()),
    };
    let is_toggled = keys.just_pressed(STATS_KEY);
    if !is_toggled && frames.total < REFRESH {
        return;
    }
    let Frames {
        count,
        total,
        longest,
    } = std::mem::take(&mut *frames);
    if is_toggled || stats.0.is_some() {
        stats.0 = (is_toggled != stats.0.is_some()).then(|| {
            let link = session
                .map(|session| describe(&session.0.stats(), session.0.link().routing()))
                .unwrap_or_default();
            format!(
                "Frame {:.1} ms, longest {:.1}{link}",
                milliseconds(total / count),
                milliseconds(longest)
            )
        });
    }
}

fn describe(stats: &SessionStats, routing: Option<Routing>) -> String {
    let routing = routing.map(|routing| format!("\nBy invitation, {}", routing.name()));
    format!(
        "{}\nPing {:.0} ms, loss {:.1}%\nDown {:.0} B/s, up {:.0} B/s\nPrediction misses {} in {} hops\nOthers drawn {:.0} ms behind",
        routing.unwrap_or_default(),
        milliseconds(stats.ping),
        stats.loss * 100.0,
        stats.down_bytes_per_s,
        stats.up_bytes_per_s,
        stats.misses,
        stats.hops,
        milliseconds(stats.interpolation_delay),
    )
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}

impl Readout for Stats {
    const LAYER: i32 = 210;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if let Some(text) = &self.0 {
            let layout = Node {
                align_self: AlignSelf::Start,
                margin: auto().vertical(),
                ..pill()
            };
            view.spawn((
                layout,
                BackgroundColor(SHADE),
                children![tinted(text.clone(), 14.0, CREAM)],
            ));
        }
    }
}

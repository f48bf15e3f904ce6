//! The ribbon that drops in for a new level, a win and game over.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::level::Level;
use tugpond_shared::message::Announcement;
use tugpond_shared::scene::GameScene;
use tugpond_shared::status::Mode;

use super::{Readout, over_the_window};
use crate::base::current_scene::{Announced, CurrentScene};
use crate::base::mode_traits::{ModeTraits, Scoring};
use crate::base::progress::stopwatch;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::base::spectator::Spectator;
use crate::play::{BuiltInLevels, MapPlace};
use crate::ui::menu::Menus;
use crate::ui::widgets::{
    CREAM, GOLD, INK, LEAF, RED, card, centred, column, icon, label, row, tinted,
};

const BRIEF: Duration = Duration::from_millis(2200);
const LONG: Duration = Duration::from_secs(6);
const SWING_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<Banner>)
        .add_systems(Update, (raise, swing).chain().in_set(ClientSystems::Ui))
        .add_systems(
            OnExit(Screen::Playing),
            |mut banner: Single<&mut Banner>| **banner = Banner::default(),
        );
}

#[derive(Component, Default)]
#[require(Age)]
struct Banner {
    title: String,
    subtitle: String,
    picture: &'static str,
    colour: Color,
    lasts: Duration,
}

#[derive(Component, Default)]
struct Age(Duration);

fn raise(
    mut announced: MessageReader<Announced>,
    current: CurrentScene,
    spectator: Option<Res<Spectator>>,
    levels: Res<BuiltInLevels>,
    banner: Single<(&mut Banner, &mut Age)>,
    mut is_level_new: Local<bool>,
) {
    let (mut banner, mut age) = banner.into_inner();
    let mut next = None;
    let gives_medals = current
        .scene()
        .is_some_and(|scene| ModeTraits::of(scene.mode).scoring == Scoring::Medals);
    for announced in announced.read() {
        *is_level_new |= announced.is_new_level();
        let (title, subtitle, picture, colour) = match &announced.0 {
            Announcement::LevelComplete { time, .. } if gives_medals => {
                ("Everyone is home!", stopwatch(*time), "icon_home", LEAF)
            }
            Announcement::LevelComplete { time, score } => (
                "Level complete!",
                format!("{} points in {}", score.0, stopwatch(*time)),
                "icon_star",
                LEAF,
            ),
            Announcement::GameOver { score } => {
                ("Game over", format!("{} points", score.0), "frog_flat", RED)
            }
            Announcement::LodeWon => (
                "The mother lode is yours!",
                "There is more to find, farther out".into(),
                "icon_star",
                LEAF,
            ),
            _ => continue,
        };
        next = Some(Banner {
            title: title.into(),
            subtitle,
            picture,
            colour,
            lasts: LONG,
        });
    }
    let is_in_view = |scene: &&GameScene| !scene.seats.is_empty() || spectator.is_some();
    if *is_level_new && let Some(scene) = current.scene().filter(is_in_view) {
        *is_level_new = false;
        let has_rule_card = ModeTraits::of(scene.mode).has_contests();
        next = next.or((!has_rule_card).then(|| welcome(scene, &levels)));
    }
    if let Some(next) = next {
        (*banner, *age) = (next, Age::default());
    }
}

fn welcome(scene: &GameScene, levels: &BuiltInLevels) -> Banner {
    let name = scene
        .level
        .as_ref()
        .map_or("The Wilds", |level| &level.settings.name);
    let subtitle = match scene.mode {
        Mode::Campaign => format!("Level {}", scene.round),
        Mode::Together => scene
            .level
            .as_ref()
            .and_then(|level| origin(level, levels))
            .unwrap_or("Together".into()),
        Mode::Arcade | Mode::Party => format!("Round {}", scene.round),
        Mode::Wilds => "Find metal and haul it home".into(),
    };
    Banner {
        title: name.into(),
        subtitle,
        picture: "pad_flower",
        colour: LEAF,
        lasts: BRIEF,
    }
}

/// A Together level's place on the map, or else its author.
fn origin(level: &Level, levels: &BuiltInLevels) -> Option<String> {
    match levels.find(level) {
        Some((series, index)) => MapPlace::of(&series[index].id).map(MapPlace::name),
        None => level
            .coop()
            .filter(|coop| !coop.author.is_empty())
            .map(|coop| format!("by {}", coop.author)),
    }
}

fn swing(
    time: Res<Time<Real>>,
    menus: Res<Menus>,
    banner: Single<(&Banner, &mut Age, &mut UiTransform, &mut Visibility)>,
) {
    let (banner, mut age, mut transform, mut visibility) = banner.into_inner();
    let left = banner.lasts.saturating_sub(age.0);
    visibility.set_if_neq(if left.is_zero() || menus.is_open() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
    if !left.is_zero() {
        let arrival =
            EaseFunction::BackOut.sample_clamped(age.0.min(left).as_secs_f32() / SWING_SECONDS);
        transform.translation = Val2::px(0.0, (arrival - 1.0) * 260.0);
        age.0 += time.delta();
    }
}

impl Readout for Banner {
    const LAYER: i32 = 20;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if self.lasts.is_zero() {
            return;
        }
        let shadow = TextShadow {
            offset: Vec2::new(0.0, 3.0),
            color: INK,
        };
        let ribbon = Node {
            padding: UiRect {
                bottom: px(16),
                ..UiRect::axes(px(26), px(10))
            },
            ..row(16.0)
        };
        let tag = Node {
            margin: px(-14).top(),
            padding: UiRect::axes(px(18), px(3)),
            ..default()
        };
        view.spawn((
            Node {
                margin: px(110).top(),
                ..column(0.0)
            },
            children![
                (
                    card(ribbon, 40.0, self.colour),
                    children![
                        icon(self.picture, 48.0),
                        (tinted(self.title.clone(), 40.0, CREAM), centred(), shadow),
                        icon(self.picture, 48.0)
                    ]
                ),
                (
                    card(tag, 18.0, GOLD),
                    children![label(self.subtitle.clone(), 19.0)]
                ),
            ],
        ));
    }
}

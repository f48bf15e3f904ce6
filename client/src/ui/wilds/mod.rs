//! What the open world adds to each view: maps, the build menu, progress, jobs and pointers.

mod advice;
mod build_menu;
mod cards;
mod chart;
mod full_map;
mod jobs;
mod map_view;
mod minimap;
mod pointers;
mod progress;
mod seat_menu;

use bevy::prelude::*;
use tugpond_shared::message::{Announcement, Seat, Stage};
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{Atlas, Call, Job, Journal, Land};

pub(crate) use self::advice::Advice;
use self::chart::Chart;
pub(crate) use self::seat_menu::SeatMenu;
use crate::base::current_scene::{Announced, CurrentScene};
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::draw::camera::SeatCamera;

/// Above the player's panel and hint, which the full map hides.
const LAYER: i32 = 12;

pub(crate) fn plugin(app: &mut App) {
    use WildsSystems::{Control, Paint, Receive};
    app.configure_sets(
        Update,
        (Receive, Control, Paint).chain().in_set(ClientSystems::Ui),
    )
    .configure_sets(
        Update,
        (Control, Paint).run_if(resource_exists::<KnownWorld>),
    )
    .add_systems(
        Update,
        (apply_news, spawn_view_roots).chain().in_set(Receive),
    )
    .add_systems(OnExit(Screen::Playing), |mut commands: Commands| {
        commands.remove_resource::<KnownWorld>()
    })
    .add_plugins((
        seat_menu::plugin,
        pointers::plugin,
        progress::plugin,
        minimap::plugin,
        build_menu::plugin,
        full_map::plugin,
        map_view::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WildsSystems {
    /// Applies the server's news to the atlas, and gives each seat's view a root node.
    Receive,
    /// Menus take presses, and panels follow the scene.
    Control,
    /// Maps that have changed are painted again.
    Paint,
}

/// Exists while the game is in the open world.
#[derive(Resource)]
struct KnownWorld {
    atlas: Atlas,
    journal: Journal,
    chart: Chart,
}

impl KnownWorld {
    fn lode(&self) -> Tile {
        self.chart.lode(&self.journal)
    }

    fn job(&self, owner: Owner, scene: &GameScene) -> Option<Job> {
        let seat = owner.view(scene)?;
        let (here, is_towing) = (Tile::containing(seat.position), scene.is_towing(seat));
        Some(Job::next(
            &self.atlas,
            &self.journal,
            self.lode(),
            here,
            is_towing,
        ))
    }

    /// Of the calls from other players than the seat's own, with the caller's name.
    fn newest_call<'a>(
        &self,
        owner: Owner,
        scene: &'a GameScene,
    ) -> Option<(Call, &'a PlayerName)> {
        let own = owner.view(scene)?.player;
        (self.journal.calls.iter().rev())
            .filter(|call| call.player != own)
            .find_map(|call| Some((*call, &scene.players.get(&call.player)?.name)))
    }
}

/// The node that fills one seat's view. Each feature adds its own children to it.
#[derive(Component)]
struct ViewRoot;

/// The seat of a [`ViewRoot`]. Nodes below the root have it too if they need it.
#[derive(Component, Clone, Copy)]
struct Owner(Seat);

impl Owner {
    fn view(self, scene: &GameScene) -> Option<&SeatView> {
        scene.seat(self.0)
    }
}

fn apply_news(mut announced: MessageReader<Announced>, mut commands: Commands) {
    for Announced(announcement) in announced.read() {
        match announcement {
            Announcement::LoadedNewLevel(loaded) => match loaded.stage {
                Stage::Wilds { seed } => commands.insert_resource(KnownWorld {
                    atlas: Atlas::default(),
                    journal: Journal::default(),
                    chart: Chart::new(Land::new(seed)),
                }),
                Stage::Level { .. } => commands.remove_resource::<KnownWorld>(),
            },
            Announcement::Wilds(news) => {
                let news = news.clone();
                commands.queue(move |world: &mut World| {
                    if let Some(mut known) = world.get_resource_mut::<KnownWorld>() {
                        known.atlas.apply(&news);
                        known.journal.apply(&news);
                    }
                });
            }
            _ => {}
        }
    }
}

fn spawn_view_roots(
    current: CurrentScene,
    known: Option<Res<KnownWorld>>,
    cameras: Query<(Entity, &SeatCamera)>,
    roots: Query<(Entity, &Owner), With<ViewRoot>>,
    mut commands: Commands,
) {
    for (camera, &SeatCamera(seat)) in &cameras {
        let is_wanted = known.is_some()
            && current
                .scene()
                .and_then(|scene| Owner(seat).view(scene))
                .is_some();
        match roots.iter().find(|(_, owner)| owner.0 == seat) {
            None if is_wanted => {
                commands.spawn((
                    ViewRoot,
                    Owner(seat),
                    UiTargetCamera(camera),
                    GlobalZIndex(LAYER),
                    filling(),
                    Pickable::IGNORE,
                ));
            }
            Some((root, _)) if !is_wanted => commands.entity(root).despawn(),
            _ => {}
        }
    }
}

/// As large as its parent, and over whatever else is in it.
fn filling() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

/// Leaves text that has not changed alone, so that it is not laid out again.
fn write(text: &mut Mut<Text>, words: String) {
    text.reborrow()
        .map_unchanged(|text| &mut text.0)
        .set_if_neq(words);
}

/// Places a node by its middle, in its parent's logical pixels.
fn place(node: &mut Mut<Node>, at: Vec2, size: Vec2) {
    let corner = at - size / 2.0;
    node.set_if_neq(Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        ..(**node).clone()
    });
}

fn logical_size(node: &ComputedNode) -> Vec2 {
    node.size() * node.inverse_scale_factor()
}

fn visible_if(condition: bool) -> Visibility {
    if condition {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}

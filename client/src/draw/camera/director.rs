//! Decides whether the frogs of this machine share a view, and moves smoothly from one to many.
//!
//! A split begins with the shared picture cut into tiles, each in its place, so nothing jumps.
//! Each tile then slides over to its own frog. Joining up is the same backwards.

use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::{GameScene, SceneId, SeatView};

use super::follow::{Follower, MAX_WIDENING, widening_for};
use super::{SeatSet, View, split};
use crate::base::spectator::Spectator;

/// Views join up again only well inside the limit at which they part, or they would flicker.
const REJOIN_WIDENING: f32 = 0.85 * MAX_WIDENING;
const SLIDE_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sharing {
    WhileClose,
    Never,
    /// One player has all the frogs. The view holds them while it can, and else this one.
    OnePlayer(Seat),
}

#[derive(Default)]
pub(super) struct Director {
    scene: Option<SceneId>,
    shared: Follower,
    own: [Follower; Seat::ALL.len()],
    is_apart: bool,
    /// From 0, one view, to 1, a view each.
    progress: f32,
    /// Which seat has which tile, in reading order.
    order: Vec<Seat>,
}

impl Director {
    /// For a scene with no seats. The view glides on from where the frogs left it, and back.
    pub(super) fn watch(
        &mut self,
        scene: &GameScene,
        spectator: &mut Spectator,
        window: UVec2,
        seconds: f32,
    ) -> View {
        if self.scene.replace(scene.id) != Some(scene.id) {
            self.shared = default();
        }
        (self.progress, self.is_apart) = (0.0, false);
        let whole = URect::from_corners(UVec2::ZERO, window);
        self.shared.watch(scene, spectator, whole, seconds)
    }

    /// The scene has at least one seat.
    pub(super) fn frame(
        &mut self,
        scene: &GameScene,
        sharing: Sharing,
        window: UVec2,
        seconds: f32,
    ) -> Vec<View> {
        let is_new = self.scene != Some(scene.id);
        if is_new {
            *self = Director {
                scene: Some(scene.id),
                ..default()
            };
        }
        let frogs: Vec<&SeatView> = scene.seats.iter().collect();
        let limit = if self.is_apart {
            REJOIN_WIDENING
        } else {
            MAX_WIDENING
        };
        self.is_apart = frogs.len() > 1
            && (sharing == Sharing::Never || widening_for(scene, &frogs, window.as_vec2()) > limit);

        let whole = URect::from_corners(UVec2::ZERO, window);
        if let Sharing::OnePlayer(seat) = sharing {
            let active = scene.seat(seat).unwrap_or(frogs[0]);
            let held = if self.is_apart { &[active][..] } else { &frogs };
            self.progress = 0.0;
            let view = self.shared.follow(scene, held, whole, false, seconds);
            return vec![View {
                seats: [active.seat].into_iter().collect(),
                ..view
            }];
        }

        let shared = self.shared.follow(scene, &frogs, whole, false, seconds);
        let tiles: Vec<URect> = split::viewports(window, frogs.len()).collect();
        if self.progress == 0.0 || SeatSet::from_iter(self.order.clone()) != shared.seats {
            self.own = default();
            self.order = match sharing {
                Sharing::Never => shared.seats.iter().collect(),
                _ => by_position(frogs.clone(), &tiles),
            };
        }
        let step = if is_new || frogs.len() == 1 {
            1.0
        } else {
            seconds / SLIDE_SECONDS
        };
        self.progress = (self.progress + if self.is_apart { step } else { -step }).clamp(0.0, 1.0);
        if self.progress == 0.0 {
            return vec![shared];
        }
        let slid = EaseFunction::SmoothStep.sample_clamped(self.progress);
        let places = self
            .order
            .iter()
            .zip(tiles)
            .filter(|(_, tile)| !tile.is_empty());
        let views = places.filter_map(|(seat, tile)| {
            let own =
                self.own[seat.index()].follow(scene, &[scene.seat(*seat)?], tile, true, seconds);
            Some(View {
                centre: shared
                    .point_under(tile.as_rect().center())
                    .lerp(own.centre, slid),
                units_per_pixel: shared.units_per_pixel.lerp(own.units_per_pixel, slid),
                ..own
            })
        });
        views.collect()
    }
}

/// Gives each frog the tile on its own side of the window, so that it has the least way to slide.
fn by_position(mut frogs: Vec<&SeatView>, tiles: &[URect]) -> Vec<Seat> {
    let columns = tiles.iter().filter(|tile| tile.min.y == 0).count();
    frogs.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
    for row in frogs.chunks_mut(columns.max(1)) {
        row.sort_by(|a, b| {
            a.position
                .x
                .total_cmp(&b.position.x)
                .then(a.seat.cmp(&b.seat))
        });
    }
    frogs.iter().map(|frog| frog.seat).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tugpond_shared::level::Level;
    use tugpond_shared::state::{PlayerId, PropId, ThingId};
    use tugpond_shared::traffic::LaneClock;
    use tugpond_shared::units::{TICK_SECONDS, TILE, Tick, Tile};

    use super::*;

    const WINDOW: UVec2 = UVec2::new(1280, 720);

    fn meadow(width: usize, height: usize, frogs: &[[i32; 2]]) -> GameScene {
        let map = format!("{}\n", ".".repeat(width)).repeat(height);
        let objects = "[{ kind = 'start', at = [0, 0] }, { kind = 'bay', at = [1, 1] }]";
        let level = Level::parse(&format!(
            "version = 1\nname = 'Meadow'\nmap = '''\n{map}'''\nobjects = {objects}"
        ))
        .unwrap();
        let mut scene = GameScene::new(level.map(), level.traffic(LaneClock::starting(Tick(0))));
        scene.level = Some(Arc::new(level));
        let seats = Seat::ALL
            .into_iter()
            .zip(frogs)
            .map(|(seat, &[x, y])| SeatView {
                seat,
                player: PlayerId(seat.index() as _),
                frog: PropId::Thing(ThingId(0)),
                position: Tile::new(x, y).centre(),
                status: default(),
                target: None,
            });
        scene.seats = seats.collect();
        scene
    }

    fn first_frame(scene: &GameScene, sharing: Sharing) -> Vec<View> {
        Director::default().frame(scene, sharing, WINDOW, TICK_SECONDS)
    }

    #[test]
    fn four_frogs_in_the_corners_of_a_one_screen_level_share_a_view_unless_told_not_to() {
        let scene = meadow(21, 15, &[[0, 0], [20, 0], [0, 14], [20, 14]]);
        let [view] = first_frame(&scene, Sharing::WhileClose)[..] else {
            panic!("the view is split");
        };
        assert!(
            scene
                .seats
                .iter()
                .all(|frog| view.area().inflate(-TILE).contains(frog.position))
        );
        assert_eq!(first_frame(&scene, Sharing::Never).len(), 4);
    }

    #[test]
    fn frogs_that_part_and_meet_again_stay_in_sight_and_the_picture_never_jumps() {
        for heading in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ONE] {
            let mut scene = meadow(100, 100, &[[50, 50], [50, 50]]);
            let (mut director, mut counts, mut before) = (Director::default(), Vec::new(), None);
            // At hopping speed, out for forty tiles and back.
            for step in [[1.0; 400], [-1.0; 400]].concat() {
                scene.seats[1].position += heading * step * TILE / 10.0;
                let views = director.frame(&scene, Sharing::WhileClose, WINDOW, TICK_SECONDS);
                // A frog may sit across the thin line between two views.
                let areas = || views.iter().map(|view| view.area().inflate(TILE / 8.0));
                for frog in &scene.seats {
                    assert!(
                        areas().any(|area| area.contains(frog.position)),
                        "{heading}"
                    );
                }
                let probes = [Vec2::new(300.0, 360.0), Vec2::new(1000.0, 360.0)].map(|pixel| {
                    let view = views
                        .iter()
                        .find(|view| view.viewport.as_rect().contains(pixel));
                    view.unwrap().point_under(pixel)
                });
                for (now, before) in probes.iter().zip(before.replace(probes).unwrap_or(probes)) {
                    assert!(now.distance(before) < 0.6 * TILE, "{heading}");
                }
                counts.push(views.len());
            }
            counts.dedup();
            assert_eq!(counts, [1, 2, 1], "{heading}");
        }
    }

    #[test]
    fn one_player_with_two_frogs_keeps_one_view_on_the_frog_that_has_the_buttons() {
        let scene = meadow(100, 100, &[[10, 10], [80, 80]]);
        for frog in &scene.seats {
            let views = first_frame(&scene, Sharing::OnePlayer(frog.seat));
            assert!(views.len() == 1 && views[0].area().contains(frog.position));
        }
    }
}

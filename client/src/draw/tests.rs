//! The drawers, as far as they go without a device.

use std::sync::Arc;

use bevy::math::{URect, UVec2, Vec2};
use tugpond_shared::map::{Amount, Ground, GroundSource, Map, Terrain};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{
    Condition, Density, Dive, Fate, FrogState, PlayerId, PropId, ThingId, ThingState, VehicleKind,
};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::traffic::{LaneClock, Traffic};
use tugpond_shared::units::{Angle, Direction, TILE, Tick, Tile};
use tugpond_shared::water::{Medium, Splash};

use super::atlas::Atlas;
use super::canvas::{Canvas, Layer};
use super::terrain::TerrainChunks;
use super::things::{self, Frogs};
use crate::draw::camera::View;
use crate::draw::material::AutoTexture;
use crate::platform::assets::{self, Bitmap, Drawing};

/// Every kind of ground next to every other.
struct Patchwork;

impl GroundSource for Patchwork {
    fn ground(&self, tile: Tile) -> Ground {
        let kinds = [
            Terrain::Water,
            Terrain::Grass,
            Terrain::Road,
            Terrain::River(Direction::Left),
            Terrain::Wall,
        ];
        let amount = Amount::new((tile.x + tile.y) as u8 % 10);
        Ground {
            terrain: kinds[(tile.x / 5 + tile.y / 4 * 2) as usize % kinds.len()],
            grass: amount,
            reeds: amount,
            duckweed: amount,
            depth: amount,
        }
    }
}

pub(super) fn world() -> GameScene {
    let map = Map::new(UVec2::splat(1500), Arc::new(Patchwork), Medium::POND, TILE);
    GameScene::new(map, Traffic::new(Vec::new(), LaneClock::starting(Tick(0))))
}

/// It knows the names of the real sprites, and refuses any other.
pub(super) fn atlas() -> Atlas {
    let (names, picture) = (
        assets::names_in("sprites", "svg"),
        Bitmap::blank(UVec2::splat(8)),
    );
    Atlas::pack(names.iter().map(|name| (name.as_str(), &picture))).0
}

fn view_of(tile: Tile) -> View {
    View {
        seats: Default::default(),
        viewport: URect::new(0, 0, 1000, 600),
        centre: tile.centre(),
        units_per_pixel: 1.0,
    }
}

fn redone(land: &mut TerrainChunks, scene: &GameScene, view: View, texture: AutoTexture) -> usize {
    land.prepare(scene, &[view])
        .iter()
        .filter(|upload| upload.texture == texture)
        .count()
}

#[test]
fn every_built_in_drawing_has_something_in_it() {
    for folder in ["sprites", "textures"] {
        for name in assets::names_in(folder, "svg") {
            let path = format!("{folder}/{name}.svg");
            let picture = Drawing::parse(&path, &assets::read(&path).unwrap())
                .unwrap()
                .paint(UVec2::splat(16));
            assert!(picture.texels.iter().any(|texel| texel[3] > 0), "{path}");
        }
    }
}

#[test]
fn every_visible_state_is_drawn_in_view_and_none_out_of_it() {
    let (heading, density) = (Angle(40), Density(255));
    let frog = |condition| {
        ThingState::Frog(FrogState {
            player: PlayerId(7),
            gait: Default::default(),
            condition,
            tongue: None,
            pullable: false,
        })
    };
    let states = [
        frog(Condition::Afoot),
        frog(Condition::Skidding),
        frog(Condition::Swimming { breath: 90 }),
        ThingState::Vehicle {
            kind: VehicleKind::Bike,
            heading,
        },
        ThingState::Vehicle {
            kind: VehicleKind::Car,
            heading,
        },
        ThingState::Vehicle {
            kind: VehicleKind::Lorry,
            heading,
        },
        ThingState::Log { tiles: 1, heading },
        ThingState::Log {
            tiles: ThingState::MAX_TILES,
            heading,
        },
        ThingState::Turtles {
            count: 2,
            heading,
            dive: Dive::Warning,
        },
        ThingState::Crocodile {
            heading,
            jaws_open: true,
        },
        ThingState::Snake { heading },
        ThingState::Fly,
        ThingState::Pad {
            heading,
            load: ThingState::SWAMPED,
        },
        ThingState::Raft { heading, load: 0 },
        ThingState::Post,
        ThingState::StoneBox,
        ThingState::SteppingStone,
        ThingState::Nugget {
            density,
            afloat: true,
        },
        ThingState::Bay {
            filled_by: Some(PlayerId(2)),
        },
        ThingState::HomePond,
        ThingState::Checkpoint { reached: true },
        ThingState::Deposit { density },
        ThingState::Bridge,
        ThingState::MotherLode,
    ];
    let (atlas, mut scene, here) = (atlas(), world(), Tile::new(9, 9));
    let mut quads = |state, looking_at| {
        scene.props = vec![Prop {
            handle: PropId::Thing(ThingId(1)),
            position: here.centre(),
            state,
        }];
        let mut canvas = Canvas::new(&atlas, view_of(looking_at), 1.0);
        things::draw(&mut canvas, &scene, &Frogs::default());
        Layer::ALL
            .iter()
            .map(|layer| canvas.quads(*layer).len())
            .sum::<usize>()
    };
    for state in states {
        assert!(quads(state, here) > 0, "{state:?}");
        assert_eq!(quads(state, Tile::new(90, 9)), 0, "{state:?}");
    }
    assert_eq!(quads(frog(Condition::Away), here), 0);
    assert_eq!(
        quads(frog(Condition::Dead(Fate::RunOver)), here),
        0,
        "a death that is long past has faded"
    );
}

#[test]
fn the_ground_covers_each_point_once_at_both_ends_of_the_world_and_shores_twice() {
    let (atlas, scene, mut land) = (atlas(), world(), TerrainChunks::default());
    let views = [
        Tile::new(0, 0),
        Tile::new(1499, 1499),
        Tile::new(800, 31),
        Tile::new(-900, 5),
    ]
    .map(view_of);
    land.prepare(&scene, &views);
    for view in views {
        let mut canvas = Canvas::new(&atlas, view, 0.0);
        land.draw(&mut canvas, &scene);
        let cover = |layer, point: Vec2| {
            let quads = canvas.quads(layer).iter();
            quads
                .filter(|[low, _, high, _]| {
                    point.cmpgt(low.position.into()).all()
                        && point.cmplt(high.position.into()).all()
                })
                .count()
        };
        for point in Tile::covering(view.area().inflate(-TILE))
            .flat_map(|tile| [tile.centre() - 7.0, tile.centre() + 7.0])
        {
            let [water, dry @ .., verge] = [
                Layer::Water,
                Layer::Lawn,
                Layer::Road,
                Layer::Thicket,
                Layer::Verge,
            ]
            .map(|layer| cover(layer, point));
            assert_eq!(
                water.max(verge) + dry.iter().sum::<usize>(),
                1,
                "at {point}"
            );
            assert!(
                water == 1 || !scene.map.terrain_at(point).is_wet(),
                "at {point}"
            );
        }
    }
}

#[test]
fn only_the_chunks_that_an_edit_touches_are_redone() {
    let (mut scene, mut land, view) = (
        world(),
        TerrainChunks::default(),
        view_of(Tile::new(32, 32)),
    );
    assert_eq!(redone(&mut land, &scene, view, AutoTexture::Terrain), 4);
    assert_eq!(redone(&mut land, &scene, view, AutoTexture::Terrain), 0);
    assert_eq!(
        redone(&mut land, &world(), view, AutoTexture::Terrain),
        0,
        "another scene of the same map"
    );
    scene
        .map
        .set_ground(Tile::new(40, 41), Ground::plain(Terrain::Wall));
    assert_eq!(redone(&mut land, &scene, view, AutoTexture::Terrain), 1);
    scene
        .map
        .set_ground(Tile::new(32, 41), Ground::plain(Terrain::Wall));
    assert_eq!(
        redone(&mut land, &scene, view, AutoTexture::Terrain),
        2,
        "a tile on a border"
    );
}

#[test]
fn a_long_journey_reuses_the_room_of_chunks_left_behind() {
    let (scene, mut land) = (world(), TerrainChunks::default());
    for step in 1..45 {
        assert_eq!(
            redone(
                &mut land,
                &scene,
                view_of(Tile::new(32 * step, 32)),
                AutoTexture::Terrain
            ),
            4
        );
    }
}

#[test]
fn waves_are_sent_only_while_they_move() {
    let (mut scene, mut land, view) = (world(), TerrainChunks::default(), view_of(Tile::new(2, 2)));
    land.prepare(&scene, &[view]);
    assert_eq!(redone(&mut land, &scene, view, AutoTexture::Waves), 0);
    scene.water.splash(Splash::stomp(view.centre), &scene.map);
    scene.water.step(&scene.map);
    let uploads = land.prepare(&scene, &[view]);
    assert!(
        uploads
            .iter()
            .flat_map(|upload| &upload.texels)
            .any(|[_, _, foam, _]| *foam > 128)
    );
    scene.water.retain(|_| false);
    assert_eq!(
        redone(&mut land, &scene, view, AutoTexture::Waves),
        uploads.len()
    );
    assert_eq!(redone(&mut land, &scene, view, AutoTexture::Waves), 0);
}

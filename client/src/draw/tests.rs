//! The drawers, as far as they go without a device.

use std::sync::Arc;

use bevy::math::{Rect, URect, UVec2, Vec2};
use tugpond_shared::level::{self, Coop, Theme};
use tugpond_shared::machine::{Barrier, Link, Switch};
use tugpond_shared::map::{Amount, Ground, GroundSource, Map, Terrain};
use tugpond_shared::message::Seat;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::state::{
    Condition, Density, Dive, Fate, FrogState, PlayerId, PropId, Seam, SeamKind, Side, ThingId,
    ThingState, VehicleKind,
};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::traffic::{LaneClock, Traffic};
use tugpond_shared::units::{Angle, Direction, TILE, Tick, Ticks, Tile};
use tugpond_shared::water::{Medium, Splash};

use super::atlas::Atlas;
use super::canvas::{Canvas, Layer};
use super::terrain::TerrainChunks;
use super::theme::ThemeStyle;
use super::things::{self, FrogAnimations};
use super::weather;
use crate::draw::camera::View;
use crate::draw::material::{AutoTexture, Quad};
use crate::platform::assets::{self, Bitmap, Drawing, SPRITE_TEXELS_PER_UNIT};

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
    atlas_of_squares(2.0)
}

/// `side` is in world units.
fn atlas_of_squares(side: f32) -> Atlas {
    let (names, picture) = (
        assets::names_in("sprites", "svg"),
        Bitmap::blank(UVec2::splat((side * SPRITE_TEXELS_PER_UNIT) as u32)),
    );
    Atlas::pack(names.iter().map(|name| (name.as_str(), &picture))).0
}

fn world_in(theme: Theme) -> GameScene {
    let (mut scene, mut coop) = (world(), Coop::default());
    let mut level = level::campaign().remove(0).level;
    coop.theme = theme;
    level.set_coop(Some(coop));
    scene.level = Some(Arc::new(level));
    scene
}

pub(super) fn assert_distinct_sprites(sprites: &[&str]) {
    let atlas = atlas();
    for (index, sprite) in sprites.iter().enumerate() {
        assert!(atlas.get(sprite).is_some(), "{sprite}");
        assert!(!sprites[..index].contains(sprite), "{sprite}");
    }
}

fn frog_of(player: u16, condition: Condition) -> ThingState {
    ThingState::Frog(FrogState {
        player: PlayerId(player),
        gait: Default::default(),
        condition,
        tongue: None,
        pullable: false,
    })
}

fn place(scene: &mut GameScene, things: &[(Tile, ThingState)]) {
    let props = (0..).zip(things).map(|(id, (tile, state))| Prop {
        handle: PropId::Thing(ThingId(id)),
        position: tile.centre(),
        state: *state,
    });
    scene.props = props.collect();
}

/// The bounds of each quad in `layer`, from the bottom one up.
fn bounds(canvas: &Canvas, layer: Layer) -> Vec<Rect> {
    let bounds = |[a, _, c, _]: &Quad| Rect::from_corners(a.position.into(), c.position.into());
    canvas.quads(layer).iter().map(bounds).collect()
}

pub(super) fn view_of(tile: Tile) -> View {
    View {
        seats: Default::default(),
        viewport: URect::new(0, 0, 1000, 600),
        centre: tile.centre(),
        units_per_pixel: 1.0,
    }
}

fn redone(
    terrain: &mut TerrainChunks,
    scene: &GameScene,
    view: View,
    texture: AutoTexture,
) -> usize {
    terrain
        .prepare(scene, &[view])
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
    let frog = |condition| frog_of(7, condition);
    let (switch, barrier) = (Switch::off(Link::Blue), Barrier::at_rest(Link::Pink, true));
    let states = [
        frog(Condition::Afoot),
        frog(Condition::Skidding),
        frog(Condition::Skimming),
        frog(Condition::Dazed { left: 90 }),
        ThingState::Plate(switch),
        ThingState::PullRing(switch),
        ThingState::Bell(switch),
        ThingState::Gate(barrier),
        ThingState::Drawbridge(barrier),
        ThingState::Sluice(barrier),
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
        ThingState::Lily(Default::default()),
        ThingState::Ball,
        ThingState::Net {
            side: Side::Sun,
            tiles: 3,
            heading,
        },
        ThingState::TeamPond(Side::Moon),
        ThingState::Seam(Seam::new(SeamKind::Island, density, Direction::Up, 5)),
        ThingState::Pile,
        ThingState::Wheel(Default::default()),
        ThingState::Ropeway(Default::default()),
        ThingState::Pulley { is_running: true },
        ThingState::Bucket {
            density,
            height: 40,
        },
    ];
    let (atlas, mut scene, here) = (atlas(), world_in(Theme::Meadow), Tile::new(9, 9));
    let mut quads = |state, looking_at| {
        place(&mut scene, &[(here, state)]);
        // The harbour has sprites of its own for some things.
        let [meadow, harbour] = [Theme::Meadow, Theme::Harbour]
            .map(ThemeStyle::of)
            .map(|style| {
                let mut canvas = Canvas::new(&atlas, style, view_of(looking_at), 1.0);
                things::draw(&mut canvas, &scene, &FrogAnimations::default());
                Layer::ALL
                    .iter()
                    .map(|layer| canvas.quads(*layer).len())
                    .sum::<usize>()
            });
        meadow.min(harbour)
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
    Theme::ALL.into_iter().for_each(assert_ground_is_covered);
}

fn assert_ground_is_covered(theme: Theme) {
    let style = ThemeStyle::of(theme);
    let (atlas, scene, mut terrain) = (atlas(), world_in(theme), TerrainChunks::default());
    let views = [
        Tile::new(0, 0),
        Tile::new(1499, 1499),
        Tile::new(800, 31),
        Tile::new(-900, 5),
    ]
    .map(view_of);
    terrain.prepare(&scene, &views);
    for view in views {
        let mut canvas = Canvas::new(&atlas, style, view, 0.0);
        terrain.draw(&mut canvas, &scene);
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
    let (mut scene, mut terrain, view) = (
        world(),
        TerrainChunks::default(),
        view_of(Tile::new(32, 32)),
    );
    assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Terrain), 4);
    assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Terrain), 0);
    assert_eq!(
        redone(&mut terrain, &world(), view, AutoTexture::Terrain),
        0,
        "another scene of the same map"
    );
    scene
        .map
        .set_ground(Tile::new(40, 41), Ground::plain(Terrain::Wall));
    assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Terrain), 1);
    scene
        .map
        .set_ground(Tile::new(32, 41), Ground::plain(Terrain::Wall));
    assert_eq!(
        redone(&mut terrain, &scene, view, AutoTexture::Terrain),
        2,
        "a tile on a border"
    );
}

#[test]
fn a_long_journey_reuses_the_room_of_chunks_left_behind() {
    let (scene, mut terrain) = (world(), TerrainChunks::default());
    for step in 1..45 {
        assert_eq!(
            redone(
                &mut terrain,
                &scene,
                view_of(Tile::new(32 * step, 32)),
                AutoTexture::Terrain
            ),
            4
        );
    }
}

#[test]
fn a_change_of_theme_redoes_the_ground_and_each_world_has_weather() {
    let (mut scene, mut terrain) = (world(), TerrainChunks::default());
    let (atlas, view) = (atlas(), view_of(Tile::new(32, 32)));
    for theme in Theme::ALL {
        scene.level = world_in(theme).level;
        assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Terrain), 4);
        let mut canvas = Canvas::new(&atlas, ThemeStyle::of(theme), view, 1.0);
        weather::draw(&mut canvas);
        assert_eq!(canvas.quads(Layer::Air).is_empty(), theme == Theme::Meadow);
    }
}

#[test]
fn a_wide_gate_parts_in_the_middle_and_stays_between_its_posts() {
    // A piece of a gate is half a tile wide.
    let (atlas, mut scene) = (atlas_of_squares(TILE / 2.0), world());
    let tiles = [6, 7, 8].map(|x| Tile::new(x, 1));
    let gateway = tiles[0].rect().union(tiles[2].rect()).inflate(0.01);
    let mut gate = Barrier::at_rest(Link::Red, false);
    gate.start_moving();
    let gaps = [0, 8, 16, 24].map(|ticks| {
        let state = ThingState::Gate(gate.after(Ticks(ticks)));
        place(&mut scene, &tiles.map(|tile| (tile, state)));
        let mut canvas = Canvas::new(
            &atlas,
            ThemeStyle::of(Theme::Meadow),
            view_of(tiles[1]),
            0.0,
        );
        things::draw(&mut canvas, &scene, &FrogAnimations::default());
        let pieces = bounds(&canvas, Layer::Things);
        assert!(pieces.iter().all(|piece| gateway.union(*piece) == gateway));
        let from_middle = |piece: &Rect| (piece.center().x - gateway.center().x).abs();
        pieces.iter().map(from_middle).fold(f32::INFINITY, f32::min)
    });
    assert!(
        gaps.is_sorted_by(|a, b| a < b) && gaps[0] < TILE / 2.0,
        "{gaps:?}"
    );
}

#[test]
fn frogs_on_one_tile_sit_apart_and_the_view_s_own_is_on_top() {
    let (atlas, mut scene, here) = (atlas(), world(), Tile::new(7, 1));
    place(
        &mut scene,
        &[0, 1].map(|player| (here, frog_of(player, Condition::Afoot))),
    );
    let seats = [0, 1].map(|index: u16| SeatView {
        seat: Seat::ALL[usize::from(index)],
        player: PlayerId(index),
        frog: PropId::Thing(ThingId(index.into())),
        position: here.centre(),
        status: Default::default(),
        target: None,
    });
    scene.seats = seats.into();
    let mut animations = FrogAnimations::default();
    animations.advance(&scene, 1.0);
    let [first, second] = [0, 1].map(|index| {
        let view = View {
            seats: [Seat::ALL[index]].into_iter().collect(),
            ..view_of(here)
        };
        let mut canvas = Canvas::new(&atlas, ThemeStyle::of(Theme::Meadow), view, 0.0);
        things::draw(&mut canvas, &scene, &animations);
        bounds(&canvas, Layer::Frogs).last().unwrap().center()
    });
    assert!(first.distance(second) > TILE / 2.0 && first.x < second.x);
}

#[test]
fn waves_are_sent_only_while_they_move() {
    let (mut scene, mut terrain, view) =
        (world(), TerrainChunks::default(), view_of(Tile::new(2, 2)));
    terrain.prepare(&scene, &[view]);
    assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Waves), 0);
    scene.water.splash(Splash::stomp(view.centre), &scene.map);
    scene.water.step(&scene.map);
    let uploads = terrain.prepare(&scene, &[view]);
    assert!(
        uploads
            .iter()
            .flat_map(|upload| &upload.texels)
            .any(|[_, _, foam, _]| *foam > 128)
    );
    scene.water.retain(|_| false);
    assert_eq!(
        redone(&mut terrain, &scene, view, AutoTexture::Waves),
        uploads.len()
    );
    assert_eq!(redone(&mut terrain, &scene, view, AutoTexture::Waves), 0);
}

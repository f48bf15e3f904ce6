//! Editing a level: the history, the brushes, picking and the preview.

use bevy::math::{Rect, UVec2, Vec2};
use fastrand::Rng;
use tugpond_server::game::{Game, Party};
use tugpond_shared::draft::{Draft, Flip, LevelIsFull, Snap, SoftBrush, SoftStroke, TileRect};
use tugpond_shared::input::Input;
use tugpond_shared::level::{
    Comments, Kind, Layer, Level, Object, Place, Properties, Subject, Value,
};
use tugpond_shared::map::Terrain;
use tugpond_shared::scene::GameScene;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, TILE, Tick, Tile};
use tugpond_tests::levels;
use tugpond_tests::stepper::game_of;

use crate::level_files::{SAMPLE, draft_of};

fn meadow() -> Draft {
    draft_of(&format!(
        "version = 1\nmap = '''{}'''",
        "................\n".repeat(16)
    ))
}

fn scramble(target: &mut impl Properties, random: &mut Rng) {
    let (property, value) = random.choice(Vec::from_iter(target.properties())).unwrap();
    let value = match value {
        Value::Whole(_) => Value::Whole(random.i32(-5..300)),
        Value::Optional(_) => Value::Optional(random.bool().then_some(3)),
        Value::Real(_) => Value::Real(random.f32() * 3.0 - 1.0),
        Value::Text(_) => Value::Text("==..\"é#".chars().take(random.usize(..8)).collect()),
        place => place,
    };
    target.set(property, value);
}

fn edit_at_random(draft: &mut Draft, random: &mut Rng) {
    let [a, b] = [(); 2].map(|()| (Vec2::new(random.f32(), random.f32()) * 14.0 - 2.0) * TILE);
    let terrains = [
        Terrain::Grass,
        Terrain::Road,
        Terrain::Water,
        Terrain::River(Direction::Up),
        Terrain::Wall,
    ];
    let terrain = random.choice(terrains).unwrap();
    let chosen = random
        .choice(draft.objects())
        .map(|(id, object)| (id, object.clone()));
    let area = TileRect::covering(Rect::from_corners(a, b));
    let flip = random.choice([Flip::Horizontal, Flip::Vertical]).unwrap();
    match (random.u8(..17), chosen) {
        (0, _) => draft.paint_line(a, b, random.u8(1..4), terrain),
        (1, _) => draft.paint_area(Rect::from_corners(a, b), terrain),
        (2, _) => draft.fill(Tile::containing(a), terrain),
        (3, _) => {
            let brush = SoftBrush {
                radius: 2.0,
                strength: random.f32(),
                erases: random.bool(),
            };
            SoftStroke::new(random.choice(Layer::ALL).unwrap(), brush).sweep(draft, a, b);
        }
        (4, _) => draft.resize(UVec2::new(random.u32(..12), random.u32(..12))),
        (5, _) => {
            let mut settings = draft.settings().clone();
            scramble(&mut settings, random);
            draft.set_settings(settings);
        }
        (6, _) => draft.set_solution(random.bool().then(|| random.u8(..).to_string())),
        (7, Some((id, _))) => draft.remove(id),
        (8, Some((id, object))) => {
            draft.replace_with_ropes([(id, object.shifted((b - a) / TILE).turned(15.0))])
        }
        (9, Some((id, mut object))) => {
            scramble(&mut object, random);
            draft.replace(id, object);
        }
        (10, _) => draft.set_extent(area),
        (11, _) => draft.flip_terrain(area, flip),
        (12, _) => {
            if let Some(mut selection) = draft.select_terrain(area) {
                draft.move_terrain(&mut selection, (b / TILE).as_ivec2());
            }
        }
        (13, _) => drop(draft.paste_terrain(&draft.copy_terrain(area), (b / TILE).as_ivec2())),
        (14, Some((id, object))) => draft.replace(id, object.flipped(flip, a, draft.grid().size())),
        _ => {
            let kind = random.choice(Vec::from_iter(Kind::all())).unwrap();
            draft
                .add(draft.suggest(kind, a, Snap::Half).drawn(a, b, Snap::Fine))
                .unwrap();
        }
    }
}

fn assert_alike(kept: &GameScene, fresh: &GameScene) {
    let area = fresh.map.bounds();
    let view = |scene: &GameScene| {
        let tiles = Vec::from_iter(
            Tile::covering(area)
                .map(|tile| (scene.map.ground(tile), scene.map.current_at(tile.centre()))),
        );
        (
            tiles,
            Vec::from_iter(scene.traffic.items_in(area, Tick(9))),
            scene.props.clone(),
            scene.ropes.clone(),
        )
    };
    assert_eq!(view(kept), view(fresh));
}

#[test]
fn any_run_of_edits_is_undone_and_redone_exactly_and_the_preview_follows() {
    for seed in 0..200 {
        let (mut random, mut draft) = (Rng::with_seed(seed), draft_of(SAMPLE));
        let mut scene = draft.preview();
        let mut states = vec![(draft.revision(), draft.to_toml())];
        for _ in 0..25 {
            for _ in 0..random.usize(1..6) {
                edit_at_random(&mut draft, &mut random);
            }
            if random.u8(..8) == 0 {
                draft.cancel_step();
            }
            draft.end_step();
            match states.last().unwrap() {
                (revision, text) if *revision == draft.revision() => {
                    assert_eq!(draft.to_toml(), *text, "seed {seed}")
                }
                _ => states.push((draft.revision(), draft.to_toml())),
            }
            draft.update_preview(&mut scene);
            assert_alike(&scene, &draft.preview());
        }
        assert_eq!(
            Level::parse_draft(&draft.to_toml()).unwrap().0,
            draft.level(),
            "seed {seed}"
        );
        for state in states.iter().rev().skip(1) {
            draft.undo();
            assert_eq!((draft.revision(), draft.to_toml()), *state, "seed {seed}");
            draft.update_preview(&mut scene);
            assert_alike(&scene, &draft.preview());
        }
        assert!(
            !draft.can_undo() && draft.to_toml() == SAMPLE,
            "seed {seed}"
        );
        for state in &states[1..] {
            draft.redo();
            assert_eq!((draft.revision(), draft.to_toml()), *state, "seed {seed}");
        }
    }
}

#[test]
fn a_drag_that_ends_where_it_began_is_no_step_and_spares_the_redo() {
    let mut draft = draft_of(SAMPLE);
    draft.fill(Tile::new(0, 0), Terrain::Road);
    draft.undo();
    let (id, start) = draft
        .objects()
        .map(|(id, object)| (id, object.clone()))
        .next()
        .unwrap();
    draft.replace(id, start.shifted(Vec2::X));
    draft.replace(id, start);
    draft.end_step();
    assert!(!draft.can_undo() && draft.can_redo());
}

#[test]
fn the_soft_brush_fades_outwards_and_its_eraser_takes_it_back() {
    let (mut draft, centre) = (meadow(), Tile::new(8, 8).centre());
    let row = |draft: &Draft| {
        [8, 9, 10, 11].map(|x| draft.grid().get(Tile::new(x, 8)).unwrap().grass.digit())
    };
    let brush = SoftBrush {
        radius: 3.0,
        strength: 0.67,
        erases: false,
    };
    let mut stroke = SoftStroke::new(Layer::Grass, brush);
    stroke.sweep(&mut draft, centre, centre);
    stroke.sweep(&mut draft, centre, centre);
    assert_eq!(row(&draft), [6, 5, 3, 0]);
    SoftStroke::new(
        Layer::Grass,
        SoftBrush {
            erases: true,
            ..brush
        },
    )
    .sweep(&mut draft, centre, centre);
    assert_eq!(row(&draft), [0; 4]);
}

#[test]
fn picking_follows_turned_shapes_and_ropes() {
    let mut draft = meadow();
    let log = draft
        .add(Object::Log {
            at: Place(5.0, 5.0),
            tiles: 6,
            degrees: 45.0,
        })
        .ok();
    let rope = draft
        .add(Object::Rope {
            from: Place(3.0, 7.0),
            to: Place(7.0, 3.0),
            slack: 0.0,
        })
        .ok();
    let lane = draft
        .add(Object::Lane {
            row: 6,
            from: None,
            to: Some(9),
            speed: 1.0,
            pattern: "b.".into(),
        })
        .ok();
    let pick = |x, y| draft.pick(Place(x, y).position(), 1.0);
    assert_eq!(
        [
            pick(6.0, 6.0),
            pick(5.0, 5.0),
            pick(6.5, 3.5),
            pick(0.0, 6.0)
        ],
        [log, rope, rope, lane]
    );
    assert_eq!([pick(7.0, 5.0), pick(6.7, 3.7), pick(10.0, 6.0)], [None; 3]);

    let slack = draft
        .add(Object::Rope {
            from: Place(8.0, 12.0),
            to: Place(14.0, 12.0),
            slack: 1.0,
        })
        .ok();
    let middle = draft.preview().ropes[1].points[4].truncate();
    assert_eq!(
        [middle, Place(11.0, 12.0).position()].map(|point| draft.pick(point, 1.0)),
        [slack, None]
    );
}

#[test]
fn a_goal_of_all_the_bays_follows_them_and_a_full_level_takes_no_more() {
    let mut draft = meadow();
    let bays = [0, 1, 2].map(|x| {
        draft
            .add(Object::Bay {
                at: Tile::new(x, 0),
            })
            .unwrap()
    });
    draft.remove(bays[0]);
    assert_eq!(draft.settings().bays, 2);
    let mut full = Draft::new(levels::largest(), Comments::default());
    assert_eq!(
        full.add(Object::Fly {
            at: Place(0.0, 0.0)
        }),
        Err(LevelIsFull)
    );
}

/// Sets each quantity to one end of its range, or leaves it.
fn push_to_limits(target: &mut impl Properties, random: &mut Rng) {
    for (property, value) in Vec::from_iter(target.properties()) {
        let limit = random.choice([-1e6, 1e6]).unwrap();
        match value {
            _ if property.axis().is_some() || random.bool() => {}
            Value::Real(_) => target.set(property, Value::Real(limit)),
            Value::Whole(_) => target.set(property, Value::Whole(limit as i32)),
            _ => {}
        }
    }
}

fn crowded_level(random: &mut Rng) -> Level {
    let mut draft = draft_of(SAMPLE);
    for kind in Kind::all().flat_map(|kind| [kind; 4]) {
        let [a, b] = [(); 2].map(|()| Vec2::new(random.f32() * 8.0, random.f32() * 5.0) * TILE);
        let mut object = draft.suggest(kind, a, Snap::Whole).drawn(a, b, Snap::Whole);
        push_to_limits(&mut object, random);
        draft.add(object).unwrap();
    }
    let mut level = draft.level();
    while let Some(index) = level
        .problems()
        .iter()
        .find_map(|problem| match problem.subject {
            Subject::Object(index) => Some(index),
            _ => None,
        })
    {
        level.objects.remove(index);
    }
    let usual = level.settings.clone();
    loop {
        level.settings = usual.clone();
        push_to_limits(&mut level.settings, random);
        (level.settings.bays, level.settings.nuggets) = (2, 1);
        if level.problems().is_empty() {
            return level;
        }
    }
}

#[test]
fn whatever_passes_the_checks_stays_in_bounds_when_it_is_played() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::new(game_of(&crowded_level(&mut random).to_toml()));
        let players = [(); 4].map(|()| game.add_player(PlayerName::new("Frog"), Party(0)));
        let near = game.map().bounds().inflate(40.0 * TILE);
        for _ in 0..240 {
            for player in players {
                let hop = random
                    .choice(Direction::ALL)
                    .filter(|_| random.u8(..8) == 0);
                game.set_input(
                    player,
                    Input {
                        hop,
                        stomp: random.u8(..30) == 0,
                        tongue: random.u8(..20) != 0,
                        aim: None,
                    },
                );
            }
            game.step();
            assert!(
                players
                    .iter()
                    .all(|player| near.contains(game.player(*player).unwrap().position)),
                "seed {seed}"
            );
            let mut things = game.things_in(near.inflate(400.0 * TILE));
            assert!(
                things.all(|(_, thing)| near.contains(thing.position.vector())),
                "seed {seed}"
            );
        }
    }
}

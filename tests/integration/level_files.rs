//! Levels as people type them, damage them and save them.

use std::fs;
use std::path::Path;

use bevy::math::UVec2;
use tugpond_shared::draft::Draft;
use tugpond_shared::level::{
    self, Coop, Grid, Kind, Level, MAX_FILE_BYTES, Object, Opens, Place, Theme,
};
use tugpond_shared::machine::Link;
use tugpond_shared::map::{Amount, Ground, Terrain};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::{Direction, Tick, Tile};

pub(crate) const SAMPLE: &str = include_str!("../samples/level-v1.toml");
pub(crate) const SAMPLE_2: &str = include_str!("../samples/level-v2.toml");

pub(crate) fn draft_of(text: &str) -> Draft {
    let (level, comments) = Level::parse_draft(text).unwrap();
    Draft::new(level, comments)
}

#[test]
fn format_1_opens_whole() {
    let level = Level::parse(SAMPLE).unwrap();
    let ground = |x, y| level.grid.get(Tile::new(x, y)).unwrap();
    assert_eq!(level.settings.name, "Étang d'été");
    assert_eq!(level.grid.size(), UVec2::new(8, 5));
    assert_eq!(ground(4, 3).terrain, Terrain::River(Direction::Left));
    let amounts = [
        ground(7, 0).grass,
        ground(0, 3).reeds,
        ground(1, 3).duckweed,
        ground(2, 3).depth,
    ];
    assert_eq!(amounts.map(Amount::digit), [9, 9, 5, 7]);
    assert_eq!(
        level.objects[8],
        Object::Pad {
            at: Place(0.5, 2.25),
            degrees: 45.0
        }
    );
    assert_eq!(level.solution.as_deref(), Some("first line\nsecond line"));
    assert_eq!(draft_of(SAMPLE).to_toml(), SAMPLE);
}

#[test]
fn format_2_opens_whole() {
    let level = Level::parse(SAMPLE_2).unwrap();
    let coop = level.coop().unwrap();
    assert_eq!(
        (coop.author.as_str(), coop.theme, coop.frogs, coop.par),
        ("Zoë", Theme::Millpond, 3, 75)
    );
    assert_eq!(
        level.objects[9],
        Object::Drawbridge {
            at: Tile::new(4, 3),
            link: Link::Blue,
            opens: Opens::Any,
            latch: false
        }
    );
    let traffic = level.traffic(LaneClock::starting(Tick(0)));
    let columns = Vec::from_iter(
        traffic
            .items_in(level.map().bounds(), Tick(0))
            .map(|item| Tile::containing(item.position).x),
    );
    assert!(!columns.is_empty() && columns.iter().all(|x| *x == 0));
    assert_eq!(draft_of(SAMPLE_2).to_toml(), SAMPLE_2);
    assert_eq!(Level::parse(SAMPLE).unwrap().coop(), None);
}

#[test]
fn what_format_2_leaves_out_has_its_default() {
    let level = Level::parse(
        "version = 2\nmap = '....'\nobjects = [{ kind = 'start', at = [0, 0] }, { kind = 'home_pond', at = [3, 0] },
        { kind = 'plate', at = [1, 0] }, { kind = 'gate', at = [2, 0] }]",
    )
    .unwrap();
    let (coop, link) = (level.coop().unwrap(), Link::Red);
    assert_eq!((coop.theme, coop.frogs, coop.par), (Theme::Meadow, 2, 120));
    assert_eq!(
        level.objects[2..4],
        [
            Object::Plate {
                at: Tile::new(1, 0),
                link,
                weight: 2.0,
                hold: 0.0
            },
            Object::Gate {
                at: Tile::new(2, 0),
                link,
                opens: Opens::All,
                latch: false
            },
        ]
    );
}

#[test]
fn the_fullest_level_of_format_2_fits_in_a_file() {
    let mut level = tugpond_tests::levels::largest();
    let (at, pattern, text) = (Place(100.125, 100.125), ".".repeat(256), "🐸".repeat(160));
    let (from, to, speed) = (Some(100), Some(120), -10.125);
    level.objects = [
        vec![
            Object::Lane {
                row: 100,
                from,
                to,
                speed,
                pattern: pattern.clone()
            };
            256
        ],
        vec![
            Object::ColumnLane {
                column: 100,
                from,
                to,
                speed,
                pattern
            };
            64
        ],
        vec![
            Object::Hint {
                at,
                radius: 10.5,
                text: text.clone()
            };
            64
        ],
        vec![
            Object::Clue {
                at,
                radius: 10.5,
                after: 100,
                text
            };
            32
        ],
    ]
    .concat();
    level.objects.resize(
        Level::MAX_OBJECTS,
        Object::Log {
            at,
            tiles: 3,
            degrees: -100.125,
        },
    );
    level.grid = Grid::from_fn(UVec2::splat(Grid::MAX_SIDE), |_| {
        let full = Amount::FULL;
        Ground {
            terrain: Terrain::Water,
            grass: full,
            reeds: full,
            duckweed: full,
            depth: full,
        }
    });
    level.set_coop(Some(Coop::default()));
    level.solution = Some("1".repeat(level.max_solution_bytes()));
    assert_eq!(Level::parse_draft(&level.to_toml()).unwrap().0, level);
}

#[test]
fn the_way_that_text_is_saved_changes_nothing() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let variants: [Vec<u8>; 6] = [
        SAMPLE.replace('\n', "\r\n").into(),
        format!("\u{feff}{SAMPLE}").into(),
        SAMPLE.replace('\n', " \t\n").into(),
        SAMPLE.replace('\n', "\n\n").into(),
        SAMPLE.replace('\n', "\n  ").into(),
        utf16(&SAMPLE.replace('\n', "\r\n")),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("étang.toml");
    for bytes in variants {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            level::load(&path, None).unwrap().level,
            Level::parse(SAMPLE).unwrap()
        );
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (right, wrong, cause) in [
        ("version = 1", "version = 3", "newer Tugpond"),
        ("zoom = 12", "zom = 12", "did you mean `zoom`?"),
        ("zoom = 12", "zoom = 300", "from 6 to 30"),
        ("zoom = 12", "zoom = ", "not TOML"),
        ("zoom = 12", "\"\\u001b[2J\" = 1", "`[2J` is not a key"),
        ("current = 0.75", "current = nan", "from 0 to 6"),
        ("bays = 1", "bays = 3", "the level has 2"),
        (
            "water_viscosity = 0.02",
            "water_viscosity = 0.002",
            "waves ring on or grow",
        ),
        ("~~~~<>^v", "~~~~<>?v", "'?' in column 6"),
        ("##.##.##", "##.##.#", "7 tiles wide"),
        ("12345679", "1234567x", "digits"),
        ("\"post\"", "\"psot\"", "did you mean `post`?"),
        (", at = [3, 0]", "", "a post needs `at`"),
        ("at = [3, 0]", "at = [2, 0]", "shares its tile"),
        ("at = [3, 0]", "at = [3.5, 0]", "whole numbers"),
        ("at = [7, 1]", "at = [8, 1]", "outside the map"),
        ("at = [7, 1]", "at = [inf, 1]", "a place on the map"),
        ("at = [2, 4]", "at = [1, 4]", "inside a wall"),
        ("at = [1, 0]", "at = [1, 2]", "in the water"),
        ("b.cc.LLL.", "b.c.", "runs of 2"),
        ("from = 1, to = 6", "from = 6, to = 1", "right of"),
        ("to = [2, 2.5]", "to = [3, 0]", "apart"),
    ] {
        let line = SAMPLE
            .lines()
            .position(|line| line.contains(right))
            .unwrap()
            + 1;
        let error =
            Level::parse(&SAMPLE.replacen(right, wrong, 1).replace('\n', "\r\n")).unwrap_err();
        assert!(
            error.line == line && error.cause.as_str().contains(cause),
            "{wrong}: {error}"
        );
    }
}

#[test]
fn the_limits_are_kept_and_the_largest_level_fits_in_a_file() {
    let cause = |text: &str| Level::parse(text).unwrap_err().cause.to_string();
    let wide = format!(
        "version = 1\nmap = '{}'",
        ".".repeat(Grid::MAX_SIDE as usize + 1)
    );
    assert!(cause(&wide).contains("128 x 128"));
    assert!(cause(&" ".repeat(MAX_FILE_BYTES + 1)).contains("512 KiB"));
    assert!(cause(&format!("a = {}", "[".repeat(100_000))).contains("not TOML"));

    let mut level = tugpond_tests::levels::largest();
    level.solution = Some("\"".repeat(Level::MAX_SOLUTION_BYTES));
    assert_eq!(Level::parse(&level.to_toml()).as_ref(), Ok(&level));
    level.objects.push(Object::Fly {
        at: Place(0.0, 0.0),
    });
    assert!(cause(&level.to_toml()).contains("at most 1000 objects"));

    level.grid = Grid::from_fn(UVec2::splat(4), |_| Ground::default());
    level.objects = vec![
        Object::Rope {
            from: Place(0.0, 0.0),
            to: Place(2.0, 0.0),
            slack: 0.0
        };
        65
    ];
    assert!(
        level
            .problems()
            .last()
            .unwrap()
            .cause
            .contains("one rope too many")
    );
}

#[test]
fn damaged_text_is_refused_or_else_read_and_written_faithfully() {
    let mut random = fastrand::Rng::with_seed(8);
    let (symbols, mut accepted) = (
        Vec::from_iter("#\n\"'[]{},=.-09e~é“’–\u{a0}\\ \r\u{0}".chars()),
        0,
    );
    for sample in [SAMPLE, SAMPLE_2].repeat(1500) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..text.len() - 3);
            text.splice(at..at + random.usize(..3), random.choice(&symbols).copied());
        }
        let text = String::from_iter(text);
        let review = level::review(&text);
        assert_eq!(review.level, Level::parse(&text).ok(), "{text}");
        assert_eq!(review.level.is_some(), review.errors.is_empty(), "{text}");
        if let Ok((level, comments)) = Level::parse_draft(&text) {
            let again = Level::parse_draft(&level.to_toml_with(&comments)).map(|(level, _)| level);
            assert_eq!(again, Ok(level), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} were accepted");
}

#[test]
fn comments_survive_when_objects_are_written_under_headers() {
    let text = "version = 1\nmap = '..'\n# one\n[[objects]] # two\nkind = 'start' # three\nat = [0, 0] # four\n# five\n[[objects]]\nkind = 'bay'\nat = [1, 0]";
    let saved = draft_of(text).to_toml();
    assert!(saved.contains("# one\n    # two\n    # three\n    { kind = \"start\", at = [0, 0] }, # four\n    # five\n"), "{saved}");
    assert_eq!(Level::parse(&saved).unwrap(), Level::parse(text).unwrap());
}

#[test]
fn every_shipped_level_is_saved_with_its_meaning_and_its_comments() {
    let files = level::files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/levels"));
    assert_eq!(files.len(), level::campaign().len() + 1);
    for path in files {
        let text = level::read_text(&path).unwrap();
        let saved = draft_of(&text).to_toml();
        assert_eq!(Level::parse(&saved).unwrap(), Level::parse(&text).unwrap());
        for (_, comment) in text.lines().filter_map(|line| line.split_once("# ")) {
            assert!(saved.contains(comment), "{path:?} lost {comment:?}");
        }
    }
}

#[test]
fn the_reference_names_every_kind_and_its_example_loads() {
    let reference = include_str!("../../docs/levels.md");
    for kind in Kind::all() {
        assert!(
            reference.contains(&format!("`{}`", kind.key())),
            "{}",
            kind.key()
        );
    }
    let example = reference
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml");
    assert_eq!(Level::parse(example).unwrap().settings.bays, 1);
}

//! What a maker is told about a level file: every error at its line, and the warnings.

use std::path::Path;

use tugpond_shared::level::{self, Level, LevelError, MAX_FILE_BYTES, NamedLevel};

use crate::level_files::{SAMPLE, SAMPLE_2};

fn case(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/mistakes");
    level::read_text(&folder.join(format!("{name}.toml"))).unwrap()
}

/// `sample` with each `right` made `wrong`, and the lines on which that was done.
fn spoil<const N: usize>(sample: &str, changes: [(&str, &str); N]) -> (String, [usize; N]) {
    let mut text = sample.to_owned();
    let lines = changes.map(|(right, wrong)| {
        let offset = text.find(right).unwrap_or_else(|| panic!("no {right}"));
        text.replace_range(offset..offset + right.len(), wrong);
        text[..offset].matches('\n').count() + 1
    });
    (text, lines)
}

#[track_caller]
fn assert_says(found: &[LevelError], wanted: &[(usize, &str)]) {
    let is_match = |(found, (line, cause)): (&LevelError, &(usize, &str))| {
        found.line == *line && found.cause.as_str().contains(cause)
    };
    assert!(
        found.len() == wanted.len() && found.iter().zip(wanted).all(is_match),
        "wanted {wanted:?}, found {found:?}"
    );
}

#[test]
fn each_sample_of_a_mistake_is_explained_at_its_line() {
    for (name, wanted) in [
        ("curly-quotes", &[(2, "curly quotes")][..]),
        ("dash-for-minus", &[(14, "– is a dash")]),
        ("decimal-comma", &[(14, "write -1.5")]),
        ("map-in-plain-quotes", &[(4, "triple quotes")]),
        ("setting-after-tables", &[(21, "move it above the objects")]),
        ("capital-kind", &[(13, "did you mean `kind`?")]),
        (
            "quoted-version",
            &[(1, "take the quotes away"), (3, "take the quotes away")],
        ),
        (
            "two-mistakes",
            &[(13, "outside the map"), (15, "-12 to 12")],
        ),
    ] {
        let text = case(name);
        assert_says(&level::review(&text).errors, wanted);
        assert_says(&[Level::parse(&text).unwrap_err()], &wanted[..1]);
    }
}

#[test]
fn one_mistake_gives_one_error_and_none_that_follow_from_it() {
    let in_format_1 = [
        ("version = 1", "Version = 1", "did you mean `version`?"),
        ("version = 1", "version = 1.0", "whole number"),
        ("\"Étang d'été\"", "\"Étang”", "curly quotes"),
        ("\"Étang d'été\"", "\"Étang", "a quote is missing"),
        ("\"Étang d'été\"", "Big pond", "must be quoted"),
        ("timer = 90", "zoom = 12", "`zoom` is given twice"),
        ("timer = 90", "timer: 90", "not TOML"),
        ("timer = 90", "timer\u{a0}= 90", "U+00A0"),
        ("timer = 90", "theme = 'marsh'", "`version = 2`"),
        ("bays = 1", "bays = '1'", "take the quotes away"),
        ("tether = 3.5", "tether = 3,5", "write 3.5"),
        ("tether = 3.5", "tether = '3,5'", "use a point"),
        ("map = '''", "Map = '''", "did you mean `map`?"),
        ("map = '''", "map = \"", "triple quotes"),
        ("map = '''", "map = ‘’’", "curly quotes"),
        ("map = '''", "map = \"\"\"", "never closed"),
        ("--------", "—------", "word processor"),
        ("objects = [", "object = [", "did you mean `objects`?"),
        ("\"start\"", "\"strat\"", "did you mean `start`?"),
        ("kind = \"start\", ", "", "needs a `kind`"),
        ("at = [0, 0] },", "at = [0, 0] }", "comma is missing"),
        ("at = [0, 0] },", "at = [0, 0],", "not closed"),
        ("at = [0, 0] },", "at = [0, 0 },", ""),
        ("at = [0, 0] },", "at = (0, 0) },", "not TOML"),
        ("at = [0, 0] },", "At = [0, 0] },", "did you mean `at`?"),
        ("at = [2, 0]", "at = ['2', '0']", "no quotes"),
        ("[0.5, 2.25]", "[0,5, 2,25]", "takes a point"),
        ("\"post\"", "\"gate\"", "`version = 2`"),
    ];
    let in_format_2 = [
        ("\"millpond\"", "\"Harbor\"", "did you mean \"harbour\"?"),
        ("frogs = 3", "frogs = 5", "from 1 to 4"),
        ("zoom = 12", "timer = 30", "has no `timer`"),
        ("\"start\"", "\"bay\"", "home pond"),
        (
            "link = \"red\"",
            "link = \"black\"",
            "one of \"red\", \"blue\"",
        ),
        ("latch = true", "latch = 1", "true or false"),
        ("from = 1, to = 4", "from = 4, to = 1", "above its `to`"),
        ("column = 0", "column = 8", "column 8 runs outside"),
        ("at = [4, 4]", "at = [3, 0]", "shares its tile with a plate"),
    ];
    for (sample, cases) in [(SAMPLE, &in_format_1[..]), (SAMPLE_2, &in_format_2)] {
        for (right, wrong, cause) in cases {
            let (text, [line]) = spoil(sample, [(right, wrong)]);
            assert_says(&level::review(&text).errors, &[(line, cause)]);
        }
    }
}

#[test]
fn what_is_never_closed_is_reported_where_it_opens() {
    for (closing, left, opening) in [
        ("........\n'''", "........\n", "map ="),
        ("},\n]", "},\n", "objects ="),
    ] {
        let (_, [line]) = spoil(SAMPLE, [(opening, opening)]);
        let (text, _) = spoil(SAMPLE, [(closing, left)]);
        assert_says(&level::review(&text).errors, &[(line, "never closed")]);
    }
}

#[test]
fn mistakes_of_every_sort_are_all_reported_in_order() {
    let (text, lines) = spoil(
        SAMPLE,
        [
            ("zoom = 12", "zoom = 99"),
            ("current = 0.75", "current = 0,75"),
            ("~~~~<>^v", "~~~~<>^V"),
            ("--------", "-------"),
            ("at = [1, 0]", "at = [1, 2]"),
            ("speed = -2.5", "speed = −2.5"),
            ("\"post\"", "“post”"),
            ("density = 255", "density 255"),
            ("degrees = 180", "degree = 180"),
        ],
    );
    let causes = [
        "6 to 30",
        "0.75",
        "'V'",
        "7 tiles wide",
        "in the water",
        "dash",
        "curly",
        "not TOML",
        "`degrees`",
    ];
    assert_says(
        &level::review(&text).errors,
        &Vec::from_iter(lines.into_iter().zip(causes)),
    );
}

#[test]
fn a_missing_map_is_reported_once_nothing_else_is_wrong() {
    let errors = |text| level::review(text).errors;
    assert_says(&errors("version = 1\nzoom = 99"), &[(2, "6 to 30")]);
    assert_says(&errors("version = 1\nzoom = 9"), &[(1, "no `map`")]);
}

#[test]
fn the_code_fences_round_a_pasted_level_are_named() {
    let text = format!("```toml\n{SAMPLE}```\n");
    let lines = [1, text.lines().count()].map(|line| (line, "delete this line"));
    assert_says(&level::review(&text).errors, &lines);
}

#[test]
fn a_file_of_rubbish_gets_a_bounded_report() {
    let errors = level::review(&"a b\n".repeat(MAX_FILE_BYTES / 4)).errors;
    assert!(
        errors.len() < 20
            && errors
                .last()
                .unwrap()
                .cause
                .as_str()
                .contains("more mistakes")
    );
}

#[test]
fn each_sample_of_a_slip_loads_with_a_warning() {
    for (name, wanted) in [
        ("cars-on-grass", (14, "vehicles run on grass")),
        (
            "walled-off-bay",
            (15, "no frog can reach the bay at [3, 4]"),
        ),
        ("misspelt-button", (38, "did you mean `tongue`?")),
    ] {
        let review = level::review(&case(name));
        assert!(review.level.is_some(), "{name}");
        assert_says(&review.warnings, &[wanted]);
    }
}

#[test]
fn machines_and_lanes_that_cannot_work_get_a_warning() {
    assert_says(&level::review(SAMPLE_2).warnings, &[]);
    for (right, wrong, cause) in [
        (
            "at = [3, 0]",
            "at = [1, 2]",
            "plate at [1, 2] is in the water",
        ),
        ("at = [1, 3]", "at = [1, 1]", "bell at [1, 1] is on land"),
        ("at = [3, 2]", "at = [3, 1]", "works only on water"),
        (
            "\"nugget\", at = [7, 0], density = 40",
            "\"nugget\", at = [7, 0] }, { kind = 'gate', at = [7, 1], link = 'white'",
            "nothing moves the white gate",
        ),
        (
            "\"start\", at = [2, 0]",
            "\"plate\", at = [2, 0], link = 'green'",
            "green plate moves nothing",
        ),
        ("at = [2, 0]", "at = [0, 2]", "in a lane of traffic"),
        ("cc..b...", "===.....", "run on a road"),
        ("cc..b...", "....", "all gaps"),
        ("{swap}", "{Swap}", "did you mean `swap`?"),
    ] {
        let (text, [line]) = spoil(SAMPLE_2, [(right, wrong)]);
        assert_says(&level::review(&text).warnings, &[(line, cause)]);
    }
}

#[test]
fn water_is_in_the_way_only_when_nothing_could_get_a_frog_across() {
    let warnings = |version: u8, water: usize, extra: &str| {
        let goal = if version == 1 { "bay" } else { "home_pond" };
        let text = format!(
            "version = {version}\nmap = '..{}....'\nobjects = [{{ kind = 'start', at = [0, 0] }}, {{ kind = '{goal}', at = [{}, 0] }}, {extra}]",
            "~".repeat(water),
            water + 5
        );
        Level::parse(&text).unwrap().warnings().len()
    };
    assert_eq!(warnings(1, 2, ""), 1);
    assert_eq!(warnings(1, 2, "{ kind = 'post', at = [4, 0] }"), 0);
    assert_eq!(warnings(1, 30, "{ kind = 'raft', at = [2, 0] }"), 0);
    assert_eq!(
        warnings(
            2,
            8,
            "{ kind = 'plate', at = [1, 0] }, { kind = 'gate', at = [10, 0] }"
        ),
        0
    );
    assert_eq!(warnings(2, 8, ""), 0);
    assert_eq!(warnings(2, 30, ""), 1);
}

#[test]
fn a_pile_of_rafts_on_one_tile_is_a_legal_level() {
    let rafts = "{ kind = 'raft', at = [1, 0] },".repeat(Level::MAX_OBJECTS - 2);
    let review = level::review(&format!(
        "version = 1\nmap = '.~.'\nobjects = [{{ kind = 'start', at = [0, 0] }}, {{ kind = 'bay', at = [2, 0] }}, {rafts}]"
    ));
    assert_eq!(review.level.unwrap().objects.len(), Level::MAX_OBJECTS);
}

#[test]
fn no_shipped_level_gets_a_warning() {
    for NamedLevel { id, level } in
        [level::campaign(), vec![level::arcade()], level::together()].concat()
    {
        assert_eq!(level.warnings(), [], "{id}");
    }
}

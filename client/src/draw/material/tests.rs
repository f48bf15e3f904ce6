//! Materials as far as they go without a device.

use std::borrow::Cow;

use tugpond_shared::level::Theme;

use super::descriptor::{InheritanceChain, Origin, PassDescriptor, SHARED};
use super::file::{Blend, Filter, Grade, Wrap};
use super::parameter::Parameter;
use super::shader;
use crate::platform::assets::{self, AssetError};

/// The passes of `name` and their WGSL, with `mine` laid over the built-in files.
fn compile(
    name: &str,
    grade: Grade,
    mine: &[(&str, &str)],
) -> Result<Vec<(PassDescriptor, String)>, AssetError> {
    compile_in(Theme::Meadow, name, grade, mine)
}

fn compile_in(
    theme: Theme,
    name: &str,
    grade: Grade,
    mine: &[(&str, &str)],
) -> Result<Vec<(PassDescriptor, String)>, AssetError> {
    let files = |path: &str| match mine.iter().find(|(found, _)| *found == path) {
        Some((_, text)) => Ok(Cow::Owned(text.as_bytes().to_vec())),
        None => assets::built_in(path).map(Cow::Borrowed),
    };
    let passes = InheritanceChain::read(name, &files)?.passes(theme, grade)?;
    passes
        .into_iter()
        .map(|pass| shader::compose(&pass, &files).map(|wgsl| (pass, wgsl)))
        .collect()
}

fn mine(text: &str, grade: Grade) -> Result<Vec<(PassDescriptor, String)>, AssetError> {
    compile("mine", grade, &[("materials/mine.toml", text)])
}

#[test]
fn every_built_in_material_compiles_in_every_theme_and_grade() {
    for name in assets::names_in("materials", "toml")
        .iter()
        .filter(|name| *name != SHARED)
    {
        for (theme, grade) in Theme::ALL
            .into_iter()
            .flat_map(|theme| [(theme, Grade::High), (theme, Grade::Low)])
        {
            let passes = compile_in(theme, name, grade, &[])
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(!passes.is_empty(), "{name} draws nothing");
        }
    }
}

#[test]
fn the_version_1_sample_overrides_what_it_names_and_inherits_the_rest() {
    let sample = include_str!("../../../../tests/samples/material-v1.toml");
    let (low, high) = (
        mine(sample, Grade::Low).unwrap(),
        mine(sample, Grade::High).unwrap(),
    );
    let [(first, _), (second, _)] = &high[..] else {
        panic!("{} passes", high.len());
    };
    assert_eq!(
        (low.len(), first.blend, second.blend),
        (1, Blend::Opaque, Blend::Add)
    );
    assert_eq!(second.shader, "shaders/water.wgsl");
    assert_eq!(
        first.parameters["deep"],
        Parameter::Given(vec![0.0, 0.2, 1.0])
    );
    assert_eq!(first.parameters["shallow"], first.parameters["foam"]);
    let bed = &first.textures["bed"];
    assert_eq!(
        (&bed.origin, bed.wrap, bed.filter),
        (
            &Origin::File("textures/bed.svg".into()),
            Wrap::Repeat,
            Filter::Nearest
        )
    );
}

#[test]
fn a_theme_of_the_version_2_sample_overrides_the_defaults_which_override_the_parent_s_theme() {
    let sample = include_str!("../../../../tests/samples/material-v2.toml");
    let parameters = |name, theme| {
        let passes = compile_in(theme, name, Grade::High, &[("materials/mine.toml", sample)]);
        passes.unwrap().remove(0).0.parameters
    };
    let glint = |theme| parameters("mine", theme)["glint"].clone();
    assert_eq!(glint(Theme::Marsh), Parameter::Given(vec![2.0]));
    assert_eq!(glint(Theme::Harbour), Parameter::Given(vec![1.0]));
    let deep = |name, theme| parameters(name, theme)["deep"].clone();
    assert_eq!(deep("mine", Theme::Harbour), deep("water", Theme::Harbour));
    assert_ne!(deep("mine", Theme::Harbour), deep("mine", Theme::Meadow));
}

#[test]
fn equal_materials_are_one_descriptor_and_textures_do_not_split_a_pipeline() {
    let built_in = |name| compile(name, Grade::Low, &[]).unwrap().remove(0);
    let spelled_out = "inherits = 'sprite'\n[defaults.parameters]\nsway = 4.5\nwind = 1.7";
    assert_eq!(mine(spelled_out, Grade::Low).unwrap(), [built_in("grass")]);
    let (road, thicket) = (built_in("road"), built_in("thicket"));
    assert_ne!(road.0, thicket.0);
    assert_eq!(road.1, thicket.1);
    assert_ne!(road.1, built_in("lawn").1);
}

#[test]
fn a_broken_material_names_file_line_and_cause() {
    let cases = [
        ("\ninherits = 'mine'", 2, "inherits from itself"),
        (
            "\ninherits = 'nobody'",
            2,
            "materials/nobody.toml: there is no such file",
        ),
        ("version = 3", 1, "up to version 2"),
        ("\n[themes.swamp]", 2, "unknown variant `swamp`"),
        ("", 1, "no `shader`"),
        ("[defaults]\nshader = 'gone.wgsl'", 2, "shaders/gone.wgsl"),
        ("[defaults]\nblend = 'soft'", 2, "unknown variant `soft`"),
        ("[defaults]\n\nshadr = 'x'", 3, "unknown field `shadr`"),
        ("[[techniques.best.passes]]", 1, "unknown variant `best`"),
        ("[defaults.parameters]\na = nan", 2, "expected a number"),
        ("[defaults.parameters]\na = '#12'", 2, "expected a number"),
        (
            "[defaults.parameters]\na = { shared = 'b' }",
            2,
            "shared.toml has no `b`",
        ),
        (
            "[defaults.parameters]\na = { auto = 'b' }",
            2,
            "unknown variant `b`",
        ),
        ("[defaults.parameters]\n'a b' = 1", 2, "cannot be a name"),
        ("[defaults.parameters]\nloop = 1", 2, "cannot be a name"),
        (
            "[defaults.textures]\na = { wrap = 'repeat' }",
            2,
            "either `file` or `auto`",
        ),
        (
            "[defaults.textures]\na = { file = 'gone.svg' }",
            2,
            "textures/gone.svg",
        ),
        ("inherits = 'water'\n[defaults", 2, "expected"),
    ];
    for (text, line, cause) in cases {
        let error = mine(text, Grade::Low).unwrap_err();
        assert_eq!(
            (error.file.as_str(), error.line),
            ("materials/mine.toml", Some(line)),
            "{error}"
        );
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_broken_shader_names_the_file_that_is_at_fault() {
    let fault = |path, text| {
        compile("water", Grade::Low, &[(path, text)])
            .unwrap_err()
            .to_string()
    };
    assert!(
        fault("shaders/water.wgsl", "\n\nfn f() { let a = nothing; }")
            .starts_with("shaders/water.wgsl:3: no definition")
    );
    assert!(
        fault(
            "shaders/water.wgsl",
            "fn f() -> f32 {\n  return vec2f(1.0);\n}"
        )
        .starts_with("shaders/water.wgsl:2: ")
    );
    assert!(fault("shaders/water.wgsl", "\nfn f() {\n").starts_with("shaders/water.wgsl:2: "));
    assert!(fault("shaders/common.wgsl", "\nfn 1").starts_with("shaders/common.wgsl:2: "));
}

//! Materials as far as they go without a device.

use std::borrow::Cow;

use super::file::{Blend, Filter, Grade, Wrap};
use super::parameter::Parameter;
use super::recipe::{Lineage, Origin, PassRecipe, SHARED};
use super::shader;
use crate::platform::assets::{self, AssetError};

/// The passes of `name` and their WGSL, with `mine` laid over the built-in files.
fn compile(
    name: &str,
    grade: Grade,
    mine: &[(&str, &str)],
) -> Result<Vec<(PassRecipe, String)>, AssetError> {
    let files = |path: &str| match mine.iter().find(|(found, _)| *found == path) {
        Some((_, text)) => Ok(Cow::Owned(text.as_bytes().to_vec())),
        None => assets::built_in(path).map(Cow::Borrowed),
    };
    let passes = Lineage::read(name, &files)?.passes(grade)?;
    passes
        .into_iter()
        .map(|pass| shader::compose(&pass, &files).map(|wgsl| (pass, wgsl)))
        .collect()
}

fn mine(text: &str, grade: Grade) -> Result<Vec<(PassRecipe, String)>, AssetError> {
    compile("mine", grade, &[("materials/mine.toml", text)])
}

#[test]
fn every_built_in_material_compiles_in_both_grades() {
    for name in assets::names_in("materials", "toml")
        .iter()
        .filter(|name| *name != SHARED)
    {
        for grade in [Grade::High, Grade::Low] {
            let passes =
                compile(name, grade, &[]).unwrap_or_else(|error| panic!("{name}: {error}"));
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
fn equal_materials_are_one_recipe_and_textures_do_not_split_a_pipeline() {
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
        ("version = 2", 1, "up to version 1"),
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

//! Puts a pass's WGSL together and checks it before a device ever sees it.

use std::error::Error;
use std::fmt::Write;

use wgpu::naga::front::wgsl;
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

use super::descriptor::PassDescriptor;
use super::file::{Files, SourceFile};
use super::parameter::Parameter;
use crate::platform::assets::AssetError;

const COMMON: &str = "shaders/common.wgsl";

/// What the material declares, then the common shader, then the pass's own.
pub(super) fn compose(pass: &PassDescriptor, files: Files) -> Result<String, AssetError> {
    let parts = [
        SourceFile::read(COMMON, files)?,
        SourceFile::read(&pass.shader, files)?,
    ];
    let whole = format!(
        "{}\n{}\n{}",
        declarations(pass),
        use_constants(&parts[0].text, pass),
        use_constants(&parts[1].text, pass)
    );
    let Err((offset, cause)) = validate(&whole) else {
        return Ok(whole);
    };
    let [common, own] = &parts;
    let own_start = whole.len() - own.text.len();
    let common_start = own_start - 1 - common.text.len();
    Err(
        match (
            offset.checked_sub(own_start),
            offset.checked_sub(common_start),
        ) {
            (None, Some(within)) => AssetError::at(&common.path, &common.text, within, cause),
            (within, _) => AssetError::at(
                &own.path,
                &own.text,
                within.unwrap_or(0).min(own.text.trim_end().len()),
                cause,
            ),
        },
    )
}

/// Turns `material.name` into `material_name` where that is a constant. No byte moves, so errors
/// still point at the right line.
fn use_constants(wgsl: &str, pass: &PassDescriptor) -> String {
    let mut text = wgsl.to_owned();
    for (start, prefix) in wgsl.match_indices("material.") {
        let end = start + prefix.len();
        let name = wgsl[end..]
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next();
        if let Some(Parameter::Switch(_) | Parameter::Given(_)) =
            name.and_then(|name| pass.parameters.get(name))
        {
            text.replace_range(end - 1..end, "_");
        }
    }
    text
}

fn declarations(pass: &PassDescriptor) -> String {
    let fields = pass
        .automatics()
        .map(|(name, automatic)| format!("@align(16) {name}: {},", automatic.wgsl_type()));
    let fields: String = fields.collect();
    let mut wgsl = String::new();
    if !fields.is_empty() {
        wgsl = format!(
            "struct Material {{ {fields} }}\n@group(0) @binding(0) var<uniform> material: Material;\n"
        );
    }
    for (name, parameter) in &pass.parameters {
        let value = match parameter {
            Parameter::Switch(on) => on.to_string(),
            Parameter::Given(numbers) => {
                let list: Vec<_> = numbers.iter().map(|number| format!("{number:?}")).collect();
                format!(
                    "{}({})",
                    ["f32", "vec2f", "vec3f", "vec4f"][list.len() - 1],
                    list.join(", ")
                )
            }
            Parameter::Auto(_) => continue,
        };
        writeln!(wgsl, "const material_{name} = {value};").ok();
    }
    for (name, binding) in pass.textures.keys().zip((0..).step_by(2)) {
        writeln!(
            wgsl,
            "@group(1) @binding({binding}) var {name}: texture_2d<f32>;"
        )
        .ok();
        writeln!(
            wgsl,
            "@group(1) @binding({}) var {name}_sampler: sampler;",
            binding + 1
        )
        .ok();
    }
    wgsl
}

/// The error has a byte offset and a cause.
fn validate(text: &str) -> Result<(), (usize, String)> {
    let module = wgsl::parse_str(text).map_err(|error| {
        (
            error
                .location(text)
                .map_or(0, |place| place.offset as usize),
            error.message().to_owned(),
        )
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .map_err(|error| {
            // The last span is the narrowest.
            let span = error.spans().last().and_then(|(span, _)| span.to_range());
            (
                span.map_or(0, |span| span.start),
                root_cause(error.as_inner()),
            )
        })?;
    Ok(())
}

pub(super) fn root_cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| (*error).source())
        .last()
        .unwrap_or(error)
        .to_string()
}

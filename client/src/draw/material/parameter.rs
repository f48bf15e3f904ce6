//! The values that a material hands to its shader.

use std::collections::BTreeMap;

use bevy::color::{ColorToComponents, Srgba};
use bevy::math::{Rect, Vec3};
use serde::Deserialize;
use toml::Value;

pub(super) const MOST_PARAMETERS: usize = 32;
/// Each automatic parameter takes one slot of four floats.
pub(crate) const PARAMETER_BYTES: usize = MOST_PARAMETERS * size_of::<[f32; 4]>();

/// Switches and numbers are compiled into the shader: a software renderer would otherwise fetch
/// each of them again for every few pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Parameter {
    Switch(bool),
    /// One to four numbers.
    Given(Vec<f32>),
    Auto(Automatic),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Automatic {
    Time,
    Light,
    Camera,
    Pixel,
    Fade,
}

/// The automatic parameters of one view in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Automatics {
    pub(crate) seconds: f32,
    /// The unit vector towards the sun.
    pub(crate) light: Vec3,
    /// The part of the world in view.
    pub(crate) camera: Rect,
    pub(crate) units_per_pixel: f32,
    /// From 0, clear, to 1, dark.
    pub(crate) fade: f32,
}

impl Parameter {
    pub(super) fn parse(
        value: &Value,
        shared: &BTreeMap<String, Parameter>,
    ) -> Result<Parameter, String> {
        const FORMS: &str = "expected a number, two to four numbers, a \"#rrggbb\" colour, true, false, { shared = \"name\" } or { auto = \"name\" }";
        let given = Parameter::Given;
        match value {
            Value::Boolean(on) => Some(Parameter::Switch(*on)),
            Value::Integer(_) | Value::Float(_) => number(value).map(|number| given(vec![number])),
            Value::Array(items) if (2..=4).contains(&items.len()) => {
                items.iter().map(number).collect::<Option<_>>().map(given)
            }
            Value::String(text) => colour(text).map(given),
            Value::Table(table) if table.len() == 1 => {
                match (table.get("shared"), table.get("auto")) {
                    (Some(Value::String(name)), _) => Some(
                        shared
                            .get(name)
                            .cloned()
                            .ok_or(format!("shared.toml has no `{name}`"))?,
                    ),
                    (_, Some(name)) => {
                        let automatic = name
                            .clone()
                            .try_into()
                            .map_err(|error| error.message().to_owned())?;
                        Some(Parameter::Auto(automatic))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
        .ok_or_else(|| FORMS.to_owned())
    }
}

impl Automatic {
    pub(super) fn wgsl_type(self) -> &'static str {
        match self {
            Self::Time | Self::Pixel | Self::Fade => "f32",
            Self::Light => "vec3f",
            Self::Camera => "vec4f",
        }
    }

    pub(super) fn slot(self, now: &Automatics) -> [f32; 4] {
        match self {
            Self::Time => [now.seconds; 4],
            Self::Pixel => [now.units_per_pixel; 4],
            Self::Fade => [now.fade; 4],
            Self::Light => now.light.extend(0.0).to_array(),
            Self::Camera => {
                let (centre, half_size) = (now.camera.center(), now.camera.half_size());
                [centre.x, centre.y, half_size.x, half_size.y]
            }
        }
    }
}

fn number(value: &Value) -> Option<f32> {
    let number = value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))? as f32;
    number.is_finite().then_some(number)
}

fn colour(text: &str) -> Option<Vec<f32>> {
    let digits = text
        .strip_prefix('#')
        .filter(|digits| matches!(digits.len(), 6 | 8))?;
    Some(Srgba::hex(digits).ok()?.to_f32_array()[..digits.len() / 2].to_vec())
}

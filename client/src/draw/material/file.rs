//! A material file, just as it is written.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use tugpond_shared::level::Theme;

use crate::platform::assets::{self, AssetError};

pub(super) const VERSION: u32 = 2;

/// Finds a file by its path below `assets/`.
pub(super) type Files<'a> = &'a dyn Fn(&str) -> Result<Cow<'static, [u8]>, AssetError>;

/// A text file, kept so that a later error can name its line.
pub(super) struct SourceFile {
    pub(super) path: String,
    pub(super) text: String,
}

impl SourceFile {
    pub(super) fn read(path: &str, files: Files) -> Result<SourceFile, AssetError> {
        Ok(SourceFile {
            path: path.to_owned(),
            text: assets::decode(path, &files(path)?)?,
        })
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, AssetError> {
        toml::from_str(&self.text).map_err(|error| {
            AssetError::at(
                &self.path,
                &self.text,
                error.span().map_or(0, |span| span.start),
                error.message(),
            )
        })
    }

    pub(super) fn error<T>(&self, at: &Spanned<T>, cause: impl std::fmt::Display) -> AssetError {
        AssetError::at(&self.path, &self.text, at.span().start, cause)
    }

    /// Checks that the file which `mention` names can be read, and reports a failure at that line.
    pub(super) fn follow<T>(
        &self,
        mention: &Spanned<T>,
        path: &str,
        files: Files,
    ) -> Result<Cow<'static, [u8]>, AssetError> {
        files(path).map_err(|error| self.error(mention, error))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MaterialFile {
    pub(super) version: Option<Spanned<u32>>,
    pub(super) inherits: Option<Spanned<String>>,
    /// What every pass starts from.
    #[serde(default)]
    pub(super) defaults: PassFile,
    /// What each theme changes in the defaults.
    #[serde(default)]
    pub(super) themes: BTreeMap<ThemeKey, PassFile>,
    #[serde(default)]
    pub(super) techniques: BTreeMap<Grade, TechniqueFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ThemeKey {
    Meadow,
    Millpond,
    Marsh,
    Harbour,
}

impl From<Theme> for ThemeKey {
    fn from(theme: Theme) -> ThemeKey {
        const KEYS: [ThemeKey; Theme::ALL.len()] = [
            ThemeKey::Meadow,
            ThemeKey::Millpond,
            ThemeKey::Marsh,
            ThemeKey::Harbour,
        ];
        KEYS[theme as usize]
    }
}

/// Names a technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Grade {
    High,
    Low,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TechniqueFile {
    pub(super) passes: Vec<PassFile>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PassFile {
    pub(super) shader: Option<Spanned<String>>,
    pub(super) blend: Option<Blend>,
    pub(super) textures: BTreeMap<Spanned<String>, TextureFile>,
    pub(super) parameters: BTreeMap<Spanned<String>, toml::Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Blend {
    #[default]
    Opaque,
    /// Premultiplied.
    Alpha,
    Add,
    Multiply,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextureFile {
    pub(super) file: Option<String>,
    pub(super) auto: Option<AutoTexture>,
    pub(super) wrap: Option<Wrap>,
    pub(super) filter: Option<Filter>,
    pub(super) mipmaps: Option<Filter>,
}

/// A texture that the game makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AutoTexture {
    Sprites,
    Terrain,
    Waves,
    Noise,
    Screen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wrap {
    #[default]
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Filter {
    Nearest,
    #[default]
    Linear,
}

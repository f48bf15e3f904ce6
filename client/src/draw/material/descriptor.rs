//! Resolves a material's inheritance, theme and shared values into a full description of each pass.

use std::collections::BTreeMap;

use toml::Spanned;
use tugpond_shared::level::Theme;

use super::file::{
    AutoTexture, Blend, Files, Filter, Grade, MaterialFile, PassFile, SourceFile, TextureFile,
    VERSION, Wrap,
};
use super::parameter::{Automatic, MOST_PARAMETERS, Parameter};
use crate::platform::assets::AssetError;

/// The stem of the one file in `materials/` that is not a material.
pub(super) const SHARED: &str = "shared";
/// With the game's own uses, this stays within what every device can bind.
const MOST_TEXTURES: usize = 8;
const MOST_PASSES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PassDescriptor {
    /// A path below `assets/`. It is empty only until some ancestor has named one.
    pub(super) shader: String,
    pub(super) blend: Blend,
    pub(super) textures: BTreeMap<String, TextureDescriptor>,
    pub(super) parameters: BTreeMap<String, Parameter>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TextureDescriptor {
    pub(super) origin: Origin,
    pub(super) wrap: Wrap,
    pub(super) filter: Filter,
    pub(super) mipmaps: Filter,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Origin {
    /// A path below `assets/`.
    File(String),
    Auto(AutoTexture),
}

impl PassDescriptor {
    pub(super) fn automatics(&self) -> impl Iterator<Item = (&String, Automatic)> {
        self.parameters
            .iter()
            .filter_map(|(name, parameter)| match parameter {
                Parameter::Auto(automatic) => Some((name, *automatic)),
                Parameter::Switch(_) | Parameter::Given(_) => None,
            })
    }
}

/// A material's file and those of its ancestors, itself first.
pub(super) struct InheritanceChain<'a> {
    members: Vec<(SourceFile, MaterialFile)>,
    shared: BTreeMap<String, Parameter>,
    files: Files<'a>,
}

impl<'a> InheritanceChain<'a> {
    pub(super) fn read(name: &str, files: Files<'a>) -> Result<InheritanceChain<'a>, AssetError> {
        let mut members = Vec::<(SourceFile, MaterialFile)>::new();
        let mut next = Some(path_of(name));
        while let Some(path) = next.take() {
            let source = SourceFile::read(&path, files)?;
            let file: MaterialFile = source.parse()?;
            if let Some(version) = file
                .version
                .as_ref()
                .filter(|version| *version.get_ref() > VERSION)
            {
                return Err(source.error(
                    version,
                    format!("this game reads materials up to version {VERSION}"),
                ));
            }
            if let Some(parent) = &file.inherits {
                let parent_path = path_of(parent.get_ref());
                if parent_path == path || members.iter().any(|(heir, _)| heir.path == parent_path) {
                    return Err(source.error(parent, format!("`{parent}` inherits from itself")));
                }
                source.follow(parent, &parent_path, files)?;
                next = Some(parent_path);
            }
            members.push((source, file));
        }
        Ok(InheritanceChain {
            members,
            shared: read_shared(files)?,
            files,
        })
    }

    /// The passes of the nearest technique of that grade, or else one pass of the defaults.
    pub(super) fn passes(
        &self,
        theme: Theme,
        grade: Grade,
    ) -> Result<Vec<PassDescriptor>, AssetError> {
        let mut defaults = PassDescriptor::default();
        for (source, file) in self.members.iter().rev() {
            self.overlay(&mut defaults, source, &file.defaults)?;
            if let Some(changes) = file.themes.get(&theme.into()) {
                self.overlay(&mut defaults, source, changes)?;
            }
        }
        let technique = self
            .members
            .iter()
            .find_map(|(source, file)| Some((source, file.techniques.get(&grade)?)));
        let passes = match technique {
            None => vec![defaults],
            Some((source, technique)) => {
                let complete = |pass| {
                    let mut descriptor = defaults.clone();
                    self.overlay(&mut descriptor, source, pass)
                        .map(|()| descriptor)
                };
                technique
                    .passes
                    .iter()
                    .map(complete)
                    .collect::<Result<_, _>>()?
            }
        };
        let refuse = |cause: String| Err(AssetError::new(&self.members[0].0.path, Some(1), cause));
        if passes.iter().any(|pass| pass.shader.is_empty()) {
            return refuse("a pass has no `shader`, and inherits none".to_owned());
        }
        if passes.len() > MOST_PASSES {
            return refuse(format!("a technique has at most {MOST_PASSES} passes"));
        }
        Ok(passes)
    }

    fn overlay(
        &self,
        descriptor: &mut PassDescriptor,
        source: &SourceFile,
        pass: &PassFile,
    ) -> Result<(), AssetError> {
        if let Some(shader) = &pass.shader {
            descriptor.shader = format!("shaders/{shader}");
            source.follow(shader, &descriptor.shader, self.files)?;
        }
        descriptor.blend = pass.blend.unwrap_or(descriptor.blend);
        for (name, value) in &pass.parameters {
            let parameter =
                Parameter::parse(value, &self.shared).map_err(|cause| source.error(name, cause))?;
            descriptor
                .parameters
                .insert(identifier(source, name)?, parameter);
            if descriptor.parameters.len() > MOST_PARAMETERS {
                return Err(source.error(
                    name,
                    format!("a pass has at most {MOST_PARAMETERS} parameters"),
                ));
            }
        }
        for (name, texture) in &pass.textures {
            let texture = self.texture(
                source,
                name,
                texture,
                descriptor.textures.get(name.get_ref()),
            )?;
            descriptor
                .textures
                .insert(identifier(source, name)?, texture);
            if descriptor.textures.len() > MOST_TEXTURES {
                return Err(
                    source.error(name, format!("a pass has at most {MOST_TEXTURES} textures"))
                );
            }
        }
        Ok(())
    }

    fn texture(
        &self,
        source: &SourceFile,
        name: &Spanned<String>,
        texture: &TextureFile,
        inherited: Option<&TextureDescriptor>,
    ) -> Result<TextureDescriptor, AssetError> {
        let origin = match (&texture.file, texture.auto, inherited) {
            (Some(file), None, _) => {
                let path = format!("textures/{file}");
                source.follow(name, &path, self.files)?;
                Origin::File(path)
            }
            (None, Some(auto), _) => Origin::Auto(auto),
            (None, None, Some(inherited)) => inherited.origin.clone(),
            _ => return Err(source.error(name, "a texture needs either `file` or `auto`")),
        };
        Ok(TextureDescriptor {
            origin,
            wrap: texture
                .wrap
                .or(inherited.map(|texture| texture.wrap))
                .unwrap_or_default(),
            filter: texture
                .filter
                .or(inherited.map(|texture| texture.filter))
                .unwrap_or_default(),
            mipmaps: texture
                .mipmaps
                .or(inherited.map(|texture| texture.mipmaps))
                .unwrap_or_default(),
        })
    }
}

fn path_of(name: &str) -> String {
    format!("materials/{name}.toml")
}

fn read_shared(files: Files) -> Result<BTreeMap<String, Parameter>, AssetError> {
    let source = SourceFile::read(&path_of(SHARED), files)?;
    let values: BTreeMap<Spanned<String>, toml::Value> = source.parse()?;
    let parse =
        |(name, value): (&Spanned<String>, _)| match Parameter::parse(value, &BTreeMap::new()) {
            Ok(parameter) => Ok((name.get_ref().clone(), parameter)),
            Err(cause) => Err(source.error(name, cause)),
        };
    values.iter().map(parse).collect()
}

/// The name goes into the shader, so it must be one that WGSL allows.
fn identifier(source: &SourceFile, name: &Spanned<String>) -> Result<String, AssetError> {
    let text = name.get_ref();
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_plain && !wgpu::naga::keywords::wgsl::RESERVED.contains(&text.as_str()) {
        Ok(text.clone())
    } else {
        Err(source.error(name, format!("`{text}` cannot be a name in a shader")))
    }
}

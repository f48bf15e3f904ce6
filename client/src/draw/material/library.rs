//! Every material, ready to draw with.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::level::Theme;

use super::descriptor::{InheritanceChain, PassDescriptor, SHARED};
use super::file::{Files, Grade};
use super::gpu::{Pass, PassFactory};
use crate::platform::assets::{self, AssetError};

/// Equal materials share one allocation, so comparing pointers tells what can be batched.
pub(crate) type Technique = Arc<[Pass]>;

type Techniques = BTreeMap<Grade, Technique>;

#[derive(Resource)]
pub(crate) struct MaterialLibrary {
    pub(crate) grade: Grade,
    theme: Theme,
    /// Only the themes that have been shown are loaded.
    themes: HashMap<Theme, BTreeMap<String, Techniques>>,
    factory: PassFactory,
}

impl MaterialLibrary {
    pub(super) fn new(factory: PassFactory) -> MaterialLibrary {
        MaterialLibrary {
            grade: Grade::Low,
            theme: Theme::default(),
            themes: HashMap::new(),
            factory,
        }
    }

    pub(crate) fn technique(&self, material: &str) -> Option<&Technique> {
        self.themes
            .get(&self.theme)?
            .get(material)?
            .get(&self.grade)
    }

    /// The layout of the bind group that holds a pass's parameters.
    pub(crate) fn parameter_layout(&self) -> &wgpu::BindGroupLayout {
        &self.factory.parameter_layout
    }

    /// Draws in `theme` from now on, and loads it if it is new.
    pub(super) fn select(&mut self, theme: Theme) -> Vec<AssetError> {
        self.theme = theme;
        let mut errors = Vec::new();
        if !self.themes.contains_key(&theme) {
            self.load(theme, &mut errors);
        }
        errors
    }

    /// Reads all files afresh.
    pub(super) fn reload(&mut self) -> Vec<AssetError> {
        self.factory.clear();
        let mut errors = Vec::new();
        for theme in self.themes.keys().copied().collect::<Vec<_>>() {
            self.load(theme, &mut errors);
        }
        errors
    }

    /// A broken material stays as it was, or at first as it was built in.
    fn load(&mut self, theme: Theme, errors: &mut Vec<AssetError>) {
        let mut materials = self.themes.remove(&theme).unwrap_or_default();
        let (mut made, mut missing) = (Vec::new(), Vec::new());
        for name in assets::names_in("materials", "toml")
            .into_iter()
            .filter(|name| name != SHARED)
        {
            match self.make(&name, theme, &assets::read, &mut made) {
                Ok(material) => drop(materials.insert(name, material)),
                Err(error) => {
                    errors.extend((!errors.contains(&error)).then_some(error));
                    missing.extend((!materials.contains_key(&name)).then_some(name));
                }
            }
        }
        debug!(
            "{} materials share {} pipelines",
            materials.len(),
            self.factory.pipeline_count()
        );
        if !missing.is_empty() {
            // The factory knows textures by path, so it must not mix built-in and saved ones.
            self.factory.clear();
            made.clear();
            for name in missing {
                let built_in = |path: &str| assets::built_in(path).map(Into::into);
                if let Ok(material) = self.make(&name, theme, &built_in, &mut made) {
                    materials.insert(name, material);
                }
            }
            self.factory.clear();
        }
        self.themes.insert(theme, materials);
    }

    fn make(
        &mut self,
        name: &str,
        theme: Theme,
        files: Files,
        made: &mut Vec<(Vec<PassDescriptor>, Technique)>,
    ) -> Result<Techniques, AssetError> {
        let chain = InheritanceChain::read(name, files)?;
        let mut material = Techniques::new();
        for grade in [Grade::High, Grade::Low] {
            let descriptors = chain.passes(theme, grade)?;
            let technique = match made.iter().find(|(known, _)| *known == descriptors) {
                Some((_, technique)) => technique.clone(),
                None => descriptors
                    .iter()
                    .map(|descriptor| self.factory.make_pass(descriptor, files))
                    .collect::<Result<_, _>>()?,
            };
            made.push((descriptors, technique.clone()));
            material.insert(grade, technique);
        }
        Ok(material)
    }
}

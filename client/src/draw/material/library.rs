//! Every material, ready to draw with.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::file::{Files, Grade};
use super::gpu::{Pass, Workshop};
use super::recipe::{Lineage, PassRecipe, SHARED};
use crate::platform::assets::{self, AssetError};

/// Equal materials have the very same one, so comparing pointers tells what can be batched.
pub(crate) type Technique = Arc<[Pass]>;

type Material = BTreeMap<Grade, Technique>;

#[derive(Resource)]
pub(crate) struct Library {
    pub(crate) grade: Grade,
    materials: BTreeMap<String, Material>,
    workshop: Workshop,
}

impl Library {
    pub(super) fn new(workshop: Workshop) -> Library {
        Library {
            grade: Grade::Low,
            materials: BTreeMap::new(),
            workshop,
        }
    }

    pub(crate) fn technique(&self, material: &str) -> Option<&Technique> {
        self.materials.get(material)?.get(&self.grade)
    }

    /// The layout of the bind group that holds a pass's parameters.
    pub(crate) fn parameter_layout(&self) -> &wgpu::BindGroupLayout {
        &self.workshop.parameter_layout
    }

    /// Reads all materials afresh. A broken one stays as it was, or at first as it was built in.
    pub(super) fn load(&mut self) -> Vec<AssetError> {
        self.workshop.clear();
        let (mut made, mut errors) = (Vec::new(), Vec::new());
        for name in assets::names_in("materials", "toml")
            .into_iter()
            .filter(|name| name != SHARED)
        {
            match self.make(&name, &assets::read, &mut made) {
                Ok(material) => drop(self.materials.insert(name, material)),
                Err(error) if !errors.contains(&error) => errors.push(error),
                Err(_) => {}
            }
        }
        debug!(
            "{} materials share {} pipelines",
            self.materials.len(),
            self.workshop.pipeline_count()
        );
        if !errors.is_empty() {
            self.fill_gaps();
        }
        errors
    }

    fn fill_gaps(&mut self) {
        self.workshop.clear();
        let mut made = Vec::new();
        for name in assets::names_in("materials", "toml") {
            if !self.materials.contains_key(&name)
                && let Ok(material) = self.make(
                    &name,
                    &|path| assets::built_in(path).map(Into::into),
                    &mut made,
                )
            {
                self.materials.insert(name, material);
            }
        }
    }

    fn make(
        &mut self,
        name: &str,
        files: Files,
        made: &mut Vec<(Vec<PassRecipe>, Technique)>,
    ) -> Result<Material, AssetError> {
        let lineage = Lineage::read(name, files)?;
        let mut material = Material::new();
        for grade in [Grade::High, Grade::Low] {
            let recipes = lineage.passes(grade)?;
            let technique = match made.iter().find(|(known, _)| *known == recipes) {
                Some((_, technique)) => technique.clone(),
                None => recipes
                    .iter()
                    .map(|recipe| self.workshop.make_pass(recipe, files))
                    .collect::<Result<_, _>>()?,
            };
            made.push((recipes, technique.clone()));
            material.insert(grade, technique);
        }
        Ok(material)
    }
}

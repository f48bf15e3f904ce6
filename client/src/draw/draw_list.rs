//! One frame's drawing, as it is handed to the render world.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;

use super::atlas::Atlas;
use super::canvas::{self, Canvas, Layer, SUN};
use crate::draw::camera::View;
use crate::draw::material::{
    AutoTexture, Automatics, MaterialLibrary, PARAMETER_BYTES, Quad, Technique,
};

#[derive(Resource, Default)]
pub(super) struct DrawList {
    pub(super) uploads: Vec<Upload>,
    pub(super) sprites: Option<wgpu::TextureView>,
    pub(super) parameter_layout: Option<wgpu::BindGroupLayout>,
    pub(super) quads: Vec<Quad>,
    pub(super) parameters: Vec<[u8; PARAMETER_BYTES]>,
    /// Drawn below the UI.
    pub(super) world: Vec<Batch>,
    /// Redraws the finished picture, UI and all.
    pub(super) finish: Option<Batch>,
    seconds: f32,
    fade: f32,
}

/// New texels for a part of the terrain or the waves.
pub(super) struct Upload {
    pub(super) texture: AutoTexture,
    pub(super) area: URect,
    pub(super) texels: Vec<[u8; 4]>,
}

/// Neighbouring layers of equal materials. It takes one draw call for each part and pass.
pub(super) struct Batch {
    pub(super) technique: Technique,
    pub(super) parts: Vec<Part>,
}

/// A batch's share of one view.
pub(super) struct Part {
    pub(super) viewport: URect,
    pub(super) quads: Range<u32>,
    /// The index of its first pass's parameters, which those of the others follow.
    pub(super) parameters: usize,
}

impl DrawList {
    pub(super) fn new(
        library: &MaterialLibrary,
        atlas: &Atlas,
        seconds: f32,
        fade: f32,
    ) -> DrawList {
        DrawList {
            sprites: atlas.texture.clone(),
            parameter_layout: Some(library.parameter_layout().clone()),
            seconds,
            fade,
            ..default()
        }
    }

    pub(super) fn add_world(&mut self, library: &MaterialLibrary, canvases: &[Canvas]) {
        let used = Layer::ALL.into_iter().filter(|layer| {
            canvases
                .iter()
                .any(|canvas| !canvas.quads(*layer).is_empty())
        });
        let layers: Vec<_> = used
            .filter_map(|layer| Some((layer, library.technique(layer.material())?)))
            .collect();
        for run in layers.chunk_by(|(_, lower), (_, upper)| Arc::ptr_eq(lower, upper)) {
            let technique = run[0].1;
            let parts = canvases.iter().map(|canvas| {
                self.add_part(
                    technique,
                    &canvas.view,
                    run.iter().map(|(layer, _)| canvas.quads(*layer)),
                )
            });
            let parts = parts.filter(|part| !part.quads.is_empty()).collect();
            self.world.push(Batch {
                technique: technique.clone(),
                parts,
            });
        }
    }

    pub(super) fn add_finish(&mut self, library: &MaterialLibrary, material: &str, window: URect) {
        let view = View {
            seats: default(),
            viewport: window,
            centre: window.as_rect().center(),
            units_per_pixel: 1.0,
        };
        let quad = [canvas::rectangle(
            view.area(),
            Rect {
                min: Vec2::Y,
                max: Vec2::X,
            },
        )];
        self.finish = library.technique(material).map(|technique| Batch {
            technique: technique.clone(),
            parts: vec![self.add_part(technique, &view, [&quad[..]])],
        });
    }

    pub(super) fn draw_calls(&self) -> usize {
        self.world
            .iter()
            .chain(&self.finish)
            .map(|batch| batch.parts.len() * batch.technique.len())
            .sum()
    }

    fn add_part<'a>(
        &mut self,
        technique: &Technique,
        view: &View,
        layers: impl IntoIterator<Item = &'a [Quad]>,
    ) -> Part {
        let (first_quad, parameters) = (self.quads.len() as u32, self.parameters.len());
        for quads in layers {
            self.quads.extend_from_slice(quads);
        }
        let now = Automatics {
            seconds: self.seconds,
            light: SUN,
            camera: view.area(),
            units_per_pixel: view.units_per_pixel,
            fade: self.fade,
        };
        self.parameters
            .extend(technique.iter().map(|pass| pass.parameters(&now)));
        Part {
            viewport: view.viewport,
            quads: first_quad..self.quads.len() as u32,
            parameters,
        }
    }
}

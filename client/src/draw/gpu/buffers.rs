//! The buffers and textures that frames are drawn with.

use bevy::image::ToExtents;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use wgpu::{BufferUsages, TextureUsages};

use super::noise;
use crate::draw::draw_list::{Batch, DrawList, Upload};
use crate::draw::material::{
    AutoTexture, CANVAS_FORMAT, PARAMETER_BYTES, Pass, TextureSource, upload_picture,
};
use crate::draw::palette;
use crate::draw::terrain::SHEET_SIDE;

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Resource)]
pub(super) struct GpuBuffers {
    pub(super) is_world_due: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    parameters: wgpu::Buffer,
    terrain: wgpu::TextureView,
    waves: wgpu::TextureView,
    noise: wgpu::TextureView,
    /// Drawn on and then copied to the camera's texture, which would convert colours if drawn on.
    canvas: wgpu::TextureView,
    screen: wgpu::TextureView,
}

impl FromWorld for GpuBuffers {
    fn from_world(world: &mut World) -> GpuBuffers {
        let device = world.resource::<RenderDevice>().wgpu_device().clone();
        let queue = wgpu::Queue::clone(world.resource::<RenderQueue>());
        GpuBuffers {
            is_world_due: false,
            vertices: buffer(&device, BufferUsages::VERTEX, 0),
            indices: buffer(&device, BufferUsages::INDEX, 0),
            parameters: buffer(&device, BufferUsages::UNIFORM, 0),
            terrain: texture(&device, UVec2::splat(SHEET_SIDE).to_extents()),
            waves: texture(&device, UVec2::splat(SHEET_SIDE).to_extents()),
            noise: upload_picture(&device, &queue, &noise::picture(), 1),
            canvas: texture(&device, default()),
            screen: texture(&device, default()),
            device,
            queue,
        }
    }
}

impl GpuBuffers {
    pub(super) fn upload(&mut self, list: &DrawList) {
        self.is_world_due = true;
        for upload in &list.uploads {
            self.upload_texels(upload);
        }
        let write = |target: &mut wgpu::Buffer, bytes: &[u8]| {
            if target.size() < bytes.len() as u64 {
                *target = buffer(
                    &self.device,
                    target.usage(),
                    bytes.len().next_power_of_two(),
                );
            }
            self.queue.write_buffer(target, 0, bytes);
        };
        write(&mut self.vertices, bytemuck::cast_slice(&list.quads));
        write(&mut self.parameters, list.parameters.as_flattened());
        let indexed_quads = self.indices.size() as usize / size_of_val(&QUAD_INDICES);
        if indexed_quads < list.quads.len() {
            // The indices never change, so fill all the room that the buffer will get.
            let bytes = (list.quads.len() * size_of_val(&QUAD_INDICES)).next_power_of_two();
            let quads = 0..(bytes / size_of_val(&QUAD_INDICES)) as u32;
            let indices: Vec<_> = quads
                .flat_map(|quad| QUAD_INDICES.map(|corner| 4 * quad + corner))
                .collect();
            write(&mut self.indices, bytemuck::cast_slice(&indices));
        }
    }

    /// Makes what `target` holds the `screen` texture.
    pub(super) fn capture(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        fit(&self.device, &mut self.screen, target);
        copy(encoder, target, self.screen.texture());
    }

    /// Replaces what `target` holds.
    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        batches: &[Batch],
        target: &wgpu::Texture,
    ) {
        fit(&self.device, &mut self.canvas, target);
        let [r, g, b, a] = palette::INK.to_f32_array().map(f64::from);
        let mut render_pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.canvas,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..default()
        });
        if let (Some(layout), Some(sprites), false) =
            (&list.parameter_layout, &list.sprites, list.quads.is_empty())
        {
            render_pass.set_vertex_buffer(0, self.vertices.slice(..));
            render_pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            let size = wgpu::BufferSize::new(PARAMETER_BYTES as u64);
            let parameters = self.bind(
                layout,
                [wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: &self.parameters,
                    offset: 0,
                    size,
                })],
            );
            for batch in batches {
                self.draw_batch(&mut render_pass, batch, &parameters, sprites);
            }
        }
        drop(render_pass);
        copy(encoder, self.canvas.texture(), target);
    }

    fn draw_batch(
        &self,
        render_pass: &mut wgpu::RenderPass,
        batch: &Batch,
        parameters: &wgpu::BindGroup,
        sprites: &wgpu::TextureView,
    ) {
        let canvas = URect::new(
            0,
            0,
            self.canvas.texture().width(),
            self.canvas.texture().height(),
        );
        for (index, pass) in batch.technique.iter().enumerate() {
            render_pass.set_pipeline(&pass.pipeline);
            render_pass.set_bind_group(1, &self.bind_textures(pass, sprites), &[]);
            for part in &batch.parts {
                // The window may have shrunk since the views were laid out.
                let viewport = part.viewport.intersect(canvas).as_rect();
                if !viewport.is_empty() {
                    render_pass.set_viewport(
                        viewport.min.x,
                        viewport.min.y,
                        viewport.width(),
                        viewport.height(),
                        0.0,
                        1.0,
                    );
                    render_pass.set_bind_group(
                        0,
                        parameters,
                        &[((part.parameters + index) * PARAMETER_BYTES) as u32],
                    );
                    let per_quad = QUAD_INDICES.len() as u32;
                    render_pass.draw_indexed(
                        part.quads.start * per_quad..part.quads.end * per_quad,
                        0,
                        0..1,
                    );
                }
            }
        }
    }

    fn bind_textures(&self, pass: &Pass, sprites: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = pass.textures.iter().flat_map(|binding| {
            let view = match &binding.source {
                TextureSource::Loaded(view) => view,
                TextureSource::Auto(AutoTexture::Sprites) => sprites,
                TextureSource::Auto(AutoTexture::Terrain) => &self.terrain,
                TextureSource::Auto(AutoTexture::Waves) => &self.waves,
                TextureSource::Auto(AutoTexture::Noise) => &self.noise,
                TextureSource::Auto(AutoTexture::Screen) => &self.screen,
            };
            [
                wgpu::BindingResource::TextureView(view),
                wgpu::BindingResource::Sampler(&binding.sampler),
            ]
        });
        self.bind(&pass.pipeline.get_bind_group_layout(1), resources)
    }

    fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    fn upload_texels(
        &self,
        Upload {
            texture,
            area,
            texels,
        }: &Upload,
    ) {
        let sheet = if *texture == AutoTexture::Waves {
            &self.waves
        } else {
            &self.terrain
        };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d {
                    x: area.min.x,
                    y: area.min.y,
                    z: 0,
                },
                ..sheet.texture().as_image_copy()
            },
            texels.as_flattened(),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * area.width()),
                ..default()
            },
            area.size().to_extents(),
        );
    }
}

fn buffer(device: &wgpu::Device, usage: BufferUsages, bytes: usize) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn texture(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    let usage = TextureUsages::TEXTURE_BINDING
        | TextureUsages::RENDER_ATTACHMENT
        | TextureUsages::COPY_SRC
        | TextureUsages::COPY_DST;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: CANVAS_FORMAT,
        usage,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&default())
}

fn fit(device: &wgpu::Device, ours: &mut wgpu::TextureView, target: &wgpu::Texture) {
    if ours.texture().size() != target.size() {
        *ours = texture(device, target.size());
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture) {
    if from.format().remove_srgb_suffix() == to.format().remove_srgb_suffix() {
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
    } else {
        error_once!("cannot draw the world: the window does not take 8-bit sRGB colours");
    }
}

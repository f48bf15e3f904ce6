//! Turns descriptors into pipelines, textures and samplers, making each distinct one only once.

use std::borrow::Cow;
use std::collections::HashMap;

use bevy::image::ToExtents;
use bevy::math::UVec2;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use wgpu::util::DeviceExt;

use super::descriptor::{Origin, PassDescriptor, TextureDescriptor};
use super::file::{AutoTexture, Blend, Files, Filter, Wrap};
use super::parameter::{Automatic, Automatics, PARAMETER_BYTES};
use super::{Vertex, shader};
use crate::platform::assets::{AssetError, Bitmap, Drawing};

/// Colours stay sRGB throughout, so that they blend as they do in the SVG files, and a software
/// renderer has nothing to convert.
pub(crate) const CANVAS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Texels along a texture from a file. A power of two wraps fastest.
const TEXTURE_SIDE: u32 = 512;
const TEXTURE_MIP_LEVELS: u32 = 6;

pub(crate) struct Pass {
    pub(crate) pipeline: wgpu::RenderPipeline,
    pub(crate) textures: Vec<Binding>,
    automatics: Vec<Automatic>,
}

pub(crate) struct Binding {
    pub(crate) source: TextureSource,
    pub(crate) sampler: wgpu::Sampler,
}

pub(crate) enum TextureSource {
    Loaded(wgpu::TextureView),
    Auto(AutoTexture),
}

impl Pass {
    /// The contents of the shader's `material`.
    pub(crate) fn parameters(&self, now: &Automatics) -> [u8; PARAMETER_BYTES] {
        let mut bytes = [0; PARAMETER_BYTES];
        for (slot, automatic) in bytes.as_chunks_mut().0.iter_mut().zip(&self.automatics) {
            *slot = bytemuck::cast::<_, [u8; 16]>(automatic.slot(now));
        }
        bytes
    }
}

pub(super) struct PassFactory {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub(super) parameter_layout: wgpu::BindGroupLayout,
    /// By their whole WGSL, which includes the bindings.
    pipelines: HashMap<(String, Blend), wgpu::RenderPipeline>,
    textures: HashMap<String, wgpu::TextureView>,
}

impl PassFactory {
    pub(super) fn new(device: &RenderDevice, queue: &RenderQueue) -> PassFactory {
        let device = device.wgpu_device().clone();
        let buffer = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        PassFactory {
            parameter_layout: layout(&device, [buffer]),
            device,
            queue: wgpu::Queue::clone(queue),
            pipelines: HashMap::new(),
            textures: HashMap::new(),
        }
    }

    /// Forgets what it has made, since the files may have changed.
    pub(super) fn clear(&mut self) {
        self.pipelines.clear();
        self.textures.clear();
    }

    pub(super) fn pipeline_count(&self) -> usize {
        self.pipelines.len()
    }

    pub(super) fn make_pass(
        &mut self,
        descriptor: &PassDescriptor,
        files: Files,
    ) -> Result<Pass, AssetError> {
        let key = (shader::compose(descriptor, files)?, descriptor.blend);
        let pipeline = match self.pipelines.get(&key) {
            Some(pipeline) => pipeline.clone(),
            None => self.make_pipeline(descriptor, &key.0)?,
        };
        self.pipelines.insert(key, pipeline.clone());
        Ok(Pass {
            pipeline,
            textures: descriptor
                .textures
                .values()
                .map(|texture| self.bind(texture, files))
                .collect::<Result<_, _>>()?,
            automatics: descriptor
                .automatics()
                .map(|(_, automatic)| automatic)
                .collect(),
        })
    }

    fn make_pipeline(
        &self,
        descriptor: &PassDescriptor,
        wgsl: &str,
    ) -> Result<wgpu::RenderPipeline, AssetError> {
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let pair = [
            texture,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        // Valid WGSL can still lack an entry point, or ask for what the vertices do not have.
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let label = Some(descriptor.shader.as_str());
        let textures = layout(&self.device, pair.repeat(descriptor.textures.len()));
        let module = &self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label,
                source: wgpu::ShaderSource::Wgsl(Cow::Borrowed(wgsl)),
            });
        let pipeline = self
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&self.device.create_pipeline_layout(
                    &wgpu::PipelineLayoutDescriptor {
                        label,
                        bind_group_layouts: &[Some(&self.parameter_layout), Some(&textures)],
                        immediate_size: 0,
                    },
                )),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: &[Vertex::LAYOUT],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some("fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: CANVAS_FORMAT,
                        blend: blend_state(descriptor.blend),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
        match bevy::tasks::block_on(scope.pop()) {
            None => Ok(pipeline),
            Some(error) => Err(AssetError::new(
                &descriptor.shader,
                Some(1),
                shader::root_cause(&error),
            )),
        }
    }

    fn bind(&mut self, texture: &TextureDescriptor, files: Files) -> Result<Binding, AssetError> {
        let source = match &texture.origin {
            Origin::Auto(auto) => TextureSource::Auto(*auto),
            Origin::File(path) => TextureSource::Loaded(self.load_texture(path, files)?),
        };
        Ok(Binding {
            source,
            sampler: self.make_sampler(texture),
        })
    }

    fn load_texture(&mut self, path: &str, files: Files) -> Result<wgpu::TextureView, AssetError> {
        if !self.textures.contains_key(path) {
            let picture = Drawing::parse(path, &files(path)?)?.paint(UVec2::splat(TEXTURE_SIDE));
            let view = upload_picture(&self.device, &self.queue, &picture, TEXTURE_MIP_LEVELS);
            self.textures.insert(path.to_owned(), view);
        }
        Ok(self.textures[path].clone())
    }

    fn make_sampler(&self, texture: &TextureDescriptor) -> wgpu::Sampler {
        let wrap = match texture.wrap {
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        };
        let filter = match texture.filter {
            Filter::Nearest => wgpu::FilterMode::Nearest,
            Filter::Linear => wgpu::FilterMode::Linear,
        };
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: match texture.mipmaps {
                Filter::Nearest => wgpu::MipmapFilterMode::Nearest,
                Filter::Linear => wgpu::MipmapFilterMode::Linear,
            },
            ..Default::default()
        })
    }
}

pub(crate) fn upload_picture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &Bitmap,
    most_levels: u32,
) -> wgpu::TextureView {
    let (bytes, mip_level_count) = picture.mip_chain(most_levels);
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: picture.size.to_extents(),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: CANVAS_FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), &bytes)
        .create_view(&Default::default())
}

fn layout(
    device: &wgpu::Device,
    bindings: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
    let (src_factor, dst_factor) = match blend {
        Blend::Opaque => return None,
        Blend::Alpha => (One, OneMinusSrcAlpha),
        Blend::Add => (One, One),
        Blend::Multiply => (Dst, Zero),
    };
    let color = wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    Some(wgpu::BlendState {
        color,
        alpha: wgpu::BlendComponent::OVER,
    })
}

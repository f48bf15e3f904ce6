//! The one kind of vertex that every material is given. `Vertex` in `common.wgsl` mirrors it.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    /// In world units.
    pub(crate) position: [f32; 2],
    pub(crate) uv: [f32; 2],
    /// sRGB, with straight alpha.
    pub(crate) tint: [u8; 4],
    /// How much the wind moves it, how far under water it is, and how far it is bleached white.
    pub(crate) style: [u8; 4],
}

/// Anticlockwise from the bottom left.
pub(crate) type Quad = [Vertex; 4];

impl Vertex {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4],
    };
}

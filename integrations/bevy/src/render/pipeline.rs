//! The pipelines that draw quads.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bytemuck::{Pod, Zeroable};
use crankie_core::Blend;

use super::textures::{self, FORMAT};

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// A texture of the plugin's own, in which layers blend as sRGB.
    Canvas,
    Camera {
        format: TextureFormat,
        samples: u32,
        space: CompositingSpace,
    },
}

/// One quad, as `Quad` in the shader has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub pixels: [f32; 4],
    pub uv: [f32; 4],
    pub turn: [f32; 4],
    pub shift: [f32; 3],
    pub color: [u8; 4],
}

pub(super) struct QuadPipeline {
    shader: Handle<Shader>,
}

impl FromWorld for QuadPipeline {
    fn from_world(world: &mut World) -> Self {
        Self { shader: load_embedded_asset!(world, "quad.wgsl") }
    }
}

impl SpecializedRenderPipeline for QuadPipeline {
    /// Solid quads have no blend mode.
    type Key = (Target, Option<Blend>);

    fn specialize(&self, (target, blend): Self::Key) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x3, Float32x4, Unorm8x4};
        let (format, samples, space) = match target {
            Target::Canvas => (FORMAT, 1, CompositingSpace::Srgb),
            Target::Camera { format, samples, space } => (format, samples, space),
        };
        let shader_defs = match space {
            CompositingSpace::Srgb => vec![],
            CompositingSpace::Linear => vec!["LINEAR".into()],
            CompositingSpace::Oklab => vec!["LINEAR".into(), "OKLAB".into()],
        };
        let quad = [Float32x4, Float32x4, Float32x4, Float32x3, Unorm8x4];
        let quad = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, quad);
        let blend = blend.map(|blend| blend_state(blend, target));
        RenderPipelineDescriptor {
            label: Some("crankie".into()),
            layout: vec![textures::layout()],
            vertex: VertexState { shader: self.shader.clone(), buffers: vec![quad], ..default() },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs,
                targets: vec![Some(ColorTargetState { blend, ..format.into() })],
                ..default()
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            // Opaque meshes are drawn earlier, and only their depth keeps them in front.
            depth_stencil: (target != Target::Canvas).then(|| DepthStencilState {
                format: CORE_2D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: samples, ..default() },
            ..default()
        }
    }
}

fn blend_state(blend: Blend, target: Target) -> BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let component = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    };
    let color = match blend {
        Blend::Normal => component(One, OneMinusSrcAlpha),
        Blend::Add => component(One, One),
        Blend::Screen => component(One, OneMinusSrc),
        Blend::Multiply => component(Dst, OneMinusSrcAlpha),
    };
    // Light that falls on a clear part of a canvas must not hide what lies behind the canvas.
    let keeps_alpha = target == Target::Canvas && blend != Blend::Normal;
    BlendState { color, alpha: if keeps_alpha { component(Zero, One) } else { color } }
}

//! The pipelines that draw quads.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use crankie_core::quads::{self, BlendMode};

use super::textures::{self, FORMAT};

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// A texture of the plugin's own, in which layers blend as sRGB.
    Offscreen,
    Camera {
        format: TextureFormat,
        samples: u32,
        space: CompositingSpace,
    },
}

pub(super) const SHADER: Handle<Shader> = uuid_handle!("6d1c3a52-8f0b-4c47-9a5e-2b7e41d9c0f3");

pub(super) struct QuadPipeline;

impl SpecializedRenderPipeline for QuadPipeline {
    type Key = (Target, BlendMode);

    fn specialize(&self, (target, blend): Self::Key) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Float32x3, Float32x4, Unorm8x4};
        let (format, samples, space) = match target {
            Target::Offscreen => (FORMAT, 1, CompositingSpace::Srgb),
            Target::Camera { format, samples, space } => (format, samples, space),
        };
        let fragment = match space {
            CompositingSpace::Srgb => "fragment",
            CompositingSpace::Linear => "fragment_linear",
            CompositingSpace::Oklab => "fragment_oklab",
        };
        let vertex = [Float32x2, Float32x2, Unorm8x4, Unorm8x4];
        let buffers = vec![
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, vertex),
            VertexBufferLayout::from_vertex_formats(
                VertexStepMode::Instance,
                [Float32x4, Float32x3],
            )
            .offset_locations_by(vertex.len() as u32),
        ];
        let blend = blend_state(blend, target);
        RenderPipelineDescriptor {
            label: Some("crankie".into()),
            layout: vec![textures::layout()],
            vertex: VertexState { shader: SHADER, buffers, ..default() },
            fragment: Some(FragmentState {
                shader: SHADER,
                entry_point: Some(fragment.into()),
                targets: vec![Some(ColorTargetState { blend, ..format.into() })],
                ..default()
            }),
            // Opaque meshes are drawn earlier, and only their depth keeps them in front.
            depth_stencil: (target != Target::Offscreen).then(|| DepthStencilState {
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

fn blend_state(blend: BlendMode, target: Target) -> Option<BlendState> {
    let factors = [blend.factors(), blend.alpha_factors(target == Target::Offscreen)];
    let [color, alpha] = factors.map(|factors| {
        let [src_factor, dst_factor] = factors.map(|factor| match factor {
            quads::BlendFactor::Zero => BlendFactor::Zero,
            quads::BlendFactor::One => BlendFactor::One,
            quads::BlendFactor::OneMinusSrc => BlendFactor::OneMinusSrc,
            quads::BlendFactor::OneMinusSrcAlpha => BlendFactor::OneMinusSrcAlpha,
            quads::BlendFactor::Dst => BlendFactor::Dst,
        });
        BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add }
    });
    (blend != BlendMode::Opaque).then_some(BlendState { color, alpha })
}

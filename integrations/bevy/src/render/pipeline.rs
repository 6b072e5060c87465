//! The pipelines that draw quads, and the textures that they sample.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use crankie_core::Blend;

/// Premultiplied sRGB, which the GPU is not to convert.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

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

pub(super) struct QuadPipeline {
    shader: Handle<Shader>,
    layout: BindGroupLayoutDescriptor,
    bind_group_layout: BindGroupLayout,
    device: RenderDevice,
    queue: RenderQueue,
}

/// A texture with its sampler.
#[derive(Clone)]
pub(super) struct BoundTexture {
    pub size: [u32; 2],
    pub view: TextureView,
    pub bind_group: BindGroup,
}

impl FromWorld for QuadPipeline {
    fn from_world(world: &mut World) -> Self {
        let entries = (
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
        let layout = BindGroupLayoutDescriptor::new("crankie", &entries);
        Self {
            shader: load_embedded_asset!(world, "quad.wgsl"),
            bind_group_layout: world.resource::<PipelineCache>().get_bind_group_layout(&layout),
            layout,
            device: world.resource::<RenderDevice>().clone(),
            queue: world.resource::<RenderQueue>().clone(),
        }
    }
}

impl QuadPipeline {
    /// A texture of `pixels` or, with none, one to draw into.
    pub fn texture(&self, size: [u32; 2], smooth: bool, pixels: Option<&[u8]>) -> BoundTexture {
        let written = pixels.map_or(TextureUsages::RENDER_ATTACHMENT, |_| TextureUsages::COPY_DST);
        let descriptor = TextureDescriptor {
            label: Some("crankie"),
            size: Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::TEXTURE_BINDING | written,
            view_formats: &[],
        };
        let (device, queue) = (&self.device, &self.queue);
        let texture = match pixels {
            Some(pixels) => device.create_texture_with_data(queue, &descriptor, default(), pixels),
            None => device.create_texture(&descriptor),
        };
        let view = texture.create_view(&default());
        let filter = if smooth { FilterMode::Linear } else { FilterMode::Nearest };
        let sampler = SamplerDescriptor { mag_filter: filter, min_filter: filter, ..default() };
        let sampler = device.create_sampler(&sampler);
        let entries = BindGroupEntries::sequential((&view, &sampler));
        let bind_group = device.create_bind_group("crankie", &self.bind_group_layout, &entries);
        BoundTexture { size, view, bind_group }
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
            layout: vec![self.layout.clone()],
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

//! One pipeline for each way of blending, made when it is first needed.

use crankie_core::quads::{BlendFactor, BlendMode, WGSL};
use wgpu::{BlendComponent, TextureFormat};

use crate::{buffers, textures};

/// What a render pass draws on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// The format of its one colour attachment. sRGB and float formats hold linear light.
    pub format: TextureFormat,
    /// The samples to a pixel.
    pub samples: u32,
    /// The format of its depth or stencil attachment. Neither is tested or written.
    pub depth_stencil: Option<TextureFormat>,
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth_stencil: None }
    }
}

impl Target {
    pub(crate) fn is_linear(&self) -> bool {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.has_srgb_suffix()
            || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}

#[derive(Clone)]
pub struct Pipelines {
    device: wgpu::Device,
    target: Target,
    /// Whether the target is a clear texture, which is then laid over the game's picture.
    is_offscreen: bool,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: [Option<wgpu::RenderPipeline>; BlendMode::ALL.len()],
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, group: &wgpu::BindGroupLayout, target: Target) -> Self {
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("crankie"),
            source: wgpu::ShaderSource::Wgsl(WGSL.into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("crankie"),
            bind_group_layouts: &[Some(group)],
            immediate_size: 0,
        });
        let made = Default::default();
        Self { device: device.clone(), target, is_offscreen: false, shader, layout, made }
    }

    /// The same for drawing on an offscreen texture.
    pub fn for_offscreen(&self) -> Self {
        let target = textures::FORMAT.into();
        Self { target, is_offscreen: true, made: Default::default(), ..self.clone() }
    }

    pub fn get(&mut self, blend: BlendMode) -> &wgpu::RenderPipeline {
        let Self { device, target, is_offscreen, shader, layout, made } = self;
        made[blend as usize].get_or_insert_with(|| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("crankie"),
                layout: Some(layout),
                vertex: wgpu::VertexState {
                    module: shader,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &buffers::LAYOUTS,
                },
                primitive: Default::default(),
                depth_stencil: target.depth_stencil.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(false),
                    depth_compare: Some(wgpu::CompareFunction::Always),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: shader,
                    entry_point: Some(if target.is_linear() {
                        "fragment_linear"
                    } else {
                        "fragment"
                    }),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: target.format,
                        blend: blend_state(blend, *is_offscreen),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn blend_state(blend: BlendMode, is_offscreen: bool) -> Option<wgpu::BlendState> {
    let [color, alpha] = [blend.factors(), blend.alpha_factors(is_offscreen)].map(|factors| {
        let [src_factor, dst_factor] = factors.map(|factor| match factor {
            BlendFactor::Zero => wgpu::BlendFactor::Zero,
            BlendFactor::One => wgpu::BlendFactor::One,
            BlendFactor::OneMinusSrc => wgpu::BlendFactor::OneMinusSrc,
            BlendFactor::OneMinusSrcAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
            BlendFactor::Dst => wgpu::BlendFactor::Dst,
        });
        BlendComponent { src_factor, dst_factor, ..BlendComponent::OVER }
    });
    (blend != BlendMode::Opaque).then_some(wgpu::BlendState { color, alpha })
}

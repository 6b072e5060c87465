//! One pipeline for each way of blending, made when it is first needed.

use crankie_core::Blend;
use wgpu::{BlendComponent, BlendFactor, TextureFormat};

use crate::instances::Instance;
use crate::textures;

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
    /// Whether the target is a clear sheet, which is then laid over the game's picture.
    is_sheet: bool,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// With no blending, and then by blend mode.
    made: [Option<wgpu::RenderPipeline>; 5],
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, group: &wgpu::BindGroupLayout, target: Target) -> Self {
        let shader = device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("crankie"),
            bind_group_layouts: &[Some(group)],
            immediate_size: 0,
        });
        let made = Default::default();
        Self { device: device.clone(), target, is_sheet: false, shader, layout, made }
    }

    /// The same for drawing on a sheet.
    pub fn for_sheets(&self) -> Self {
        let target = textures::FORMAT.into();
        Self { target, is_sheet: true, made: Default::default(), ..self.clone() }
    }

    pub fn get(&mut self, blend: Option<Blend>) -> &wgpu::RenderPipeline {
        let Self { device, target, is_sheet, shader, layout, made } = self;
        made[blend.map_or(0, |blend| blend as usize + 1)].get_or_insert_with(|| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("crankie"),
                layout: Some(layout),
                vertex: wgpu::VertexState {
                    module: shader,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(Instance::LAYOUT)],
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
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
                    entry_point: Some(if target.is_linear() { "linear_light" } else { "plain" }),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: target.format,
                        blend: blend.map(|blend| blend_state(blend, *is_sheet)),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn blend_state(blend: Blend, on_sheet: bool) -> wgpu::BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum =
        |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, ..BlendComponent::OVER };
    let color = match blend {
        Blend::Normal => sum(One, OneMinusSrcAlpha),
        Blend::Add => sum(One, One),
        Blend::Screen => sum(One, OneMinusSrc),
        Blend::Multiply => sum(Dst, OneMinusSrcAlpha),
    };
    let keeps_alpha = on_sheet && blend != Blend::Normal;
    wgpu::BlendState { color, alpha: if keeps_alpha { sum(Zero, One) } else { color } }
}

//! The usual way: one blended quad for each layer, with a texture that repeats.

use crankie::backend::{Placer, Shape, TiledImage, Tiling};
use crankie::{Backdrop, Filter, View};
use wgpu::BufferUsages;

use crate::gpu::Gpu;

const SHADER: &str = "
@group(0) @binding(0) var art: texture_2d<f32>;
@group(0) @binding(1) var art_sampler: sampler;
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
@vertex fn corner(@builtin(vertex_index) index: u32, @location(0) place: vec4f, @location(1) uv: vec4f) -> Corner {
    let far = vec2((index & 1u) != 0u, index >= 2u);
    return Corner(vec4(select(place.xy, place.zw, far), 0.0, 1.0), select(uv.xy, uv.zw, far));
}
@fragment fn plain(corner: Corner) -> @location(0) vec4f { return textureSample(art, art_sampler, corner.uv); }
";

/// It draws layers that each show one still picture.
pub struct Usual<'a> {
    gpu: &'a Gpu,
    placer: Placer,
    pipeline: wgpu::RenderPipeline,
    format: wgpu::TextureFormat,
    layers: Vec<wgpu::BindGroup>,
    buffer: wgpu::Buffer,
}

impl<'a> Usual<'a> {
    pub fn new(gpu: &'a Gpu, format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module =
            &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 32,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        });
        let buffer = gpu.buffer(
            32 * crankie::limits::LAYERS as u64,
            BufferUsages::VERTEX | BufferUsages::COPY_DST,
        );
        Self { gpu, placer: Placer::default(), pipeline, format, layers: Vec::new(), buffer }
    }

    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, backdrop: &Backdrop, view: &View) {
        let mut quads: Vec<[f32; 8]> = Vec::new();
        self.placer.place(backdrop, view, .., &mut |placed| {
            let Shape::Picture(stamp) = &placed.shape else { return };
            if self.layers.len() == quads.len() {
                self.layers.push(upload(self.gpu, &self.pipeline, stamp, self.format));
            }
            let [x, y] = &placed.clip.0;
            let sides = [(0, x.start), (1, y.start), (0, x.end), (1, y.end)];
            quads.push(std::array::from_fn(|index| {
                let (a, pixel) = (sides[index % 4].0, f64::from(sides[index % 4].1));
                let place = (2.0 * pixel / f64::from(view.size()[a]) - 1.0) * [1.0, -1.0][a];
                (if index < 4 {
                    place
                } else {
                    (pixel - stamp.axes[a].start) / stamp.axes[a].length()
                }) as f32
            }));
        });
        self.gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&quads));
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        for (index, layer) in (0..).zip(&self.layers) {
            pass.set_bind_group(0, layer, &[]);
            pass.draw(0..4, index..index + 1);
        }
    }
}

fn upload(
    gpu: &Gpu,
    pipeline: &wgpu::RenderPipeline,
    stamp: &TiledImage<'_>,
    format: wgpu::TextureFormat,
) -> wgpu::BindGroup {
    let [width, height] = stamp.picture.size();
    let mut texels = vec![[0; 4]; (width * height) as usize];
    (0..)
        .zip(texels.chunks_mut(width as usize))
        .for_each(|(y, row)| stamp.picture.read_row(y, row));
    let view = gpu.texture([width, height], format, 1);
    let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
    gpu.queue.write_texture(
        view.texture().as_image_copy(),
        texels.as_flattened(),
        rows,
        view.texture().size(),
    );
    let [address_mode_u, address_mode_v] = stamp.axes.map(|axis| match axis.tiling {
        Tiling::Once { .. } => wgpu::AddressMode::ClampToEdge,
        Tiling::Repeat { .. } => wgpu::AddressMode::Repeat,
    });
    let filter = if stamp.filter == Filter::Nearest {
        wgpu::FilterMode::Nearest
    } else {
        wgpu::FilterMode::Linear
    };
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    })
}

//! The textures that the core asks for.

use crankie_core::quads::{Texture, TextureTable};
use wgpu::TextureUsages;

/// Not an sRGB format: scenes are filtered and blended as their bytes are.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A texture with its sampler, ready to draw from.
pub struct BoundTexture {
    pub size: [u32; 2],
    pub group: wgpu::BindGroup,
    view: wgpu::TextureView,
}

impl BoundTexture {
    /// Begins a pass that clears an offscreen texture and draws on it.
    pub fn clear_in<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("crankie"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        })
    }
}

pub struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    /// Nearest, then bilinear.
    samplers: [wgpu::Sampler; 2],
    pub table: TextureTable<BoundTexture>,
}

impl Textures {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("crankie"),
            entries: &[entry(0, texture), entry(1, sampler)],
        });
        let samplers = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(|filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        let (device, queue) = (device.clone(), queue.clone());
        Self { device, queue, layout, samplers, table: TextureTable::default() }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    pub fn upload(&mut self, textures: &[Texture]) {
        for texture in textures {
            let bound = self.create(texture.size, texture.smooth, TextureUsages::COPY_DST);
            let made = bound.view.texture();
            let rows = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * made.width()),
                ..Default::default()
            };
            self.queue.write_texture(made.as_image_copy(), &texture.pixels(), rows, made.size());
            self.table.insert(texture.id, bound);
        }
    }

    /// A texture to draw on, and then from.
    pub fn offscreen(&self, size: [u32; 2]) -> BoundTexture {
        self.create(size, false, TextureUsages::RENDER_ATTACHMENT)
    }

    fn create(&self, size: [u32; 2], smooth: bool, usage: TextureUsages) -> BoundTexture {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("crankie"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let (view, sampler) =
            (texture.create_view(&Default::default()), &self.samplers[usize::from(smooth)]);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("crankie"),
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(sampler),
                },
            ],
        });
        BoundTexture { size, group, view }
    }
}

//! A device with WebGL2's limits, and targets that can be read back.

use crankie_testkit::Shot;
use crankie_wgpu::Target;
use wgpu::{BufferUsages, TextureUsages};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// With those of the `wanted` features that the adapter has.
    pub fn new(wanted: wgpu::Features) -> Self {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
        let adapter = adapter.expect("a GPU, or Mesa's software Vulkan driver");
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: wanted & adapter.features(),
            required_limits: wgpu::Limits {
                max_texture_dimension_2d: 4096,
                ..wgpu::Limits::downlevel_webgl2_defaults()
            },
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).unwrap();
        Self { device, queue }
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let copied =
            TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if samples == 1 { copied } else { TextureUsages::empty() },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// Clears `screen`, and lets `draw` fill a pass on it that has the attachments of `target`.
    pub fn pass(
        &self,
        screen: &wgpu::TextureView,
        target: &Target,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        self.queue.submit([self.record(screen, target, draw)]);
    }

    /// The commands of that pass.
    pub fn record(
        &self,
        screen: &wgpu::TextureView,
        target: &Target,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> wgpu::CommandBuffer {
        let size = [screen.texture().width(), screen.texture().height()];
        let sampled =
            (target.samples > 1).then(|| self.texture(size, target.format, target.samples));
        let depth = target.depth_stencil.map(|format| self.texture(size, format, target.samples));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut begin_pass(&mut encoder, screen, sampled.as_ref(), depth.as_ref()));
        encoder.finish()
    }

    /// The pixels of an RGBA `screen`.
    pub fn shot(&self, screen: &wgpu::TextureView) -> Shot {
        let texture = screen.texture();
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = self.read((stride * height).into(), |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        });
        let rows: Vec<_> =
            bytes.chunks(stride as usize).map(|row| &row[..4 * width as usize]).collect();
        Shot::new([width, height], &rows.concat())
    }

    /// The bytes that `copy` puts into a buffer of `size`.
    pub fn read(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let buffer = self.buffer(size, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.wait();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }
}

/// Begins a pass that clears `screen`, or a `sampled` texture that is resolved to it.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    screen: &wgpu::TextureView,
    sampled: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: sampled.unwrap_or(screen),
            depth_slice: None,
            resolve_target: sampled.map(|_| screen),
            ops: Default::default(),
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

//! The quads of a frame, as one vertex buffer.

use bytemuck::{Pod, Zeroable};
use crankie_core::View;
use crankie_core::quads::Quad;

const FIRST_BYTES: u64 = 64 << 10;

/// One quad. Rectangles are left, top, right and bottom.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// In clip space.
    place: [f32; 4],
    uv: [f32; 4],
    color: [u8; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
    };

    /// All of a texture on all of the viewport.
    pub const WHOLE: Self =
        Self { place: [-1.0, 1.0, 1.0, -1.0], uv: [0.0, 0.0, 1.0, 1.0], color: [255; 4] };

    pub fn new(quad: &Quad, texture_size: [u32; 2], view: &View) -> Self {
        let ([left, top, width, height], size) = (quad.dest, view.size());
        let clip = |pixel: u32, a: usize| 2.0 * pixel as f32 / size[a] as f32 - 1.0;
        let place = [clip(left, 0), -clip(top, 1), clip(left + width, 0), -clip(top + height, 1)];
        Self { place, uv: quad.uv(texture_size), color: quad.color }
    }
}

/// A buffer that the draws of a frame fill one after another.
pub struct Instances {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffer: wgpu::Buffer,
    used: u64,
    staged: Vec<Instance>,
}

impl Instances {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let buffer = buffer(device, FIRST_BYTES);
        Self { device: device.clone(), queue: queue.clone(), buffer, used: 0, staged: Vec::new() }
    }

    pub fn rewind(&mut self) {
        self.used = 0;
    }

    /// Writes at least one instance, and returns where they are.
    pub fn write(&mut self, instances: impl Iterator<Item = Instance>) -> wgpu::BufferSlice<'_> {
        self.staged.clear();
        self.staged.extend(instances);
        let bytes: &[u8] = bytemuck::cast_slice(&self.staged);
        let length = bytes.len() as u64;
        if self.used + length > self.buffer.size() {
            // The passes that read the old buffer keep it alive.
            let size = (2 * (self.used + length)).min(self.device.limits().max_buffer_size);
            (self.buffer, self.used) = (buffer(&self.device, size), 0);
        }
        self.queue.write_buffer(&self.buffer, self.used, bytes);
        self.used += length;
        self.buffer.slice(self.used - length..self.used)
    }
}

fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("crankie quads"),
        size,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

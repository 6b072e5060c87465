//! The vertices of a frame, and the indices that every batch shares.

use crankie_core::Error;
use crankie_core::quads::{ClipTransform, Vertex};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, VertexBufferLayout};

const FIRST_BYTES: u64 = 64 << 10;

/// The vertices, and one transform for them all.
pub const LAYOUTS: [Option<VertexBufferLayout<'static>>; 2] = [
    Some(VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<ClipTransform>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x3],
    }),
];

/// A buffer that the draws of a frame fill one after another.
pub struct Buffers {
    device: wgpu::Device,
    queue: wgpu::Queue,
    vertices: wgpu::Buffer,
    indices: Option<wgpu::Buffer>,
    used: u64,
    staged: Vec<u8>,
}

/// The quads of one draw, on the GPU.
pub struct Mesh<'a> {
    /// A transform, and then the vertices.
    bytes: wgpu::BufferSlice<'a>,
    indices: &'a wgpu::Buffer,
}

impl Buffers {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (vertices, device, queue) =
            (vertex_buffer(device, FIRST_BYTES), device.clone(), queue.clone());
        Self { device, queue, vertices, indices: None, used: 0, staged: Vec::new() }
    }

    pub fn rewind(&mut self) {
        self.used = 0;
    }

    /// Writes `vertices` one after another. Only the first call reads `indices`.
    pub fn write(
        &mut self,
        transform: ClipTransform,
        vertices: &[&[Vertex]],
        indices: &[u16],
    ) -> Result<Mesh<'_>, Error> {
        self.staged.clear();
        self.staged.extend_from_slice(bytemuck::bytes_of(&transform));
        vertices.iter().for_each(|part| self.staged.extend_from_slice(bytemuck::cast_slice(part)));
        let length = self.staged.len() as u64;
        if self.used + length > self.vertices.size() {
            let size = (2 * (self.used + length)).min(self.device.limits().max_buffer_size);
            if length > size {
                let message = "a draw has more vertices than a buffer of this device holds; \
                               use fewer `bands` or pictures";
                return Err(Error::new(message));
            }
            // The passes that read the old buffer keep it alive.
            (self.vertices, self.used) = (vertex_buffer(&self.device, size), 0);
        }
        self.queue.write_buffer(&self.vertices, self.used, &self.staged);
        self.used += length;
        let indices = self.indices.get_or_insert_with(|| {
            self.device.create_buffer_init(&BufferInitDescriptor {
                label: Some("crankie indices"),
                contents: bytemuck::cast_slice(indices),
                usage: BufferUsages::INDEX,
            })
        });
        Ok(Mesh { bytes: self.vertices.slice(self.used - length..self.used), indices })
    }
}

impl Mesh<'_> {
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(1, self.bytes);
    }

    /// Draws `count` quads from the one at `first`. WebGL2 has no base vertex.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, first: u32, count: u32) {
        let start = size_of::<ClipTransform>() + first as usize * size_of::<[Vertex; 4]>();
        pass.set_vertex_buffer(0, self.bytes.slice(start as u64..));
        pass.draw_indexed(0..6 * count, 0, 0..1);
    }
}

fn vertex_buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("crankie vertices"),
        size,
        usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

//! A frame's vertices as one buffer, and the draw calls that read it.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BindGroup, BufferUsages, CachedRenderPipelineId, IndexFormat, PipelineCache, RawBufferVec,
    SpecializedRenderPipelines,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::NoUninit;
use crankie_core::quads::{BlendMode, ClipTransform, Vertex};

use super::pipeline::{QuadPipeline, Target};

/// Where batches are drawn.
#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub cache: &'a PipelineCache,
    pub target: Target,
    pub transform: ClipTransform,
}

pub(super) struct Draws {
    specialized: SpecializedRenderPipelines<QuadPipeline>,
    vertices: RawBufferVec<Vertex>,
    indices: RawBufferVec<u16>,
    /// One for each call.
    transforms: RawBufferVec<ClipTransform>,
    calls: Vec<Call>,
    /// The calls before this one have been handed out, and take no more vertices.
    first_open: usize,
}

struct Call {
    pipeline: CachedRenderPipelineId,
    texture: BindGroup,
    vertices: Range<usize>,
}

impl Draws {
    pub fn new() -> Self {
        Self {
            specialized: default(),
            vertices: RawBufferVec::new(BufferUsages::VERTEX),
            indices: RawBufferVec::new(BufferUsages::INDEX),
            transforms: RawBufferVec::new(BufferUsages::VERTEX),
            calls: default(),
            first_open: 0,
        }
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.transforms.clear();
        self.calls.clear();
        self.first_open = 0;
    }

    /// Keeps the indices that all batches share.
    pub fn share(&mut self, indices: &[u16]) {
        if self.indices.is_empty() {
            self.indices.extend(indices.iter().copied());
        }
    }

    /// Adds a batch. Those of single sprites join the open call before them, where they can.
    pub fn add(&mut self, vertices: &[Vertex], texture: &BindGroup, blend: BlendMode, on: Surface) {
        let start = self.vertices.len();
        self.vertices.extend(vertices.iter().copied());
        let (end, room) = (self.vertices.len(), self.indices.len() / 6 * 4);
        let pipeline = self.specialized.specialize(on.cache, &QuadPipeline, (on.target, blend));
        match self.calls[self.first_open..].last_mut() {
            Some(last)
                if (last.pipeline, last.texture.id()) == (pipeline, texture.id())
                    && end - last.vertices.start <= room =>
            {
                last.vertices.end = end;
            }
            _ => {
                self.transforms.push(on.transform);
                self.calls.push(Call { pipeline, texture: texture.clone(), vertices: start..end });
            }
        }
    }

    /// The calls of all that was added since the last time, which was for one surface.
    pub fn close(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.first_open, self.calls.len())..self.calls.len()
    }

    pub fn write(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        write(&mut self.vertices, device, queue);
        write(&mut self.transforms, device, queue);
        if self.calls.is_empty() {
            self.indices = RawBufferVec::new(BufferUsages::INDEX);
        } else if self.indices.buffer().is_none() {
            self.indices.write_buffer(device, queue);
        }
    }

    /// Draws those of `calls` whose pipelines have been compiled.
    pub fn draw<'w>(
        &'w self,
        calls: &Range<usize>,
        pipelines: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
    ) {
        let buffers = (self.vertices.buffer(), self.transforms.buffer(), self.indices.buffer());
        let (Some(vertices), Some(transforms), Some(indices)) = buffers else { return };
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint16);
        for (index, call) in calls.clone().zip(&self.calls[calls.clone()]) {
            let Some(pipeline) = pipelines.get_render_pipeline(call.pipeline) else { continue };
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, &call.texture, &[]);
            // WebGL2 has no base vertex.
            let start = call.vertices.start * size_of::<Vertex>();
            pass.set_vertex_buffer(0, vertices.slice(start as u64..));
            pass.set_vertex_buffer(
                1,
                transforms.slice((index * size_of::<ClipTransform>()) as u64..),
            );
            pass.draw_indexed(0..call.vertices.len() as u32 / 4 * 6, 0, 0..1);
        }
    }
}

fn write<T: NoUninit>(buffer: &mut RawBufferVec<T>, device: &RenderDevice, queue: &RenderQueue) {
    match buffer.len() {
        0 => *buffer = RawBufferVec::new(BufferUsages::VERTEX),
        // With room to spare, a count that wavers makes no new buffer.
        count => buffer.reserve(count.next_power_of_two(), device),
    }
    buffer.write_buffer(device, queue);
}

//! A frame's quads as one vertex buffer, and the draw calls that read it.

use std::ops::Range;

use bevy::math::DAffine2;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BindGroup, BufferUsages, CachedRenderPipelineId, PipelineCache, RawBufferVec,
    SpecializedRenderPipelines,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use crankie_core::Blend;
use crankie_core::quads::Quad;

use super::pipeline::{Instance, QuadPipeline, Target};
use super::textures::BoundTexture;

/// Where quads are drawn.
#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub cache: &'a PipelineCache,
    pub target: Target,
    pub clip_from_pixel: DAffine2,
    pub depth: f32,
}

pub(super) struct Batcher {
    pipeline: QuadPipeline,
    specialized: SpecializedRenderPipelines<QuadPipeline>,
    instances: RawBufferVec<Instance>,
    batches: Vec<Batch>,
    /// The batches before this one have been handed out, and take no more quads.
    first_open: usize,
}

/// One draw call.
struct Batch {
    pipeline: CachedRenderPipelineId,
    texture: BindGroup,
    instances: Range<u32>,
}

impl Batcher {
    pub fn new(pipeline: QuadPipeline) -> Self {
        let instances = RawBufferVec::new(BufferUsages::VERTEX);
        Self { pipeline, specialized: default(), instances, batches: default(), first_open: 0 }
    }

    pub fn clear(&mut self) {
        self.instances.clear();
        self.batches.clear();
        self.first_open = 0;
    }

    /// Adds quads of one texture. Solid ones have no `blend`.
    pub fn add(
        &mut self,
        quads: &[Quad],
        texture: &BoundTexture,
        blend: Option<Blend>,
        on: Surface,
    ) {
        let [a, b, c, d, e, f] = on.clip_from_pixel.to_cols_array().map(|value| value as f32);
        let start = self.instances.len() as u32;
        self.instances.extend(quads.iter().map(|quad| {
            let [x, y, width, height] = quad.dest;
            Instance {
                pixels: [x, y, x + width, y + height].map(|pixel| pixel as f32),
                uv: quad.uv(texture.size),
                turn: [a, b, c, d],
                shift: [e, f, on.depth],
                color: quad.color,
            }
        }));
        let end = self.instances.len() as u32;
        let pipeline = self.specialized.specialize(on.cache, &self.pipeline, (on.target, blend));
        match self.batches[self.first_open..].last_mut() {
            Some(last) if (last.pipeline, last.texture.id()) == (pipeline, texture.group.id()) => {
                last.instances.end = end;
            }
            _ => {
                let texture = texture.group.clone();
                self.batches.push(Batch { pipeline, texture, instances: start..end });
            }
        }
    }

    /// The batches of all that was added since the last call.
    pub fn close(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.first_open, self.batches.len())..self.batches.len()
    }

    pub fn write(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        match self.instances.len() {
            0 => self.instances = RawBufferVec::new(BufferUsages::VERTEX),
            // With room to spare, a count that wavers makes no new buffer.
            count => self.instances.reserve(count.next_power_of_two(), device),
        }
        self.instances.write_buffer(device, queue);
    }

    /// Draws those of `batches` whose pipelines have been compiled.
    pub fn draw<'w>(
        &'w self,
        batches: &Range<usize>,
        pipelines: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
    ) {
        let Some(instances) = self.instances.buffer() else { return };
        pass.set_vertex_buffer(0, instances.slice(..));
        for batch in &self.batches[batches.clone()] {
            let Some(pipeline) = pipelines.get_render_pipeline(batch.pipeline) else { continue };
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, &batch.texture, &[]);
            pass.draw(0..4, batch.instances.clone());
        }
    }
}

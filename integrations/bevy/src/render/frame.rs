//! Gathers a frame's quads into one buffer, and puts them into each camera's phase.

use std::ops::Range;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::math::{DAffine2, DVec2, FloatOrd};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    DrawFunctions, PhaseItemExtraIndex, TrackedRenderPass, ViewSortedRenderPhases,
};
use bevy::render::render_resource::{
    BindGroup, BufferUsages, CachedRenderPipelineId, PipelineCache, RawBufferVec,
    SpecializedRenderPipelines,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use crankie_core::quads::{Host, Quad, Quads, TextureId};
use crankie_core::{Backdrop, Blend, limits};

use super::pipeline::{BoundTexture, QuadPipeline, Target};
use super::{Backgrounds, DrawItem};
use crate::playing::SpriteDraw;
use crate::sight::Sight;

/// All that the plugin holds on the GPU.
#[derive(Resource)]
pub(super) struct Frame {
    quads: Quads,
    /// By [`TextureId`].
    textures: Vec<Option<BoundTexture>>,
    batcher: Batcher,
    /// The batches of each phase item.
    pub items: Vec<Range<usize>>,
    /// A phase tells its items apart by entity, so each has an empty one.
    item_entities: Vec<Entity>,
    pub canvases: Vec<Canvas>,
    /// The canvases of the last frame, which this one may take over.
    spare_canvases: Vec<Canvas>,
}

/// Layers that are blended as sRGB apart from the camera's picture, and then drawn as one quad.
pub(super) struct Canvas {
    pub camera: Entity,
    pub texture: BoundTexture,
    pub batches: Range<usize>,
}

struct Batcher {
    pipeline: QuadPipeline,
    specialized: SpecializedRenderPipelines<QuadPipeline>,
    /// Laid out as `Quad` in the shader.
    instances: RawBufferVec<[u32; 16]>,
    batches: Vec<Batch>,
}

struct Batch {
    pipeline: CachedRenderPipelineId,
    texture: BindGroup,
    instances: Range<u32>,
}

/// Where quads are drawn.
#[derive(Clone, Copy)]
struct Surface<'a> {
    cache: &'a PipelineCache,
    target: Target,
    clip_from_pixel: DAffine2,
    depth: f32,
}

enum Item<'a> {
    Layers(Range<usize>),
    Sprite(&'a SpriteDraw),
}

impl FromWorld for Frame {
    fn from_world(world: &mut World) -> Self {
        let limit = world.resource::<RenderDevice>().limits().max_texture_dimension_2d;
        let host = Host { texture_limit: limit.min(limits::SIDE), ..default() };
        Self {
            quads: Quads::new(host).expect("wgpu's least texture limit is enough"),
            textures: default(),
            batcher: Batcher {
                pipeline: QuadPipeline::from_world(world),
                specialized: default(),
                instances: RawBufferVec::new(BufferUsages::VERTEX),
                batches: default(),
            },
            items: default(),
            item_entities: default(),
            canvases: default(),
            spare_canvases: default(),
        }
    }
}

pub(super) fn prepare(
    mut backgrounds: ResMut<Backgrounds>,
    mut frame: ResMut<Frame>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    views: Query<(Entity, &ExtractedView, &ExtractedCamera, &Msaa)>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    draw_functions: Res<DrawFunctions<Transparent2d>>,
    mut commands: Commands,
) -> Result {
    let (frame, draw_function) = (&mut *frame, draw_functions.read().id::<DrawItem>());
    frame.begin();
    // `Quads` keeps fills for a while, in case they come back.
    if backgrounds.0.is_empty() && !frame.textures.is_empty() {
        (frame.quads, frame.textures) = (Quads::new(*frame.quads.host())?, Vec::new());
    }
    for (entity, view, camera, msaa) in &views {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let space = camera.compositing_space.unwrap_or(CompositingSpace::Linear);
        let target = Target::Camera { format: view.target_format, samples: msaa.samples(), space };
        let main = view.retained_view_entity.main_entity.id();
        for (playing, layer_z) in &mut backgrounds.0 {
            let Some(sight) = playing.sights.iter().find(|s| s.camera == main) else { continue };
            sight.aim(&mut playing.backdrop)?;
            let runs = layer_z.runs(playing.scene()).into_iter().map(|(l, z)| (Item::Layers(l), z));
            for (item, z) in runs.chain(playing.sprites.iter().map(|s| (Item::Sprite(s), s.z))) {
                let (z, index) = (sight.z + z, frame.items.len());
                let (clip_from_pixel, depth) = (sight.clip_from_pixel, sight.depth(z));
                let surface = Surface { cache: &cache, target, clip_from_pixel, depth };
                frame.add(&playing.backdrop, item, sight, entity, surface);
                if frame.item_entities.len() == index {
                    frame.item_entities.push(commands.spawn_empty().id());
                }
                phase.add_transient(Transparent2d {
                    sort_key: FloatOrd(z),
                    entity: (frame.item_entities[index], Entity::PLACEHOLDER.into()),
                    pipeline: CachedRenderPipelineId::INVALID,
                    draw_function,
                    batch_range: 0..1,
                    extracted_index: index,
                    extra_index: PhaseItemExtraIndex::None,
                    indexed: false,
                });
            }
        }
    }
    for unused in frame.item_entities.drain(frame.items.len()..) {
        commands.entity(unused).despawn();
    }
    frame.spare_canvases.clear();
    frame.batcher.write(&device, &queue);
    Ok(())
}

impl Frame {
    fn begin(&mut self) {
        for &TextureId(id) in self.quads.begin_frame() {
            self.textures[id as usize] = None;
        }
        self.batcher.instances.clear();
        self.batcher.batches.clear();
        self.items.clear();
        self.spare_canvases.append(&mut self.canvases);
    }

    fn add(&mut self, backdrop: &Backdrop, item: Item, sight: &Sight, camera: Entity, on: Surface) {
        let (view, most) = (&sight.view, self.quads.host().texture_limit);
        let (list, backmost) = match item {
            Item::Layers(run) => (self.quads.list(backdrop, view, run.clone()), run.start == 0),
            Item::Sprite(SpriteDraw { name, at, frame, .. }) => {
                // The scene may have been replaced since the name was checked.
                let Ok(list) = self.quads.sprite(backdrop, view, name, *at, *frame) else {
                    return self.items.push(0..0);
                };
                (list, false)
            }
        };
        for new in list.textures {
            let id = new.id.0 as usize;
            self.textures.resize(self.textures.len().max(id + 1), None);
            let texture = self.batcher.pipeline.texture(new.size, new.smooth, Some(&new.pixels()));
            self.textures[id] = Some(texture);
        }
        let texture = |id: TextureId| self.textures[id.0 as usize].as_ref().expect("it was made");

        let in_srgb = matches!(on.target, Target::Camera { space: CompositingSpace::Srgb, .. });
        let size = view.size();
        let wants_canvas = backmost && !(in_srgb && sight.aligned) && !list.quads.is_empty();
        if !(wants_canvas && size[0].max(size[1]) <= most && stands_alone(list.quads, size)) {
            return self.items.push(self.batcher.add(list.quads, texture, on));
        }
        let spare = self.spare_canvases.iter().position(|spare| spare.texture.size == size);
        let canvas = match spare {
            Some(index) => self.spare_canvases.remove(index).texture,
            None => self.batcher.pipeline.texture(size, true, None),
        };
        let extent = UVec2::from(size).as_dvec2();
        let clip_from_pixel = DAffine2::from_translation(DVec2::new(-1.0, 1.0))
            * DAffine2::from_scale(DVec2::new(2.0, -2.0) / extent);
        let on_canvas = Surface { target: Target::Canvas, clip_from_pixel, ..on };
        let batches = self.batcher.add(list.quads, texture, on_canvas);
        let whole = Quad {
            texture: TextureId(0),
            source: [0.0, 0.0, size[0] as f32, size[1] as f32],
            dest: [0, 0, size[0], size[1]],
            color: [255; 4],
            blend: Blend::Normal,
            flip: [false; 2],
            solid: false,
        };
        self.items.push(self.batcher.add(&[whole], |_| &canvas, on));
        self.canvases.push(Canvas { camera, texture: canvas, batches });
    }

    /// Draws those of `batches` whose pipelines have been compiled.
    pub fn draw<'w>(
        &'w self,
        batches: &Range<usize>,
        pipelines: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
    ) {
        let Some(instances) = self.batcher.instances.buffer() else { return };
        pass.set_vertex_buffer(0, instances.slice(..));
        for batch in &self.batcher.batches[batches.clone()] {
            let Some(pipeline) = pipelines.get_render_pipeline(batch.pipeline) else { continue };
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, &batch.texture, &[]);
            pass.draw(0..4, batch.instances.clone());
        }
    }
}

/// Whether `quads` can be blended apart from what lies behind them. `screen` and `multiply` need
/// that, unless the scene brings a ground of its own.
fn stands_alone(quads: &[Quad], [width, height]: [u32; 2]) -> bool {
    let normal = quads.iter().filter(|quad| quad.blend == Blend::Normal);
    let area: u64 = normal.map(|quad| u64::from(quad.dest[2] * quad.dest[3])).sum();
    quads.iter().all(|quad| matches!(quad.blend, Blend::Normal | Blend::Add))
        || (area >= u64::from(width * height) && quads.iter().any(|quad| quad.solid))
}

impl Batcher {
    fn add<'a>(
        &mut self,
        quads: &[Quad],
        texture: impl Fn(TextureId) -> &'a BoundTexture,
        on: Surface,
    ) -> Range<usize> {
        let first = self.batches.len();
        let [a, b, c, d, e, f] = on.clip_from_pixel.to_cols_array().map(|value| value as f32);
        let state = |quad: &Quad| (quad.texture, (!quad.solid).then_some(quad.blend));
        for run in quads.chunk_by(|one, next| state(one) == state(next)) {
            let (id, blend) = state(&run[0]);
            let (texture, start) = (texture(id), self.instances.len() as u32);
            for quad in run {
                let [x, y, width, height] = quad.dest.map(|pixels| pixels as f32);
                let ([u, v, s, t], [right, bottom]) =
                    (quad.uv(texture.size), [x + width, y + height]);
                let floats = [x, y, right, bottom, u, v, s, t, a, b, c, d, e, f, on.depth, 0.0];
                let mut instance = floats.map(f32::to_bits);
                instance[15] = u32::from_ne_bytes(quad.color);
                self.instances.push(instance);
            }
            self.batches.push(Batch {
                pipeline: self.specialized.specialize(on.cache, &self.pipeline, (on.target, blend)),
                texture: texture.bind_group.clone(),
                instances: start..self.instances.len() as u32,
            });
        }
        first..self.batches.len()
    }

    fn write(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        match self.instances.len() {
            0 => self.instances = RawBufferVec::new(BufferUsages::VERTEX),
            // With room to spare, a count that wavers makes no new buffer.
            count => self.instances.reserve(count.next_power_of_two(), device),
        }
        self.instances.write_buffer(device, queue);
    }
}

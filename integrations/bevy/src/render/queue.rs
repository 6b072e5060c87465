//! Puts each background into the phase of each camera that sees it.

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{DrawFunctions, PhaseItemExtraIndex, ViewSortedRenderPhases};
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;

use super::draws::Surface;
use super::frame::Frame;
use super::pipeline::Target;
use super::{Backgrounds, DrawItem};

pub(super) fn queue(
    (mut backgrounds, mut frame): (ResMut<Backgrounds>, ResMut<Frame>),
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    views: Query<(Entity, &ExtractedView, &ExtractedCamera, &Msaa)>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    draw_functions: Res<DrawFunctions<Transparent2d>>,
    // A phase tells its items apart by entity, so each has an empty one.
    mut item_entities: Local<Vec<Entity>>,
    mut commands: Commands,
) -> Result {
    let draw_function = draw_functions.read().id::<DrawItem>();
    frame.begin();
    if backgrounds.0.is_empty() {
        frame.drop_textures()?;
    }
    for (entity, view, camera, msaa) in &views {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let mut add_to_phase = |index: usize, z: f32| {
            if item_entities.len() == index {
                item_entities.push(commands.spawn_empty().id());
            }
            phase.add_transient(Transparent2d {
                sort_key: FloatOrd(z),
                entity: (item_entities[index], Entity::PLACEHOLDER.into()),
                pipeline: CachedRenderPipelineId::INVALID,
                draw_function,
                batch_range: 0..1,
                extracted_index: index,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        };
        let space = camera.compositing_space.unwrap_or(CompositingSpace::Linear);
        let target = Target::Camera { format: view.target_format, samples: msaa.samples(), space };
        let main = view.retained_view_entity.main_entity.id();
        for (playing, layer_z) in &mut backgrounds.0 {
            let Some(seen) = playing.cameras.iter().find(|s| s.camera == main) else { continue };
            seen.aim(&mut playing.backdrop)?;
            let surface = |z| Surface { cache: &cache, target, transform: seen.clip_transform(z) };
            for (layers, z) in layer_z.runs(playing.scene()) {
                match frame.add_layers(playing, layers, (seen, entity), surface(seen.z + z)) {
                    Ok(item) => add_to_phase(item, seen.z + z),
                    Err(error) => error_once!("a background is not drawn: {error}"),
                }
            }
            for sprites in playing.sprites.chunk_by(|one, next| one.z == next.z) {
                let z = seen.z + sprites[0].z;
                add_to_phase(frame.add_sprites(playing, sprites, &seen.view, surface(z)), z);
            }
            if let Some(Err(error)) = playing.next.as_ref().map(|next| frame.preload(next, seen)) {
                error_once!("a background is not preloaded: {error}");
            }
        }
    }
    for unused in item_entities.drain(frame.items.len()..) {
        commands.entity(unused).despawn();
    }
    frame.spare_offscreens.clear();
    frame.draws.write(&device, &queue);
    Ok(())
}

//! Draws the core's batches in Bevy's transparent 2D phase, where they are sorted among sprites.

mod draws;
mod frame;
mod pipeline;
mod queue;
mod textures;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::render_phase::{Draw, DrawError, DrawFunctions, TrackedRenderPass};
use bevy::render::render_resource::{
    Operations, PipelineCache, RenderPassColorAttachment, RenderPassDescriptor,
};
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems};

use crate::{CrankieSystems, LayerZ, Playing};
use frame::Frame;

pub(crate) fn plugin(app: &mut App) {
    if let Some(mut shaders) = app.world_mut().get_resource_mut::<Assets<Shader>>() {
        let shader = Shader::from_wgsl(crankie_core::quads::WGSL, "crankie/quads.wgsl");
        shaders.insert(&pipeline::SHADER, shader).expect("a handle by UUID is always valid");
    }
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    render.world().resource::<DrawFunctions<Transparent2d>>().write().add(DrawItem);
    let before_queue =
        CrankieSystems.after(RenderSystems::PrepareViews).before(RenderSystems::Queue);
    render
        .init_resource::<Backgrounds>()
        .init_gpu_resource::<Frame>()
        .add_systems(ExtractSchedule, extract.in_set(CrankieSystems))
        .configure_sets(Render, before_queue)
        .add_systems(Render, queue::queue.in_set(CrankieSystems))
        .configure_sets(Core2d, CrankieSystems.before(Core2dSystems::MainPass))
        .add_systems(Core2d, draw_offscreens.in_set(CrankieSystems));
}

/// Every background that is playing.
#[derive(Resource, Default)]
struct Backgrounds(Vec<(Playing, LayerZ)>);

fn extract(mut backgrounds: ResMut<Backgrounds>, all: Extract<Query<(&Playing, &LayerZ)>>) {
    backgrounds.0.clear();
    backgrounds.0.extend(all.iter().map(|(playing, layer_z)| (playing.clone(), layer_z.clone())));
}

/// Draws one item of the phase: a run of layers, or a sprite.
struct DrawItem;

impl Draw<Transparent2d> for DrawItem {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        _view: Entity,
        item: &Transparent2d,
    ) -> Result<(), DrawError> {
        let frame = world.resource::<Frame>();
        frame.draws.draw(&frame.items[item.extracted_index], world.resource(), pass);
        Ok(())
    }
}

fn draw_offscreens(
    view: Res<CurrentView>,
    frame: Res<Frame>,
    pipelines: Res<PipelineCache>,
    mut context: RenderContext,
) {
    for offscreen in frame.offscreens.iter().filter(|offscreen| offscreen.camera == view.0) {
        let attachment = RenderPassColorAttachment {
            view: &offscreen.texture.view,
            depth_slice: None,
            resolve_target: None,
            ops: Operations::default(),
        };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("crankie_offscreen"),
            color_attachments: &[Some(attachment)],
            ..default()
        });
        frame.draws.draw(&offscreen.calls, &pipelines, &mut pass);
    }
}

//! Turns runs of layers, and sprites, into batches.

use std::ops::Range;

use bevy::math::{DAffine2, DVec2};
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use crankie_core::quads::{DrawList, Host, Quad, Quads, TextureId};
use crankie_core::{Backdrop, Blend, View};

use super::batcher::{Batcher, Surface};
use super::pipeline::{QuadPipeline, Target};
use super::textures::{BoundTexture, Textures};
use crate::playing::SpriteDraw;
use crate::sight::Sight;

/// All that the plugin holds on the GPU.
#[derive(Resource)]
pub(super) struct Frame {
    quads: Quads,
    textures: Textures,
    pub batcher: Batcher,
    /// The batches of each phase item.
    pub items: Vec<Range<usize>>,
    pub canvases: Vec<Canvas>,
    /// The canvases of the last frame, which this one may take over.
    pub spare_canvases: Vec<Canvas>,
}

/// Layers that are blended as sRGB apart from the camera's picture, and then drawn as one quad.
pub(super) struct Canvas {
    pub camera: Entity,
    pub texture: BoundTexture,
    pub batches: Range<usize>,
}

impl FromWorld for Frame {
    fn from_world(world: &mut World) -> Self {
        let texture_limit = world.resource::<RenderDevice>().limits().max_texture_dimension_2d;
        Self {
            quads: Quads::new(Host { texture_limit, ..default() })
                .expect("wgpu's least texture limit is enough"),
            textures: Textures::from_world(world),
            batcher: Batcher::new(QuadPipeline::from_world(world)),
            items: default(),
            canvases: default(),
            spare_canvases: default(),
        }
    }
}

impl Frame {
    pub fn begin(&mut self) {
        if let Err(error) = self.quads.check_draws() {
            error_once!("a background is not drawn: {error}");
        }
        self.textures.table.remove(self.quads.begin_frame());
        self.batcher.clear();
        self.items.clear();
        self.spare_canvases.append(&mut self.canvases);
    }

    /// Frees even the textures that `Quads` keeps for a while in case they come back.
    pub fn drop_textures(&mut self) -> Result {
        if self.quads.texture_bytes() > 0 {
            (self.quads, self.textures.table) = (Quads::new(*self.quads.host())?, default());
        }
        Ok(())
    }

    /// Adds an item of `layers`, as the render world's `camera` sees them.
    pub fn add_layers(
        &mut self,
        backdrop: &Backdrop,
        layers: Range<usize>,
        (sight, camera): (&Sight, Entity),
        on: Surface,
    ) {
        let (size, texture_limit) = (sight.view.size(), self.quads.host().texture_limit);
        let in_srgb = matches!(on.target, Target::Camera { space: CompositingSpace::Srgb, .. });
        let wants_canvas = layers.start == 0 && !(in_srgb && sight.aligned);
        let list = self.quads.list(backdrop, &sight.view, layers);
        let fits_canvas = size[0].max(size[1]) <= texture_limit && !list.quads.is_empty();
        if wants_canvas && fits_canvas && list.stands_alone(&sight.view) {
            let clip_from_pixel = DAffine2::from_translation(DVec2::new(-1.0, 1.0))
                * DAffine2::from_scale(DVec2::new(2.0, -2.0) / UVec2::from(size).as_dvec2());
            let on_canvas = Surface { target: Target::Canvas, clip_from_pixel, ..on };
            add_list(list, &mut self.textures, &mut self.batcher, on_canvas);
            self.add_canvas(size, camera, on);
        } else {
            add_list(list, &mut self.textures, &mut self.batcher, on);
        }
        self.items.push(self.batcher.close());
    }

    /// Adds one item for all of `sprites`, so that they share draw calls.
    pub fn add_sprites(
        &mut self,
        backdrop: &Backdrop,
        sprites: &[SpriteDraw],
        view: &View,
        on: Surface,
    ) {
        for SpriteDraw { name, at, frame, .. } in sprites {
            // The scene may have been replaced since the name was checked.
            if let Ok(list) = self.quads.sprite(backdrop, view, name, *at, *frame) {
                add_list(list, &mut self.textures, &mut self.batcher, on);
            }
        }
        self.items.push(self.batcher.close());
    }

    /// Gives the open batches a canvas to go into, and adds that as one quad.
    fn add_canvas(&mut self, size: [u32; 2], camera: Entity, on: Surface) {
        let texture = match self.spare_canvases.iter().position(|spare| spare.texture.size == size)
        {
            Some(index) => self.spare_canvases.remove(index).texture,
            None => self.textures.canvas(size),
        };
        let whole = Quad {
            texture: TextureId(0),
            source: [0.0, 0.0, size[0] as f32, size[1] as f32],
            dest: [0, 0, size[0], size[1]],
            color: [255; 4],
            blend: Blend::Normal,
            flip: [false; 2],
            solid: false,
        };
        let batches = self.batcher.close();
        self.batcher.add(&[whole], &texture, Some(whole.blend), on);
        self.canvases.push(Canvas { camera, texture, batches });
    }
}

fn add_list(list: DrawList, textures: &mut Textures, batcher: &mut Batcher, on: Surface) {
    textures.upload(list.textures);
    list.runs().for_each(|run| batcher.add(run.quads, &textures.table[run.texture], run.blend, on));
}

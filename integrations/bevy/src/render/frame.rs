//! Turns runs of layers, and sprites, into draw calls.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use crankie_core::quads::{BlendMode, Capabilities, ClipTransform, DrawData, Tessellator, Vertex};
use crankie_core::{Backdrop, Error, Scene, View};

use super::draws::{Draws, Surface};
use super::pipeline::Target;
use super::textures::{BoundTexture, Textures};
use crate::camera::CameraView;
use crate::playing::SpriteDraw;

/// All that the plugin holds on the GPU.
#[derive(Resource)]
pub(super) struct Frame {
    tessellator: Tessellator,
    textures: Textures,
    pub draws: Draws,
    /// The calls of each phase item.
    pub items: Vec<Range<usize>>,
    pub offscreens: Vec<Offscreen>,
    /// Those of the last frame, which this one may take over.
    pub spare_offscreens: Vec<Offscreen>,
}

/// Layers that are blended as sRGB apart from the camera's picture, and then drawn as one quad.
pub(super) struct Offscreen {
    pub camera: Entity,
    pub texture: BoundTexture,
    pub calls: Range<usize>,
}

impl FromWorld for Frame {
    fn from_world(world: &mut World) -> Self {
        let mut capabilities = Capabilities::default();
        capabilities.max_texture_size =
            world.resource::<RenderDevice>().limits().max_texture_dimension_2d;
        Self {
            tessellator: Tessellator::new(capabilities).expect("wgpu's textures are large enough"),
            textures: Textures::from_world(world),
            draws: Draws::new(),
            items: default(),
            offscreens: default(),
            spare_offscreens: default(),
        }
    }
}

impl Frame {
    pub fn begin(&mut self) {
        self.textures.table.remove(self.tessellator.begin_frame());
        self.draws.clear();
        self.items.clear();
        self.spare_offscreens.append(&mut self.offscreens);
    }

    /// Frees even the textures that the tessellator keeps for a while in case they come back.
    pub fn drop_textures(&mut self) -> Result {
        if self.tessellator.texture_bytes() > 0 {
            self.tessellator = Tessellator::new(*self.tessellator.capabilities())?;
            self.textures.table = default();
        }
        Ok(())
    }

    /// Adds an item of `layers`, as the render world's `camera` sees them.
    pub fn add_layers(
        &mut self,
        backdrop: &Backdrop,
        layers: Range<usize>,
        (seen, camera): (&CameraView, Entity),
        on: Surface,
    ) -> Result<usize, Error> {
        let (view, max_size) = (&seen.view, self.tessellator.capabilities().max_texture_size);
        let in_srgb = matches!(on.target, Target::Camera { space: CompositingSpace::Srgb, .. });
        let wants_offscreen = layers.start == 0 && !(in_srgb && seen.aligned);
        let data = self.tessellator.list(backdrop, view, layers)?;
        let fits_offscreen = view.size().iter().all(|&side| side <= max_size);
        if wants_offscreen && fits_offscreen && !data.batches.is_empty() && data.stands_alone(view)
        {
            let transform = ClipTransform::of_view(view);
            let offscreen = Surface { target: Target::Offscreen, transform, ..on };
            add_batches(data, &mut self.textures, &mut self.draws, offscreen);
            self.add_offscreen(view, camera, on);
        } else {
            add_batches(data, &mut self.textures, &mut self.draws, on);
        }
        Ok(self.close_item())
    }

    /// Adds one item for all of `sprites`, so that they share draw calls.
    pub fn add_sprites(
        &mut self,
        backdrop: &Backdrop,
        sprites: &[SpriteDraw],
        view: &View,
        on: Surface,
    ) -> usize {
        for SpriteDraw { name, at, frame, .. } in sprites {
            match self.tessellator.sprite(backdrop, view, name, *at, *frame) {
                Ok(data) => add_batches(data, &mut self.textures, &mut self.draws, on),
                Err(error) => error_once!("a sprite is not drawn: {error}"),
            }
        }
        self.close_item()
    }

    /// Makes some of the textures that `scene` will need where a camera has `seen` another.
    pub fn preload(&mut self, scene: &Arc<Scene>, seen: &CameraView) -> Result<(), Error> {
        let mut backdrop = Backdrop::new(scene.clone());
        seen.aim(&mut backdrop)?;
        self.textures.upload(self.tessellator.preload(&backdrop, &seen.view)?.textures);
        Ok(())
    }

    fn close_item(&mut self) -> usize {
        self.items.push(self.draws.close());
        self.items.len() - 1
    }

    /// Gives the open calls an offscreen texture to go into, and adds that as one quad.
    fn add_offscreen(&mut self, view: &View, camera: Entity, on: Surface) {
        let spare =
            self.spare_offscreens.iter().position(|spare| spare.texture.size == view.size());
        let texture = match spare {
            Some(index) => self.spare_offscreens.remove(index).texture,
            None => self.textures.offscreen(view.size()),
        };
        let calls = self.draws.close();
        self.draws.add(&Vertex::covering(view), &texture.group, BlendMode::Normal, on);
        self.offscreens.push(Offscreen { camera, texture, calls });
    }
}

fn add_batches(data: DrawData, textures: &mut Textures, draws: &mut Draws, on: Surface) {
    textures.upload(data.textures);
    draws.share(data.indices);
    for batch in data.batches {
        draws.add(data.vertices_of(batch), &textures.table[batch.texture].group, batch.blend, on);
    }
}

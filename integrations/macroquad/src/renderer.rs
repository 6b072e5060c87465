//! What a game calls: the core lists the batches, and the painter draws them.

use std::ops::RangeBounds;

use crankie_core::quads::{Capabilities, Tessellator};
use crankie_core::{Backdrop, Error, View};
use macroquad::prelude::*;

use crate::output::Output;
use crate::painter::Painter;

/// macroquad cuts off a mesh that has more indices than its draw calls hold. It joins small ones.
const MAX_MESH_QUADS: u32 = 64;

/// Draws any number of backdrops, and keeps their textures.
///
/// Start each frame with [`Renderer::begin_frame`]. A draw goes over what is there, in order with
/// macroquad's own, and leaves the default material set. One that fails draws nothing.
pub struct Renderer {
    tessellator: Tessellator,
    output: Output,
    painter: Painter,
}

impl Renderer {
    /// A renderer whose textures are at most 4,096 texels on a side. Larger art is split.
    pub fn new() -> Result<Self, Error> {
        Self::with_texture_limit(Capabilities::default().max_texture_size)
    }

    /// A renderer for a GPU with another limit on a texture's side.
    pub fn with_texture_limit(texture_limit: u32) -> Result<Self, Error> {
        let mut capabilities = Capabilities::default();
        capabilities.max_texture_size = texture_limit;
        capabilities.max_batch_quads = MAX_MESH_QUADS;
        let tessellator = Tessellator::new(capabilities)?;
        Ok(Self { tessellator, output: Output::window()?, painter: Painter::new() })
    }

    /// Frees the textures that have gone out of use, and fits the draws that follow to the window.
    pub fn begin_frame(&mut self) -> Result<(), Error> {
        self.painter.textures.remove(self.tessellator.begin_frame());
        self.follow_window()
    }

    /// Fits the draws that follow to the window, for macroquad's default camera.
    pub fn follow_window(&mut self) -> Result<(), Error> {
        self.output = Output::window()?;
        Ok(())
    }

    /// Makes the draws that follow fill `camera`, which must be the one that is set. A scene unit
    /// is then a unit of the camera's world, and `backdrop`'s own camera is moved and turned to match.
    pub fn follow_camera(
        &mut self,
        camera: &Camera2D,
        backdrop: &mut Backdrop,
    ) -> Result<(), Error> {
        self.output = Output::of_camera(camera, backdrop)?;
        Ok(())
    }

    /// The view that is drawn, in device pixels, for the methods of [`Backdrop`] that take one.
    pub fn view(&self) -> View {
        self.output.view
    }

    /// Draws `layers`: all with `..`, or those that [`Backdrop::layers`] gives.
    pub fn draw(
        &mut self,
        backdrop: &Backdrop,
        layers: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        let data = self.tessellator.list(backdrop, &self.output.view, layers)?;
        self.painter.paint(data, &self.output);
        gl_use_default_material();
        Ok(())
    }

    /// Uploads some of the art of a scene that is to come, and says whether all is ready. Call it in
    /// each frame until it is, and a cut to that scene stalls no frame.
    pub fn preload(&mut self, backdrop: &Backdrop) -> Result<bool, Error> {
        let textures = self.tessellator.preload(backdrop, &self.output.view)?.textures;
        self.painter.upload(textures);
        Ok(textures.is_empty())
    }

    /// Draws `frame` of the scene's sprite `name`, with its top-left at the world point `at`.
    pub fn draw_sprite(
        &mut self,
        backdrop: &Backdrop,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<(), Error> {
        self.draw_sprites(backdrop, name, [(at, frame)])
    }

    /// Draws many copies of a sprite, each given as its `at` and its `frame`. They share draw calls,
    /// where each [`Renderer::draw_sprite`] takes one of its own.
    pub fn draw_sprites(
        &mut self,
        backdrop: &Backdrop,
        name: &str,
        copies: impl IntoIterator<Item = ([f64; 2], usize)>,
    ) -> Result<(), Error> {
        let drawn = copies.into_iter().try_for_each(|(at, frame)| {
            let data = self.tessellator.sprite(backdrop, &self.output.view, name, at, frame);
            data.map(|data| self.painter.paint(data, &self.output))
        });
        gl_use_default_material();
        drawn
    }
}

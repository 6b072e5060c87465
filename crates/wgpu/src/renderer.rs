//! What a game calls: the core lists the quads, and the painter draws them.

use std::ops::RangeBounds;

use crankie_core::quads::{Host, Quads};
use crankie_core::{Backdrop, Error, View};

use crate::Target;
use crate::painter::Painter;

/// Draws backdrops on one kind of [`Target`]. It serves any number of them, and keeps their textures.
pub struct Renderer {
    quads: Quads,
    painter: Painter,
}

impl Renderer {
    /// A renderer for passes that draw on `target`, which may be just a [`wgpu::TextureFormat`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let texture_limit = device.limits().max_texture_dimension_2d.max(Host::LEAST_TEXTURE_LIMIT);
        let quads = Quads::new(Host { texture_limit, ..Host::default() });
        let painter = Painter::new(device, queue, target.into());
        Self { quads: quads.expect("the texture limit is large enough"), painter }
    }

    /// Starts a frame. Submit the passes of the one before first, since its buffers are used again.
    pub fn frame(&mut self) -> Frame<'_> {
        self.painter.begin_frame(self.quads.begin_frame());
        Frame(self)
    }

    /// Fails if a draw since the last call was too large, and so drew nothing.
    pub fn check_draws(&mut self) -> Result<(), Error> {
        self.quads.check_draws()
    }

    /// The bytes of the art's textures.
    pub fn texture_bytes(&self) -> u64 {
        self.quads.texture_bytes()
    }
}

/// The draws of one frame, into any number of passes.
///
/// A draw fills the pass's viewport, whose size its [`View`] must have. It leaves its own pipeline,
/// bind group 0 and vertex buffer 0 set.
pub struct Frame<'a>(&'a mut Renderer);

impl Frame<'_> {
    /// Draws `layers` over what the pass holds. The scene's `background` goes with the first layer.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) {
        let Renderer { quads, painter } = &mut *self.0;
        let draw = if layers.contains(&0) { Painter::draw_backmost } else { Painter::draw };
        draw(painter, pass, quads.list(backdrop, view, layers), view);
    }

    /// Draws one `frame` of the sprite called `name`, with its top-left on the world point `at`.
    pub fn draw_sprite(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        backdrop: &Backdrop,
        view: &View,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<(), Error> {
        let Renderer { quads, painter } = &mut *self.0;
        painter.draw(pass, quads.sprite(backdrop, view, name, at, frame)?, view);
        Ok(())
    }
}

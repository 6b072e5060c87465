//! What a game calls: the core lists the batches, and the painter draws them.

use std::ops::RangeBounds;

use crankie_core::quads::{Capabilities, Tessellator};
use crankie_core::{Backdrop, Error, View, limits};

use crate::Target;
use crate::painter::Painter;

/// Draws backdrops on one kind of [`Target`]. It serves any number of them, and keeps their textures.
pub struct Renderer {
    tessellator: Tessellator,
    painter: Painter,
}

impl Renderer {
    /// A renderer for passes that draw on `target`, which may be just a [`wgpu::TextureFormat`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let mut capabilities = Capabilities::default();
        capabilities.max_texture_size =
            device.limits().max_texture_dimension_2d.max(limits::MIN_TEXTURE_SIZE);
        let tessellator = Tessellator::new(capabilities).expect("the texture size is large enough");
        Self { tessellator, painter: Painter::new(device, queue, target.into()) }
    }

    /// Starts a frame. Submit the passes of the one before first, since its buffers are used again.
    pub fn frame(&mut self) -> Frame<'_> {
        self.painter.begin_frame(self.tessellator.begin_frame());
        Frame(self)
    }

    /// The bytes of the art's textures.
    pub fn texture_bytes(&self) -> u64 {
        self.tessellator.texture_bytes()
    }
}

/// The draws of one frame, into any number of passes.
///
/// A draw fills the pass's viewport, whose size its [`View`] must have. It leaves its own pipeline,
/// bind group 0, index buffer and vertex buffers 0 and 1 set. One that fails draws nothing.
pub struct Frame<'a>(&'a mut Renderer);

impl Frame<'_> {
    /// Draws `layers` over what the pass holds. The scene's `background` goes with the first layer.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        let Renderer { tessellator, painter } = &mut *self.0;
        let draw = if layers.contains(&0) { Painter::draw_backmost } else { Painter::draw };
        draw(painter, pass, tessellator.list(backdrop, view, layers)?, view)
    }

    /// Uploads some of the art of a scene that is to come, and says whether all is ready. Call it in
    /// each frame until it is, and a cut to that scene stalls no frame.
    pub fn preload(&mut self, backdrop: &Backdrop, view: &View) -> Result<bool, Error> {
        let textures = self.0.tessellator.preload(backdrop, view)?.textures;
        self.0.painter.textures.upload(textures);
        Ok(textures.is_empty())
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
        let Renderer { tessellator, painter } = &mut *self.0;
        painter.draw(pass, tessellator.sprite(backdrop, view, name, at, frame)?, view)
    }
}

//! The compositor's public face: from a scene in play to pixels.

use std::ops::RangeBounds;

use crankie_core::backend::Placer;
use crankie_core::{Backdrop, Error};
use fearless_simd::Level;

use crate::Target;
use crate::compositor::Compositor;

/// Draws scenes on the CPU. Keep one from frame to frame: it holds the prepared pictures.
///
/// It draws on the threads of the current rayon pool, with the same bytes on any number.
pub struct Renderer {
    placer: Placer,
    compositor: Compositor,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::with_level(Level::new())
    }
}

impl Renderer {
    /// A renderer for the best vector instructions that this processor has.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer for the given vector instructions. All give the same bytes.
    pub fn with_level(level: Level) -> Self {
        Self { placer: Placer::default(), compositor: Compositor::new(level) }
    }

    /// Makes the next draw exact. Otherwise a small change of size or zoom is taken for a step of a
    /// smooth one, and large pictures are a little softer for some frames. Call it before a still.
    pub fn settle(&mut self) {
        self.compositor.settle();
    }

    /// Prepares some more of `next`, as it would show in `target` after a cut from `backdrop`, and
    /// says whether all is ready. Call it in each frame until it is, and the cut stalls no frame.
    /// It draws nothing.
    pub fn preload(&mut self, backdrop: &Backdrop, next: &Backdrop, target: &Target<'_>) -> bool {
        // The camera and the parameters that the game has set outlast the cut.
        let mut cut = backdrop.clone();
        cut.fade_to(next, 0.0).expect("a fade may take no time");
        self.compositor.preload(target, &mut |add| self.placer.place(&cut, &target.view, .., add))
    }

    /// Replaces what `target` holds with the whole scene.
    pub fn render(&mut self, backdrop: &Backdrop, target: &mut Target<'_>) {
        self.draw_layers(backdrop, .., target, true);
    }

    /// Like [`Renderer::render`], but leaves straight alpha, as image files hold it.
    pub fn render_straight(&mut self, backdrop: &Backdrop, target: &mut Target<'_>) {
        self.render(backdrop, &mut Target { bytes: target.bytes, ..*target }.straight_alpha());
    }

    /// Draws a range of layers over what `target` holds. [`Backdrop::layers`] makes one from names.
    pub fn draw(
        &mut self,
        backdrop: &Backdrop,
        layers: impl RangeBounds<usize>,
        target: &mut Target<'_>,
    ) {
        self.draw_layers(backdrop, layers, target, false);
    }

    /// Draws `frame` of the sprite called `name` over what `target` holds, with its top-left at the
    /// world point `at`. Frames count from 0, and wrap round.
    pub fn draw_sprite(
        &mut self,
        backdrop: &Backdrop,
        name: &str,
        at: [f64; 2],
        frame: usize,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (view, mut placed) = (target.view, Ok(()));
        self.compositor.draw(backdrop, target, false, &mut |draw| {
            placed = Placer::place_sprite(backdrop, &view, name, at, frame, draw);
        });
        placed
    }

    fn draw_layers(
        &mut self,
        backdrop: &Backdrop,
        layers: impl RangeBounds<usize>,
        target: &mut Target<'_>,
        clears: bool,
    ) {
        let (view, layers) =
            (target.view, (layers.start_bound().cloned(), layers.end_bound().cloned()));
        self.placer.sweep();
        self.compositor.draw(backdrop, target, clears, &mut |draw| {
            self.placer.place(backdrop, &view, layers, draw)
        });
    }
}

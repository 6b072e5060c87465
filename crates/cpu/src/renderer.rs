//! The compositor's public face: from a scene in play to pixels.

use std::ops::RangeBounds;

use crankie_core::backend::{Placement, Placer, Shape};
use crankie_core::{Backdrop, Error};
use fearless_simd::{Level, dispatch};

use crate::Target;
use crate::layout::batch::Batch;
use crate::paint::painter::{Band, Painter, Pass};
use crate::prepare::cache::Cache;
use crate::simd::blocks::PANEL;

/// A thread is only worth waking for this many pixels.
#[cfg(feature = "parallel")]
const MIN_PIXELS_PER_BAND: usize = 1 << 17;

const OVER: Pass = Pass { replaces: false, straightens: false };

/// Draws scenes on the CPU. Keep one from frame to frame: it holds the prepared pictures.
///
/// It draws on the threads of the current rayon pool, with the same bytes on any number.
#[derive(Default)]
pub struct Renderer {
    placer: Placer,
    compositor: Compositor,
}

impl Renderer {
    /// A renderer for the best vector instructions that this processor has.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer for the given vector instructions. All give the same bytes.
    pub fn with_level(level: Level) -> Self {
        Self { compositor: Compositor { level, ..Compositor::default() }, ..Self::default() }
    }

    /// Replaces what `target` holds with the whole scene.
    pub fn render(&mut self, backdrop: &Backdrop, target: &mut Target<'_>) {
        self.draw_layers(backdrop, .., target, Pass { replaces: true, straightens: false });
    }

    /// Like [`Renderer::render`], but leaves straight alpha, as image files hold it.
    pub fn render_straight(&mut self, backdrop: &Backdrop, target: &mut Target<'_>) {
        self.draw_layers(backdrop, .., target, Pass { replaces: true, straightens: true });
    }

    /// Draws a range of layers over what `target` holds. [`Backdrop::layers`] makes one from names.
    pub fn draw(
        &mut self,
        backdrop: &Backdrop,
        layers: impl RangeBounds<usize>,
        target: &mut Target<'_>,
    ) {
        self.draw_layers(backdrop, layers, target, OVER);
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
        self.compositor.draw(backdrop, target, OVER, &mut |draw| {
            placed = Placer::place_sprite(backdrop, &view, name, at, frame, draw);
        });
        placed
    }

    fn draw_layers(
        &mut self,
        backdrop: &Backdrop,
        layers: impl RangeBounds<usize>,
        target: &mut Target<'_>,
        pass: Pass,
    ) {
        let (view, layers) =
            (target.view, (layers.start_bound().cloned(), layers.end_bound().cloned()));
        self.compositor.draw(backdrop, target, pass, &mut |draw| {
            self.placer.place(backdrop, &view, layers, draw)
        });
    }
}

/// Hands each placement of a draw to the function that it is given.
type Placements<'a> = dyn FnMut(&mut dyn FnMut(&Placement<'_>)) + 'a;

struct Compositor {
    level: Level,
    cache: Cache,
    batch: Batch,
    painters: Vec<Painter>,
}

impl Default for Compositor {
    fn default() -> Self {
        Self {
            level: Level::new(),
            cache: Cache::default(),
            batch: Batch::default(),
            painters: Vec::new(),
        }
    }
}

impl Compositor {
    fn draw(
        &mut self,
        backdrop: &Backdrop,
        target: &mut Target<'_>,
        pass: Pass,
        place: &mut Placements<'_>,
    ) {
        self.cache.begin_draw(&target.view, backdrop.zoom());
        let width = target.view.size()[0];
        self.batch.order = target.order;
        for left in (0..width).step_by(PANEL as usize) {
            self.batch.panel = left..width.min(left + PANEL);
            let mut replaces = pass.replaces;
            let mut add = |placement: &Placement<'_>| {
                if self.cache.shed() || self.batch.is_due(placement, target.view.size()[1]) {
                    self.flush(target, Pass { replaces: std::mem::take(&mut replaces), ..OVER });
                }
                dispatch!(self.level, simd => self.batch.add(simd, placement, &mut self.cache));
            };
            place(&mut |placement| match &placement.shape {
                Shape::Sprites(sprites) => sprites
                    .instances
                    .iter()
                    .filter_map(|one| sprites.placement(one, placement))
                    .for_each(|one| add(&one)),
                _ => add(placement),
            });
            self.flush(target, Pass { replaces, ..pass });
        }
    }

    /// Draws the batch and empties it.
    fn flush(&mut self, target: &mut Target<'_>, pass: Pass) {
        self.batch.leave_room();
        let (height, stride) = (target.view.size()[1], target.stride);
        let mut rows = 0..height;
        if !pass.replaces && !pass.straightens {
            let reached = self.batch.items.iter().map(|item| item.rows.clone());
            rows = reached.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        }
        let bands = band_count(rows.len() * self.batch.panel.len());
        if self.painters.len() < bands {
            self.painters.resize_with(bands, Painter::default);
        }
        let band =
            Band { bytes: &mut target.bytes[rows.start as usize * stride..], stride, rows, height };
        paint(self.level, &self.batch, pass, band, &mut self.painters[..bands]);
        self.batch.clear();
    }
}

#[cfg(feature = "parallel")]
fn band_count(pixels: usize) -> usize {
    match pixels / MIN_PIXELS_PER_BAND {
        0 | 1 => 1,
        // More bands than threads, as the sky is quicker to draw than the ground.
        max => max.min(4 * rayon::current_num_threads() - 3),
    }
}

#[cfg(not(feature = "parallel"))]
fn band_count(_pixels: usize) -> usize {
    1
}

/// Shares a band out evenly among `painters`.
fn paint(level: Level, batch: &Batch, pass: Pass, band: Band<'_>, painters: &mut [Painter]) {
    #[cfg(feature = "parallel")]
    if painters.len() > 1 {
        let half = painters.len() / 2;
        let count = band.rows.len() * half / painters.len();
        let (middle, Band { stride, height, .. }) = (band.rows.start + count as u32, &band);
        let (stride, height) = (*stride, *height);
        let (upper, lower) = band.bytes.split_at_mut(count * stride);
        let (first, second) = painters.split_at_mut(half);
        let upper = Band { bytes: upper, stride, rows: band.rows.start..middle, height };
        let lower = Band { bytes: lower, stride, rows: middle..band.rows.end, height };
        rayon::join(
            || paint(level, batch, pass, upper, first),
            || paint(level, batch, pass, lower, second),
        );
        return;
    }
    dispatch!(level, simd => painters[0].draw(simd, batch, pass, band));
}

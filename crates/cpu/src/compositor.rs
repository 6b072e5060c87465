//! Takes the placements of one draw through the stages, a batch at a time.

use crankie_core::Backdrop;
use crankie_core::backend::{Clip, Placement, Scaling, Shape, Sprites};
use fearless_simd::{Level, dispatch};

use crate::Target;
use crate::layout::batch::Batch;
use crate::paint::floor_plane::FloorPlane;
use crate::paint::painter::{Band, Painter, Pass};
use crate::prepare::cache::Cache;
use crate::simd::blocks::PANEL;

/// A thread is only worth waking for this many pixels.
#[cfg(feature = "parallel")]
const MIN_PIXELS_PER_BAND: usize = 1 << 17;

/// Hands each placement of a draw to the function that it is given.
type Placements<'a> = dyn FnMut(&mut dyn FnMut(&Placement<'_>)) + 'a;

pub struct Compositor {
    level: Level,
    cache: Cache,
    batch: Batch,
    floor_plane: FloorPlane,
    painters: Vec<Painter>,
    /// What the next batch does besides drawing, if it is not the last.
    pass: Pass,
}

impl Compositor {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            cache: Cache::default(),
            batch: Batch::default(),
            floor_plane: FloorPlane::default(),
            painters: Vec::new(),
            pass: Pass::default(),
        }
    }

    pub fn settle(&mut self) {
        self.cache.pace.settle();
    }

    /// Draws over what `target` holds, or in its place if it `clears` it.
    pub fn draw(
        &mut self,
        backdrop: &Backdrop,
        target: &mut Target<'_>,
        clears: bool,
        place: &mut Placements<'_>,
    ) {
        self.cache.begin_draw(&target.view, backdrop.zoom(), backdrop.is_fading());
        self.draw_panels(target, clears, place);
    }

    /// Prepares some of what a draw into `target` would need, and says whether that was the last.
    pub fn preload(&mut self, target: &Target<'_>, place: &mut Placements<'_>) -> bool {
        let playing = self.cache.begin_preload(&target.view);
        self.draw_panels(&mut Target { bytes: &mut [], ..*target }, false, place);
        !std::mem::replace(&mut self.cache.pace, playing).has_preloaded_enough()
    }

    fn draw_panels(&mut self, target: &mut Target<'_>, clears: bool, place: &mut Placements<'_>) {
        let size = target.view.size();
        (self.batch.order, self.batch.size) = (target.order, size);
        let premultiplies = target.is_straight && !clears;
        for left in (0..size[0]).step_by(PANEL as usize) {
            self.batch.panel = left..size[0].min(left + PANEL);
            self.pass = Pass { clears, premultiplies, straightens: premultiplies };
            place(&mut |placement| self.add(placement, target));
            self.floor_plane.finish(&mut self.batch);
            self.pass.straightens = target.is_straight;
            self.flush(target);
        }
    }

    fn add(&mut self, placement: &Placement<'_>, target: &mut Target<'_>) {
        if self.cache.pace.has_preloaded_enough() {
            return;
        }
        if !self.floor_plane.is_carried_on_by(placement) {
            self.floor_plane.finish(&mut self.batch);
        }
        match (&placement.shape, &placement.plane) {
            (Shape::Sprites(sprites), _) => self.add_sprites(placement, sprites, target),
            (Shape::Picture(image), Some(plane))
                if let Scaling::Scanline { footprint } = image.scaling =>
            {
                if self.cache.shed() || self.floor_plane.is_in_use() {
                    self.flush(target);
                }
                let Self { level, floor_plane, batch, cache, .. } = self;
                let row = (image, footprint, plane);
                dispatch!(*level, simd => floor_plane.add(simd, placement, row, batch, cache));
            }
            _ => self.add_one(placement, &Clip::whole(self.batch.size), target),
        }
    }

    fn add_sprites(
        &mut self,
        placement: &Placement<'_>,
        sprites: &Sprites<'_>,
        target: &mut Target<'_>,
    ) {
        let mut rest = sprites.instances;
        while let Some(first) = rest.first() {
            self.make_room(placement, target);
            let Self { level, batch, cache, .. } = self;
            let taken =
                dispatch!(*level, simd => batch.add_sprites(simd, placement, sprites, rest, cache));
            if taken == 0
                && let Some(large) = sprites.placement(first, placement)
            {
                self.add_one(&large, &placement.clip, target);
            }
            rest = &rest[taken.max(1)..];
        }
    }

    fn add_one(&mut self, placement: &Placement<'_>, bounds: &Clip, target: &mut Target<'_>) {
        self.floor_plane.finish(&mut self.batch);
        self.make_room(placement, target);
        self.batch.add(self.level, placement, bounds, &mut self.cache);
    }

    fn make_room(&mut self, next: &Placement<'_>, target: &mut Target<'_>) {
        if self.cache.shed() || self.batch.is_due(next) {
            self.flush(target);
        }
    }

    /// Draws the batch, if the target has pixels, and empties it.
    fn flush(&mut self, target: &mut Target<'_>) {
        self.batch.leave_room();
        if target.bytes.is_empty() {
            return self.batch.clear();
        }
        let (pass, stride) = (self.pass, target.stride);
        let mut rows = 0..self.batch.size[1];
        if !pass.clears && pass.straightens == pass.premultiplies {
            let reached = self.batch.items.iter().map(|item| item.rows.clone());
            rows = reached.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        }
        let bands = band_count(rows.len() * self.batch.panel.len());
        if self.painters.len() < bands {
            self.painters.resize_with(bands, Painter::default);
        }
        let band = Band { bytes: &mut target.bytes[rows.start as usize * stride..], stride, rows };
        paint(self.level, &self.batch, pass, band, &mut self.painters[..bands]);
        self.batch.clear();
        self.pass.clears = false;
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
        let (middle, stride) = (band.rows.start + count as u32, band.stride);
        let (upper, lower) = band.bytes.split_at_mut(count * stride);
        let (first, second) = painters.split_at_mut(half);
        let upper = Band { bytes: upper, stride, rows: band.rows.start..middle };
        let lower = Band { bytes: lower, stride, rows: middle..band.rows.end };
        rayon::join(
            || paint(level, batch, pass, upper, first),
            || paint(level, batch, pass, lower, second),
        );
        return;
    }
    dispatch!(level, simd => painters[0].draw(simd, batch, pass, band));
}

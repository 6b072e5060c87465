//! Turns fills into pictures, one texel wide and with a texel for each row.

use std::sync::Arc;

use crate::backend::{Axis, Gradient, Paint, Scaling, Stop, TiledImage, Tiling};
use crate::{Filter, Image, Picture};

/// Frames for which a gradient is kept after it was last drawn.
const KEPT_FRAMES: u64 = 600;
/// With more than this many, some are changing, and only those of the last frame are kept.
const MAX_KEPT: usize = 32;

struct Entry {
    stops: Vec<Stop>,
    picture: Arc<Picture>,
    drawn: u64,
}

#[derive(Default)]
pub struct Gradients(Vec<Entry>);

impl Gradients {
    /// An image that shows what `gradient` does.
    pub fn image(&mut self, gradient: &Gradient<'_>, frame: u64) -> Option<TiledImage<'_>> {
        let stops = gradient.stops;
        let size = [1, if stops.len() == 1 { 1 } else { gradient.height.max(1.0) as u32 }];
        let found =
            self.0.iter().rposition(|kept| kept.picture.size() == size && kept.stops == stops);
        if found.is_none() {
            let upright = Gradient { stops, top: 0.0, height: size[1].into() };
            let row = |y| Paint::PLAIN.apply(upright.color_at(f64::from(y) + 0.5));
            let image = Image::from_premultiplied(1, size[1], (0..size[1]).flat_map(row).collect());
            let picture = Arc::new(Picture::whole(Arc::new(image.ok()?)));
            self.0.push(Entry { stops: stops.to_vec(), picture, drawn: frame });
        }
        let index = found.unwrap_or(self.0.len() - 1);
        let entry = &mut self.0[index];
        entry.drawn = frame;
        let axes = size.map(|texels| {
            let (start, tiling) = match texels {
                1 => (0.0, Tiling::Repeat { gap: 0.0, mirror: false }),
                _ => (gradient.top, Tiling::Once { extend: [true; 2] }),
            };
            Axis { start, texel: 1.0, texels, flip: false, tiling }
        });
        let picture = &entry.picture;
        Some(TiledImage { picture, axes, filter: Filter::Nearest, scaling: Scaling::Fixed })
    }

    /// Forgets the gradients that have long not been drawn.
    pub fn sweep(&mut self, frame: u64) {
        let kept = if self.0.len() > MAX_KEPT { 0 } else { KEPT_FRAMES };
        self.0.retain(|entry| frame - entry.drawn <= kept);
    }
}

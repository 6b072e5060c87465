//! Turns fills into pictures, one texel wide and with a texel for each row of the output.

use std::sync::Arc;

use crate::backend::{Axis, Paint, Scaling, Stop, TiledImage, Tiling};
use crate::{Filter, Image, Picture};

/// Frames for which a gradient is kept after it was last drawn.
const KEPT_FRAMES: u64 = 600;

struct Gradient {
    stops: Vec<Stop>,
    picture: Arc<Picture>,
    drawn: u64,
}

#[derive(Default)]
pub(super) struct Gradients(Vec<Gradient>);

impl Gradients {
    /// A stamp that fills an output of `height` pixels with `stops`.
    pub fn stamp(&mut self, stops: &[Stop], height: u32, frame: u64) -> Option<TiledImage<'_>> {
        let size = [1, if stops.len() == 1 { 1 } else { height }];
        let found =
            self.0.iter().rposition(|kept| kept.picture.size() == size && kept.stops == stops);
        if found.is_none() {
            let gradient = crate::backend::Gradient { stops, top: 0.0, height: size[1].into() };
            let row = |y| Paint::PLAIN.apply(gradient.color_at(f64::from(y) + 0.5));
            let image = Image::from_premultiplied(1, size[1], (0..size[1]).flat_map(row).collect());
            let picture = Arc::new(Picture::whole(Arc::new(image.ok()?)));
            self.0.push(Gradient { stops: stops.to_vec(), picture, drawn: frame });
        }
        let index = found.unwrap_or(self.0.len() - 1);
        let gradient = &mut self.0[index];
        gradient.drawn = frame;
        let axes = size.map(|texels| {
            let tiling = match texels {
                1 => Tiling::Repeat { gap: 0.0, mirror: false },
                _ => Tiling::Once { extend: [true; 2] },
            };
            Axis { start: 0.0, texel: 1.0, texels, flip: false, tiling }
        });
        Some(TiledImage {
            picture: &gradient.picture,
            axes,
            filter: Filter::Nearest,
            scaling: Scaling::Fixed,
        })
    }

    /// Forgets the gradients that have long not been drawn.
    pub fn sweep(&mut self, frame: u64) {
        self.0.retain(|gradient| frame - gradient.drawn <= KEPT_FRAMES);
    }
}

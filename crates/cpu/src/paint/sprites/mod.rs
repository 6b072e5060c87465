//! Draws the sprites of one list into one bin of rows, which stays in the processor's cache.

mod canvas;
mod rotated;
mod scaled;
mod shifted;

use crankie_core::Filter;
use crankie_core::backend::Rotation;
use fearless_simd::Simd;

use crate::layout::batch::{Batch, Item};
use crate::layout::floor::MAX_WINDOW_STEP;
use crate::layout::sprites::{Geometry, SpriteList, Transform};
use crate::layout::texture_axis::TextureAxis;
use crate::prepare::texture::{self, Texture};
use crate::simd::blocks::{self, Blocks};
use crate::simd::shade::Shade;
pub use canvas::Canvas;

/// Draws those sprites of `list` that show in any of the `open` blocks.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    (item, list): (&Item, &SpriteList),
    open: Blocks,
    mut canvas: Canvas<'_>,
) {
    let (sprites, shade) = (&batch.sprites, Shade::new(simd, &item.paint));
    let hides_some = open != blocks::touching(&list.columns, &batch.panel);
    let (mut samples, mut groups) = (scaled::Samples::new(simd), rotated::Groups::default());
    for &index in sprites.in_bin(list, canvas.rows.start) {
        let sprite = &sprites.placed[index as usize];
        let [columns, rows] = sprite.pixels.clone().map(|span| span.start.into()..span.end.into());
        let rows = canvas.rows.start.max(rows.start)..canvas.rows.end.min(rows.end);
        if rows.is_empty() || hides_some && blocks::touching(&columns, &batch.panel) & open == 0 {
            continue;
        }
        match sprite.geometry {
            Geometry::Shifted { corner, fraction } => {
                let image = &*sprites.encoded[sprite.image as usize];
                shifted::draw(
                    simd,
                    image,
                    (corner, fraction, sprite.gain),
                    rows,
                    &shade,
                    &mut canvas,
                );
            }
            Geometry::Transformed(index) => {
                let (texture, transform) = (
                    &*sprites.textures[sprite.image as usize],
                    &sprites.transforms[index as usize],
                );
                let view = View::new(texture, transform, list.filter, sprite.gain);
                if transform.rotation == Rotation::IDENTITY
                    && view.axes.iter().all(|axis| axis.step <= MAX_WINDOW_STEP)
                {
                    samples.draw(simd, &view, [columns, rows], &shade, &mut canvas);
                } else {
                    groups.draw(simd, &view, [columns, rows], &shade, &mut canvas);
                }
            }
        }
    }
}

/// A sprite that is scaled or turned, as its kernels need it.
struct View<'a> {
    texture: &'a Texture,
    transform: &'a Transform,
    /// From its middle.
    axes: [TextureAxis; 2],
    gain: u16,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(texture: &'a Texture, transform: &'a Transform, filter: Filter, gain: u16) -> Self {
        let [x, y] = texture::lone_axes([1; 2], [0.0; 2], transform.size, transform.flip);
        let axes = [
            TextureAxis::new(&x, texture.size[0], filter, 1.0),
            TextureAxis::new(&y, texture.size[1], filter, 1.0),
        ];
        Self { texture, transform, axes, gain }
    }
}

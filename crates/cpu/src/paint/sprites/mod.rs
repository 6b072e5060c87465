//! Draws the sprites of one list into one bin of rows, which stays in the processor's cache.

mod canvas;
mod crowd;
mod rotated;
mod scaled;
mod shifted;

use crankie_core::Filter;
use crankie_core::backend::Rotation;
use fearless_simd::Simd;

use super::gather::Gather;
use crate::Pixel;
use crate::layout::batch::{Batch, Item};
use crate::layout::floor::MAX_WINDOW_STEP;
use crate::layout::sprites::{Geometry, SpriteList, Transform};
use crate::layout::texture_axis::TextureAxis;
use crate::prepare::texture::{self, Texture};
use crate::simd::blocks::{self, Blocks};
use crate::simd::kernels::apart;
use crate::simd::shade::Shade;
pub use canvas::Canvas;
pub use crowd::Crowd;

/// Draws those sprites of `list` that show in any of the `open` blocks. A crowd that spans the panel may
/// be given the `ground` of each row, to fill in where it shows.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    (item, list): (&Item, &SpriteList),
    (open, ground): (Blocks, &[Pixel]),
    (gather, crowd): (&mut Gather, &mut Crowd),
    mut canvas: Canvas<'_>,
) {
    let (sprites, shade) = (&batch.sprites, Shade::new(simd, &item.paint));
    if list.is_crowd {
        let left = batch.panel.start;
        crowd.cull::<S>((sprites, list), (left, open), item.paint.hides(), &canvas);
        return apart(
            simd,
            #[inline(always)]
            || crowd.draw(simd, sprites, (left, ground), &shade, &mut canvas),
        );
    }
    let hides_some = blocks::touching(&list.columns, &batch.panel) & !open != 0;
    let (mut samples, mut groups) = (None, None);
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
                let is_near =
                    |a: usize| f64::from(texture.size[a]) <= MAX_WINDOW_STEP * transform.size[a];
                let (view, pixels) = (
                    View { texture, transform, filter: list.filter, gain: sprite.gain },
                    [columns, rows],
                );
                if transform.rotation == Rotation::IDENTITY && is_near(0) && is_near(1) {
                    let samples = match &mut samples {
                        Some(samples) => samples,
                        none => none.insert(scaled::Samples::new(simd)),
                    };
                    apart(
                        simd,
                        #[inline(always)]
                        || samples.draw(simd, &view, pixels, &shade, &mut canvas),
                    );
                } else {
                    let groups: &mut rotated::Groups = groups.get_or_insert_default();
                    apart(
                        simd,
                        #[inline(always)]
                        || groups.draw(simd, &view, pixels, &shade, gather, &mut canvas),
                    );
                }
            }
        }
    }
}

/// A sprite that is scaled or turned, as its kernels need it.
struct View<'a> {
    texture: &'a Texture,
    transform: &'a Transform,
    filter: Filter,
    gain: u16,
}

impl View<'_> {
    /// How it lies along its own axes, from its middle.
    #[inline(always)]
    fn axes(&self) -> [TextureAxis; 2] {
        let Self { texture, transform, filter, .. } = *self;
        let [x, y] = texture::lone_axes([1; 2], [0.0; 2], transform.size, transform.flip);
        [
            TextureAxis::new(&x, texture.size[0], filter, 1.0),
            TextureAxis::new(&y, texture.size[1], filter, 1.0),
        ]
    }
}

//! The rows of floors and ceilings, which each show a picture at a scale of their own.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::Filter;
use crankie_core::backend::{Paint, TiledImage};

use super::texture_axis::TextureAxis;
use crate::prepare::cache::Cache;
use crate::prepare::texture::{Texture, TextureKey};
use crate::simd::blocks::{self, Blocks};
use crate::target::Order;

/// With no more cells than this to a pixel, a vector of pixels reads within two vectors of cells.
pub const MAX_WINDOW_STEP: f64 = 1.9;

pub struct Scanline {
    pub row: u32,
    pub columns: Range<u32>,
    /// Those of them that lie well within the picture's outer edges.
    pub inner: Range<u32>,
    /// Whether it replaces what is behind those.
    hides: bool,
    pub texture: Arc<Texture>,
    pub axes: [TextureAxis; 2],
    /// Along each axis, the share that a cell takes from each of its two neighbours before it is
    /// sampled. That widens the filter from the texture's scale to the row's, so that no step shows
    /// from one texture to the next.
    pub blur: [f32; 2],
    /// Its colours are in the order of the target's channels.
    pub paint: Paint,
}

impl Scanline {
    /// The row `row` of `image`, whose pixels are averaged over `footprint` along x.
    pub fn new(
        image: &TiledImage<'_>,
        footprint: f64,
        (columns, row): (Range<u32>, u32),
        paint: &Paint,
        order: Order,
        cache: &mut Cache,
    ) -> Self {
        let footprints = [footprint, 1.0];
        let max_steps = footprints.map(|pixels| MAX_WINDOW_STEP / pixels);
        let texture =
            cache.texture(image.picture, &TextureKey::halved(&image.axes, max_steps, order));
        let axes = [0, 1].map(|a| {
            // Far rows are averaged whatever the filter.
            let shrunk = image.axes[a].texel < footprints[a] * (1.0 - 1e-9);
            let filter = if shrunk { Filter::Linear } else { image.filter };
            TextureAxis::new(&image.axes[a], texture.size[a], filter, footprints[a])
        });
        let blur = [0, 1].map(|a| {
            let texels = f64::from(image.axes[a].texels) / axes[a].cells;
            blur(axes[a].slope.recip().min(MAX_WINDOW_STEP), texels)
        });
        let [across, down] = &axes;
        // A blurred row takes in one more cell to each side.
        let is_covered = down.inset(down.locate(f64::from(row) + 0.5)) >= down.radius(0.0) + 1.0;
        let (inner, hides) =
            (inner_columns(across, &columns), is_covered && texture.is_opaque && paint.hides());
        Self { row, columns, inner, hides, texture, axes, blur, paint: order.arrange_paint(paint) }
    }

    /// The blocks of `panel` in which it replaces what is behind.
    #[inline(always)]
    pub fn solid_blocks(&self, panel: &Range<u32>) -> Blocks {
        if self.hides { blocks::within(&self.inner, panel) } else { 0 }
    }

    /// Where its pixels' centres lie along y.
    #[inline(always)]
    pub fn y(&self) -> f64 {
        f64::from(self.row) + 0.5
    }
}

/// Those of `columns` that lie well within the outer edges. Spaced copies are taken to have none.
fn inner_columns(across: &TextureAxis, columns: &Range<u32>) -> Range<u32> {
    if across.gap > 0.0 {
        return 0..0;
    }
    let margin = |x: u32| {
        let inset = across.inset(across.locate(f64::from(x) + 0.5));
        ((across.radius(0.0) - inset) / across.step + 1.0) as u32
    };
    columns.start.saturating_add(margin(columns.start))
        ..columns.end.saturating_sub(margin(columns.end - 1))
}

/// The blur that gives bilinear samples the variance of a tent with a radius of `cells`, where each
/// cell is the mean of so many `texels`.
fn blur(cells: f64, texels: f64) -> f32 {
    let (wanted, bilinear) = (cells * cells / 6.0, 1.0 / 6.0);
    let averaged = (1.0 - texels.powi(-2)) / 12.0;
    ((wanted - bilinear - averaged) / 2.0).max(0.0) as f32
}

/// Those of a floor's `scanlines` that lie in `rows`. They go steadily down the output, or up it.
#[inline(always)]
pub fn in_rows<'a>(scanlines: &'a [Scanline], rows: &Range<u32>) -> &'a [Scanline] {
    let goes_down = scanlines[0].row <= scanlines[scanlines.len() - 1].row;
    let before = |edge: u32| scanlines.partition_point(|line| (line.row < edge) == goes_down);
    let (top, bottom) = (before(rows.start), before(rows.end));
    &scanlines[top.min(bottom)..top.max(bottom)]
}

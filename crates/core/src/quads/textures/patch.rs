//! Cuts a picture's texels into rectangles that hold art and fit a texture.

use std::ops::Range;

use super::coverage_grid::CoverageGrid;
use super::layout::{Edge, Layout};
use super::plan::Plan;
use super::texture::TextureId;
use crate::per_axis;

/// A clear stretch of fewer texels than this is kept, as leaving it out would cost a quad.
const MIN_CUT: i32 = 64;

/// A rectangle of a span, and where its texels are.
#[derive(Clone)]
pub struct Patch {
    /// The part of the span that it draws, in texels. The texture has a gutter around it.
    pub window: [Range<i32>; 2],
    pub texture: TextureId,
    /// Added to a position in the span, this gives the position in the texture.
    pub shift: [f64; 2],
    /// The inverse of the texture's size.
    pub uv_per_texel: [f64; 2],
}

impl Patch {
    /// The patches of a picture, with no place in a texture yet.
    pub fn cut(coverage: &CoverageGrid, plan: &Plan, max_texture_size: u32) -> Vec<Self> {
        let [columns, rows] = per_axis(|a| {
            let layout = &plan.axes[a];
            let max = (max_texture_size - 2 * layout.gutter) as i32;
            let mut windows = Vec::new();
            for Range { start, end } in stretches(coverage, a, layout) {
                let (length, parts) =
                    (i64::from(end - start), i64::from((end - start - 1) / max + 1));
                let cut = |part: i64| start + (length * part / parts) as i32;
                windows.extend((0..parts).map(|part| cut(part)..cut(part + 1)));
            }
            windows
        });
        let mut patches = Vec::new();
        for rows in &rows {
            patches.extend(columns.iter().map(|columns| Self {
                window: [columns.clone(), rows.clone()],
                texture: TextureId(0),
                shift: [0.0; 2],
                uv_per_texel: [0.0; 2],
            }));
        }
        patches
    }

    /// The texture coordinate of a position in the span, along axis `a`.
    #[inline]
    pub fn uv(&self, a: usize, texel: f64) -> f32 {
        ((texel + self.shift[a]) * self.uv_per_texel[a]) as f32
    }

    /// The window and its gutter.
    pub fn held(&self, plan: &Plan) -> [Range<i32>; 2] {
        per_axis(|a| {
            let gutter = plan.axes[a].gutter as i32;
            self.window[a].start - gutter..self.window[a].end + gutter
        })
    }
}

/// The parts of a span along axis `a` in which a filtered sample may show anything.
fn stretches(coverage: &CoverageGrid, a: usize, layout: &Layout) -> Vec<Range<i32>> {
    let (span, texels) = (layout.span() as i32, i64::from(coverage.size[a]));
    let holds_one_copy =
        layout.span() == layout.size && layout.size << layout.halvings == layout.stretched;
    let overhang = i32::from(layout.edge == Edge::Clear);
    // Stretching smears art by a texel of the picture, and sampling by a texel of the span.
    let smear = i64::from(layout.stretched != coverage.size[a]);
    let spread = 1 + i32::from(layout.tent);
    let scaled = |texel: i64, up: i64| {
        (texel * i64::from(layout.size) + up * (texels - 1)).div_euclid(texels) as i32
    };
    let mut found: Vec<Range<i32>> = Vec::new();
    for (index, _) in (0..).zip(coverage.occupied(a)).filter(|(_, occupied)| *occupied) {
        let cell = i64::from(coverage.cell[a]);
        let (start, end) = match holds_one_copy {
            true => (
                scaled(index * cell - smear, 0) - spread,
                scaled((index + 1) * cell + smear, 1) + spread,
            ),
            false => (0, span),
        };
        match found.last_mut() {
            Some(last) if start < last.end + MIN_CUT => last.end = end,
            _ => found.push(start..end),
        }
    }
    let Some(last) = found.len().checked_sub(1) else { return found };
    // Art at one end of a tile filters into the other.
    let wraps = layout.edge == Edge::Wrap && (found[0].start < 0 || found[last].end > span);
    found[0].start = if wraps { 0 } else { found[0].start.max(-overhang) };
    found[last].end = if wraps { span } else { found[last].end.min(span + overhang) };
    found
}

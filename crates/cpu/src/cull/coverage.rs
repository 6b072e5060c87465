//! Which blocks of a stripe an item shows in: the result for all, and the work for those that are
//! drawn from textures.

use std::ops::Range;

use fearless_simd::Simd;

use crate::layout::floor::Scanline;
use crate::layout::rotated::{Content, Rotated, RotatedAxis};
use crate::prepare::distance_field::Opacity;
use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};

/// The blocks of a stripe in which a span shows.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub touched: Blocks,
    /// Those in which it replaces what is behind.
    pub solid: Blocks,
    /// Those in which each row has one colour, which neighbours among them share.
    pub flat: Blocks,
}

impl Coverage {
    /// Of a turned item, among the `open` blocks of the stripe that holds `row`.
    #[inline(always)]
    pub fn of_rotated<S: Simd>(
        simd: S,
        rotated: &Rotated,
        panel: &Range<u32>,
        row: u32,
        open: Blocks,
        hides: bool,
    ) -> Self {
        let Rotated { window, columns, .. } = rotated;
        let reached = open & blocks::touching(columns, panel) & window.touching(panel.start, row);
        let (mut rest, mut touched, mut solid) = (reached, 0, 0);
        let ahead = rotated.cells_below().map(|cells| 2 * cells);
        while rest != 0 {
            let block = rest.trailing_zeros();
            let center = window.tile_center(panel.start + block * BLOCK as u32, row);
            let (opacity, more) = look_ahead(simd, rotated, center, ahead);
            let tiles = rest & blocks::between(0, i64::from(block) + 1 + i64::from(more as u8));
            rest &= !tiles;
            touched |= if opacity == Opacity::Clear { 0 } else { tiles };
            solid |= if opacity == Opacity::Solid && hides { tiles } else { 0 };
        }
        if solid != 0 {
            solid &= blocks::within(columns, panel) & window.within(panel.start, row);
        }
        Self { touched, solid, flat: 0 }
    }

    /// Of a floor's `scanlines`, which lie in `rows`.
    #[inline(always)]
    pub fn of_floor(
        scanlines: &[Scanline],
        panel: &Range<u32>,
        rows: &Range<u32>,
        open: Blocks,
    ) -> Self {
        let (mut touched, mut solid) = (0, [0; STRIPE]);
        for line in scanlines {
            touched |= blocks::touching(&line.columns, panel);
            solid[(line.row - rows.start) as usize] |= line.solid_blocks(panel);
        }
        let solid = solid[..rows.len()].iter().fold(open, |all, row| all & row);
        Self { touched: touched & open, solid, flat: 0 }
    }
}

/// The opacity of the tile around `center`, and how many more to its right are sure to have it.
#[inline(always)]
fn look_ahead<S: Simd>(
    simd: S,
    Rotated { axes, content, .. }: &Rotated,
    center: [f64; 2],
    ahead: [isize; 2],
) -> (Opacity, f64) {
    let locations = [axes[0].axis.locate(center[0]), axes[1].axis.locate(center[1])];
    let (opacity, distance) = match content {
        Content::Ramp { is_opaque: true, .. } => (Opacity::Solid, f64::INFINITY),
        Content::Texture(texture) if texture.is_opaque => (Opacity::Solid, f64::INFINITY),
        Content::Texture(texture) if let Some(field) = texture.distances() => field.around(
            simd,
            [axes[0].axis.source(locations[0]), axes[1].axis.source(locations[1])],
            ahead,
        ),
        _ => (Opacity::Mixed, f64::INFINITY),
    };
    // In tiles, how far this one could move and stay: outside the picture, inside it, and as it is.
    let (mut outside, mut inside, mut alike) = (-1.0_f64, f64::INFINITY, f64::INFINITY);
    for (RotatedAxis { axis, radius, tiles_per_cell, .. }, location) in axes.iter().zip(locations) {
        if !axis.is_seamless() {
            let inset = axis.inset(location);
            outside = outside.max((-inset - radius) * tiles_per_cell);
            inside = inside.min((inset - radius) * tiles_per_cell);
        }
        // Across a narrow gap, a pixel mixes the two cells at its ends.
        let reach = if axis.gap > 0.0 { radius + 0.5 } else { *radius };
        alike = alike.min((distance - reach) * tiles_per_cell);
    }
    match opacity {
        _ if outside >= 0.0 => (Opacity::Clear, outside),
        Opacity::Clear if alike >= 0.0 => (opacity, alike),
        Opacity::Solid | Opacity::Mixed if alike.min(inside) >= 0.0 => (opacity, alike.min(inside)),
        _ => (Opacity::Mixed, 0.0),
    }
}

//! Which blocks of a stripe an item shows in: the result for all, and the work for those that are
//! drawn from textures.

use std::ops::Range;

use crate::layout::floor::Scanline;
use crate::layout::rotated::{Content, Rotated};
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
    pub fn of_rotated(
        rotated: &Rotated,
        panel: &Range<u32>,
        row: u32,
        open: Blocks,
        hides: bool,
    ) -> Self {
        let Rotated { window, columns, .. } = rotated;
        let reached = open & blocks::touching(columns, panel) & window.touching(panel.start, row);
        let (mut rest, mut touched, mut solid) = (reached, 0, 0);
        while rest != 0 {
            let block = rest.trailing_zeros();
            let center = window.tile_center(panel.start + block * BLOCK as u32, row);
            let (opacity, more) = look_ahead(rotated, center);
            let tiles = rest & blocks::between(0, i64::from(block) + 1 + more.min(1e3) as i64);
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
            solid[(line.row - rows.start) as usize] |= solid_blocks(line, panel);
        }
        let solid = solid[..rows.len()].iter().fold(open, |all, row| all & row);
        Self { touched: touched & open, solid, flat: 0 }
    }
}

/// The blocks in which a scanline replaces what is behind.
#[inline(always)]
pub fn solid_blocks(line: &Scanline, panel: &Range<u32>) -> Blocks {
    let [across, down] = &line.axes;
    // A blurred row takes in one more cell to each side.
    let is_covered = down.inset(down.locate(line.y())) >= down.radius(0.0) + 1.0;
    if !(line.texture.is_opaque && line.paint.hides() && is_covered && across.gap == 0.0) {
        return 0;
    }
    let inset = |x: u32| across.inset(across.locate(f64::from(x) + 0.5)) / across.step;
    // The pixels to leave out at an end of the columns. The picture's own edge is not far within.
    let margin = |x: u32| (across.radius(0.0) / across.step - inset(x)).max(0.0).ceil() as u32;
    let Range { start, end } = line.columns;
    let inner = start.saturating_add(margin(start))..end.saturating_sub(margin(end - 1));
    blocks::within(&inner, panel)
}

/// The opacity of the tile around `center`, and how many more to its right are sure to have it.
#[inline(always)]
fn look_ahead(Rotated { window, axes, content, .. }: &Rotated, center: [f64; 2]) -> (Opacity, f64) {
    let locations = [axes[0].locate(center[0]), axes[1].locate(center[1])];
    let (opacity, distance) = match content {
        Content::Ramp { is_opaque: true, .. } => (Opacity::Solid, f64::INFINITY),
        Content::Texture(texture) if texture.is_opaque => (Opacity::Solid, f64::INFINITY),
        Content::Texture(texture) if let Some(field) = texture.distances() => {
            field.around([axes[0].source(locations[0]), axes[1].source(locations[1])])
        }
        _ => (Opacity::Mixed, f64::INFINITY),
    };
    // In tiles, how far this one could move and stay: outside the picture, inside it, and as it is.
    let (mut outside, mut inside, mut alike) = (-1.0_f64, f64::INFINITY, f64::INFINITY);
    for (a, axis) in axes.iter().enumerate() {
        let tiles_per_cell = 1.0 / (window.across[a].abs().max(1e-9) * axis.step * BLOCK as f64);
        let (radius, inset) = (axis.radius(window.reach[a]), axis.inset(locations[a]));
        outside = outside.max((-inset - radius) * tiles_per_cell);
        inside = inside.min((inset - radius) * tiles_per_cell);
        // Across a narrow gap, a pixel mixes the two cells at its ends.
        alike = alike.min((distance - radius - 0.5) * tiles_per_cell);
    }
    match opacity {
        _ if outside >= 0.0 => (Opacity::Clear, outside),
        Opacity::Clear if alike >= 0.0 => (opacity, alike),
        Opacity::Solid | Opacity::Mixed if alike.min(inside) >= 0.0 => (opacity, alike.min(inside)),
        _ => (Opacity::Mixed, 0.0),
    }
}

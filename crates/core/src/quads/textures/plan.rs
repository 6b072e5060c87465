//! Decides what texels an image is drawn from: how large, how often repeated, and with what edges.
//!
//! Choices are rounded to a coarse ladder, so that a changing zoom rarely changes the plan.

use std::ops::RangeInclusive;

use super::layout::{Edge, Layout, MAX_REPEATED, MIN_SOFT, Needs, Reach, extends, gutter};
use crate::backend::{Axis, Scaling, TiledImage, Tiling};
use crate::resample::{MAX_CELLS_PER_PIXEL, SLACK, Shrinking, half_doubling_up};
use crate::{Filter, per_axis};

/// A small tile is repeated in its texture until this many of those span the output.
const SPANS: f64 = 8.0;
/// Pictures up to this many pixels on a side get a clear gutter, and so are always one quad.
const SMALL: f64 = 256.0;
/// `sharp` art is not enlarged beyond this many texels.
const MAX_ENLARGED: f64 = (1 << 24) as f64;
/// The texels to a pixel with which a plan may stand in for another. Bilinear sampling skips none of two.
const STAND_IN_DENSITY: RangeInclusive<f64> = 0.75..=2.0;

/// The tint and haze that a texture holds, so that its quads need not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BakedColor {
    pub tint: [u8; 3],
    pub added: [u8; 3],
}

impl BakedColor {
    /// It changes nothing.
    pub const NONE: Self = Self { tint: [255; 3], added: [0; 3] };
}

/// Everything that tells one set of a picture's texels from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub axes: [Layout; 2],
    /// Whether the texture is sampled bilinearly.
    pub smooth: bool,
    /// Whether the picture is stretched bilinearly.
    pub smooth_stretch: bool,
    pub color: BakedColor,
}

impl Plan {
    pub fn new(
        image: &TiledImage<'_>,
        shrinking: Shrinking,
        output: [u32; 2],
        max_texture_size: u32,
        color: BakedColor,
    ) -> Self {
        let planned = |axis: Axis| Axis { texel: planned_texel(axis.texel, image.scaling), ..axis };
        let image = &TiledImage { axes: image.axes.map(planned), ..*image };
        let needs = needs_of(image, shrinking, output, max_texture_size);
        let axes = per_axis(|a| Layout::new(&image.axes[a], needs[a]));
        let enlarged = (0..2).any(|a| axes[a].stretched >= 2 * image.axes[a].texels);
        let filter = needs[0].filter;
        let smooth_stretch = filter == Filter::Linear || !enlarged;
        Self { axes, smooth: filter != Filter::Nearest, smooth_stretch, color }
    }

    /// Whether it is for a small picture on its own, whose edges need no quads.
    pub fn is_sprite(&self, axes: &[Axis; 2]) -> bool {
        let is_small = |a: usize| axes[a].length() <= SMALL;
        (0..2).all(|a| self.axes[a].edge == Edge::Clear || !self.smooth && is_small(a))
    }

    /// Whether it draws `image` nearly as `wanted` does: a little softer or crisper, and no more.
    pub fn stands_in_for(&self, wanted: &Self, image: &TiledImage<'_>) -> bool {
        let is_near = |a: usize| {
            let (own, other, axis) = (&self.axes[a], &wanted.axes[a], &image.axes[a]);
            let is_plain = own.pitch == own.size && own.stretched == own.size << own.halvings;
            let has_edges = own.edge == other.edge
                && own.edge != Edge::Clear
                && (own.extends || own.halvings == 0 || !extends(axis));
            let holds_no_gap = is_plain && (axis.gap() == 0.0 || !own.repeats());
            let density = f64::from(own.size) / axis.length();
            has_edges && holds_no_gap && STAND_IN_DENSITY.contains(&density)
        };
        let is_floor = matches!(image.scaling, Scaling::Scanline { .. });
        let is_alike = self.smooth && wanted.smooth && self.color == wanted.color;
        is_alike && !is_floor && (0..2).all(is_near)
    }

    /// Whether the two differ in no more than their colour.
    pub fn has_texels_of(&self, other: &Self) -> bool {
        Self { color: other.color, ..*self } == *other
    }
}

/// What the layout along each axis goes by.
fn needs_of(
    image: &TiledImage<'_>,
    shrinking: Shrinking,
    output: [u32; 2],
    max_texture_size: u32,
) -> [Needs; 2] {
    let longest = f64::from(output[0].max(output[1]));
    let (span, axes) = (longest / SPANS, &image.axes);
    let filter = affordable_filter(image, span, max_texture_size);
    let is_lone = |axis: &Axis, max_length: f64| {
        let apart = axis.gap() > 0.0 || axis.tiling == Tiling::Once { extend: [false; 2] };
        apart && f64::from(axis.texels) * half_doubling_up(axis.texel) <= max_length
    };
    let lone = axes.iter().all(|axis| is_lone(axis, SMALL));
    let in_view = per_axis(|a| match axes[a].tiling {
        Tiling::Once { .. } => 1.0,
        Tiling::Repeat { gap, .. } => {
            let min = if gap > 0.0 { 0.0 } else { span };
            f64::from(output[a]) / axes[a].period().max(min) + 1.0
        }
    });
    // A copy with clamped edges takes up to nine quads.
    let is_one_quad = lone && axes.iter().all(|axis| axis.length() >= MIN_SOFT);
    let max = if is_one_quad || filter == Filter::Nearest { 300.0 } else { 40.0 };
    let crowded = in_view[0] * in_view[1] > max;
    let (reach, footprint) = (Reach::Span, 1.0);
    let needs =
        Needs { filter, shrinking, soft: lone, crowded, span, reach, footprint, max_texture_size };
    let Scaling::Scanline { footprint } = image.scaling else { return [needs; 2] };
    let down = Needs { soft: false, crowded: true, reach: Reach::Pixel, ..needs };
    let soft = footprint <= MAX_CELLS_PER_PIXEL && is_lone(&axes[0], 2.0 * longest);
    let footprint = if soft { 1.0 } else { footprint };
    [Needs { soft, reach: Reach::Row(longest), footprint, ..down }, down]
}

/// The scale that a plan is made for. One that varies is rounded up to five significant bits, so
/// that many pictures can share the work of planning.
#[inline]
pub fn planned_texel(texel: f64, scaling: Scaling) -> f64 {
    const DROPPED: u64 = (1 << 48) - 1;
    match scaling {
        Scaling::Varying => f64::from_bits(((texel * SLACK).to_bits() + DROPPED) & !DROPPED),
        _ => texel,
    }
}

/// The image's own filter or, where that would take too many quads or texels, the closest one.
fn affordable_filter(image: &TiledImage<'_>, span: f64, max_texture_size: u32) -> Filter {
    let [across, down] = &image.axes;
    match image.filter {
        Filter::Nearest => {
            let fits = |axis: &Axis| {
                let longest = axis.period().max(f64::from(MAX_REPEATED) * 0.75 * axis.texel);
                // Rounding a gap can make a texel a quarter smaller.
                gutter(axis.texel * 0.75) <= max_texture_size.min(128) / 4
                    && (axis.cycle().is_none() || longest >= span / 2.0)
            };
            if fits(across) && fits(down) { Filter::Nearest } else { Filter::Linear }
        }
        Filter::Sharp => {
            let enlarged = |axis: &Axis| f64::from(axis.texels) * axis.texel.clamp(1.0, 1e6);
            let (width, height) = (enlarged(across), enlarged(down));
            let texel = across.texel.max(down.texel);
            if texel < 1.0 || (width * height <= MAX_ENLARGED && width.max(height) <= 65_536.0) {
                Filter::Sharp
            } else {
                nearest_to_sharp(image)
            }
        }
        Filter::Linear => Filter::Linear,
    }
}

/// The filter that comes closest to `sharp` without enlarging the picture.
pub fn nearest_to_sharp(image: &TiledImage<'_>) -> Filter {
    if image.axes.iter().all(|axis| axis.texel < 3.0) { Filter::Linear } else { Filter::Nearest }
}

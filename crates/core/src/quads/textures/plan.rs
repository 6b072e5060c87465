//! Decides what texels an image is drawn from: how large, how often repeated, and with what edges.
//!
//! Every choice is rounded to a coarse ladder, so that a changing zoom rarely changes the plan.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::backend::{Axis, Scaling, TiledImage, Tiling};
use crate::{Filter, per_axis};

/// A small tile is repeated in its texture until this many of those span the output.
const SPANS: f64 = 8.0;
/// Repeating stops at this many texels.
const MAX_REPEATED: u32 = 1024;
/// Pictures up to this many pixels on a side get a clear gutter, and so are always one quad.
const SMALL: f64 = 256.0;
/// A picture of fewer pixels than this could slip between them, so it gets no clear gutter.
const MIN_SOFT: f64 = 0.75;
/// `sharp` art is not enlarged beyond this many texels.
const MAX_ENLARGED: f64 = (1 << 24) as f64;
/// Bilinear sampling skips no detail up to this many texels to a pixel.
const MAX_DENSITY: f64 = 1.5;
/// Keeps a scale that misses a rung by a rounding error on that rung.
const SLACK: f64 = 1.0 - 1e-6;

/// What the gutter beyond a picture's edge holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// The outermost texels. An edge between pixels then takes a quad of its own.
    Clamp,
    /// Nothing, so that filtering covers an edge between pixels.
    Clear,
    /// The next copy.
    Wrap,
    /// The next copy, flipped.
    Mirror,
}

/// How a picture becomes texels along one axis. It is stretched, then halved, then repeated; the
/// copies together are a *span*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// The picture's length before halving. If that is less than `size << halvings`, it stands
    /// in the middle, with half of a gap on each side.
    pub stretched: u32,
    pub halvings: u32,
    /// The texels of one copy.
    pub size: u32,
    /// The texels from one copy to the next.
    pub pitch: u32,
    pub copies: u32,
    pub edge: Edge,
    /// The texels kept around what is drawn, for the filter and for source rectangles to end in.
    pub gutter: u32,
}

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

/// What both axes of a plan go by.
#[derive(Clone, Copy)]
struct Needs {
    filter: Filter,
    /// Whether the picture is small, with nothing beside it.
    lone: bool,
    /// Whether there are too many copies with gaps to draw each one.
    crowded: bool,
    /// The pixels that a span should cover.
    span: f64,
    max_texture_size: u32,
}

impl Plan {
    pub fn new(
        image: &TiledImage<'_>,
        output: [u32; 2],
        max_texture_size: u32,
        color: BakedColor,
    ) -> Self {
        let planned = |axis: Axis| Axis { texel: planned_texel(axis.texel, image.scaling), ..axis };
        let image = &TiledImage { axes: image.axes.map(planned), ..*image };
        let span = f64::from(output[0].max(output[1])) / SPANS;
        let filter = affordable_filter(image, span, max_texture_size);
        let is_lone = |axis: &Axis| {
            let apart = axis.gap() > 0.0 || axis.tiling == Tiling::Once { extend: [false; 2] };
            apart && f64::from(axis.texels) * half_doubling_up(axis.texel) <= SMALL
        };
        let lone = image.axes.iter().all(is_lone);
        let in_view = per_axis(|a| match image.axes[a].tiling {
            Tiling::Once { .. } => 1.0,
            Tiling::Repeat { gap, .. } => {
                let min = if gap > 0.0 { 0.0 } else { span };
                f64::from(output[a]) / image.axes[a].period().max(min) + 1.0
            }
        });
        // A copy with clamped edges takes up to nine quads.
        let is_soft = lone && image.axes.iter().all(|axis| axis.length() >= MIN_SOFT);
        let max = if is_soft || filter == Filter::Nearest { 300.0 } else { 40.0 };
        let crowded = in_view[0] * in_view[1] > max;
        let needs = Needs { filter, lone, crowded, span, max_texture_size };
        let axes = per_axis(|a| Layout::new(&image.axes[a], needs));
        let enlarged = (0..2).any(|a| axes[a].stretched >= 2 * image.axes[a].texels);
        let smooth_stretch = filter == Filter::Linear || !enlarged;
        Self { axes, smooth: filter != Filter::Nearest, smooth_stretch, color }
    }

    /// Whether it is for a small picture on its own, whose edges need no quads.
    pub fn is_sprite(&self, axes: &[Axis; 2]) -> bool {
        let is_small = |a: usize| axes[a].length() <= SMALL;
        (0..2).all(|a| self.axes[a].edge == Edge::Clear || !self.smooth && is_small(a))
    }

    /// Whether the two differ in no more than their colour.
    pub fn has_texels_of(&self, other: &Self) -> bool {
        Self { color: other.color, ..*self } == *other
    }
}

/// The scale that a plan is made for. One that varies is rounded up to five significant bits, so
/// that many pictures can share the work of planning.
#[inline]
pub fn planned_texel(texel: f64, scaling: Scaling) -> f64 {
    const DROPPED: u64 = (1 << 48) - 1;
    match scaling {
        Scaling::Fixed => texel,
        _ => f64::from_bits(((texel * SLACK).to_bits() + DROPPED) & !DROPPED),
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

impl Layout {
    /// A picture as it is.
    pub fn plain(texels: u32, edge: Edge) -> Self {
        Self {
            stretched: texels,
            halvings: 0,
            size: texels,
            pitch: texels,
            copies: 1,
            edge,
            gutter: 2,
        }
    }

    fn new(axis: &Axis, needs: Needs) -> Self {
        let wraps = |mirror| if mirror { Edge::Mirror } else { Edge::Wrap };
        let mut layout = match axis.tiling {
            Tiling::Repeat { gap: 0.0, mirror } => Self::scaled(axis, needs, wraps(mirror)),
            Tiling::Repeat { mirror, .. } if needs.crowded && axis.period() < needs.span => {
                Self::with_gap(axis, needs.filter, wraps(mirror))
            }
            _ if needs.lone && needs.filter != Filter::Nearest && axis.length() >= MIN_SOFT => {
                Self::scaled(axis, needs, Edge::Clear)
            }
            _ => Self::scaled(axis, needs, Edge::Clamp),
        };
        if needs.filter == Filter::Nearest {
            let repeated = axis.period() / f64::from(layout.pitch);
            layout.gutter = gutter(if layout.repeats() { repeated } else { axis.texel });
        }
        if layout.repeats() && layout.pitch > 1 {
            let room = MAX_REPEATED.min(needs.max_texture_size - 2 * layout.gutter) / layout.pitch;
            layout.copies = (doubling_up(needs.span / axis.period()) as u32).min(room).max(1);
            // A mirrored span is either one copy with no gap, flipped as a quad, or whole pairs.
            if layout.edge == Edge::Mirror && (layout.copies > 1 || axis.gap() > 0.0) {
                layout.copies = (layout.copies & !1).max(2);
            }
        }
        layout
    }

    /// One copy, at about a texel to a pixel where the filter needs that.
    fn scaled(axis: &Axis, needs: Needs, edge: Edge) -> Self {
        // A clear gutter would bleed into whole pixels if a texel were larger than one.
        let (texel, texels, soft) = (axis.texel, axis.texels, edge == Edge::Clear);
        let factor = match needs.filter {
            Filter::Nearest => 1.0,
            Filter::Linear if soft || texel * MAX_DENSITY < SLACK => half_doubling_up(texel),
            Filter::Linear => 1.0,
            Filter::Sharp if texel < 1.0 => doubling_up(texel / SLACK / SLACK).min(1.0),
            Filter::Sharp if soft => whole_rung_up(texel),
            Filter::Sharp => whole_rung_near(texel),
        };
        let size = ((f64::from(texels) * factor).ceil() as u32).max(1);
        let mut halvings = 0;
        while f64::from(size << halvings) * MAX_DENSITY < f64::from(texels) {
            halvings += 1;
        }
        // A tile that shrinks to its mean colour must count every texel.
        halvings += u32::from(size == 1 && 1 << halvings < texels);
        Self { stretched: size << halvings, halvings, ..Self::plain(size, edge) }
    }

    /// One copy and the gap after it.
    fn with_gap(axis: &Axis, filter: Filter, edge: Edge) -> Self {
        let texels = f64::from(axis.texels);
        // Art that takes less of its period than this rounds to nothing anyway.
        let cycle = texels + axis.gap().min(1024.0 * texels);
        let is_whole = |factor: f64| (cycle * factor + 1e-6).fract() < 2e-6;
        let factor = match filter {
            Filter::Nearest => {
                let finest = doubling_up(4.0 * axis.texel).min(8.0);
                [1.0, 2.0, 4.0, 8.0].into_iter().find(|&by| is_whole(by) || by >= finest)
            }
            Filter::Sharp => Some(whole_rung_near(axis.texel)).filter(|_| axis.texel > 0.5),
            Filter::Linear => {
                Some(1.0).filter(|_| (SLACK / MAX_DENSITY..1.0 / SLACK).contains(&axis.texel))
            }
        };
        if let Some(factor) = factor.filter(|&by| filter == Filter::Nearest || is_whole(by)) {
            let pitch = (cycle * factor + 0.5) as u32;
            return Self { pitch, ..Self::plain((texels * factor) as u32, edge) };
        }
        // The gap is no whole number of texels, so the copy is laid out finely and then averaged.
        let size = (half_doubling_up(axis.period()).ceil() as u32).max(1);
        let mut halvings = 2;
        while f64::from(size << halvings) < cycle.max(128.0) {
            halvings += 1;
        }
        let stretched =
            ((f64::from(size << halvings) * texels / cycle / 2.0 + 0.5) as u32).max(1) * 2;
        Self { stretched, halvings, ..Self::plain(size, edge) }
    }

    /// Whether the texels hold the neighbouring copies, and any gap between them.
    pub fn repeats(&self) -> bool {
        matches!(self.edge, Edge::Wrap | Edge::Mirror)
    }

    /// The texels of a span.
    pub fn span(&self) -> u32 {
        self.copies * self.pitch
    }
}

/// A gutter wider than half a pixel, where a texel is `texel` pixels.
fn gutter(texel: f64) -> u32 {
    (doubling_up(0.6 / texel) as u32).max(2)
}

/// The least power of two that is at least `value`.
fn doubling_up(value: f64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    f64::from_bits(((value * SLACK).to_bits() + MANTISSA) & !MANTISSA)
}

/// The least power of √2 that is at least `value`.
fn half_doubling_up(value: f64) -> f64 {
    let above = doubling_up(value);
    if above * FRAC_1_SQRT_2 >= value { above * FRAC_1_SQRT_2 } else { above }
}

/// The least of 1, 2, … 8, 10, 12, 14, 16, 20, … that is at least `value`.
fn whole_rung_up(value: f64) -> f64 {
    let step = (doubling_up(value) / 8.0).max(1.0);
    (value * SLACK / step).ceil() * step
}

/// The rung of that ladder that `value` is closest to, about.
fn whole_rung_near(value: f64) -> f64 {
    whole_rung_up(value - 0.4)
}

//! How a picture becomes texels along one axis: how many, how often repeated, and with what edges.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::Filter;
use crate::backend::{Axis, Tiling};
use crate::resample::{
    MAX_CELLS_PER_PIXEL, Reduction, SLACK, Shrinking, doubling_up, half_doubling_up,
};

/// Repeating stops at this many texels.
pub const MAX_REPEATED: u32 = 1024;
/// The same for a row of a floor.
const MAX_SCANLINE: u32 = 4096;
/// A picture of fewer pixels than this could slip between them, so it gets no clear gutter.
pub const MIN_SOFT: f64 = 0.75;
/// Down to this scale, bilinear stretching comes close to a tent filter.
const MIN_STRETCH_FOR_TENT: f64 = 0.8;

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
    /// Whether the last halving weighs four texels by a tent, and not two evenly. The steps before
    /// it then start half of one of those texels early.
    pub tent: bool,
    /// The texels of one copy.
    pub size: u32,
    /// The texels from one copy to the next.
    pub pitch: u32,
    pub copies: u32,
    pub edge: Edge,
    /// Whether the gutter of an averaged picture holds its outermost texels as they
    /// were, since they go on for ever there.
    pub extends: bool,
    /// The texels kept around what is drawn, for the filter and for source rectangles to end in.
    pub gutter: u32,
}

/// How far a tile is repeated in its texture.
#[derive(Clone, Copy)]
pub enum Reach {
    /// Over the usual span.
    Span,
    /// Not at all: a row of a floor is one pixel high.
    Pixel,
    /// Over this many pixels wherever it starts, so that a row of a floor is one quad.
    Row(f64),
}

/// What a layout goes by.
#[derive(Clone, Copy)]
pub struct Needs {
    pub filter: Filter,
    pub shrinking: Shrinking,
    /// Whether a picture's edges are to be smoothed by a clear gutter, and not by quads.
    pub soft: bool,
    /// Whether there are too many copies with gaps to draw each one.
    pub crowded: bool,
    /// The pixels that a span should cover.
    pub span: f64,
    pub reach: Reach,
    /// The pixels over which the art is averaged.
    pub footprint: f64,
    pub max_texture_size: u32,
}

impl Needs {
    /// How many copies a span should have, and the texels that they may take.
    fn copies(&self, axis: &Axis) -> (f64, u32) {
        let pixels = match self.reach {
            Reach::Span => return (doubling_up(self.span / axis.period()), MAX_REPEATED),
            Reach::Pixel => return (1.0, MAX_REPEATED),
            Reach::Row(pixels) => pixels,
        };
        // It goes by the smallest scale of the row's rung, so that such rows share their texels.
        let texel = half_doubling_up(axis.texel.min(1.0)) * FRAC_1_SQRT_2;
        let period = (f64::from(axis.texels) + axis.gap()) * texel;
        let mirrors = matches!(axis.tiling, Tiling::Repeat { mirror: true, .. });
        ((pixels / period).ceil() + if mirrors { 3.0 } else { 1.0 }, MAX_SCANLINE)
    }
}

impl Layout {
    /// A picture as it is.
    pub fn plain(texels: u32, edge: Edge) -> Self {
        Self {
            stretched: texels,
            halvings: 0,
            tent: false,
            size: texels,
            pitch: texels,
            copies: 1,
            edge,
            extends: false,
            gutter: 2,
        }
    }

    pub fn new(axis: &Axis, needs: Needs) -> Self {
        let wraps = |mirror| if mirror { Edge::Mirror } else { Edge::Wrap };
        let mut layout = match axis.tiling {
            Tiling::Repeat { gap: 0.0, mirror } => Self::scaled(axis, needs, wraps(mirror)),
            Tiling::Repeat { mirror, .. } if needs.crowded && axis.period() < needs.span => {
                Self::with_gap(axis, needs.filter, wraps(mirror))
            }
            _ if needs.soft && needs.filter != Filter::Nearest && axis.length() >= MIN_SOFT => {
                Self::scaled(axis, needs, Edge::Clear)
            }
            _ => Self::scaled(axis, needs, Edge::Clamp),
        };
        if needs.filter == Filter::Nearest {
            let repeated = axis.period() / f64::from(layout.pitch);
            layout.gutter = gutter(if layout.repeats() { repeated } else { axis.texel });
        }
        if layout.repeats() && layout.pitch > 1 {
            let (copies, max_texels) = needs.copies(axis);
            let room = max_texels.min(needs.max_texture_size - 2 * layout.gutter) / layout.pitch;
            layout.copies = (copies as u32).min(room).max(1);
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
        let (texel, texels, soft) =
            (axis.texel / needs.footprint, axis.texels, edge == Edge::Clear);
        let reduction = Reduction::new(&Axis { texel, ..*axis }, needs.filter, needs.shrinking);
        let is_exact = needs.shrinking == Shrinking::Exact && reduction.size > 1.0;
        let factor = match needs.filter {
            Filter::Linear if soft && !is_exact => half_doubling_up(texel),
            Filter::Sharp if texel >= 1.0 && soft => whole_rung_up(texel),
            Filter::Sharp if texel >= 1.0 => whole_rung_near(texel),
            _ => 1.0 / reduction.size,
        };
        let length = f64::from(texels) * factor;
        let rounding = if is_exact && !soft && length > 4.0 { 0.5 } else { 1e-6 };
        let size = ((length - rounding).ceil() as u32).max(1);
        let is_weighted = is_exact || reduction.filter == Filter::Linear;
        let mut halvings = u32::from(is_weighted && factor < MIN_STRETCH_FOR_TENT);
        while f64::from(size << halvings) * MAX_CELLS_PER_PIXEL < f64::from(texels) {
            halvings += 1;
        }
        // A tile that shrinks to its mean colour must count every texel.
        halvings += u32::from(size == 1 && 1 << halvings < texels);
        let tent = reduction.filter == Filter::Linear && halvings > 0 && size > 1;
        let extends = halvings > 0 && extends(axis);
        Self { stretched: size << halvings, halvings, tent, extends, ..Self::plain(size, edge) }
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
            Filter::Linear => Some(1.0)
                .filter(|_| (SLACK / MAX_CELLS_PER_PIXEL..1.0 / SLACK).contains(&axis.texel)),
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

    /// The stretched texels that a tent needs beyond the picture, at both ends together.
    pub fn overhang(&self) -> u32 {
        (u32::from(self.tent) << self.halvings) / 2
    }

    /// The texels of a span.
    pub fn span(&self) -> u32 {
        self.copies * self.pitch
    }
}

/// Whether the picture's outermost texels go on for ever, on either side.
pub fn extends(axis: &Axis) -> bool {
    matches!(axis.tiling, Tiling::Once { extend } if extend != [false; 2])
}

/// A gutter wider than half a pixel, where a texel is `texel` pixels.
pub fn gutter(texel: f64) -> u32 {
    (doubling_up(0.6 / texel) as u32).max(2)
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

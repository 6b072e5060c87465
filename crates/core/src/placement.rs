//! What the core hands to a renderer: what to draw, and where on the output.

use std::ops::Range;
use std::sync::Arc;

use crate::{Blend, Color, Filter, Picture, per_axis};

/// One thing to draw. Placements come back to front.
#[derive(Clone, Debug)]
pub struct Placement<'a> {
    /// The index of its layer. The scene's `background` and single sprites have none.
    pub layer: Option<usize>,
    /// What it shows.
    pub shape: Shape<'a>,
    /// The pixels that it may touch. They are within the output, and there is at least one.
    pub clip: Clip,
    /// How it goes over what lies behind.
    pub paint: Paint,
}

/// Columns and rows of output pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(pub [Range<u32>; 2]);

impl Clip {
    /// All of an output of this size.
    pub fn whole(size: [u32; 2]) -> Self {
        Self(size.map(|pixels| 0..pixels))
    }

    /// Whether no pixel is left.
    pub fn is_empty(&self) -> bool {
        self.0.iter().any(Range::is_empty)
    }

    /// Keeps the pixels whose centres lie from `start` up to `end` along `axis`.
    pub(crate) fn cut(&self, axis: usize, start: f64, end: f64) -> Self {
        let mut clip = self.clone();
        let kept = &mut clip.0[axis];
        let edge = |position: f64| (position - 0.5 - Axis::TIE).ceil() as u32;
        *kept = kept.start.max(edge(start))..kept.end.min(edge(end));
        clip
    }
}

/// The two things that can be drawn.
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    /// Colours spread evenly from the top edge of the output to its bottom edge, mixed
    /// premultiplied. A plain fill has one.
    Gradient(&'a [Color]),
    /// A picture, which may repeat.
    Picture(Stamp<'a>),
}

/// A picture laid on the output.
#[derive(Clone, Debug)]
pub struct Stamp<'a> {
    /// The picture. It is the same allocation from frame to frame, so renderers can key on it.
    pub picture: &'a Arc<Picture>,
    /// How it lies along x and along y.
    pub axes: [Axis; 2],
    /// How pixels are taken from it.
    pub filter: Filter,
    /// Whether its layer shows the picture at many scales, so that scaling it once is no use.
    pub many_scales: bool,
}

impl Stamp<'_> {
    /// The pixels within `clip` that the picture may touch.
    pub(crate) fn reach(&self, clip: &Clip) -> Clip {
        Clip(per_axis(|a| {
            let (axis, within) = (&self.axes[a], &clip.0[a]);
            let Tiling::Once { extend } = axis.tiling else { return within.clone() };
            let start = if extend[0] { 0 } else { axis.start.floor() as u32 };
            let end = if extend[1] { u32::MAX } else { (axis.start + axis.length()).ceil() as u32 };
            within.start.max(start)..within.end.min(end)
        }))
    }
}

/// How a picture lies along one axis of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The left or top edge of one copy, in pixels. That copy is in or next to the output.
    pub start: f64,
    /// Pixels to a texel.
    pub texel: f64,
    /// The picture's width or height, in texels.
    pub texels: u32,
    /// Whether the copy at `start` runs backwards.
    pub flip: bool,
    /// What lies beside that copy.
    pub tiling: Tiling,
}

/// What lies beside a picture along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiling {
    /// There are no other copies. Sampling clamps, and an edge between pixels covers in proportion.
    Once {
        /// Whether the outermost texels go on for ever, before and after the copy on the output.
        extend: [bool; 2],
    },
    /// There are copies without end. With no gap, sampling wraps. With one, each copy is sampled
    /// like a picture that comes once.
    Repeat {
        /// The clear space after each copy, in texels.
        gap: f64,
        /// Whether every other copy runs the other way.
        mirror: bool,
    },
}

impl Axis {
    /// A pixel centre this close before an edge counts as on it, and so as after it. It keeps
    /// decimal ties, which binary numbers miss by a hair, going right and down.
    pub const TIE: f64 = 1e-7;

    /// The axis of a picture that has nothing beside it.
    pub(crate) fn alone(start: f64, texel: f64, texels: u32, flip: bool) -> Self {
        Self { start, texel, texels, flip, tiling: Tiling::Once { extend: [false; 2] } }
    }

    /// An axis with a copy at `start`, which may be any distance from an output of `pixels`.
    pub(crate) fn near(self, pixels: f64) -> Self {
        let start = match self.cycle() {
            Some(cycle) => -(-self.start).rem_euclid(cycle * self.texel),
            None => self.start.clamp(-self.length() - Self::MARGIN, pixels + Self::MARGIN),
        };
        Self { start, ..self }
    }

    /// Farther than any filter reaches, in pixels.
    const MARGIN: f64 = 4.0;

    /// The length of one copy, in pixels.
    pub fn length(&self) -> f64 {
        f64::from(self.texels) * self.texel
    }

    /// The clear texels after each copy.
    pub fn gap(&self) -> f64 {
        if let Tiling::Repeat { gap, .. } = self.tiling { gap } else { 0.0 }
    }

    /// The pixels from one copy to the next.
    pub(crate) fn period(&self) -> f64 {
        (f64::from(self.texels) + self.gap()) * self.texel
    }

    /// The texels after which the picture is the same again, if it repeats.
    pub fn cycle(&self) -> Option<f64> {
        let Tiling::Repeat { gap, mirror } = self.tiling else { return None };
        Some((f64::from(self.texels) + gap) * if mirror { 2.0 } else { 1.0 })
    }
}

/// How a shape goes over what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    /// Tint and opacity in one: premultiplied RGBA that each channel is multiplied by.
    pub multiply: [u8; 4],
    /// The blend mode.
    pub blend: Blend,
    /// The tint's own red, green and blue, which stay the same while the opacity changes.
    pub tint: [u8; 3],
}

impl Paint {
    pub(crate) fn new(tint: Color, opacity: f64, blend: Blend) -> Self {
        let multiply = tint.premultiplied(opacity).map(|channel| (channel + 0.5) as u8);
        Self { multiply, blend, tint: [tint.0[0], tint.0[1], tint.0[2]] }
    }

    /// Whether the solid parts of a shape hide what lies behind them.
    pub fn hides(&self) -> bool {
        self.blend == Blend::Normal && self.multiply[3] == 255
    }

    /// The premultiplied colour of a gradient with this paint, `down` (0 to 1) from the top.
    pub fn gradient_at(&self, stops: &[Color], down: f64) -> [u8; 4] {
        let position = down * (stops.len() - 1) as f64;
        let above = position as usize;
        let [from, to] =
            [above, above + 1].map(|i| stops[i.min(stops.len() - 1)].premultiplied(1.0));
        std::array::from_fn(|channel| {
            let mixed = from[channel] + (to[channel] - from[channel]) * (position - above as f64);
            (mixed * f64::from(self.multiply[channel]) / 255.0 + 0.5) as u8
        })
    }
}

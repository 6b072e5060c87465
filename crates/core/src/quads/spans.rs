//! Cuts a run of pixels, along one axis, where the copies of a patch begin and end.
//!
//! A pixel belongs to the copy that its centre lies in. So neighbours meet on whole pixels, and the
//! fraction goes into the source rectangle.

use std::ops::Range;

use super::plan::{Edge, Layout};
use crate::backend::{Axis, Tiling};

/// Less of a pixel than this changes no colour.
const SLIVER: f64 = 1.0 / 1024.0;

/// One side of a quad.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// The first pixel, and how many there are.
    pub pixels: [u32; 2],
    /// Where the texels start in the span, and how many there are.
    pub texels: [f64; 2],
    pub flip: bool,
    /// How much of its pixels the picture covers.
    pub share: f32,
}

/// How the spans of a stamp lie along one axis.
pub(super) struct Track {
    /// The left or top edge of span 0, in pixels.
    start: f64,
    /// Pixels to a texel of the span, and its inverse.
    texel: f64,
    density: f64,
    /// The texels of a span.
    length: f64,
    /// The texels from one span to the next, and the spans to a pixel: both 0 if there is only one.
    stride: f64,
    spans_per_pixel: f64,
    flip: bool,
    /// Whether every other span is flipped.
    alternates: bool,
    extend: [bool; 2],
    edge: Edge,
    smooth: bool,
}

impl Track {
    pub fn new(axis: &Axis, layout: &Layout, smooth: bool) -> Self {
        let length = f64::from(layout.span());
        let (mut start, mut pixels) = (axis.start, axis.length());
        if layout.repeats() {
            let lead = if layout.halvings > 0 { axis.gap() * axis.texel / 2.0 } else { 0.0 };
            pixels = axis.period() * f64::from(layout.copies);
            start += if axis.flip { axis.length() + lead - pixels } else { -lead };
        }
        let (texel, density) = (pixels / length, length / pixels);
        let (stride, alternates, extend) = match axis.tiling {
            Tiling::Once { extend } => (0.0, false, extend),
            Tiling::Repeat { mirror, .. } => {
                let stride = if layout.repeats() { length } else { axis.period() * density };
                (stride, mirror && layout.copies == 1, [false; 2])
            }
        };
        let (flip, edge) = (axis.flip, layout.edge);
        let spans_per_pixel = if stride > 0.0 { density / stride } else { 0.0 };
        Self {
            start,
            texel,
            density,
            length,
            stride,
            spans_per_pixel,
            flip,
            alternates,
            extend,
            edge,
            smooth,
        }
    }

    /// Lists the segments that draw `window` of each span on `pixels`.
    pub fn cut(&self, window: &Range<i32>, pixels: &Range<u32>, segments: &mut Vec<Segment>) {
        segments.clear();
        let within = [pixels.start, pixels.end].map(f64::from);
        let mut cutter = Cutter { track: self, within, origin: 0.0, flip: self.flip, segments };
        let window = [window.start, window.end].map(f64::from);
        if self.length == 1.0 && matches!(self.edge, Edge::Wrap | Edge::Mirror) {
            return cutter.flat(within, 0.5, 1.0);
        }
        let span_at = |pixel: f64| floor((pixel - self.start) * self.spans_per_pixel) as i32;
        for index in span_at(within[0])..span_at(within[1]).saturating_add(1) {
            cutter.origin = f64::from(index) * self.stride;
            cutter.flip = self.flip ^ (self.alternates && index & 1 == 1);
            cutter.span(window);
        }
    }
}

/// Cuts one span.
struct Cutter<'a> {
    track: &'a Track,
    /// The pixels to draw.
    within: [f64; 2],
    /// The span's left or top edge, in texels from that of span 0.
    origin: f64,
    flip: bool,
    segments: &'a mut Vec<Segment>,
}

impl Cutter<'_> {
    fn span(&mut self, window: [f64; 2]) {
        let track = self.track;
        // From here on, positions in the span count from its left or top on the output.
        let near =
            if self.flip { [track.length - window[1], track.length - window[0]] } else { window };
        let [start, end] = [0.0, track.length].map(|texel| self.pixel_at(texel));
        let mut run = near.map(|texel| ceil(self.pixel_at(texel) - 0.5 - Axis::TIE));
        match track.edge {
            Edge::Wrap | Edge::Mirror => {}
            Edge::Clear => {
                run = [run[0].max(floor(start + SLIVER)), run[1].min(ceil(end - SLIVER))]
            }
            Edge::Clamp => {
                let cuts = track.extend.map(|extends| track.smooth && !extends);
                let mut whole = [start, end].map(|edge| ceil(edge - 0.5 - Axis::TIE));
                if cuts[0] {
                    whole[0] = ceil(start - SLIVER);
                }
                if cuts[1] {
                    whole[1] = floor(end + SLIVER);
                }
                let covered =
                    [if cuts[0] { start } else { f64::MIN }, if cuts[1] { end } else { f64::MAX }];
                if near[0] == 0.0 {
                    if cuts[0] {
                        self.partly(whole[0] - 1.0, covered, near);
                    } else if track.extend[0] {
                        self.flat([f64::MIN, whole[0].min(whole[1])], -1.0, 1.0);
                    }
                }
                if near[1] == track.length {
                    if cuts[1] && (!cuts[0] || whole[1] >= whole[0]) {
                        self.partly(whole[1], covered, near);
                    } else if track.extend[1] {
                        self.flat([whole[1].max(whole[0]), f64::MAX], track.length + 1.0, 1.0);
                    }
                }
                run = [run[0].max(whole[0]), run[1].min(whole[1])];
            }
        }
        let [first, last] = self.clipped(run);
        // A centre on the border of two texels takes the later one, also with 32-bit sampling.
        let nudge = if track.smooth { 0.0 } else { SLIVER.min(0.01 * track.density) };
        self.add(
            [first, last],
            [self.texel_at(first) + nudge, (last - first) * track.density],
            1.0,
        );
    }

    /// One pixel, of which the picture has only what lies within `covered`.
    fn partly(&mut self, pixel: f64, covered: [f64; 2], near: [f64; 2]) {
        let share = covered[1].min(pixel + 1.0) - covered[0].max(pixel);
        if share > SLIVER {
            let texel = self.texel_at(pixel + 0.5).max(near[0] - 1.0).min(near[1] + 1.0);
            self.flat([pixel, pixel + 1.0], texel, share as f32);
        }
    }

    /// Pixels that all show the texels at one position.
    fn flat(&mut self, run: [f64; 2], texel: f64, share: f32) {
        self.add(self.clipped(run), [texel - 0.25, 0.5], share);
    }

    fn add(&mut self, [first, last]: [f64; 2], [start, length]: [f64; 2], share: f32) {
        if first < last {
            let start = if self.flip { self.track.length - start - length } else { start };
            let pixels = [first as u32, (last - first) as u32];
            self.segments.push(Segment { pixels, texels: [start, length], flip: self.flip, share });
        }
    }

    fn clipped(&self, run: [f64; 2]) -> [f64; 2] {
        [run[0].max(self.within[0]), run[1].min(self.within[1])]
    }

    fn pixel_at(&self, texel: f64) -> f64 {
        self.track.start + (self.origin + texel) * self.track.texel
    }

    fn texel_at(&self, pixel: f64) -> f64 {
        (pixel - self.track.start) * self.track.density - self.origin
    }
}

/// Like [`f64::floor`], which is a library call on plain x86-64. It is exact up to 2⁵¹.
pub(super) fn floor(value: f64) -> f64 {
    // A sum this large has no bits left for a fraction.
    const LARGE: f64 = (3_u64 << 51) as f64;
    let nearest = (value + LARGE) - LARGE;
    nearest - f64::from(u8::from(nearest > value))
}

fn ceil(value: f64) -> f64 {
    -floor(-value)
}

//! Cuts a run of pixels, along one axis, where the copies of a patch begin and end.
//!
//! Upright, a pixel belongs to the copy that its centre lies in. So neighbours meet on whole pixels,
//! and the fraction goes into the texels. Turned, they meet where the copies do.

use std::ops::Range;

use super::polygon::ROUNDING;
use crate::backend::{Axis, Tiling};
use crate::quads::rounding::{ceil, floor, round};
use crate::quads::textures::{Edge, Plan};

/// Less of a pixel than this changes no colour.
const SLIVER: f64 = 1.0 / 1024.0;
/// Turned segments end on this many steps to a pixel, so that neighbours agree to the last bit.
const STEPS: f64 = 256.0;

/// One side of a cell. Each pair holds a value at its start and at its end.
#[derive(Clone, Copy)]
pub struct Segment {
    pub pixels: [f64; 2],
    /// The positions in the span. They fall if it is flipped.
    pub texels: [f64; 2],
    /// How much of a pixel the picture covers. Only in a turned one do the two differ.
    pub coverage: [f32; 2],
}

impl Segment {
    /// How far `pixel` is from its start to its end.
    pub fn share_at(&self, pixel: f64) -> f64 {
        (pixel - self.pixels[0]) / (self.pixels[1] - self.pixels[0])
    }

    pub fn texel_at(&self, pixel: f64) -> f64 {
        self.texels[0] + (self.texels[1] - self.texels[0]) * self.share_at(pixel)
    }

    pub fn coverage_at(&self, pixel: f64) -> f32 {
        self.coverage[0] + (self.coverage[1] - self.coverage[0]) * self.share_at(pixel) as f32
    }
}

/// The first pixel whose centre lies at or after `edge`.
#[inline]
pub fn first_pixel(edge: f64) -> f64 {
    round(edge - Axis::TIE)
}

/// The texels by which `nearest` samples are moved, so that a centre on the border of two texels
/// takes the later one, also with 32-bit sampling.
#[inline]
pub fn nudge(smooth: bool, density: f64) -> f64 {
    if smooth { 0.0 } else { SLIVER.min(0.01 * density) }
}

/// How the spans of an image lie along one axis.
pub struct SpanAxis {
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
    turned: bool,
}

impl SpanAxis {
    pub fn new(axis: &Axis, plan: &Plan, a: usize, turned: bool) -> Self {
        let layout = &plan.axes[a];
        let length = f64::from(layout.span());
        let (mut start, mut pixels) = (axis.start, axis.length());
        if layout.repeats() {
            let lead = if layout.halvings > 0 { axis.gap() * axis.texel / 2.0 } else { 0.0 };
            pixels = axis.period() * f64::from(layout.copies);
            start += if axis.flip { axis.length() + lead - pixels } else { -lead };
            // The first span starts as late as it can, so that a long one reaches all the way.
            let cycle = axis.cycle().unwrap_or(0.0) * axis.texel;
            start -= ceil(start / cycle) * cycle;
        }
        let (texel, density) = (pixels / length, length / pixels);
        let (stride, alternates, extend) = match axis.tiling {
            Tiling::Once { extend } => (0.0, false, extend),
            Tiling::Repeat { mirror, .. } => {
                let stride = if layout.repeats() { length } else { axis.period() * density };
                (stride, mirror && layout.copies == 1, [false; 2])
            }
        };
        Self {
            start,
            texel,
            density,
            length,
            stride,
            spans_per_pixel: if stride > 0.0 { density / stride } else { 0.0 },
            flip: axis.flip,
            alternates,
            extend,
            edge: layout.edge,
            smooth: plan.smooth,
            turned,
        }
    }

    /// Lists the segments that draw `window` of each span on `pixels`.
    pub fn cut(&self, window: &Range<i32>, pixels: &Range<u32>, segments: &mut Vec<Segment>) {
        segments.clear();
        let within = [pixels.start, pixels.end].map(f64::from);
        let mut span = Span { axis: self, within, origin: 0.0, flip: self.flip, segments };
        if self.length == 1.0 && matches!(self.edge, Edge::Wrap | Edge::Mirror) {
            return span.flat(within, 0.5, 1.0);
        }
        let [first, last] = [window.start, window.end].map(f64::from);
        // The smooth edge of a turned copy lies half a pixel beyond it.
        let reach = if self.turned { 0.5 } else { 0.0 };
        let span_at = |pixel: f64| floor((pixel - self.start) * self.spans_per_pixel) as i32;
        for index in span_at(within[0] - reach)..span_at(within[1] + reach).saturating_add(1) {
            span.origin = f64::from(index) * self.stride;
            span.flip = self.flip ^ (self.alternates && index & 1 == 1);
            let window =
                if span.flip { [self.length - last, self.length - first] } else { [first, last] };
            if self.turned { span.cut_turned(window) } else { span.cut_upright(window) }
        }
    }
}

/// One span. Positions in it count from its left or top on the output, whether it is flipped or not.
struct Span<'a> {
    axis: &'a SpanAxis,
    /// The pixels to draw.
    within: [f64; 2],
    /// Its left or top edge, in texels from that of span 0.
    origin: f64,
    flip: bool,
    segments: &'a mut Vec<Segment>,
}

impl Span<'_> {
    fn cut_upright(&mut self, window: [f64; 2]) {
        let axis = self.axis;
        let [start, end] = [0.0, axis.length].map(|texel| self.pixel_at(texel));
        let mut run = window.map(|texel| first_pixel(self.pixel_at(texel)));
        match axis.edge {
            Edge::Wrap | Edge::Mirror => {}
            Edge::Clear => {
                run = [run[0].max(floor(start + SLIVER)), run[1].min(ceil(end - SLIVER))]
            }
            Edge::Clamp => {
                let soft = self.soft_edges();
                let whole = [
                    if soft[0] { ceil(start - SLIVER) } else { first_pixel(start) },
                    if soft[1] { floor(end + SLIVER) } else { first_pixel(end) },
                ];
                let covered =
                    [if soft[0] { start } else { f64::MIN }, if soft[1] { end } else { f64::MAX }];
                if window[0] == 0.0 {
                    if soft[0] {
                        self.partly(whole[0] - 1.0, covered, window);
                    } else if axis.extend[0] {
                        self.flat([f64::MIN, whole[0].min(whole[1])], -1.0, 1.0);
                    }
                }
                if window[1] == axis.length {
                    if soft[1] && (!soft[0] || whole[1] >= whole[0]) {
                        self.partly(whole[1], covered, window);
                    } else if axis.extend[1] {
                        self.flat([whole[1].max(whole[0]), f64::MAX], axis.length + 1.0, 1.0);
                    }
                }
                run = [run[0].max(whole[0]), run[1].min(whole[1])];
            }
        }
        let run = self.clipped(run);
        // Half a pixel can be more than the gutter of a picture that is less than a pixel long.
        let gutter = if axis.smooth { 2.0 } else { f64::MAX };
        let texels = run.map(|pixel| self.texel_at(pixel).max(-gutter).min(axis.length + gutter));
        self.add(run, texels, [1.0; 2]);
    }

    /// A smooth edge is a strip, a pixel wide, across which the picture fades out.
    fn cut_turned(&mut self, window: [f64; 2]) {
        let axis = self.axis;
        let mut run = window.map(|texel| self.pixel_at(texel));
        let mut peak = 1.0;
        if axis.edge == Edge::Clamp {
            let [start, end] = [0.0, axis.length].map(|texel| self.pixel_at(texel));
            let soft = self.soft_edges();
            let inset = soft.map(|soft| if soft { 0.5 } else { 0.0 });
            let mut full = [start + inset[0], end - inset[1]];
            if full[0] > full[1] {
                (full, peak) = match soft {
                    [true, true] => ([full[1], full[0]], (end - start) as f32),
                    _ => ([full[usize::from(soft[1])]; 2], 1.0),
                };
            }
            if window[0] == 0.0 {
                run[0] = full[0];
                if soft[0] {
                    self.ramp([start - 0.5, full[0]], [0.0, peak]);
                } else if axis.extend[0] {
                    self.flat([f64::MIN, stepped(full[0])], -1.0, 1.0);
                }
            }
            if window[1] == axis.length {
                run[1] = full[1];
                if soft[1] {
                    self.ramp([full[1], end + 0.5], [peak, 0.0]);
                } else if axis.extend[1] {
                    self.flat([stepped(full[1]), f64::MAX], axis.length + 1.0, 1.0);
                }
            }
        }
        self.ramp(run, [peak; 2]);
    }

    /// Whether the picture's start and its end cover pixels in proportion.
    fn soft_edges(&self) -> [bool; 2] {
        self.axis.extend.map(|extends| self.axis.smooth && !extends)
    }

    /// One pixel, of which the picture has only what lies within `covered`.
    fn partly(&mut self, pixel: f64, covered: [f64; 2], window: [f64; 2]) {
        let share = covered[1].min(pixel + 1.0) - covered[0].max(pixel);
        if share > SLIVER {
            let texel = self.texel_at(pixel + 0.5).max(window[0] - 1.0).min(window[1] + 1.0);
            self.flat([pixel, pixel + 1.0], texel, share as f32);
        }
    }

    /// Pixels that all show the texels at one position.
    fn flat(&mut self, run: [f64; 2], texel: f64, coverage: f32) {
        self.add(self.clipped(run), [texel - 0.25, texel + 0.25], [coverage; 2]);
    }

    /// Pixels over which the coverage changes evenly.
    fn ramp(&mut self, run: [f64; 2], coverage: [f32; 2]) {
        let whole = Segment { pixels: run.map(stepped), texels: [0.0; 2], coverage };
        let run = self.clipped(whole.pixels);
        // A picture of less than a pixel would be sampled beyond its gutter.
        let texels = run.map(|pixel| self.texel_at(pixel).max(-1.25).min(self.axis.length + 1.25));
        self.add(run, texels, run.map(|pixel| whole.coverage_at(pixel)));
    }

    fn add(&mut self, pixels: [f64; 2], texels: [f64; 2], coverage: [f32; 2]) {
        if pixels[0] < pixels[1] {
            let flipped = |texel| if self.flip { self.axis.length - texel } else { texel };
            self.segments.push(Segment { pixels, texels: texels.map(flipped), coverage });
        }
    }

    fn clipped(&self, run: [f64; 2]) -> [f64; 2] {
        [run[0].max(self.within[0]), run[1].min(self.within[1])]
    }

    fn pixel_at(&self, texel: f64) -> f64 {
        self.axis.start + (self.origin + texel) * self.axis.texel
    }

    fn texel_at(&self, pixel: f64) -> f64 {
        let SpanAxis { start, density, smooth, .. } = *self.axis;
        (pixel - start) * density - self.origin + nudge(smooth, density)
    }
}

fn stepped(pixel: f64) -> f64 {
    floor(pixel * STEPS + ROUNDING) / STEPS
}

//! What the core hands to a renderer: what to draw, and where.

use std::ops::Range;
use std::sync::Arc;

use super::{Axis, Gradient, Paint, Plane, Sprites, Tiling};
use crate::{Filter, Picture, per_axis};

/// One thing to draw. Placements come back to front.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement<'a> {
    /// The index of its layer. The scene's `background` and single sprites have none.
    pub layer: Option<usize>,
    /// What it shows.
    pub shape: Shape<'a>,
    /// The pixels that it may touch: at least one, within the output or the plane.
    pub clip: Clip,
    /// How it goes over what lies behind.
    pub paint: Paint,
    /// If it is turned, the plane on which `shape` and `clip` lie upright. An output pixel is drawn
    /// if its centre falls within `clip`, and is sampled right there. So placements that meet on a
    /// plane leave no seam; only the outer edges of a picture are smoothed, over one pixel.
    pub plane: Option<Plane>,
}

/// Columns and rows of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(pub [Range<u32>; 2]);

impl Clip {
    /// All of a surface of this size.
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

/// What can be drawn.
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    /// Colours from top to bottom. A plain fill has one.
    Gradient(Gradient<'a>),
    /// A picture, which may repeat.
    Picture(TiledImage<'a>),
    /// Many small pictures. They never have a plane: each brings its own rotation.
    Sprites(Sprites<'a>),
}

/// A picture laid on the output, or on a plane.
#[derive(Clone, Debug)]
pub struct TiledImage<'a> {
    /// The picture. It is the same allocation from frame to frame, so renderers can key on it.
    pub picture: &'a Arc<Picture>,
    /// How it lies along x and along y.
    pub axes: [Axis; 2],
    /// How pixels are taken from it.
    pub filter: Filter,
    /// Whether this is the one scale at which it shows.
    pub scaling: Scaling,
}

/// Whether a picture is worth resampling for the scale at which it is placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    /// It stays at this scale until the view or the zoom changes.
    Fixed,
    /// It shows at many scales, at once or from frame to frame.
    Varying,
    /// It is one row of a floor or a ceiling, whose next row has another scale along each axis.
    /// Rows come from the horizon outwards, and the art is shrunk far more along y than along x.
    Scanline {
        /// The pixels along x over which the art is averaged, at least 1. Far rows need more, as
        /// their lines run nearly level toward the vanishing point.
        footprint: f64,
    },
}

impl TiledImage<'_> {
    /// The pixels within `clip` that the picture may touch, with `slack` pixels around it.
    pub(crate) fn reach(&self, clip: &Clip, slack: f64) -> Clip {
        Clip(per_axis(|a| {
            let (axis, within) = (&self.axes[a], &clip.0[a]);
            let Tiling::Once { extend } = axis.tiling else { return within.clone() };
            let start = if extend[0] { 0 } else { (axis.start - slack).floor() as u32 };
            let end = (axis.start + axis.length() + slack).ceil() as u32;
            within.start.max(start)..within.end.min(if extend[1] { u32::MAX } else { end })
        }))
    }
}

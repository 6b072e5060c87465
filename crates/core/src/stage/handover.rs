//! A layer that is being handed over to new art.

use std::sync::Arc;

use crate::scene::Content;

/// A layer cut along its main axis into stretches of different art.
#[derive(Clone, Debug)]
pub(crate) struct Handover {
    pub axis: usize,
    /// From left to right, or top to bottom. Each lasts until the next starts.
    pub stretches: Vec<Stretch>,
    /// Whether the newest stretch is the last, not the first.
    pub forwards: bool,
}

/// One art of a handover. Positions are from the layer's corner, in units of its own art, so that they follow a resize.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub content: Arc<Content>,
    /// Where it starts. The first stretch has no start.
    pub start: f64,
    /// The corner of one of its tiles.
    pub corner: f64,
}

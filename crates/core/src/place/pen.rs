//! What every kind of content is placed through.

use std::sync::Arc;

use crate::backdrop::Stage;
use crate::scene::Content;
use crate::{Axis, Blend, Clip, Color, Filter, Paint, Picture, Placement, Shape, Stamp, Time};

/// Hands placements to a renderer, with the settings of the layer being placed.
pub(super) struct Pen<'a> {
    draw: &'a mut dyn FnMut(&Placement<'_>),
    layer: Option<usize>,
    paint: Paint,
    pub filter: Filter,
    pub many_scales: bool,
    /// The time of animations.
    pub time: Time,
}

impl<'a> Pen<'a> {
    pub fn new(
        draw: &'a mut dyn FnMut(&Placement<'_>),
        opacity: f64,
        filter: Filter,
        time: Time,
    ) -> Self {
        let paint = Paint::new(Color::WHITE, opacity, Blend::Normal);
        Self { draw, layer: None, paint, filter, many_scales: false, time }
    }

    /// Takes a layer's settings, and says whether it shows.
    pub fn take_up(&mut self, stage: &Stage, index: usize) -> bool {
        let (layer, state) = (&stage.scene.layers()[index], &stage.layers[index]);
        let opacity = state.opacity.unwrap_or(layer.opacity) * stage.opacity();
        self.paint = Paint::new(state.tint.unwrap_or(layer.tint), opacity, layer.blend);
        (self.layer, self.filter) = (Some(index), layer.filter);
        self.many_scales = matches!(&layer.content, Content::Scatter(s) if s.scale[0] < s.scale[1]);
        !state.hidden && self.paint.multiply[3] > 0
    }

    pub fn fill(&mut self, stops: &[Color], clip: &Clip) {
        self.hand(Shape::Gradient(stops), clip.clone());
    }

    pub fn stamp(&mut self, picture: &Arc<Picture>, axes: [Axis; 2], clip: &Clip) {
        let stamp = Stamp { picture, axes, filter: self.filter, many_scales: self.many_scales };
        let clip = stamp.reach(clip);
        self.hand(Shape::Picture(stamp), clip);
    }

    pub fn hand(&mut self, shape: Shape<'_>, clip: Clip) {
        if !clip.is_empty() {
            (self.draw)(&Placement { layer: self.layer, shape, clip, paint: self.paint });
        }
    }
}

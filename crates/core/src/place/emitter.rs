//! What every kind of content is placed through.

use std::sync::Arc;

use crate::backdrop::Stage;
use crate::backend::{Axis, Clip, Gradient, Paint, Placement, Scaling, Shape, Stop, TiledImage};
use crate::scene::Content;
use crate::{Blend, Filter, Picture, Time};

/// Hands placements to a renderer, with the settings of the layer being placed.
pub(super) struct Emitter<'a> {
    draw: &'a mut dyn FnMut(&Placement<'_>),
    layer: Option<usize>,
    paint: Paint,
    pub filter: Filter,
    pub scaling: Scaling,
    /// The time of animations.
    pub time: Time,
}

impl<'a> Emitter<'a> {
    pub fn new(
        draw: &'a mut dyn FnMut(&Placement<'_>),
        opacity: f64,
        filter: Filter,
        time: Time,
    ) -> Self {
        let paint = Paint::new([255.0; 4], [0.0; 4], opacity, Blend::Normal);
        Self { draw, layer: None, paint, filter, scaling: Scaling::Fixed, time }
    }

    /// Takes a layer's settings, and says whether it shows.
    pub fn begin_layer(&mut self, stage: &Stage, index: usize) -> bool {
        let (layer, state) = (&stage.scene.layers()[index], &stage.layers[index]);
        let opacity = state.opacity.unwrap_or(layer.opacity) * stage.opacity();
        self.paint = Paint::new(
            state.tint.unwrap_or(layer.tint).premultiplied(1.0),
            [0.0; 4],
            opacity,
            layer.blend,
        );
        (self.layer, self.filter) = (Some(index), layer.filter);
        self.scaling = if matches!(&layer.content, Content::Scatter(s) if s.scale[0] < s.scale[1]) {
            Scaling::Varying
        } else {
            Scaling::Fixed
        };
        !state.hidden && self.paint.multiply[3] > 0
    }

    pub fn fill(&mut self, stops: &[Stop], clip: &Clip) {
        self.emit(
            Shape::Gradient(Gradient { stops, top: 0.0, height: clip.0[1].end.into() }),
            clip.clone(),
        );
    }

    pub fn image(&mut self, picture: &Arc<Picture>, axes: [Axis; 2], clip: &Clip) {
        let stamp = TiledImage { picture, axes, filter: self.filter, scaling: self.scaling };
        let clip = stamp.reach(clip, 0.0);
        self.emit(Shape::Picture(stamp), clip);
    }

    pub fn emit(&mut self, shape: Shape<'_>, clip: Clip) {
        if !clip.is_empty() {
            (self.draw)(&Placement {
                layer: self.layer,
                shape,
                clip,
                paint: self.paint,
                plane: None,
            });
        }
    }
}

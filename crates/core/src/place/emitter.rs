//! What every kind of content is placed through.

use std::sync::Arc;

use crate::backend::{
    Axis, Clip, Gradient, Instance, Paint, Placement, Plane, Rotation, Scaling, Shape, Sprites,
    TiledImage,
};
use crate::scene::{Content, Property};
use crate::stage::Stage;
use crate::{Blend, Filter, Picture, Sprite, Time, per_axis};

/// Hands placements to a renderer, with the settings of the layer being placed.
pub(super) struct Emitter<'a> {
    draw: &'a mut dyn FnMut(&Placement<'_>),
    output: [u32; 2],
    layer: Option<usize>,
    pub paint: Paint,
    pub filter: Filter,
    pub scaling: Scaling,
    /// The plane that the layer lies on, if it is turned.
    pub plane: Option<Plane>,
    /// The time of animations.
    pub time: Time,
}

impl<'a> Emitter<'a> {
    /// Starts with what belongs to no layer of `stage`.
    pub fn new(
        draw: &'a mut dyn FnMut(&Placement<'_>),
        stage: &Stage,
        opacity: f64,
        output: [u32; 2],
    ) -> Self {
        let paint = Paint::new([255.0; 4], [0.0; 4], opacity, Blend::Normal);
        let zooms = stage.scene.tracks().change(Property::Zoom);
        let scaling = if zooms { Scaling::Varying } else { Scaling::Fixed };
        let (filter, time) = (stage.scene.filter(), stage.motion.now);
        Self { draw, output, layer: None, paint, filter, scaling, plane: None, time }
    }

    /// Takes a layer's settings, and says whether it shows.
    pub fn begin_layer(&mut self, stage: &Stage, index: usize) -> bool {
        let layer = &stage.scene.layers()[index];
        let value = |property| stage.layer_value(index, property);
        let opacity = value(Property::Opacity)[0] * stage.opacity();
        self.paint = Paint::new(value(Property::Tint), value(Property::Haze), opacity, layer.blend);
        (self.layer, self.filter) = (Some(index), layer.filter);
        let varies = layer.tracks.change(Property::Scale)
            || (layer.follow_zoom != 0.0 && stage.scene.tracks().change(Property::Zoom))
            || match &layer.content {
                Content::Scatter(scatter) => {
                    scatter.scale[0] < scatter.scale[1] || layer.perspective.is_some()
                }
                _ => false,
            };
        self.scaling = if varies { Scaling::Varying } else { Scaling::Fixed };
        stage.layers[index].visible.unwrap_or(layer.visible) && self.paint.multiply[3] > 0
    }

    /// How far from the middle of a pixel of the surface a sample may be taken, in pixels.
    pub fn slack(&self) -> f64 {
        if self.plane.is_some() { 1.0 } else { 0.0 }
    }

    pub fn fill(&mut self, gradient: Gradient<'_>, clip: &Clip) {
        self.emit(Shape::Gradient(gradient), clip.clone());
    }

    pub fn image(&mut self, picture: &Arc<Picture>, axes: [Axis; 2], clip: &Clip) {
        let is_far = matches!(self.scaling, Scaling::Scanline { .. })
            && axes.iter().any(|axis| axis.texel < 1.0);
        // The far rows of a floor would sparkle unless they are averaged.
        let filter = if is_far { Filter::Linear } else { self.filter };
        let image = TiledImage { picture, axes, filter, scaling: self.scaling };
        let clip = image.reach(clip, self.slack());
        self.emit(Shape::Picture(image), clip);
    }

    /// Takes instances that stand on the surface, and leaves them changed.
    pub fn sprites(&mut self, sprites: &[Sprite], instances: &mut [Instance], clip: &Clip) {
        let Some(plane) = self.plane else { return self.upright_sprites(sprites, instances, clip) };
        let whole = Clip::whole(self.output);
        let turn = |instance: &mut Instance| {
            instance.center = plane.to_output(instance.center);
            instance.rotation = instance.rotation.then(plane.rotation);
        };
        if *clip == Clip::whole(plane.size) {
            instances.iter_mut().for_each(turn);
            return self.upright_sprites(sprites, instances, &whole);
        }
        // A band cuts the pictures that lie as it does. The others go with the band of their middle.
        for instance in instances {
            let Instance { center, texel, flip, opacity, .. } = *instance;
            if instance.rotation == Rotation::IDENTITY {
                let picture =
                    &sprites[usize::from(instance.sprite)].frames()[usize::from(instance.frame)];
                let axes =
                    per_axis(|a| Axis::centered(center[a], texel[a], picture.size()[a], flip[a]));
                self.faded(opacity, |emitter| emitter.image(picture, axes, clip));
            } else if clip.0[1].contains(&(center[1] as u32).min(plane.size[1] - 1)) {
                turn(instance);
                self.upright_sprites(sprites, std::slice::from_ref(instance), &whole);
            }
        }
    }

    /// Calls `place` with the paint at `opacity`, from 0 to 255.
    pub fn faded(&mut self, opacity: u8, place: impl FnOnce(&mut Self)) {
        let paint = self.paint;
        self.paint = paint.faded(opacity);
        if self.paint.multiply[3] > 0 {
            place(self);
        }
        self.paint = paint;
    }

    pub fn emit(&mut self, shape: Shape<'_>, clip: Clip) {
        let plane = self.plane.filter(|_| !matches!(shape, Shape::Sprites(_)));
        if !clip.is_empty() {
            (self.draw)(&Placement { layer: self.layer, shape, clip, paint: self.paint, plane });
        }
    }

    fn upright_sprites(&mut self, sprites: &[Sprite], instances: &[Instance], clip: &Clip) {
        if !instances.is_empty() {
            let Self { filter, scaling, .. } = *self;
            self.emit(
                Shape::Sprites(Sprites { sprites, instances, filter, scaling }),
                clip.clone(),
            );
        }
    }
}

/// A share from 0 to 1 as a level.
pub(super) fn level(share: f64) -> u8 {
    (255.0 * share + 0.5) as u8
}

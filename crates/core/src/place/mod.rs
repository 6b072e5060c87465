//! Turns a scene in play into placements for one view.

mod bands;
mod emitter;
mod field;
mod joints;
mod layer_transform;
mod prefetch;
mod scatter;
mod sequence;
mod strip;

use std::ops::{Bound, RangeBounds};

use crate::backdrop::Stage;
use crate::backend::{Axis, Clip, Placement};
use crate::scene::Content;
use crate::view::Framing;
use crate::{Backdrop, Error, View, per_axis};
use emitter::Emitter;
pub(crate) use layer_transform::LayerTransform;
use strip::{Strip, StripMemory};

/// Lists what a frame shows. It keeps only working memory, so that a steady frame allocates nothing.
#[derive(Default)]
pub struct Placer {
    scattered: Vec<field::Scattered>,
    strip: StripMemory,
    joints: joints::Joints,
}

impl Placer {
    /// Calls `draw` with everything that `layers` show in `view`, back to front. The `background`,
    /// and any scene that a cross-fade is covering, go with the first layer.
    pub fn place(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
        draw: &mut dyn FnMut(&Placement<'_>),
    ) {
        let layers = (layers.start_bound().cloned(), layers.end_bound().cloned());
        let everything = (Bound::Unbounded, Bound::Unbounded);
        let has_first = layers.contains(&0) || backdrop.scene().layers().is_empty();
        let covered = backdrop.fading.iter().filter(|_| has_first).map(|stage| (stage, everything));
        for (stage, layers) in covered.chain([(&backdrop.stage, layers)]) {
            let whole = Clip::whole(view.size());
            let mut emitter =
                Emitter::new(draw, stage.opacity(), stage.scene.filter(), stage.motion.now);
            if has_first && stage.scene.background().0[3] > 0 {
                emitter.fill(
                    &[crate::backend::Stop {
                        color: stage.scene.background().premultiplied(1.0),
                        position: 0.0,
                    }],
                    &whole,
                );
            }
            let framing = backdrop.framing(stage, view);
            for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
                self.layer(stage, index, &framing, &whole, &mut emitter);
            }
        }
    }

    /// Calls `draw` with `frame` of the sprite called `name`, if `view` shows any of it. Its
    /// top-left is the world point `at`. Frames count from 0, and wrap round.
    pub fn place_sprite(
        backdrop: &Backdrop,
        view: &View,
        name: &str,
        at: [f64; 2],
        frame: usize,
        draw: &mut dyn FnMut(&Placement<'_>),
    ) -> Result<(), Error> {
        let (scene, framing) = (backdrop.scene(), backdrop.framing(&backdrop.stage, view));
        let sprite = scene.sprite(name)?;
        let corner = layer_transform::snapped(backdrop.to_screen(view, None, at)?, scene.filter());
        let texel = framing.fit * framing.zoom / sprite.density();
        let axes = per_axis(|a| Axis::alone(corner[a], texel, sprite.texels()[a], false));
        let picture = &sprite.frames()[frame % sprite.frames().len()];
        let mut emitter = Emitter::new(draw, 1.0, scene.filter(), backdrop.time());
        emitter.image(picture, axes, &Clip::whole(view.size()));
        Ok(())
    }

    /// Lets go of all that it keeps of scenes that are gone.
    pub(crate) fn sweep(&mut self) {
        self.joints.sweep();
    }

    fn layer(
        &mut self,
        stage: &Stage,
        index: usize,
        framing: &Framing,
        whole: &Clip,
        emitter: &mut Emitter<'_>,
    ) {
        let (layer, state) = (&stage.scene.layers()[index], &stage.layers[index]);
        if !emitter.begin_layer(stage, index) {
            return;
        }
        if let Content::Fill(stops) = &layer.content {
            return emitter.fill(stops, whole);
        }
        for (band, clip) in
            bands::in_view(LayerTransform::of_layer(stage, index, 0, framing), whole)
        {
            let own = LayerTransform::of_layer(stage, index, band, framing);
            let Some(handover) = &state.handover else {
                self.content(&layer.content, &own, state.seed, &clip, emitter);
                continue;
            };
            let a = handover.axis;
            let pixel = |position: f64| own.corner[a] + position * own.unit[a];
            let ends =
                handover.stretches.iter().skip(1).map(|next| next.start).chain([f64::INFINITY]);
            for (stretch, end) in handover.stretches.iter().zip(ends) {
                let mut transform =
                    LayerTransform::new(stage, index, &stretch.content, band, framing);
                transform.corner[a] = pixel(stretch.corner);
                let clip = clip.cut(a, pixel(stretch.start), pixel(end));
                self.content(&stretch.content, &transform, state.seed, &clip, emitter);
            }
        }
    }

    fn content(
        &mut self,
        content: &Content,
        transform: &LayerTransform<'_>,
        seed: Option<i64>,
        clip: &Clip,
        emitter: &mut Emitter<'_>,
    ) {
        match content {
            _ if clip.is_empty() => {}
            Content::Fill(stops) => emitter.fill(stops, clip),
            Content::Image(sprite) => {
                emitter.image(
                    sprite.frame_at(emitter.time, 0.0),
                    per_axis(|a| transform.tiled(a, sprite)),
                    clip,
                );
            }
            Content::Sequence(pictures) => {
                let strip = Strip::new(pictures, transform, seed, &mut self.strip);
                sequence::place(strip, transform, clip, &mut self.joints, emitter);
            }
            Content::Scatter(pictures) => {
                scatter::place(pictures, transform, seed, clip, &mut self.scattered, emitter);
            }
        }
    }
}

/// The nearest place where a tile starts, at or after `from` if `forwards` and otherwise at or
/// before it. Both are in art units from the corner, along `axis`.
pub(crate) fn tile_edge(
    content: &Content,
    transform: &LayerTransform<'_>,
    seed: Option<i64>,
    axis: usize,
    from: f64,
    forwards: bool,
) -> f64 {
    let (before, after) = if let Content::Sequence(pictures) = content {
        let mut memory = StripMemory::default();
        let mut strip = Strip::new(pictures, transform, seed, &mut memory);
        let index = strip.index_at(from);
        (strip.cell(index).start, strip.cell(index + 1).start)
    } else {
        let period = transform.tile[axis] + transform.gap[axis];
        let tiles = (from / period).floor();
        (tiles * period, (tiles + 1.0) * period)
    };
    if forwards && before < from { after } else { before }
}

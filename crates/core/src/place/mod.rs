//! Turns a scene in play into placements for one view.

mod bands;
mod field;
mod foresee;
mod joints;
mod pen;
mod scatter;
mod sequence;
mod stance;
mod strip;

use std::ops::{Bound, RangeBounds};

use crate::backdrop::Stage;
use crate::scene::Content;
use crate::view::Framing;
use crate::{Axis, Backdrop, Clip, Error, Placement, View, per_axis};
use pen::Pen;
pub(crate) use stance::Stance;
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
            let mut pen = Pen::new(draw, stage.opacity(), stage.scene.filter(), stage.motion.now);
            if has_first && stage.scene.background().0[3] > 0 {
                pen.fill(std::slice::from_ref(stage.scene.background()), &whole);
            }
            let framing = backdrop.framing(stage, view);
            for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
                self.layer(stage, index, &framing, &whole, &mut pen);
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
        let corner = stance::snapped(backdrop.to_screen(view, None, at)?, scene.filter());
        let texel = framing.fit * framing.zoom / sprite.density();
        let axes = per_axis(|a| Axis::alone(corner[a], texel, sprite.texels()[a], false));
        let picture = &sprite.frames()[frame % sprite.frames().len()];
        let mut pen = Pen::new(draw, 1.0, scene.filter(), backdrop.time());
        pen.stamp(picture, axes, &Clip::whole(view.size()));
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
        pen: &mut Pen<'_>,
    ) {
        let (layer, state) = (&stage.scene.layers()[index], &stage.layers[index]);
        if !pen.take_up(stage, index) {
            return;
        }
        if let Content::Fill(stops) = &layer.content {
            return pen.fill(stops, whole);
        }
        for (band, clip) in bands::in_view(Stance::of_layer(stage, index, 0, framing), whole) {
            let own = Stance::of_layer(stage, index, band, framing);
            let Some(handover) = &state.handover else {
                self.content(&layer.content, &own, state.seed, &clip, pen);
                continue;
            };
            let a = handover.axis;
            let pixel = |position: f64| own.corner[a] + position * own.unit[a];
            let ends =
                handover.stretches.iter().skip(1).map(|next| next.start).chain([f64::INFINITY]);
            for (stretch, end) in handover.stretches.iter().zip(ends) {
                let mut stance = Stance::new(stage, index, &stretch.content, band, framing);
                stance.corner[a] = pixel(stretch.corner);
                let clip = clip.cut(a, pixel(stretch.start), pixel(end));
                self.content(&stretch.content, &stance, state.seed, &clip, pen);
            }
        }
    }

    fn content(
        &mut self,
        content: &Content,
        stance: &Stance<'_>,
        seed: Option<i64>,
        clip: &Clip,
        pen: &mut Pen<'_>,
    ) {
        match content {
            _ if clip.is_empty() => {}
            Content::Fill(stops) => pen.fill(stops, clip),
            Content::Image(sprite) => {
                pen.stamp(
                    sprite.frame_at(pen.time, 0.0),
                    per_axis(|a| stance.tiled(a, sprite)),
                    clip,
                );
            }
            Content::Sequence(pictures) => {
                let strip = Strip::new(pictures, stance, seed, &mut self.strip);
                sequence::place(strip, stance, clip, &mut self.joints, pen);
            }
            Content::Scatter(pictures) => {
                scatter::place(pictures, stance, seed, clip, &mut self.scattered, pen);
            }
        }
    }
}

/// The nearest place where a tile starts, at or after `from` if `forwards` and otherwise at or
/// before it. Both are in art units from the corner, along `axis`.
pub(crate) fn tile_edge(
    content: &Content,
    stance: &Stance<'_>,
    seed: Option<i64>,
    axis: usize,
    from: f64,
    forwards: bool,
) -> f64 {
    let (before, after) = if let Content::Sequence(pictures) = content {
        let mut memory = StripMemory::default();
        let mut strip = Strip::new(pictures, stance, seed, &mut memory);
        let index = strip.index_at(from);
        (strip.cell(index).start, strip.cell(index + 1).start)
    } else {
        let period = stance.tile[axis] + stance.gap[axis];
        let tiles = (from / period).floor();
        (tiles * period, (tiles + 1.0) * period)
    };
    if forwards && before < from { after } else { before }
}

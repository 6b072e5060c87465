//! Turns a scene in play into placements for one view.

mod bands;
mod emitter;
mod fill;
mod joints;
mod map;
mod prefetch;
mod scatter;
mod sequence;

use std::ops::{Bound, RangeBounds};

use crate::backend::{Axis, Clip, Gradient, Instance, Placement, Scaling, Stop};
use crate::layout::{Floor, LayerTransform, Pose, Scanline, Strip, StripMemory, snapped};
use crate::scene::{Content, Property};
use crate::stage::{LayerState, Stage};
use crate::view::Framing;
use crate::{Backdrop, Error, View, per_axis};
use emitter::{Emitter, level};

/// A floor's lines may cross this many pixels from one row to the next before it is averaged along x.
const MAX_SHEAR: f64 = 4.0;

/// Lists what a frame shows. It keeps only working memory, so that a steady frame allocates nothing.
#[derive(Default)]
pub struct Placer {
    stops: Vec<Stop>,
    scatters: scatter::Memory,
    strip: StripMemory,
    joints: joints::Joints,
    chunks: map::Chunks,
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
            let framing = backdrop.framing(stage, view);
            let mut emitter = Emitter::new(draw, stage, stage.opacity(), view.size());
            let color = stage.scene_value(Property::Background);
            if has_first && color[3] > 0.0 {
                let stops = &[Stop { color, position: 0.0 }];
                let gradient = Gradient { stops, top: 0.0, height: framing.output[1] };
                emitter.fill(gradient, &Clip::whole(view.size()));
            }
            for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
                if emitter.begin_layer(stage, index) {
                    self.layer(stage, index, &framing, &mut emitter);
                }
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
        let (sprite, corner) = (scene.sprite(name)?, backdrop.to_screen(view, None, at)?);
        let (texel, frame) =
            (framing.fit * framing.zoom / sprite.density(), frame % sprite.frames().len());
        let mut emitter = Emitter::new(draw, &backdrop.stage, 1.0, view.size());
        let (whole, margin) = (Clip::whole(view.size()), sprite.margin().map(f64::from));
        if let Some(plane) = framing.plane() {
            let half = plane
                .rotation
                .apply(sprite.size().map(|side| side * sprite.density() * texel / 2.0));
            let instance =
                Instance::new(per_axis(|a| corner[a] + half[a]), [texel; 2], plane.rotation, frame);
            emitter.sprites(std::slice::from_ref(sprite), &mut [instance], &whole);
        } else {
            let corner = snapped(corner, scene.filter());
            let axes = per_axis(|a| {
                Axis::alone(corner[a] - margin[a] * texel, texel, sprite.texels()[a], false)
            });
            emitter.image(&sprite.frames()[frame], axes, &whole);
        }
        Ok(())
    }

    /// Lets go of all that it keeps of scenes that are gone. A renderer calls it in each frame.
    pub fn sweep(&mut self) {
        self.joints.sweep();
        self.scatters.sweep();
        self.chunks.sweep();
    }

    fn layer(&mut self, stage: &Stage, index: usize, framing: &Framing, emitter: &mut Emitter<'_>) {
        let (pose, state) = (Pose::new(stage, index, framing), &stage.layers[index]);
        emitter.plane = pose.plane;
        match &pose.layer.content {
            Content::Fill(written) => {
                stage.stops(index, written, &mut self.stops);
                return fill::place(&self.stops, &pose, emitter);
            }
            Content::Scatter(scatter) => {
                let amount = stage.layer_value(index, Property::Amount)[0];
                return scatter::place(
                    scatter,
                    &pose,
                    state.seed,
                    amount,
                    &mut self.scatters,
                    emitter,
                );
            }
            Content::Map(map) => self.chunks.begin_layer(map),
            Content::Image(_) | Content::Sequence(_) => {}
        }
        let (first, whole) = (pose.transform(0), pose.clip());
        let Some(floor) = pose.floor else {
            return self.bands(&pose, state, first, &|flat| flat, &whole, emitter);
        };
        for row in floor.rows(whole.0[1].end) {
            let (scanline, clip) = (floor.scanline(row), Clip([whole.0[0].clone(), row..row + 1]));
            emitter.scaling = Scaling::Scanline { footprint: footprint(&floor, &scanline, &first) };
            emitter.faded(level(scanline.opacity), |emitter| {
                self.bands(
                    &pose,
                    state,
                    first,
                    &|flat| flat.projected(&floor, &scanline),
                    &clip,
                    emitter,
                );
            });
        }
    }

    /// Places each band within `clip`, and in it each stretch of a handover.
    fn bands<'a>(
        &mut self,
        pose: &Pose<'a>,
        state: &LayerState,
        first: LayerTransform<'a>,
        project: &dyn Fn(LayerTransform<'a>) -> LayerTransform<'a>,
        clip: &Clip,
        emitter: &mut Emitter<'_>,
    ) {
        for (band, clip) in bands::in_view(project(first), clip) {
            let own = project(if band == 0 { first } else { pose.transform(band) });
            let Some(handover) = &state.handover else {
                self.content(&pose.layer.content, &own, state.seed, &clip, emitter);
                continue;
            };
            let a = handover.axis;
            let ends =
                handover.stretches.iter().skip(1).map(|next| next.start).chain([f64::INFINITY]);
            for (stretch, end) in handover.stretches.iter().zip(ends) {
                let mut transform = project(LayerTransform::new(pose, &stretch.content, band));
                transform.corner[a] = own.pixel(a, stretch.corner);
                let clip = clip.cut(a, own.pixel(a, stretch.start), own.pixel(a, end));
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
            Content::Image(sprite) => {
                let picture = sprite.frame_at(emitter.time, 0.0);
                transform.passes(sprite).for_each(|axes| emitter.image(picture, axes, clip));
            }
            Content::Sequence(pictures) => {
                let strip = Strip::new(pictures, transform, seed, &mut self.strip);
                sequence::place(strip, transform, clip, &mut self.joints, emitter);
            }
            Content::Map(map) => map::place(map, transform, clip, &mut self.chunks, emitter),
            Content::Fill(_) | Content::Scatter(_) => unreachable!("they are placed whole"),
        }
    }
}

/// The pixels along x over which a row of a floor is averaged.
fn footprint(floor: &Floor, &Scanline { k, .. }: &Scanline, flat: &LayerTransform<'_>) -> f64 {
    let mut aside = flat.surface[0] / 2.0;
    if !flat.layer.repeat[0] {
        let ends = [0.0, flat.tile[0]].map(|end| (flat.pixel(0, end) - floor.vanishing[0]).abs());
        aside = aside.min(k * ends[0].max(ends[1]));
    }
    (aside / (k * floor.depth.abs()) / MAX_SHEAR).clamp(1.0, flat.surface[0])
}

//! Lists what layers may come to show at their present scale, so that it can be got ready early.

use std::ops::RangeBounds;
use std::sync::Arc;

use super::emitter::Emitter;
use super::joints::{Joints, Side};
use super::{Placer, sequence};
use crate::backend::{
    Axis, Clip, Gradient, Instance, Placement, Rotation, Shape, Sprites, Stop, TiledImage, Tiling,
};
use crate::layout::{LayerTransform, Pose};
use crate::scene::{Content, Layer, Property, Scatter, Sequence};
use crate::{Backdrop, Picture, Sprite, View, per_axis};

/// The most images that are prefetched for one layer's art. The rest are met as they come.
const MAX_IMAGES: usize = 8192;
/// The most joints that are prefetched in a draw. A shuffle of 16 pictures has this many.
const MAX_JOINTS: usize = 256;
/// The most scales that are prefetched for a `scale` track.
const MAX_GROWTHS: usize = 64;
/// A range of scales is tried in steps of this factor.
const SCALE_STEP: f64 = 1.05;

impl Placer {
    /// Calls `draw` with each frame, scale and joint of the pictures of `layers`, in view or not.
    /// Where these images stand means nothing.
    pub(crate) fn prefetch(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
        draw: &mut dyn FnMut(&Placement<'_>),
    ) {
        let stage = &backdrop.stage;
        let framing = backdrop.framing(stage, view);
        let emitter = Emitter::new(draw, stage, 1.0, view.size());
        let mut prefetcher = Prefetcher { emitter, images_left: 0, joints_left: MAX_JOINTS };
        let height = framing.output[1];
        if stage.scene.tracks().change(Property::Background) {
            let stops = &[Stop { color: [255.0; 4], position: 0.0 }];
            prefetcher.emitter.fill(Gradient { stops, top: 0.0, height }, &Clip::whole([1; 2]));
        }
        for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
            let (mut pose, emitter) = (Pose::new(stage, index, &framing), &mut prefetcher.emitter);
            let (layer, shows) = (pose.layer, emitter.begin_layer(stage, index));
            let fades =
                [Property::Opacity, Property::Tint].iter().any(|&key| layer.tracks.change(key));
            // A floor shows at all of its scales in every frame.
            if !(shows || (fades && layer.visible)) || (shows && pose.floor.is_some()) {
                continue;
            }
            (emitter.paint, emitter.plane) = (emitter.paint.at_full_opacity(), pose.plane);
            if let Content::Fill(stops) = &layer.content {
                emitter.fill(Gradient { stops, top: 0.0, height }, &Clip::whole([1; 2]));
                continue;
            }
            prefetcher.images_left = MAX_IMAGES;
            for growth in std::iter::once(pose.growth).chain(growths(layer)) {
                pose.growth = growth;
                let mut prefetch = |content| {
                    prefetcher.content(
                        content,
                        &LayerTransform::new(&pose, content, 0),
                        &mut self.joints,
                    );
                };
                match &stage.layers[index].handover {
                    None => prefetch(&layer.content),
                    Some(handover) => {
                        handover.stretches.iter().for_each(|part| prefetch(&part.content))
                    }
                }
            }
        }
    }
}

/// What a layer's `scale` track comes to between its keys, over its value at time 0.
fn growths(layer: &Layer) -> impl Iterator<Item = [f64; 2]> {
    let (track, start) = (layer.tracks.get(Property::Scale), layer.written(Property::Scale));
    let keys = track.into_iter().flat_map(|track| {
        (1..track.keys().len()).map(move |key| [key - 1, key].map(|key| track.key(key).1[0]))
    });
    let between = move |[from, to]: [[f64; 4]; 2]| {
        let steps = (0..2)
            .map(|a| (to[a] / from[a]).ln().abs() / SCALE_STEP.ln())
            .fold(1.0, f64::max)
            .ceil();
        (0..=steps as u32).map(move |step| {
            per_axis(|a| from[a] * (to[a] / from[a]).powf(f64::from(step) / steps) / start[a])
        })
    };
    keys.flat_map(between).take(MAX_GROWTHS)
}

struct Prefetcher<'a> {
    emitter: Emitter<'a>,
    images_left: usize,
    joints_left: usize,
}

impl Prefetcher<'_> {
    fn content(&mut self, content: &Content, transform: &LayerTransform<'_>, joints: &mut Joints) {
        for sprite in content.sprites() {
            let Some(mut axes) = transform.passes(sprite).next() else { continue };
            match content {
                Content::Scatter(scatter) => self.scattered(scatter, sprite, axes),
                Content::Sequence(row) => {
                    let extend = [transform.gap[row.axis] == 0.0; 2];
                    axes[row.axis].tiling = Tiling::Once { extend };
                    self.images(sprite.frames(), axes);
                }
                _ => self.images(sprite.frames(), axes),
            }
        }
        if let Content::Sequence(row) = content
            && transform.gap[row.axis] == 0.0
            && sequence::has_joints(&self.emitter)
            // Of a long shuffle's joints, the few that could be prefetched would hardly ever come.
            && (row.shuffle.is_none() || row.round().len().pow(2) <= MAX_JOINTS)
        {
            self.joints(row, transform, joints);
        }
    }

    fn scattered(&mut self, scatter: &Scatter, sprite: &Sprite, axes: [Axis; 2]) {
        let Emitter { filter, scaling, plane, .. } = self.emitter;
        let rotation =
            Rotation::from_degrees(if scatter.turns() || plane.is_some() { 45.0 } else { 0.0 });
        let [mut scale, largest] = scatter.scale;
        while self.images_left > 0 {
            for frame in 0..sprite.frames().len().min(self.images_left) {
                let instances = &[Instance::new(
                    [0.5; 2],
                    axes.map(|axis| axis.texel * scale),
                    rotation,
                    frame,
                )];
                let sprites =
                    Sprites { sprites: std::slice::from_ref(sprite), instances, filter, scaling };
                self.emitter.emit(Shape::Sprites(sprites), Clip::whole([1; 2]));
                self.images_left -= 1;
            }
            if scale >= largest {
                break;
            }
            scale = largest.min(scale * SCALE_STEP);
        }
    }

    fn joints(&mut self, row: &Sequence, transform: &LayerTransform<'_>, joints: &mut Joints) {
        let (a, layer, count) = (row.axis, transform.layer, row.sprites.len());
        let Some(mut axes) = transform.passes(&row.sprites[0]).next() else { return };
        axes[a].tiling = Tiling::Once { extend: [true; 2] };
        let deepest = sequence::across_meetings(row, axes[a].texel, self.emitter.slack()).1;
        // The pictures that may come after one. A lead-in follows the round that lies before it.
        let followers = |first: usize| {
            let ends_round = first + 1 == count || (row.shuffle.is_some() && first >= row.lead_in);
            let next = match row.shuffle {
                Some(_) if first + 1 >= row.lead_in => row.lead_in..count,
                _ if ends_round => row.lead_in..row.lead_in + 1,
                _ => first + 1..first + 2,
            };
            next.chain((ends_round && row.lead_in > 0).then_some(0))
        };
        // Animations of one rate meet frame by frame, so those pairs come first.
        let lags = row.sprites.iter().fold(0, |max, sprite| sprite.frames().len().max(max));
        for (lag, first) in (0..lags).flat_map(|lag| (0..count).map(move |first| (lag, first))) {
            for second in followers(first) {
                let pair = if row.backwards { [second, first] } else { [first, second] };
                let [before, after] = pair.map(|index| row.sprites[index].frames());
                let depth = deepest.min(before[0].size()[a]).min(after[0].size()[a]);
                axes[a].texels = 2 * depth;
                let pairs = if lag < before.len().min(after.len()) {
                    before.len().max(after.len())
                } else {
                    0
                };
                let ways = 1 + usize::from(layer.mirror[a]);
                for (frame, odd) in (0..pairs * ways).map(|index| (index / ways, index % ways == 1))
                {
                    let Some(left) = self.joints_left.checked_sub(1) else { return };
                    self.joints_left = left;
                    let flip = layer.flip[a] ^ odd;
                    let sides = [
                        Side::new(row, pair[0], frame % before.len(), flip),
                        Side::new(
                            row,
                            pair[1],
                            (frame + lag) % after.len(),
                            flip ^ layer.mirror[a],
                        ),
                    ];
                    self.images(std::slice::from_ref(joints.between(sides, a, depth)), axes);
                }
            }
        }
    }

    fn images(&mut self, pictures: &[Arc<Picture>], axes: [Axis; 2]) {
        let Emitter { filter, scaling, .. } = self.emitter;
        for picture in pictures.iter().take(self.images_left) {
            let image = TiledImage { picture, axes, filter, scaling };
            self.emitter.emit(Shape::Picture(image), Clip::whole([1; 2]));
            self.images_left -= 1;
        }
    }
}

//! Lists what layers may come to show at their present scale, so that it can be got ready early.

use std::ops::RangeBounds;
use std::sync::Arc;

use super::joints::{Joints, Side};
use super::{Emitter, LayerTransform, Placer, sequence};
use crate::backend::{Axis, Clip, Placement, Shape, TiledImage, Tiling};
use crate::scene::{Content, Sequence};
use crate::{Backdrop, Filter, Picture, View, per_axis};

/// The most images that are prefetched for one layer's art. The rest are met as they come.
const MAX_IMAGES: usize = 8192;
/// The most joints that are prefetched in a draw. A shuffle of 16 pictures has this many.
const MAX_JOINTS: usize = 256;
/// A scatter's range of scales is tried in steps of this factor.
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
        let emitter = Emitter::new(draw, 1.0, stage.scene.filter(), stage.motion.now);
        let mut prefetcher = Prefetcher { emitter, images_left: 0, joints_left: MAX_JOINTS };
        for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
            if !prefetcher.emitter.begin_layer(stage, index) {
                continue;
            }
            let mut prefetch = |content| {
                let transform = LayerTransform::new(stage, index, content, 0, &framing);
                prefetcher.content(content, &transform, &mut self.joints);
            };
            match &stage.layers[index].handover {
                None => prefetch(&stage.scene.layers()[index].content),
                Some(handover) => {
                    handover.stretches.iter().for_each(|part| prefetch(&part.content))
                }
            }
        }
    }
}

struct Prefetcher<'a> {
    emitter: Emitter<'a>,
    images_left: usize,
    joints_left: usize,
}

impl Prefetcher<'_> {
    fn content(&mut self, content: &Content, transform: &LayerTransform<'_>, joints: &mut Joints) {
        self.images_left = MAX_IMAGES;
        for sprite in content.sprites() {
            let mut axes = per_axis(|a| transform.tiled(a, sprite));
            match content {
                Content::Scatter(scatter) => {
                    let [mut scale, most] = scatter.scale;
                    while self.images_left > 0 {
                        let scaled =
                            |axis: Axis| Axis::alone(0.0, axis.texel * scale, axis.texels, false);
                        self.images(sprite.frames(), axes.map(scaled));
                        if scale >= most {
                            break;
                        }
                        scale = most.min(scale * SCALE_STEP);
                    }
                }
                Content::Sequence(row) => {
                    let extend = [transform.gap[row.axis] == 0.0; 2];
                    axes[row.axis].tiling = Tiling::Once { extend };
                    self.images(sprite.frames(), axes);
                }
                Content::Image(_) | Content::Fill(_) => self.images(sprite.frames(), axes),
            }
        }
        if let Content::Sequence(row) = content
            && transform.gap[row.axis] == 0.0
            && self.emitter.filter != Filter::Nearest
            // Of a long shuffle's joints, the few that could be prefetched would hardly ever come.
            && (row.shuffle.is_none() || row.round().len().pow(2) <= MAX_JOINTS)
        {
            self.joints(row, transform, joints);
        }
    }

    fn joints(&mut self, row: &Sequence, transform: &LayerTransform<'_>, joints: &mut Joints) {
        let (a, layer, count) = (row.axis, transform.layer, row.sprites.len());
        let mut axes = per_axis(|a| transform.tiled(a, &row.sprites[0]));
        axes[a].tiling = Tiling::Once { extend: [true; 2] };
        let deepest = sequence::across_meetings(axes[a].texel).1;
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
        let lags = row.sprites.iter().fold(0, |most, sprite| sprite.frames().len().max(most));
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
                        Side { picture: &before[frame % before.len()], flip },
                        Side {
                            picture: &after[(frame + lag) % after.len()],
                            flip: flip ^ layer.mirror[a],
                        },
                    ];
                    self.images(std::slice::from_ref(joints.between(sides, a, depth)), axes);
                }
            }
        }
    }

    fn images(&mut self, pictures: &[Arc<Picture>], axes: [Axis; 2]) {
        let Emitter { filter, scaling, .. } = self.emitter;
        for picture in pictures.iter().take(self.images_left) {
            let stamp = TiledImage { picture, axes, filter, scaling };
            self.emitter.emit(Shape::Picture(stamp), Clip::whole([1; 2]));
            self.images_left -= 1;
        }
    }
}

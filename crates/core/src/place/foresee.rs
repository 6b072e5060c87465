//! Lists what layers may come to show at their present scale, so that it can be got ready early.

use std::ops::RangeBounds;
use std::sync::Arc;

use super::joints::{Joints, Side};
use super::{Pen, Placer, Stance, sequence};
use crate::scene::{Content, Sequence};
use crate::{
    Axis, Backdrop, Clip, Filter, Picture, Placement, Shape, Stamp, Tiling, View, per_axis,
};

/// The most stamps that are foreseen for one layer's art. The rest are met as they come.
const MOST_STAMPS: usize = 8192;
/// The most joints that are foreseen in a draw. A shuffle of 16 pictures has this many.
const MOST_JOINTS: usize = 256;
/// A scatter's range of scales is tried in steps of this factor.
const SCALE_STEP: f64 = 1.05;

impl Placer {
    /// Calls `draw` with each frame, scale and joint of the pictures of `layers`, in view or not.
    /// Where these stamps stand means nothing.
    pub(crate) fn foresee(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
        draw: &mut dyn FnMut(&Placement<'_>),
    ) {
        let stage = &backdrop.stage;
        let framing = backdrop.framing(stage, view);
        let pen = Pen::new(draw, 1.0, stage.scene.filter(), stage.motion.now);
        let mut seer = Seer { pen, stamps_left: 0, joints_left: MOST_JOINTS };
        for index in (0..stage.layers.len()).filter(|index| layers.contains(index)) {
            if !seer.pen.take_up(stage, index) {
                continue;
            }
            let mut foresee = |content| {
                let stance = Stance::new(stage, index, content, 0, &framing);
                seer.content(content, &stance, &mut self.joints);
            };
            match &stage.layers[index].handover {
                None => foresee(&stage.scene.layers()[index].content),
                Some(handover) => handover.stretches.iter().for_each(|part| foresee(&part.content)),
            }
        }
    }
}

struct Seer<'a> {
    pen: Pen<'a>,
    stamps_left: usize,
    joints_left: usize,
}

impl Seer<'_> {
    fn content(&mut self, content: &Content, stance: &Stance<'_>, joints: &mut Joints) {
        self.stamps_left = MOST_STAMPS;
        for sprite in content.sprites() {
            let mut axes = per_axis(|a| stance.tiled(a, sprite));
            match content {
                Content::Scatter(scatter) => {
                    let [mut scale, most] = scatter.scale;
                    while self.stamps_left > 0 {
                        let scaled =
                            |axis: Axis| Axis::alone(0.0, axis.texel * scale, axis.texels, false);
                        self.stamps(sprite.frames(), axes.map(scaled));
                        if scale >= most {
                            break;
                        }
                        scale = most.min(scale * SCALE_STEP);
                    }
                }
                Content::Sequence(row) => {
                    let extend = [stance.gap[row.axis] == 0.0; 2];
                    axes[row.axis].tiling = Tiling::Once { extend };
                    self.stamps(sprite.frames(), axes);
                }
                Content::Image(_) | Content::Fill(_) => self.stamps(sprite.frames(), axes),
            }
        }
        if let Content::Sequence(row) = content
            && stance.gap[row.axis] == 0.0
            && self.pen.filter != Filter::Nearest
            // Of a long shuffle's joints, the few that could be foreseen would hardly ever come.
            && (row.shuffle.is_none() || row.round().len().pow(2) <= MOST_JOINTS)
        {
            self.joints(row, stance, joints);
        }
    }

    fn joints(&mut self, row: &Sequence, stance: &Stance<'_>, joints: &mut Joints) {
        let (a, layer, count) = (row.axis, stance.layer, row.sprites.len());
        let mut axes = per_axis(|a| stance.tiled(a, &row.sprites[0]));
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
                    self.stamps(std::slice::from_ref(joints.between(sides, a, depth)), axes);
                }
            }
        }
    }

    fn stamps(&mut self, pictures: &[Arc<Picture>], axes: [Axis; 2]) {
        let Pen { filter, many_scales, .. } = self.pen;
        for picture in pictures.iter().take(self.stamps_left) {
            let stamp = Stamp { picture, axes, filter, many_scales };
            self.pen.hand(Shape::Picture(stamp), Clip::whole([1; 2]));
            self.stamps_left -= 1;
        }
    }
}

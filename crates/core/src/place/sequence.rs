//! Places the pictures of a sequence so that they draw like one long picture.
//!
//! Neighbours that touch are cut at whole pixels, which leaves no seam. The few pixels whose filter
//! reaches into both come from a joint.

use super::emitter::Emitter;
use super::joints::{Joints, Side};
use crate::backend::{Axis, Clip, Scaling, Tiling};
use crate::layout::{LayerTransform, Strip};
use crate::scene::Sequence;
use crate::{Filter, limits, per_axis};

/// Pictures that start within this many pixels of the one before are skipped, which bounds the
/// work by the output's size.
const MIN_SPACING: f64 = 0.5;
/// They are skipped sooner where many layers or bands would come to more pictures than this.
const MAX_PICTURES: f64 = limits::SCATTERED as f64;

/// How many pixels the filter reaches across a meeting, and the texels that it needs on each side.
pub(super) fn across_meetings(sequence: &Sequence, texel: f64, slack: f64) -> (f64, u32) {
    let blur = sequence.sharp.as_ref().map_or(0, |(_, blur)| blur.radius(sequence.axis));
    let reach = if texel < 1.0 { 3.0 } else { texel / 2.0 } + slack + f64::from(blur) * texel;
    let depth = (2.0 * reach / texel).ceil().min((limits::SIDE / 2 - 1).into()) as u32 + 1;
    (reach, depth.next_power_of_two())
}

/// Whether pictures that meet need a joint. On a plane even `nearest` does, as the cut is not exact.
pub(super) fn has_joints(emitter: &Emitter<'_>) -> bool {
    emitter.filter != Filter::Nearest || emitter.plane.is_some()
}

pub(super) fn place(
    mut strip: Strip<'_>,
    transform: &LayerTransform<'_>,
    clip: &Clip,
    joints: &mut Joints,
    emitter: &mut Emitter<'_>,
) {
    for across in transform.tiled(1 - strip.sequence.axis, &strip.sequence.sprites[0]) {
        place_pass(&mut strip, across, transform, clip, joints, emitter);
    }
}

fn place_pass(
    strip: &mut Strip<'_>,
    across: Axis,
    transform: &LayerTransform<'_>,
    clip: &Clip,
    joints: &mut Joints,
    emitter: &mut Emitter<'_>,
) {
    let (sequence, layer) = (strip.sequence, transform.layer);
    let a = sequence.axis;
    let texel = transform.unit[a] / sequence.sprites[0].density();
    let axes = |start, texels, flip, extend| {
        let along = Axis { start, texel, texels, flip, tiling: Tiling::Once { extend } };
        per_axis(|axis| if axis == a { along.near(transform.surface[a]) } else { across })
    };
    let pixel = |position: f64| transform.pixel(a, position);
    let position = |pixel: f64| transform.position(a, pixel);

    let margin = f64::from(sequence.sprites[0].margin()[a]) * texel;
    let touching = transform.gap[a] == 0.0 && margin == 0.0;
    let (reach, depth) = across_meetings(sequence, texel, emitter.slack());
    // Along a far row of a floor, a joint would be a small part of a pixel's footprint.
    let is_far_row = matches!(emitter.scaling, Scaling::Scanline { .. }) && a == 0 && texel < 1.0;
    let has_joints = has_joints(emitter) && !is_far_row;

    let (near, far) =
        (f64::from(clip.0[a].start) - reach - margin, f64::from(clip.0[a].end) + reach + margin);
    // Each row of a floor is placed on its own.
    let rows = if layer.perspective.is_some() { transform.surface[1] } else { 1.0 };
    let min_spacing =
        MIN_SPACING.max(rows * clip.0[a].len() as f64 / (MAX_PICTURES * sequence.share));
    let mut indices = [strip.index_at(position(near)), strip.index_at(position(far))];
    let mut ends = [i64::MIN, i64::MAX];
    if !layer.repeat[a] {
        ends = [0, sequence.sprites.len() as i64 - 1];
        indices = indices.map(|index| index.clamp(ends[0], ends[1]));
    }

    let time = emitter.time;
    let flip = |index: i64| layer.flip[a] ^ (layer.mirror[a] && index % 2 != 0);
    let [mut index, last] = indices;
    // The pixels before this are drawn already.
    let mut drawn = f64::NEG_INFINITY;
    for _ in 0..((far - near).min(1e6) / min_spacing) as u32 * 2 + 2 {
        if index > last {
            break;
        }
        let cell = strip.cell(index);
        let following = strip.index_at(position(pixel(cell.start) + min_spacing)).max(index + 1);
        let next = strip.cell(following.min(ends[1]));
        let (picture, texels) = (cell.sprite.frame_at(time, 0.0), cell.sprite.texels()[a]);
        let extend =
            [0, 1].map(|end| if index == ends[end] { layer.extend[a][end] } else { touching });
        let own = axes(pixel(cell.start) - margin, texels, flip(index), extend);
        if !touching || index == ends[1] {
            emitter.image(picture, own, &clip.cut(a, drawn, f64::INFINITY));
        } else {
            let meeting = pixel(next.start);
            let depth = depth.min(texels).min(next.sprite.texels()[a]);
            let reach = reach.min(f64::from(depth) * texel / 2.0);
            let filtered = has_joints && following == index + 1 && reach >= MIN_SPACING;
            let reach = if filtered { reach } else { 0.0 };
            emitter.image(picture, own, &clip.cut(a, drawn, meeting - reach));
            drawn = meeting + reach;
            let between = clip.cut(a, meeting - reach, drawn);
            if !between.is_empty() {
                let [before, after] = [(&cell, index), (&next, following)].map(|(cell, index)| {
                    Side::new(sequence, cell.index, cell.sprite.frame_index(time, 0.0), flip(index))
                });
                let joint = axes(meeting - f64::from(depth) * texel, 2 * depth, false, [true; 2]);
                emitter.image(joints.between([before, after], a, depth), joint, &between);
            }
        }
        index = if index < ends[1] { following.min(ends[1]) } else { following };
    }
}

//! Places a colour or a gradient. Its tile is the view, and it ignores motion and zoom.

use super::emitter::{Emitter, level};
use crate::backend::{Clip, Gradient, Stop};
use crate::layout::Pose;
use crate::per_axis;

pub(super) fn place(stops: &[Stop], pose: &Pose<'_>, emitter: &mut Emitter<'_>) {
    let (output, mut clip) = (pose.framing.output, pose.clip());
    let hinge = per_axis(|a| (pose.layer.pivot[a] - 0.5) * output[a]);
    let top = pose.middle[1] - output[1] / 2.0 + (pose.turn.inverse().apply(hinge)[1] - hinge[1]);
    let gradient = Gradient { stops, top, height: output[1] };
    let Some(floor) = pose.floor else {
        if stops.len() > 1 {
            return emitter.fill(gradient, &clip);
        }
        // One colour looks the same however it is turned.
        emitter.plane = None;
        let whole = Clip::whole(output.map(|pixels| pixels as u32));
        return emitter.fill(Gradient { top: 0.0, ..gradient }, &whole);
    };
    for row in floor.rows(clip.0[1].end) {
        let opacity = level(floor.scanline(row).opacity);
        if opacity == 255 {
            clip.0[1] = if floor.depth > 0.0 { row..clip.0[1].end } else { 0..row + 1 };
            return emitter.fill(gradient, &clip);
        }
        emitter.faded(opacity, |emitter| {
            emitter.fill(gradient, &Clip([clip.0[0].clone(), row..row + 1]))
        });
    }
}

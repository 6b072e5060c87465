//! Tracks in a loop. A periodic one is stretched to whole cycles, one that ends never fits, and one
//! that runs by a parameter follows that.

use super::{Change, Movement, Retime, TrackId, is_shown};
use crate::Scene;
use crate::track::Track;

/// Changes each track that runs by the time and changes, as `fit` says. `fit` is given the rate in
/// cycles a second or, for a track that ends, the time of its last key.
pub(super) fn retime(scene: &mut Scene, mut fit: impl FnMut(Change) -> Retime) {
    let mut retime = |layer, id, track: &mut Track| {
        if track.by().is_some() || !track.changes() {
            return;
        }
        let (movement, from) = match track.period() {
            Some(period) => (Movement::Track(id), period.recip()),
            None => (Movement::EndingTrack(id), track.keys().last().unwrap_or(0.0)),
        };
        match fit(Change::new(layer, movement, from, None)) {
            Retime::Keep => {}
            Retime::Faster(factor) => *track = track.stretched(factor.recip()),
            Retime::Hold => *track = track.held(0.0),
        }
    };
    for (index, param) in scene.params.iter_mut().enumerate() {
        retime(None, TrackId::Param(index), &mut param.track);
    }
    for (property, track) in &mut scene.tracks.0 {
        retime(None, TrackId::Key(*property), track);
    }
    for (index, layer) in scene.layers.iter_mut().enumerate().filter(|(_, layer)| is_shown(layer)) {
        for (property, track) in &mut layer.tracks.0 {
            retime(Some(index), TrackId::Key(*property), track);
        }
    }
}

/// How many seconds of motion a layer makes in a second, taken over a period of its `speed`.
/// It is 0 where there is nothing to fit: it comes back by itself, or its `speed` never does.
pub(super) fn clock_rate(scene: &Scene, layer: usize) -> f64 {
    let rate = scene.speed_of(layer).map_or(1.0, |track| match track.period() {
        Some(period) => track.integral(period) / period,
        None if track.changes() => 0.0,
        None => track.integral(1.0),
    });
    if rate.abs() < 1e-9 { 0.0 } else { rate }
}

//! What a layer does over and over: spin, sway, flutter, twinkle and animations.

use super::tracks::clock_rate;
use super::{Change, Movement, Retime, is_shown};
use crate::Scene;
use crate::scene::{Content, Layer};

/// Changes each cycle of each layer as `fit` says, which is given the rate in cycles a second.
pub(super) fn retime(scene: &mut Scene, mut fit: impl FnMut(Change) -> Retime) {
    for index in 0..scene.layers.len() {
        let clock = clock_rate(scene, index).abs();
        let mut fit = |movement, rate: f64| match rate > 0.0 {
            true => fit(Change::new(Some(index), movement, rate, None)),
            false => Retime::Keep,
        };
        let layer = &mut scene.layers[index];
        if is_shown(layer) {
            retime_layer(layer, clock, &mut fit);
        }
    }
}

fn retime_layer(layer: &mut Layer, clock: f64, fit: &mut dyn FnMut(Movement, f64) -> Retime) {
    let is_plain = matches!(&layer.content, Content::Fill(stops) if stops.len() == 1);
    if !is_plain {
        layer.spin *= fit(Movement::Spin, layer.spin.abs() / 360.0 * clock).factor();
    }
    if matches!(layer.content, Content::Fill(_)) {
        return;
    }
    // When it is held, an endless period keeps the swing that its phase gives it.
    if let Some(sway) = layer.sway.as_mut().filter(|sway| sway.by != [0.0; 2]) {
        sway.period /= fit(Movement::Sway, clock / sway.period).factor();
    }
    if let Content::Scatter(scatter) = &mut layer.content {
        if let Some(flutter) = scatter.flutter.as_mut().filter(|flutter| flutter.by != [0.0; 2]) {
            flutter.period /= fit(Movement::Flutter, clock / flutter.period).factor();
        }
        if let Some(twinkle) = scatter.twinkle.as_mut().filter(|twinkle| twinkle.depth != 0.0) {
            twinkle.period /= fit(Movement::Twinkle, twinkle.period.recip()).factor();
        }
    }
    layer.content.retime(|sprite| match fit(Movement::Animation, sprite.period().recip()) {
        Retime::Keep => {}
        Retime::Faster(factor) => *sprite = sprite.stretched(factor.recip()),
        Retime::Hold => *sprite = sprite.held(),
    });
}

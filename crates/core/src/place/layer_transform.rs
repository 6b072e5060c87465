//! Where a layer stands on the output. This is the one place that computes it.

use std::f64::consts::TAU;

use crate::backdrop::Stage;
use crate::backend::{Axis, Tiling};
use crate::scene::{Content, Layer};
use crate::spec::Scale;
use crate::view::Framing;
use crate::{Filter, Sprite, Time, limits, per_axis};

/// Where one band of a layer stands. An *art unit* is a scene unit before the layer's `scale`.
#[derive(Clone, Copy)]
pub(crate) struct LayerTransform<'a> {
    pub layer: &'a Layer,
    /// The top-left of one tile before any motion, in scene units.
    pub rest: [f64; 2],
    /// The top-left of that tile now, in pixels. It may be far outside the output.
    pub corner: [f64; 2],
    /// Pixels to a scene unit.
    pub scene_unit: f64,
    /// Pixels to an art unit.
    pub unit: [f64; 2],
    /// The size of a tile, in art units.
    pub tile: [f64; 2],
    /// The gap between tiles, in art units.
    pub gap: [f64; 2],
    /// The output's size, in pixels.
    pub output: [f64; 2],
}

impl<'a> LayerTransform<'a> {
    /// The transform of a layer's own art.
    pub fn of_layer(stage: &'a Stage, index: usize, band: u32, framing: &Framing) -> Self {
        Self::new(stage, index, &stage.scene.layers()[index].content, band, framing)
    }

    /// The transform that a layer has when it shows `content`.
    pub fn new(
        stage: &'a Stage,
        index: usize,
        content: &Content,
        band: u32,
        framing: &Framing,
    ) -> Self {
        let layer = &stage.scene.layers()[index];
        let (mut tile, extent) = (content.tile(), framing.extent());
        let scale = scale_of(layer.scale, tile, extent);
        let gap = per_axis(|a| layer.spacing[a] / scale[a]);
        let mut offset = stage.layers[index].offset.unwrap_or(layer.offset);
        match content {
            Content::Scatter(scatter) => offset = per_axis(|a| offset[a] + scatter.corner[a]),
            Content::Sequence(row) => {
                tile[row.axis] += gap[row.axis] * (row.in_tile().len() - 1) as f64
            }
            Content::Fill(_) | Content::Image(_) => {}
        }
        let rest = per_axis(|a| {
            let anchored = layer.anchor.map_or(0.0, |anchor| {
                let part = anchor.fractions()[a];
                framing.centre[a] + (part - 0.5) * extent[a] - part * tile[a] * scale[a]
            });
            anchored + offset[a]
        });

        let speed = [layer.bands.speed_of(band), 1.0];
        let travelled = stage.travelled(index);
        let swing = layer.sway.map_or([0.0; 2], |sway| {
            let seconds = stage.motion.moved(index) / Time::TICKS_PER_SECOND as f64;
            let phase = sway.phase - f64::from(band) * layer.bands.phase;
            let sine = (TAU * ((seconds / sway.period).fract() + phase).fract()).sin();
            sway.by.map(|by| by * sine)
        });
        let point = per_axis(|a| {
            let followed = layer.parallax[a] * (framing.camera[a] - layer.origin[a]);
            speed[a] * (travelled[a] - followed) + (rest[a] + swing[a])
        });

        let zoom = framing.zoom.powf(layer.follow_zoom).clamp(1.0 / limits::FACTOR, limits::FACTOR);
        let scene_unit = framing.fit * zoom;
        let unit = scale.map(|scale| scale * scene_unit);
        let mut corner = framing.pixel(point, scene_unit);
        for a in (0..2).filter(|&a| layer.clamp && !layer.repeat[a]) {
            let start = framing.pixel(rest, framing.fit)[a];
            let edges_at_rest = [start, start + tile[a] * scale[a] * framing.fit];
            let (length, output) = (tile[a] * unit[a], framing.output[a]);
            corner[a] = clamped(corner[a], length, output, edges_at_rest, layer.extend[a]);
        }
        let corner = snapped(corner, layer.filter);
        Self { layer, rest, corner, scene_unit, unit, tile, gap, output: framing.output }
    }

    /// How `sprite` lies along axis `a` if it is the layer's tile.
    pub fn tiled(&self, a: usize, sprite: &Sprite) -> Axis {
        let layer = self.layer;
        let tiling = match layer.repeat[a] {
            true => Tiling::Repeat { gap: self.gap[a] * sprite.density(), mirror: layer.mirror[a] },
            false => Tiling::Once { extend: layer.extend[a] },
        };
        let (texel, texels) = (self.unit[a] / sprite.density(), sprite.texels()[a]);
        Axis { start: self.corner[a], texel, texels, flip: layer.flip[a], tiling }
            .near(self.output[a])
    }
}

/// Rounds a corner to whole pixels, halves up, if the filter wants that.
pub(super) fn snapped(corner: [f64; 2], filter: Filter) -> [f64; 2] {
    if filter == Filter::Nearest {
        corner.map(|at| (at + (0.5 + Axis::TIE)).floor())
    } else {
        corner
    }
}

fn scale_of(scale: Scale, tile: [f64; 2], view: [f64; 2]) -> [f64; 2] {
    // A scatter's area may be a line, which no scale stretches across the view.
    let [across, down] =
        per_axis(|a| if tile[a] > 0.0 { (view[a] / tile[a]).min(limits::DISTANCE) } else { 1.0 });
    match scale {
        Scale::By(factors) => factors,
        Scale::Width => [across; 2],
        Scale::Height => [down; 2],
        Scale::Cover => [across.max(down); 2],
        Scale::Contain => [across.min(down); 2],
        Scale::Stretch => [across, down],
        Scale::Shrink => [across.min(1.0); 2],
    }
}

/// Holds a tile's edges out of the view. A tile smaller than the view cannot hide both, so there
/// only an edge that is out of view at rest, and at zoom 1, is held.
fn clamped(mut corner: f64, length: f64, output: f64, at_rest: [f64; 2], extend: [bool; 2]) -> f64 {
    let covers = length >= output;
    if !extend[0] && (covers || at_rest[0] <= Axis::TIE) {
        corner = corner.min(0.0);
    }
    if !extend[1] && (covers || at_rest[1] >= output - Axis::TIE) {
        corner = corner.max(output - length);
    }
    corner
}

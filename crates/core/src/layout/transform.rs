//! Where a layer stands on its surface. This is the one place that computes it.

use std::f64::consts::TAU;

use super::{Floor, Pose, Scanline};
use crate::backend::{Axis, Rotation, Tiling};
use crate::scene::{Content, Layer};
use crate::{Filter, Sprite, per_axis};

/// Copies whose margins overlap are drawn in at most this many passes along an axis.
const MAX_PASSES: f64 = 16.0;

/// Where one band of a layer stands. An *art unit* is a scene unit before the layer's `scale`.
#[derive(Clone, Copy)]
pub(crate) struct LayerTransform<'a> {
    pub layer: &'a Layer,
    /// The top-left of one tile before any motion, in scene units.
    pub rest: [f64; 2],
    /// The top-left of that tile now, in pixels. It may be far outside the surface.
    pub corner: [f64; 2],
    /// Pixels to a scene unit.
    pub scene_unit: f64,
    /// Scene units to an art unit, as it is laid out.
    pub scale: [f64; 2],
    /// Pixels to an art unit.
    pub unit: [f64; 2],
    /// The size of a tile, in art units.
    pub tile: [f64; 2],
    /// The gap between tiles, in art units.
    pub gap: [f64; 2],
    /// How far velocity has taken it along its own axes, in art units.
    pub travel: [f64; 2],
    /// The surface's size, in pixels.
    pub surface: [f64; 2],
}

impl<'a> LayerTransform<'a> {
    /// Where one band of a layer stands when it shows `content`.
    pub fn new(pose: &Pose<'a>, content: &Content, band: u32) -> Self {
        let mut transform = Self::from_middle(pose, content, band);
        transform.corner = per_axis(|a| pose.middle[a] + transform.corner[a]);
        if pose.plane.is_none() && pose.floor.is_none() {
            transform.corner = snapped(transform.corner, pose.layer.filter);
        }
        transform
    }

    /// The same with `corner` measured from the middle of the output.
    pub(super) fn from_middle(pose: &Pose<'a>, content: &Content, band: u32) -> Self {
        let Pose { layer, ref framing, mut offset, scene_unit, growth, .. } = *pose;
        let (mut tile, extent) = (content.tile(), framing.extent());
        let scale = layer.scale.factors(tile, extent);
        let gap = per_axis(|a| layer.spacing[a] / scale[a]);
        match content {
            Content::Scatter(scatter) => offset = per_axis(|a| offset[a] + scatter.corner[a]),
            Content::Sequence(row) => {
                tile[row.axis] += gap[row.axis] * (row.in_tile().len() - 1) as f64
            }
            Content::Fill(_) | Content::Image(_) | Content::Map(_) => {}
        }
        let size = per_axis(|a| tile[a] * scale[a]);
        let rest = per_axis(|a| {
            let anchored = layer.anchor.map_or(0.0, |anchor| {
                let part = anchor.fractions()[a];
                framing.center[a] + (part - 0.5) * extent[a] - part * size[a]
            });
            anchored + offset[a]
        });

        let speed = [layer.bands.speed_of(band), 1.0];
        let swing = layer.sway.map_or([0.0; 2], |sway| {
            per_axis(|a| {
                let phase = sway.phase[a] - f64::from(band) * layer.bands.phase;
                sway.by[a] * (TAU * ((pose.clock / sway.period).fract() + phase).fract()).sin()
            })
        });
        let followed = per_axis(|a| layer.parallax[a] * (framing.camera[a] - layer.origin[a]));
        let mut corner = per_axis(|a| {
            let point = speed[a] * (pose.travelled[a] - followed[a]) + (rest[a] + swing[a]);
            scene_unit * (point - framing.center[a])
        });
        let mut held = [0.0; 2];
        for a in (0..2).filter(|&a| layer.clamp && !layer.repeat[a]) {
            let (start, output) = (framing.pixel(rest, framing.fit)[a], framing.output[a]);
            let at_rest = [start, start + size[a] * framing.fit];
            let free = output / 2.0 + corner[a];
            let kept = clamped(free, size[a] * scene_unit, output, at_rest, layer.extend[a]);
            (held[a], corner[a]) = ((kept - free) / scene_unit, kept - output / 2.0);
        }

        // From here on, all is along the layer's own axes.
        let own = |vector| pose.turn.inverse().apply(vector);
        let drifts = layer.repeat == [false; 2];
        let travel = if drifts { own(pose.travelled) } else { pose.travelled };
        let travel = per_axis(|a| speed[a] * travel[a]);
        // From the hinge to the corner. What repeats travels along its own axes, past its hinge.
        let arm = per_axis(|a| if drifts { 0.0 } else { travel[a] } - layer.pivot[a] * size[a]);
        if pose.turn != Rotation::IDENTITY {
            let pivot = per_axis(|a| layer.pivot[a] * size[a]);
            let hinge =
                own(per_axis(|a| rest[a] + pivot[a] + swing[a] + held[a] - framing.center[a]));
            let followed = own(followed);
            corner = per_axis(|a| {
                scene_unit * (hinge[a] - speed[a] * followed[a] + travel[a] - pivot[a])
            });
        }
        for a in 0..2 {
            let from_fixed_point = if layer.repeat[a] { corner[a] } else { scene_unit * arm[a] };
            corner[a] += (growth[a] - 1.0) * from_fixed_point;
        }
        let unit = per_axis(|a| scale[a] * scene_unit * growth[a]);
        let (travel, surface) = (per_axis(|a| travel[a] / scale[a]), pose.surface());
        Self { layer, rest, corner, scene_unit, scale, unit, tile, gap, travel, surface }
    }

    /// How the flat layer stands for one row of a floor.
    pub fn projected(self, floor: &Floor, &Scanline { y, k, .. }: &Scanline) -> Self {
        let middle = floor.vanishing[0];
        let corner = [
            middle + (self.corner[0] - middle) * k,
            y + (self.corner[1] - floor.flat_y(k)) * k * k,
        ];
        Self { corner, unit: [self.unit[0] * k, self.unit[1] * k * k], ..self }
    }

    /// The pixel at which a `position` along axis `a` lies, in art units from the corner.
    pub fn pixel(&self, a: usize, position: f64) -> f64 {
        self.corner[a] + position * self.unit[a]
    }

    /// The inverse of [`LayerTransform::pixel`].
    pub fn position(&self, a: usize, pixel: f64) -> f64 {
        (pixel - self.corner[a]) / self.unit[a]
    }

    /// How `sprite` lies along axis `a` if it is the layer's tile. That takes more than one pass
    /// only where its margins reach into the next copy.
    pub fn tiled(&self, a: usize, sprite: &Sprite) -> impl Iterator<Item = Axis> + Clone + use<> {
        let Layer { repeat, mirror, flip, extend, .. } = *self.layer;
        let (texel, texels) = (self.unit[a] / sprite.density(), sprite.texels()[a]);
        let margin = f64::from(sprite.margin()[a]);
        let gap = self.gap[a] * sprite.density() - 2.0 * margin;
        let period = f64::from(texels) + gap;
        let mut passes = 1.0;
        // With no gap at all, sampling would wrap across the margins.
        if repeat[a] && margin > 0.0 && gap <= 0.0 {
            passes = ((f64::from(texels) / period).floor() + 1.0).min(MAX_PASSES - 1.0);
            passes += if mirror[a] { passes % 2.0 } else { 0.0 };
        }
        let tiling = match repeat[a] {
            true => Tiling::Repeat {
                gap: (gap + (passes - 1.0) * period).max(0.0),
                mirror: mirror[a] && passes == 1.0,
            },
            false => Tiling::Once { extend: extend[a] },
        };
        let (start, surface) = (self.corner[a] - margin * texel, self.surface[a]);
        (0..passes as u32).map(move |pass| {
            let start = start + f64::from(pass) * period * texel;
            let flip = flip[a] ^ (mirror[a] && pass % 2 == 1);
            Axis { start, texel, texels, flip, tiling }.near(surface)
        })
    }

    /// Every pass of `sprite` as the layer's tile.
    pub fn passes(&self, sprite: &Sprite) -> impl Iterator<Item = [Axis; 2]> + use<> {
        let across = self.tiled(0, sprite);
        self.tiled(1, sprite).flat_map(move |down| across.clone().map(move |across| [across, down]))
    }
}

/// Rounds a corner to whole pixels, halves up, if the filter wants that.
pub(crate) fn snapped(corner: [f64; 2], filter: Filter) -> [f64; 2] {
    if filter == Filter::Nearest {
        corner.map(|at| (at + (0.5 + Axis::TIE)).floor())
    } else {
        corner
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

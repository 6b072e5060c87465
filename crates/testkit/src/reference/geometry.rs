//! Where a layer's one picture lies for each pixel, by the formulas of the scene reference.

use std::f64::consts::TAU;

use crankie_core::backend::{Axis, Tiling};
use crankie_core::scene::{Layer, Property};
use crankie_core::spec::{Fit, Scale};
use crankie_core::{Backdrop, Filter, View};

use super::tracks::Moment;

/// A vector turned clockwise by `degrees`.
fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    [cos * x - sin * y, sin * x + cos * y]
}

/// One layer in one view at one moment.
pub struct Geometry<'a> {
    layer: &'a Layer,
    output: [f64; 2],
    fit: f64,
    centre: [f64; 2],
    camera: [f64; 2],
    /// Pixels to a scene unit.
    pixels: f64,
    clock: f64,
    offset: [f64; 4],
    /// What a `scale` track has come to.
    scale: Option<[f64; 4]>,
    angle: f64,
    camera_angle: f64,
}

/// What one pixel takes from a picture.
pub struct Sample {
    pub axes: [Axis; 2],
    /// The pixel's middle, along those axes.
    pub at: [f64; 2],
    pub filter: Filter,
    pub footprint: f64,
    pub opacity: f64,
}

impl<'a> Geometry<'a> {
    pub fn new(backdrop: &'a Backdrop, view: &View, moment: Moment<'_>, index: usize) -> Self {
        let (scene, output, ratio) =
            (backdrop.scene(), view.size().map(f64::from), view.pixel_ratio());
        let design = scene.size().unwrap_or(output.map(|side| side / ratio));
        let (across, down) = (output[0] / design[0], output[1] / design[1]);
        let fit = match scene.fit() {
            _ if scene.size().is_none() => ratio,
            Fit::Cover => across.max(down),
            Fit::Contain => across.min(down),
            Fit::Width => across,
            Fit::Height => down,
            Fit::Integer => across.min(down).floor().max(1.0),
            _ => ratio,
        };
        let (align, layer) = (scene.align().fractions(), &scene.layers()[index]);
        let (clock, [x, y]) = (moment.clock(index), layer.offset);
        Self {
            layer,
            output,
            fit,
            centre: [0, 1]
                .map(|a| align[a] * design[a] - (align[a] * output[a] - output[a] / 2.0) / fit),
            camera: backdrop.camera(),
            pixels: fit * backdrop.zoom().powf(layer.follow_zoom),
            clock,
            offset: moment.value(&layer.tracks, Property::Offset, [x, y, x, y]),
            scale: layer.tracks.get(Property::Scale).map(|track| moment.values(track)[0]),
            angle: moment.value(&layer.tracks, Property::Angle, [layer.angle; 4])[0]
                + layer.spin * clock,
            camera_angle: layer.follow_angle * backdrop.camera_angle(),
        }
    }

    /// Where the middle of a pixel lies from the output's, along the layer's own axes.
    fn along_layer(&self, pixel: [u32; 2]) -> [f64; 2] {
        turned(
            [0, 1].map(|a| f64::from(pixel[a]) + 0.5 - self.output[a] / 2.0),
            self.camera_angle - self.angle,
        )
    }

    /// On a floor: the scale at `y` pixels below the middle, the pixels from the horizon to the
    /// near row, and how much shows there.
    fn floor_at(&self, y: f64) -> Option<(f64, f64, f64)> {
        let floor = self.layer.perspective?;
        let depth = (floor.near.unwrap_or(self.output[1] / self.fit) - floor.horizon) * self.pixels;
        let beyond = (y - (floor.horizon - self.centre[1]) * self.pixels) * depth.signum();
        let covered = (beyond + 0.5).clamp(0.0, 1.0);
        let distance = (beyond + 0.5 - covered / 2.0).max(1e-9);
        Some((
            distance / depth.abs(),
            depth,
            covered * (distance / (floor.fade * self.pixels)).min(1.0),
        ))
    }

    /// How far down a fill a pixel lies, from 0 to 1, and how much of it shows.
    pub fn fill_at(&self, pixel: [u32; 2]) -> (f64, f64) {
        let hinge = [0, 1].map(|a| (self.layer.pivot[a] - 0.5) * self.output[a]);
        let y = self.along_layer(pixel)[1];
        let down = y - turned(hinge, -self.angle)[1] + hinge[1];
        (down / self.output[1] + 0.5, self.floor_at(y).map_or(1.0, |floor| floor.2))
    }

    pub fn sample(&self, pixel: [u32; 2], texels: [u32; 2], density: f64) -> Sample {
        let (layer, at) = (self.layer, self.along_layer(pixel));
        let floor = self.floor_at(at[1]);
        let axes = |band| {
            let [x, y] = self.axes(texels, density, band);
            let Some((k, depth, _)) = floor else { return [x, y] };
            let near = (layer.perspective.map_or(0.0, |floor| floor.horizon) - self.centre[1])
                * self.pixels
                + depth;
            let flat = near - depth * (1.0 / k - 1.0);
            [
                Axis { start: x.start * k, texel: x.texel * k, ..x },
                Axis { start: at[1] + (y.start - flat) * k * k, texel: y.texel * k * k, ..y },
            ]
        };
        let first = axes(0);
        let mut row = at[1] - first[1].start;
        if self.is_turned() && floor.is_none() {
            // Turned bands are cut a whole number of pixels from the layer's corner.
            row = row.floor() + 0.5;
        }
        let mut down = (row + Axis::TIE) / first[1].texel;
        if let Tiling::Repeat { gap, .. } = first[1].tiling {
            down = down.rem_euclid(f64::from(texels[1]) + gap);
        }
        let band = ((down / f64::from(texels[1]) * f64::from(layer.bands.count)) as u32)
            .min(layer.bands.count - 1);
        let axes = if band == 0 { first } else { axes(band) };
        let Some((k, depth, opacity)) = floor else {
            return Sample { axes, at, filter: layer.filter, footprint: 1.0, opacity: 1.0 };
        };
        let ends = [first[0].start, first[0].start + first[0].length()].map(f64::abs);
        let aside = (self.output[0] / 2.0).min(if layer.repeat[0] {
            f64::MAX
        } else {
            ends[0].max(ends[1])
        });
        let filter =
            if axes.iter().any(|axis| axis.texel < 1.0) { Filter::Linear } else { layer.filter };
        Sample { axes, at, filter, footprint: (aside / (k * depth.abs()) / 4.0).max(1.0), opacity }
    }

    fn is_turned(&self) -> bool {
        (self.angle - self.camera_angle) % 360.0 != 0.0
    }

    /// How one band lies, flat, measured from the middle of the output.
    fn axes(&self, texels: [u32; 2], density: f64, band: u32) -> [Axis; 2] {
        let (layer, pixels) = (self.layer, self.pixels);
        let (view, art) =
            (self.output.map(|side| side / self.fit), texels.map(|side| f64::from(side) / density));
        let [across, down] = [view[0] / art[0], view[1] / art[1]];
        let scale = match layer.scale {
            Scale::By(scale) => scale,
            Scale::Width => [across; 2],
            Scale::Height => [down; 2],
            Scale::Cover => [across.max(down); 2],
            Scale::Contain => [across.min(down); 2],
            Scale::Stretch => [across, down],
            _ => [across.min(1.0); 2],
        };
        let tile = [0, 1].map(|a| art[a] * scale[a]);
        let [top, bottom] = layer.bands.speed;
        let speed =
            [top + (bottom - top) * f64::from(band) / f64::from(layer.bands.count.max(2) - 1), 1.0];
        let travel = layer.velocity.map(|velocity| velocity * self.clock);
        let followed = [0, 1].map(|a| layer.parallax[a] * (self.camera[a] - layer.origin[a]));
        let drift = if layer.repeat == [false; 2] { travel } else { [0.0; 2] };
        let hinge = [0, 1].map(|a| {
            let anchored = layer.anchor.map_or(0.0, |anchor| {
                self.centre[a] - view[a] / 2.0 + anchor.fractions()[a] * (view[a] - tile[a])
            });
            let sway = layer.sway.map_or(0.0, |sway| {
                let phase = sway.phase[a] - f64::from(band) * layer.bands.phase;
                sway.by[a] * (TAU * (self.clock / sway.period + phase)).sin()
            });
            let rest = anchored + self.offset[a] - self.centre[a];
            let free = self.output[a] / 2.0
                + pixels * (rest + sway + speed[a] * (travel[a] - followed[a]));
            let held =
                self.clamped(a, free, self.output[a] / 2.0 + self.fit * rest, tile[a]) - free;
            rest + layer.pivot[a] * tile[a] + sway + held / pixels
        });
        let [hinge, moved] =
            [hinge, [0, 1].map(|a| drift[a] - followed[a])].map(|v| turned(v, -self.angle));
        [0, 1].map(|a| {
            let growth = self.scale.map_or(1.0, |now| now[a] / scale[a]);
            let hinge = hinge[a] + speed[a] * moved[a];
            let arm = speed[a] * (travel[a] - drift[a]) - layer.pivot[a] * tile[a];
            let mut start = pixels
                * if layer.repeat[a] { growth * (hinge + arm) } else { hinge + growth * arm };
            if layer.filter == Filter::Nearest && !self.is_turned() && layer.perspective.is_none() {
                start =
                    (self.output[a] / 2.0 + start + 0.5 + Axis::TIE).floor() - self.output[a] / 2.0;
            }
            let tiling = match layer.repeat[a] {
                true => Tiling::Repeat {
                    gap: layer.spacing[a] / scale[a] * density,
                    mirror: layer.mirror[a],
                },
                false => Tiling::Once { extend: layer.extend[a] },
            };
            Axis {
                start,
                texel: pixels * growth * scale[a] / density,
                texels: texels[a],
                flip: layer.flip[a],
                tiling,
            }
        })
    }

    /// Where `clamp` holds a `tile` that would start at the pixel `start`, and does `at_rest`.
    fn clamped(&self, a: usize, mut start: f64, at_rest: f64, tile: f64) -> f64 {
        let (layer, length, output) = (self.layer, tile * self.pixels, self.output[a]);
        if layer.clamp && !layer.repeat[a] {
            if !layer.extend[a][0] && (length >= output || at_rest <= Axis::TIE) {
                start = start.min(0.0);
            }
            if !layer.extend[a][1]
                && (length >= output || at_rest + tile * self.fit >= output - Axis::TIE)
            {
                start = start.max(output - length);
            }
        }
        start
    }
}

//! The reference renderer: the documented geometry, pixel by pixel, in floating point.
//!
//! It shares no arithmetic with the real renderers. Only where pictures stand by chance or in
//! several different copies (scatter, and most sequences) does it take their places from the core.

use std::f64::consts::TAU;

use crankie_core::backend::{Axis, Clip, Placer, Shape, Tiling};
use crankie_core::scene::{Content, Layer, Sequence};
use crankie_core::spec::{Fit, Scale};
use crankie_core::{Backdrop, Blend, Filter, Picture, View};

use crate::Shot;

type Level = [f64; 4];

/// The frame that `backdrop` shows in `view` at its time, camera and zoom, as its scene is written.
/// Speeds and other run-time changes are not heeded.
pub fn reference(backdrop: &Backdrop, view: &View) -> Shot {
    let (scene, size) = (backdrop.scene(), view.size());
    let background = scene.background().premultiplied(1.0);
    let mut canvas = Canvas { size, pixels: vec![background; (size[0] * size[1]) as usize] };
    let stand = Stand::new(backdrop, view);
    for (index, layer) in scene.layers().iter().enumerate() {
        let frame =
            |sprite: &crankie_core::Sprite| Texels::of(sprite.frame_at(backdrop.time(), 0.0));
        match &layer.content {
            Content::Fill(stops) => canvas.gradient(layer, stops),
            Content::Image(sprite) => {
                stand.draw(&mut canvas, layer, &frame(sprite), sprite.density())
            }
            Content::Sequence(row) if is_one_picture(layer, row) => {
                let joined =
                    Texels::joined(&row.sprites.iter().map(frame).collect::<Vec<_>>(), row.axis);
                stand.draw(&mut canvas, layer, &joined, row.sprites[0].density());
            }
            Content::Sequence(_) | Content::Scatter(_) => {
                Placer::default().place(backdrop, view, index..=index, &mut |placement| {
                    if let (Shape::Picture(stamp), Some(_)) = (&placement.shape, placement.layer) {
                        canvas.stamp(
                            layer,
                            &Texels::of(stamp.picture),
                            stamp.axes,
                            &placement.clip,
                        );
                    }
                });
            }
        }
    }
    Shot {
        size,
        pixels: canvas.pixels.iter().map(|pixel| pixel.map(|level| level.round() as u8)).collect(),
    }
}

fn is_one_picture(layer: &Layer, row: &Sequence) -> bool {
    let a = row.axis;
    row.lead_in == 0
        && row.shuffle.is_none()
        && layer.spacing[a] == 0.0
        && !layer.mirror[a]
        && !layer.flip[a]
}

/// The view in scene units.
struct Stand {
    output: [f64; 2],
    fit: f64,
    centre: [f64; 2],
    seconds: f64,
    camera: [f64; 2],
    zoom: f64,
}

impl Stand {
    fn new(backdrop: &Backdrop, view: &View) -> Self {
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
            Fit::None => ratio,
            Fit::Integer => across.min(down).floor().max(1.0),
        };
        let align = scene.align().fractions();
        let centre =
            [0, 1].map(|a| align[a] * design[a] - (align[a] * output[a] - output[a] / 2.0) / fit);
        let (seconds, camera, zoom) =
            (backdrop.time().seconds(), backdrop.camera(), backdrop.zoom());
        Self { output, fit, centre, seconds, camera, zoom }
    }

    fn draw(&self, canvas: &mut Canvas, layer: &Layer, texels: &Texels, density: f64) {
        let first = self.axes(layer, texels.size, density, 0)[1];
        for y in 0..canvas.size[1] {
            let mut down = (f64::from(y) + 0.5 + Axis::TIE - first.start) / first.texel;
            if let Tiling::Repeat { gap, .. } = first.tiling {
                down = down.rem_euclid(f64::from(first.texels) + gap);
            }
            let band = (down / f64::from(first.texels) * f64::from(layer.bands.count)) as u32;
            let axes = self.axes(layer, texels.size, density, band.min(layer.bands.count - 1));
            canvas.stamp(layer, texels, axes, &Clip([0..canvas.size[0], y..y + 1]));
        }
    }

    fn axes(&self, layer: &Layer, texels: [u32; 2], density: f64, band: u32) -> [Axis; 2] {
        let (view, art) =
            (self.output.map(|side| side / self.fit), texels.map(|side| f64::from(side) / density));
        let scale = match layer.scale {
            Scale::By(scale) => scale,
            Scale::Width => [view[0] / art[0]; 2],
            Scale::Height => [view[1] / art[1]; 2],
            Scale::Cover => [(view[0] / art[0]).max(view[1] / art[1]); 2],
            Scale::Contain => [(view[0] / art[0]).min(view[1] / art[1]); 2],
            Scale::Stretch => [view[0] / art[0], view[1] / art[1]],
            Scale::Shrink => [(view[0] / art[0]).min(1.0); 2],
        };
        let pixels = self.fit * self.zoom.powf(layer.follow_zoom);
        [0, 1].map(|a| {
            let tile = art[a] * scale[a];
            let anchored = layer.anchor.map_or(0.0, |anchor| {
                self.centre[a] - view[a] / 2.0 + anchor.fractions()[a] * (view[a] - tile)
            });
            let [top, bottom] = layer.bands.speed;
            let along = f64::from(band) / f64::from(layer.bands.count.max(2) - 1);
            let speed = if a == 0 { top + (bottom - top) * along } else { 1.0 };
            let sway = layer.sway.map_or(0.0, |sway| {
                let phase = sway.phase - f64::from(band) * layer.bands.phase;
                sway.by[a] * (TAU * (self.seconds / sway.period + phase)).sin()
            });
            let moved = layer.velocity[a] * self.seconds
                - layer.parallax[a] * (self.camera[a] - layer.origin[a]);
            let pixel = |point: f64| self.output[a] / 2.0 + pixels * (point - self.centre[a]);
            let rest = anchored + layer.offset[a];
            let mut start = pixel(rest + sway + speed * moved);
            if layer.clamp && !layer.repeat[a] {
                let (length, output) = (tile * pixels, self.output[a]);
                let at_rest = output / 2.0 + self.fit * (rest - self.centre[a]);
                if !layer.extend[a][0] && (length >= output || at_rest <= Axis::TIE) {
                    start = start.min(0.0);
                }
                let end_at_rest = at_rest + tile * self.fit;
                if !layer.extend[a][1] && (length >= output || end_at_rest >= output - Axis::TIE) {
                    start = start.max(output - length);
                }
            }
            if layer.filter == Filter::Nearest {
                start = (start + 0.5 + Axis::TIE).floor();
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
                texel: pixels * scale[a] / density,
                texels: texels[a],
                flip: layer.flip[a],
                tiling,
            }
        })
    }
}

struct Texels {
    size: [u32; 2],
    rows: Vec<Vec<[u8; 4]>>,
}

impl Texels {
    fn of(picture: &Picture) -> Self {
        let size = picture.size();
        let mut rows = vec![vec![[0; 4]; size[0] as usize]; size[1] as usize];
        (0..).zip(&mut rows).for_each(|(y, row)| picture.read_row(y, row));
        Self { size, rows }
    }

    fn joined(parts: &[Self], axis: usize) -> Self {
        let rows: Vec<Vec<_>> = match axis {
            0 => (0..parts[0].rows.len())
                .map(|y| parts.iter().flat_map(|part| part.rows[y].clone()).collect())
                .collect(),
            _ => parts.iter().flat_map(|part| part.rows.clone()).collect(),
        };
        Self { size: [rows[0].len() as u32, rows.len() as u32], rows }
    }
}

struct Canvas {
    size: [u32; 2],
    pixels: Vec<Level>,
}

impl Canvas {
    fn gradient(&mut self, layer: &Layer, stops: &[crankie_core::backend::Stop]) {
        for y in 0..self.size[1] {
            let position =
                (f64::from(y) + 0.5) / f64::from(self.size[1]) * (stops.len() - 1) as f64;
            let weighted = (0..).zip(stops).map(|(index, stop)| {
                (stop.color, (1.0 - (position - f64::from(index)).abs()).max(0.0))
            });
            let color = sum(weighted);
            (0..self.size[0]).for_each(|x| self.blend(layer, x, y, color));
        }
    }

    fn stamp(&mut self, layer: &Layer, texels: &Texels, axes: [Axis; 2], clip: &Clip) {
        for y in clip.0[1].clone() {
            let down = weights(&axes[1], layer.filter, y);
            for x in clip.0[0].clone().filter(|_| !down.is_empty()) {
                let across = weights(&axes[0], layer.filter, x);
                let terms = down.iter().flat_map(|&(row, a)| {
                    across
                        .iter()
                        .map(move |&(column, b)| (texels.rows[row][column].map(f64::from), a * b))
                });
                self.blend(layer, x, y, sum(terms));
            }
        }
    }

    fn blend(&mut self, layer: &Layer, x: u32, y: u32, color: Level) {
        let tint = layer.tint.premultiplied(layer.opacity);
        let source: Level = std::array::from_fn(|channel| color[channel] * tint[channel] / 255.0);
        let kept = 1.0 - source[3] / 255.0;
        for (d, s) in self.pixels[(y * self.size[0] + x) as usize].iter_mut().zip(source) {
            *d = match layer.blend {
                Blend::Normal => s + *d * kept,
                Blend::Add => (s + *d).min(255.0),
                Blend::Screen => s + *d - s * *d / 255.0,
                Blend::Multiply => s * *d / 255.0 + *d * kept,
            };
        }
    }
}

fn sum(terms: impl Iterator<Item = (Level, f64)>) -> Level {
    terms.fold([0.0; 4], |sum, (level, weight)| std::array::from_fn(|c| sum[c] + level[c] * weight))
}

/// The texels that `pixel` is made of along one axis, each with its weight.
fn weights(axis: &Axis, filter: Filter, pixel: u32) -> Vec<(usize, f64)> {
    let (count, step) = (i64::from(axis.texels), 1.0 / axis.texel);
    let tie = if filter == Filter::Nearest { Axis::TIE } else { 0.0 };
    let centre = (f64::from(pixel) + 0.5 + tie - axis.start) * step;
    let texel = |copy: i64, within: i64| {
        let mirrored = matches!(axis.tiling, Tiling::Repeat { mirror: true, .. }) && copy % 2 != 0;
        (if axis.flip ^ mirrored { count - 1 - within } else { within }) as usize
    };
    // One copy on its own: clamped, and weighted by how much of the pixel it covers.
    let alone = |copy: i64, centre: f64, extend: [bool; 2]| {
        let start = if extend[0] { f64::NEG_INFINITY } else { 0.0 };
        let end = if extend[1] { f64::INFINITY } else { count as f64 };
        let covered = match filter {
            Filter::Nearest => f64::from(u8::from((start..end).contains(&centre))),
            _ => overlap([centre - step / 2.0, centre + step / 2.0], [start, end]) / step,
        };
        let terms = if covered > 0.0 { kernel(filter, centre, step) } else { Vec::new() };
        terms
            .into_iter()
            .map(move |(at, weight)| (texel(copy, at.clamp(0, count - 1)), weight * covered))
    };
    match axis.tiling {
        Tiling::Once { extend } => alone(0, centre, extend).collect(),
        Tiling::Repeat { gap: 0.0, .. } => {
            let wrapped = |(at, weight): (i64, f64)| {
                (texel(at.div_euclid(count), at.rem_euclid(count)), weight)
            };
            kernel(filter, centre, step).into_iter().map(wrapped).collect()
        }
        Tiling::Repeat { gap, .. } => {
            let period = count as f64 + gap;
            let copies = ((centre - step) / period).floor() as i64
                ..=((centre + step) / period).floor() as i64;
            copies.flat_map(|copy| alone(copy, centre - copy as f64 * period, [false; 2])).collect()
        }
    }
}

/// A filter's weights on an endless row of texels, for a pixel `step` texels wide.
fn kernel(filter: Filter, centre: f64, step: f64) -> Vec<(i64, f64)> {
    let radius = step.max(1.0);
    let weight = |texel: f64| match filter {
        Filter::Nearest => f64::from(u8::from(texel == centre.floor())),
        Filter::Linear => (1.0 - (texel + 0.5 - centre).abs() / radius).max(0.0),
        Filter::Sharp => overlap([centre - step / 2.0, centre + step / 2.0], [texel, texel + 1.0]),
    };
    let near = (centre - radius).floor() as i64..=(centre + radius).floor() as i64;
    let total: f64 = near.clone().map(|texel| weight(texel as f64)).sum();
    near.map(|texel| (texel, weight(texel as f64) / total))
        .filter(|&(_, weight)| weight > 0.0)
        .collect()
}

fn overlap(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[1].min(b[1]) - a[0].max(b[0])).max(0.0)
}

//! The reference renderer: the documented geometry, pixel by pixel, in floating point.
//!
//! It shares no arithmetic with the real renderers. Only where pictures stand by chance or in
//! several different copies (scatter, maps, margins and most sequences) does it take their places
//! and their paint from the core.

mod filter;
mod geometry;
mod tracks;

use std::collections::HashMap;
use std::ops::RangeBounds;
use std::sync::Arc;

use crankie_core::backend::{Clip, Placement, Placer, Scaling, Shape};
use crankie_core::scene::{Content, Layer, Property, Sequence};
use crankie_core::{Backdrop, Blend, Sprite, View};

use crate::Shot;
use filter::{Texels, weights};
use geometry::{Geometry, Sample};
use tracks::Moment;

type Level = [f64; 4];

/// The frame that `backdrop` shows in `view` at its time, under its camera, as its scene is written.
/// Speeds, parameters and other run-time changes are not heeded.
pub fn reference(backdrop: &Backdrop, view: &View) -> Shot {
    let (scene, size) = (backdrop.scene(), view.size());
    let moment = Moment { scene, seconds: backdrop.time().seconds() };
    let background =
        moment.value(scene.tracks(), Property::Background, scene.background().premultiplied(1.0));
    let mut canvas = Canvas { size, pixels: vec![background; (size[0] * size[1]) as usize] };
    for (index, layer) in scene.layers().iter().enumerate().filter(|(_, layer)| layer.visible) {
        let (geometry, shading) =
            (Geometry::new(backdrop, view, moment, index), Shading::of_layer(layer, moment));
        let frame = |sprite: &Sprite| Texels::of(sprite.frame_at(backdrop.time(), 0.0));
        let mut picture = |texels: Texels, density| {
            let sample = |pixel| geometry.sample(pixel, texels.size, density);
            canvas.paint(&Clip::whole(size), &shading, |pixel| sampled(&texels, sample(pixel)));
        };
        match &layer.content {
            Content::Image(sprite) if sprite.margin() == [0; 2] => {
                picture(frame(sprite), sprite.density())
            }
            Content::Sequence(row) if is_one_picture(layer, row) => {
                let frames: Vec<_> = row.sprites.iter().map(frame).collect();
                picture(Texels::joined(&frames, row.axis), row.sprites[0].density());
            }
            Content::Fill(written) => {
                let mut stops: Vec<_> =
                    written.iter().map(|stop| (stop.color, stop.position)).collect();
                stops[0].0 = moment.value(&layer.tracks, Property::Color, stops[0].0);
                if let Some(track) = layer.tracks.get(Property::Gradient) {
                    stops =
                        moment.values(track).chunks(2).map(|stop| (stop[0], stop[1][0])).collect();
                }
                canvas.paint(&Clip::whole(size), &shading, |pixel| {
                    let (down, opacity) = geometry.fill_at(pixel);
                    gradient_at(&stops, down).map(|level| level * opacity)
                });
            }
            _ => canvas.placed(backdrop, view, index),
        }
    }
    let pixels = canvas.pixels.iter().map(|pixel| pixel.map(|level| level.round() as u8));
    Shot { size, pixels: pixels.collect() }
}

/// Calls `visit` with each placement of a frame, and with each sprite of a list as one of its own.
pub fn for_each_picture(backdrop: &Backdrop, view: &View, mut visit: impl FnMut(&Placement<'_>)) {
    place_singly(backdrop, view, .., |placement, _| visit(placement));
}

/// Likewise for some layers, with the pixels of the output that each may touch.
fn place_singly(
    backdrop: &Backdrop,
    view: &View,
    layers: impl RangeBounds<usize>,
    mut visit: impl FnMut(&Placement<'_>, &Clip),
) {
    Placer::default().place(backdrop, view, layers, &mut |placed| match &placed.shape {
        Shape::Sprites(all) => {
            let each = all.instances.iter().filter_map(|one| all.placement(one, placed));
            each.for_each(|one| visit(&one, &placed.clip));
        }
        _ => visit(placed, &Clip::whole(view.size())),
    });
}

fn is_one_picture(layer: &Layer, row: &Sequence) -> bool {
    let a = row.axis;
    row.lead_in == 0
        && row.shuffle.is_none()
        && layer.blur == 0.0
        && row.sprites[0].margin() == [0; 2]
        && (layer.spacing[a], layer.mirror[a], layer.flip[a]) == (0.0, false, false)
}

fn gradient_at(stops: &[(Level, f64)], position: f64) -> Level {
    match stops.iter().position(|stop| stop.1 > position) {
        None => stops[stops.len() - 1].0,
        Some(0) => stops[0].0,
        Some(next) => {
            let ((from, start), (to, end)) = (stops[next - 1], stops[next]);
            let share = (position - start) / (end - start);
            sum([(from, 1.0 - share), (to, share)].into_iter())
        }
    }
}

fn sampled(texels: &Texels, Sample { axes, at, filter, footprint, opacity }: Sample) -> Level {
    if opacity.is_nan() || opacity <= 0.0 {
        return [0.0; 4];
    }
    let [across, down] = [0, 1].map(|a| weights(&axes[a], filter, at[a], [footprint, 1.0][a]));
    sum(down.iter().flat_map(|&(row, a)| {
        across
            .iter()
            .map(move |&(column, b)| (texels.rows[row][column].map(f64::from), a * b * opacity))
    }))
}

fn sum(terms: impl Iterator<Item = (Level, f64)>) -> Level {
    terms.fold([0.0; 4], |sum, (level, weight)| std::array::from_fn(|c| sum[c] + level[c] * weight))
}

/// What a premultiplied colour is multiplied by, what its alpha adds, and how it blends.
struct Shading {
    multiply: Level,
    add: Level,
    blend: Blend,
}

impl Shading {
    fn of_layer(layer: &Layer, moment: Moment<'_>) -> Self {
        let value = |property, written| moment.value(&layer.tracks, property, written);
        let opacity = value(Property::Opacity, [layer.opacity; 4])[0].clamp(0.0, 1.0);
        let tint = value(Property::Tint, layer.tint.premultiplied(1.0))
            .map(|level| level * opacity / 255.0);
        let haze = value(Property::Haze, layer.haze.premultiplied(1.0)).map(|level| level / 255.0);
        let multiply = std::array::from_fn(|c| tint[c] * if c < 3 { 1.0 - haze[3] } else { 1.0 });
        let add = std::array::from_fn(|c| if c < 3 { haze[c] * tint[3] } else { 0.0 });
        Self { multiply, add, blend: layer.blend }
    }
}

struct Canvas {
    size: [u32; 2],
    pixels: Vec<Level>,
}

impl Canvas {
    /// Draws a layer where the core places its pictures.
    fn placed(&mut self, backdrop: &Backdrop, view: &View, index: usize) {
        let mut read = HashMap::new();
        place_singly(backdrop, view, index..=index, |placed, within| {
            let (Shape::Picture(image), Some(_)) = (&placed.shape, placed.layer) else { return };
            let kept = || (image.picture.clone(), Texels::of(image.picture));
            let (_, texels) = read.entry(Arc::as_ptr(image.picture)).or_insert_with(kept);
            let ([red, green, blue], blend) = (placed.paint.add, placed.paint.blend);
            let [multiply, add] = [placed.paint.multiply, [red, green, blue, 0]]
                .map(|color| color.map(|level| f64::from(level) / 255.0));
            let footprint =
                if let Scaling::Scanline { footprint } = image.scaling { footprint } else { 1.0 };
            let pixels = if placed.plane.is_some() { within } else { &placed.clip };
            self.paint(pixels, &Shading { multiply, add, blend }, |pixel| {
                let middle = pixel.map(|index| f64::from(index) + 0.5);
                let at = placed.plane.map_or(middle, |plane| plane.from_output(middle));
                let is_within =
                    (0..2).all(|a| at[a] >= 0.0 && placed.clip.0[a].contains(&(at[a] as u32)));
                let (axes, filter) = (image.axes, image.filter);
                let sample = Sample { axes, at, filter, footprint, opacity: 1.0 };
                if is_within { sampled(texels, sample) } else { [0.0; 4] }
            });
        });
    }

    fn paint(&mut self, clip: &Clip, shading: &Shading, color: impl Fn([u32; 2]) -> Level) {
        for (x, y) in clip.0[1].clone().flat_map(|y| clip.0[0].clone().map(move |x| (x, y))) {
            let color = color([x, y]);
            let source: Level =
                std::array::from_fn(|c| color[c] * shading.multiply[c] + shading.add[c] * color[3]);
            let kept = 1.0 - source[3] / 255.0;
            for (d, s) in self.pixels[(y * self.size[0] + x) as usize].iter_mut().zip(source) {
                *d = match shading.blend {
                    Blend::Normal => s + *d * kept,
                    Blend::Add => (s + *d).min(255.0),
                    Blend::Screen => s + *d - s * *d / 255.0,
                    Blend::Multiply => s * *d / 255.0 + *d * kept,
                };
            }
        }
    }
}

//! Queues colours and gradients: as vertex colours, which may change in every frame, or else as
//! textures.

use std::sync::Arc;

use super::{Content, Queue};
use crate::backend::{Clip, Gradient, Paint, Placement, Stop, TiledImage};
use crate::quads::capabilities::{Alpha, Geometry};
use crate::quads::colors::{Colors, mixed};
use crate::quads::textures::{BakedColor, Purpose};

const WHITE: [Stop; 1] = [Stop { color: [255.0; 4], position: 0.0 }];
/// Straight colours mix wrongly where alpha changes, so there a gradient takes this many steps.
const STRAIGHT_STEPS: u32 = 16;
/// Beyond any output or plane, in pixels.
const FAR: f64 = 1e6;

/// The colour of a gradient at one height. It changes evenly from one knot to the next.
#[derive(Clone, Copy)]
pub struct Knot {
    pub y: f64,
    /// With the host's kind of alpha, and not yet rounded.
    pub color: [f64; 4],
}

impl Queue {
    pub(super) fn add_fill(
        &mut self,
        placed: &Placement<'_>,
        gradient: &Gradient<'_>,
        bounds: &Clip,
        purpose: Purpose,
    ) {
        let host = self.capabilities;
        let by_vertex = host.tints && host.geometry == Geometry::Triangles;
        let (shown, (baked, colors)) = match by_vertex {
            true => (Gradient { stops: &WHITE, ..*gradient }, (BakedColor::NONE, Colors::PLAIN)),
            false => (*gradient, Colors::of_paint(&placed.paint, &host)),
        };
        let Some(image) = self.gradients.image(&shown, self.cache.frame) else { return };
        let picture = &Arc::clone(image.picture);
        let image = TiledImage { picture, ..image };
        let Some(mut image) = self.resolve(&image, baked, true, purpose) else { return };
        if by_vertex {
            let first = self.knots.len() as u32;
            self.add_knots(gradient, &placed.paint);
            image.knots = first..self.knots.len() as u32;
        }
        self.push(placed, bounds, Content::Image(image), colors);
        if by_vertex && let Some(item) = self.items.last_mut() {
            item.hides &= gradient.stops.iter().all(|stop| stop.color[3] >= 254.5);
        }
    }

    fn add_knots(&mut self, gradient: &Gradient<'_>, paint: &Paint) {
        let knot = |stop: &Stop| Knot {
            y: gradient.top + stop.position * gradient.height,
            color: paint.apply(stop.color).map(f64::from),
        };
        let stops = gradient.stops;
        let [first, last] = [0, stops.len() - 1].map(|index| knot(&stops[index]));
        let within = stops.iter().filter(|_| stops.len() > 1).map(knot);
        let mut from = Knot { y: -FAR, ..first };
        if self.capabilities.alpha == Alpha::Premultiplied {
            self.knots.push(from);
        }
        for to in within.chain([Knot { y: FAR, ..last }]) {
            match self.capabilities.alpha {
                Alpha::Premultiplied => self.knots.push(to),
                Alpha::Straight => self.knots.extend(straight_knots(from, to)),
            }
            from = to;
        }
    }
}

/// Knots with straight alpha that come close to mixing two premultiplied ones.
fn straight_knots(from: Knot, to: Knot) -> impl Iterator<Item = Knot> {
    let steps = if from.color[3] == to.color[3] { 1 } else { STRAIGHT_STEPS };
    (0..=steps).map(move |step| {
        let share = f64::from(step) / f64::from(steps);
        // A clear end takes the colour from just beside it.
        let [red, green, blue, alpha] =
            mixed([from.color, to.color], share.clamp(1e-6, 1.0 - 1e-6));
        let divided = |level: f64| level * 255.0 / alpha.max(1e-9);
        let color = [divided(red), divided(green), divided(blue), alpha];
        Knot { y: from.y * (1.0 - share) + to.y * share, color }
    })
}

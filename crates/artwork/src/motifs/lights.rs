//! Things that shine.

use crate::paint::*;

/// Light that fades to nothing at `radius`.
pub fn halo(canvas: &mut Canvas, centre: Point, radius: f32, color: Color) {
    let falloff =
        |x: f32, y: f32| (1.0 - (x - centre.0).hypot(y - centre.1) / radius).max(0.0).powi(2);
    canvas.fill(disc(centre, radius), |x, y| color.fade(falloff(x, y)));
}

/// A bright point with a halo.
pub fn lamp(canvas: &mut Canvas, centre: Point, radius: f32, color: Color) {
    halo(canvas, centre, radius * 6.0, color.fade(0.5));
    canvas.fill(disc(centre, radius), color.mix(rgb(0xffffff), 0.5));
}

/// Stars all over the canvas, most of them faint.
pub fn stars(canvas: &mut Canvas, dice: &mut Dice, count: u32) {
    for _ in 0..count {
        let at = (dice.between(0.0, canvas.width()), dice.between(0.0, canvas.height()));
        let brightness = dice.between(0.0, 1.0).powi(3);
        canvas.fill(disc(at, 0.7 + brightness), rgb(0xf2f0ff).fade(0.4 + 0.6 * brightness));
    }
}

/// A star of `points` points, whose notches lie at `waist` of its radius.
pub fn star(centre: Point, radius: f32, points: u32, waist: f32) -> tiny_skia::Path {
    let corner =
        |i: u32| step(centre, PI * i as f32 / points as f32, radius * [1.0, waist][i as usize % 2]);
    polygon((0..2 * points).map(corner))
}

/// A small white glint, for a scene to scatter and tint.
pub fn glint(size: f32) -> Canvas {
    let (mut canvas, middle) = (Canvas::new(size, size), (size / 2.0, size / 2.0));
    halo(&mut canvas, middle, size * 0.4, rgb(0xffffff).fade(0.6));
    canvas.fill(star(middle, size * 0.47, 4, 0.2), rgb(0xffffff));
    canvas
}

/// A white dot.
pub fn dot(size: f32) -> Canvas {
    let mut canvas = Canvas::new(size, size);
    canvas.fill(disc((size / 2.0, size / 2.0), size / 2.0 - 1.0), rgb(0xffffff));
    canvas
}

/// A white streak that fades toward its top: a raindrop, or a star at speed.
pub fn streak(width: f32, length: f32) -> Canvas {
    let mut canvas = Canvas::new(width + 2.0, length);
    canvas.fill(rect(1.0, 0.0, width, length - 1.0), |_, y: f32| rgb(0xffffff).fade(y / length));
    canvas
}

/// White rays that fade outwards.
pub fn sunburst(radius: f32, rays: u32) -> Canvas {
    let (mut canvas, middle) = (Canvas::new(2.0 * radius, 2.0 * radius), (radius, radius));
    let fading = |x: f32, y: f32| {
        rgb(0xffffff).fade(ease(radius - 2.0, 0.0, (x - radius).hypot(y - radius)))
    };
    for ray in 0..rays {
        let edge = |side: f32| step(middle, TAU * (ray as f32 + side) / rays as f32, radius - 1.0);
        canvas.fill(polygon([middle, edge(0.0), edge(0.5)]), fading);
    }
    canvas
}

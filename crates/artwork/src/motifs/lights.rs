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

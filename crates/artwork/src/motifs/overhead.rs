//! Things seen from above, lit from the upper left.

use crate::paint::*;

/// What a tree or a house casts on the ground.
pub fn shadow() -> Color {
    rgb(0x143c46).fade(0.26)
}

/// A round crown, in `tones` from shade to light.
pub fn treetop(canvas: &mut Canvas, dice: &mut Dice, centre: Point, radius: f32, tones: [u32; 3]) {
    canvas.fill(disc(step(centre, 2.4, radius * 0.5), radius), shadow());
    for (tone, size) in tones.into_iter().zip([1.0, 0.76, 0.42]) {
        let middle = step(centre, -0.75, radius * (1.0 - size) * 0.62);
        canvas.fill(disc(middle, radius * size * 0.7), rgb(tone));
        for lobe in 0..7 {
            let at = step(middle, lobe as f32 * TAU / 7.0 + dice.within(0.3), radius * size * 0.62);
            canvas.fill(disc(at, radius * size * dice.between(0.3, 0.42)), rgb(tone));
        }
    }
}

/// The distance, in pixels, by which a point lies inside the region where `field` is positive.
/// Dividing by the slope is what keeps a contour one pixel soft wherever it runs.
pub fn depth_inside(field: impl Fn(f32, f32) -> f32, x: f32, y: f32) -> f32 {
    let here = field(x, y);
    here / (field(x + 1.0, y) - here).hypot(field(x, y + 1.0) - here).max(1e-6)
}

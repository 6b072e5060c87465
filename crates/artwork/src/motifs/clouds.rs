//! Clouds in flat tones.

use crate::paint::*;

/// A heap of billows standing on `base`, in `tones` from the lit edge to the deepest shade.
/// `light` is 1 for light from the right and -1 from the left.
pub fn cumulus(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    size: (f32, f32),
    light: f32,
    tones: &[Color],
) {
    let (width, height) = size;
    for tier in [1.0, 0.66, 0.36] {
        let reach = width / 2.0 * (1.4 - tier);
        let mut puffs = Vec::new();
        let count = (reach / height * 16.0) as u32 + 3;
        for i in 0..count {
            let across = 2.0 * (i as f32 + dice.between(0.0, 1.0)) / count as f32 - 1.0;
            let top =
                height * tier * (1.0 - 0.72 * across.abs().powf(1.2)) * dice.between(0.72, 1.0);
            let radius = top.min(height * 0.6) * dice.between(0.2, 0.36);
            let x = base.0 + across * reach;
            for level in 0..(top / radius) as u32 {
                let centre =
                    (x + dice.within(radius * 0.4), base.1 - top + radius * (1 + level) as f32);
                billow(&mut puffs, dice, centre, radius, 2);
            }
        }
        let mut heap = canvas.blank();
        for &(centre, radius) in &puffs {
            heap.fill(ellipse(centre, radius * 1.15, radius), tones[0]);
        }
        for (depth, &tone) in tones.iter().enumerate().skip(1) {
            let inset = height * 0.022 * (depth as f32).powf(1.8);
            for &((x, y), radius) in &puffs {
                let drift = 1.0 + 0.35 * (x / height * 7.0 + depth as f32 * 2.0).sin();
                let centre = (x - light * inset * drift, y + inset * 0.8 * drift);
                heap.stain(ellipse(centre, radius * 1.15, radius), tone);
            }
        }
        canvas.draw(&heap, 0.0, 0.0);
    }
}

/// A puff with smaller ones along its top.
fn billow(puffs: &mut Vec<(Point, f32)>, dice: &mut Dice, centre: Point, radius: f32, levels: u32) {
    puffs.push((centre, radius));
    for _ in 0..levels * 2 {
        let edge = step(centre, dice.within(1.9), radius * 0.9);
        let smaller = radius * dice.between(0.36, 0.55);
        billow(puffs, dice, edge, smaller, levels - 1);
    }
}

/// A long flat cloud, in `shade` with a `lit` underside.
pub fn stratus(
    canvas: &mut Canvas,
    dice: &mut Dice,
    centre: Point,
    size: (f32, f32),
    shade: Color,
    lit: Color,
) {
    let (width, height) = size;
    let mut wisps = Vec::new();
    for _ in 0..46 {
        let across = dice.within(1.0);
        let swell = 1.0 - 0.8 * across.abs();
        let at = (
            centre.0 + across * width * 0.4,
            centre.1 + dice.within(height * 0.42) * swell - across * height * 0.25,
        );
        let length = width * dice.between(0.14, 0.4);
        wisps.push((at, length, length / width * height * dice.between(0.5, 1.1) * swell));
    }
    let lens = |(x, y): Point, length: f32, thickness: f32| {
        taper(
            |t| (x + length * (t - 0.5), y - thickness * 0.3 * (PI * t).sin().powi(2)),
            |t| thickness * (PI * t).sin().powi(2),
        )
    };
    wisps.sort_by(|a, b| b.0.1.total_cmp(&a.0.1));
    for group in wisps.chunks(12) {
        for &(at, length, thickness) in group {
            canvas.fill(lens(at, length * 1.1, thickness), lit);
        }
        for &((x, y), length, thickness) in group {
            let tone = lit
                .mix(shade, ease(centre.1 + height * 0.7, centre.1 - height * 0.25, group[0].0.1));
            canvas.fill(lens((x - 6.0, y - height * 0.07), length, thickness * 1.1), tone);
        }
    }
}

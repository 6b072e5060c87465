//! Trees, ferns and grass.

use crate::paint::*;

/// Wooded ground under `top(x)`, with `count` firs up to `tallest`, in groves.
pub fn woods(
    canvas: &mut Canvas,
    seed: u32,
    top: impl Fn(f32) -> f32,
    count: u32,
    tallest: f32,
    color: Color,
) {
    let dice = &mut Dice::new(seed.into());
    let groves = Noise::new(seed, canvas.width(), tallest * 5.0);
    canvas.fill(skyline(canvas.width(), canvas.height(), &top), color);
    for _ in 0..count {
        let x = dice.between(0.0, canvas.width());
        let height = tallest * dice.between(0.5, 1.0) * (0.75 + 0.45 * groves.at(x, 0.0));
        if top(x) < canvas.height() - 3.0 {
            distant_fir(canvas, dice, (x, top(x) + height * 0.12), height, color);
        }
    }
}

/// A fir seen from afar: one jagged outline.
pub fn distant_fir(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point, height: f32, color: Color) {
    let tiers = (height / 7.0).clamp(3.0, 15.0) as u32;
    let spread = height * dice.between(0.17, 0.23);
    let mut side = |sign: f32| -> Vec<Point> {
        let tier = |i| {
            let t = (i as f32 + dice.within(0.25)) / tiers as f32;
            let (reach, level) =
                (sign * spread * t * dice.between(0.8, 1.2), y - height * (1.0 - t));
            [(x + reach, level), (x + reach * 0.45, level - height * 0.012)]
        };
        (1..=tiers).flat_map(tier).collect()
    };
    let (right, left) = (side(1.0), side(-1.0));
    let foot = (x, y + height * 0.3);
    canvas.fill(
        polygon(
            [(x, y - height)].into_iter().chain(right).chain([foot]).chain(left.into_iter().rev()),
        ),
        color,
    );
}

/// A fir close by, bough by bough, whose lowest `bare` share is trunk. The boughs on the right
/// catch the `lit` colour.
pub fn fir(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    bare: f32,
    [shade, lit]: [Color; 2],
) {
    let lean = dice.within(0.025);
    let trunk = |t: f32| step(base, lean * t, height * t);
    canvas.fill(
        taper(trunk, |t| height * (0.027 * (1.0 - t) + 0.02 * ease(0.08, -0.04, t)) + 0.6),
        shade,
    );
    let mut level = bare;
    while level < 0.985 {
        let fullness = ((1.0 - level) / (1.0 - bare)).powf(0.95);
        let needle = (5.0 + height * 0.03) * (0.25 + 0.95 * fullness.sqrt());
        for side in [-1.0, 1.0, dice.between(-0.6, -0.2), dice.between(0.2, 0.6)] {
            let root = trunk(level + dice.within(0.012));
            let reach = side
                * height
                * (0.004 + 0.25 * fullness * (1.0 - bare * 0.6))
                * dice.between(0.7, 1.12);
            let droop = height * (0.105 * fullness - 0.014) * dice.between(0.7, 1.1);
            let bough = |t: f32| (root.0 + reach * t, root.1 + droop * (1.7 * t - 1.1 * t * t));
            let color = shade.mix(lit, (side * 0.55 + 0.35) * dice.between(0.3, 1.0));
            canvas.fill(taper(bough, |t| needle * 0.34 * (1.0 - t) + 0.8), color);
            let count = (reach.abs() / needle * 5.0) as u32 + 2;
            for t in (0..=count).map(|i| i as f32 / count as f32) {
                let length = needle * dice.between(0.6, 1.4) * (1.15 - 0.6 * t);
                let angle = PI - side.signum() * (0.3 + 0.9 * t * t + dice.within(0.25));
                canvas.fill(leaf(bough(t), angle, 0.0, length, needle * 0.26), color);
            }
        }
        level += dice.between(0.026, 0.04) * (0.5 + 0.9 * fullness);
    }
}

/// A mass of leaves, in `tones` from the shade at its lower left to the light at its upper right.
pub fn foliage(canvas: &mut Canvas, dice: &mut Dice, centre: Point, radius: f32, tones: &[Color]) {
    let size = 4.0 + radius * 0.16;
    for (i, &tone) in tones.iter().enumerate() {
        let lightness = i as f32 / tones.len() as f32;
        let (middle, reach) =
            (step(centre, 0.7, radius * lightness * 0.6), radius * (1.0 - lightness * 0.62));
        canvas.fill(ellipse(middle, reach * 0.8, reach * 0.56), tone);
        for _ in 0..(reach * reach / size / size * 9.0) as u32 {
            let angle = dice.within(PI);
            let (dx, dy) = step((0.0, 0.0), angle, reach * dice.between(0.55, 1.0));
            let at = (middle.0 + dx, middle.1 + dy * 0.7);
            canvas.fill(leaf(at, angle + dice.within(1.4), 0.2, size, size * 0.55), tone);
        }
    }
}

/// A slender broad-leaved tree.
pub fn aspen(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    bark: Color,
    tones: &[Color],
) {
    let lean = dice.within(0.12);
    let trunk = |t: f32| step(base, lean * (1.0 - t) + 0.025 * (t * 7.0).sin(), height * 0.9 * t);
    canvas.fill(taper(trunk, |t| height * 0.034 * (1.05 - t)), bark);
    for i in 0..17 {
        let t = i as f32 / 16.0;
        let side = if i % 2 == 0 { 1.0 } else { -1.0 };
        let fork = trunk(lerp(0.26, 0.96, t));
        let (angle, length) = (
            side * dice.between(0.35, 1.05),
            height * lerp(0.27, 0.05, t) * dice.between(0.55, 1.1),
        );
        let branch = |s: f32| step(fork, angle * (1.25 - 0.25 * s), length * s);
        canvas.fill(taper(branch, |s| height * 0.012 * (1.2 - s)), bark);
        let radius = height * dice.between(0.08, 0.115) * (1.1 - 0.35 * t);
        let shaded = usize::from(side < 0.0 && t < 0.7);
        foliage(canvas, dice, branch(1.0), radius, &tones[..tones.len() - shaded]);
    }
}

/// A fan of blades.
pub fn tuft(
    canvas: &mut Canvas,
    dice: &mut Dice,
    (x, y): Point,
    height: f32,
    blades: u32,
    color: Color,
) {
    for _ in 0..blades {
        let (fan, length) = (dice.within(1.0), height * dice.between(0.5, 1.0));
        let blade = |t: f32| {
            step((x + fan * height * 0.16, y), fan * (0.15 + 0.5 * t * t) + 0.1 * t, length * t)
        };
        canvas.fill(taper(blade, |t| (1.4 + height * 0.05) * (1.0 - t * t)), color);
    }
}

/// A spray of arching fronds.
pub fn fern(canvas: &mut Canvas, dice: &mut Dice, base: Point, height: f32, color: Color) {
    for fan in [-1.0, -0.6, -0.2, 0.25, 0.6, 1.0] {
        let (fan, length) = (fan + dice.within(0.15), height * dice.between(0.75, 1.1));
        let stem = |t: f32| step(base, fan * (0.35 + 0.75 * t * t), length * t);
        canvas.fill(taper(stem, |t| 3.0 - 2.0 * t), color);
        for t in (3..20).map(|i| i as f32 / 20.0) {
            let heading = fan * (0.35 + 1.9 * t * t);
            let size = length * 0.19 * (1.06 - t).powf(0.7);
            for side in [-1.15, 1.15] {
                canvas
                    .fill(leaf(stem(t), heading + side, -0.2 * side, size, length * 0.034), color);
            }
        }
    }
}

/// A lupin: a stalk with a spire of blossom that runs from `petals[0]` up to `petals[1]`.
pub fn lupin(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    stalk: Color,
    petals: [Color; 2],
) {
    let lean = dice.within(0.2);
    let stem = |t: f32| step(base, lean * t, height * t);
    canvas.fill(taper(stem, |t| 3.2 - 2.0 * t), stalk);
    for t in (0..12).map(|i| i as f32 / 11.0) {
        for side in [-1.0, 1.0] {
            let size = height * lerp(0.085, 0.03, t) * dice.between(0.8, 1.15);
            let color = petals[0].mix(petals[1], t * 0.7 + side * 0.25);
            canvas.fill(
                leaf(stem(lerp(0.52, 1.0, t)), side * lerp(1.5, 0.4, t), 0.0, size, size * 0.55),
                color,
            );
        }
    }
}

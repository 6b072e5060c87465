//! A crystal cave. Its rocks do not tile: the scene mirrors them, and tints one picture many ways.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{halo, lamp};
use crate::paint::*;

const WIDTH: f32 = 1100.0;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("pillars.png", &pillars())?;
    folder.save("rocks.png", &rocks())?;
    let (mut crystals, mut glow) = (Canvas::new(1700.0, 260.0), Canvas::new(425.0, 130.0));
    let dice = &mut Dice::new(3);
    let (cyan, pink) = ([0x1c6fb8, 0x3fc4ea, 0xc4fbff], [0x7a2fa8, 0xd85ad0, 0xffcdf2]);
    for (x, height, tones) in [
        (250.0, 210.0, cyan),
        (560.0, 90.0, pink),
        (930.0, 170.0, pink),
        (1130.0, 80.0, cyan),
        (1450.0, 130.0, cyan),
    ] {
        cluster(&mut crystals, dice, (x, 250.0), height, tones.map(rgb));
        halo(
            &mut glow,
            (x / 4.0, 65.0 + (210.0 - height) / 12.0),
            height * 0.3,
            rgb(tones[1]).fade(0.7),
        );
    }
    folder.save("crystals.png", &crystals)?;
    folder.save("glow.png", &glow)?;
    let mut spores = Canvas::torus(700.0, 500.0);
    for _ in 0..16 {
        lamp(
            &mut spores,
            (dice.between(0.0, 700.0), dice.between(0.0, 500.0)),
            dice.between(0.8, 2.2),
            rgb(0x7af0ff),
        );
    }
    folder.save("spores.png", &spores)
}

/// Shades pale rock in facets, ready for a tint.
fn chisel(canvas: &mut Canvas, seed: u32) {
    let facets = Noise::new(seed, WIDTH, 46.0);
    canvas.glaze(|x: f32, y: f32| {
        rgb(0xa8a8c4).fade(0.5 + 30.0 * (facets.faceted(x, y * 0.22) - 0.15))
    });
    // The right edge meets its own mirror image, not the left edge, so it must not catch the light.
    canvas.rim(5.0, -2.0, |x, _| rgb(0xffffff).fade(ease(WIDTH - 6.0, WIDTH - 30.0, x)));
}

/// Columns, where stalactites and stalagmites have met.
fn pillars() -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 720.0);
    let ledges = Noise::new(1, WIDTH, 36.0);
    for (x, waist, waist_y) in
        [(170.0, 44.0, 330.0), (480.0, -14.0, 390.0), (720.0, 20.0, 300.0), (960.0, -26.0, 360.0)]
    {
        let edge = |side: f32, y: f32| {
            let flare = (y - waist_y).abs() / 330.0;
            let half_width = (waist + 44.0 * flare + 120.0 * flare.powi(4))
                * (1.0 + 0.16 * ledges.faceted(x + side * 90.0, y));
            (x + side * half_width.max(0.0), y)
        };
        let rows = || (0..=180).map(|i| i as f32 * 4.0);
        canvas.fill(
            polygon(rows().map(|y| edge(1.0, y)).chain(rows().rev().map(|y| edge(-1.0, y)))),
            rgb(0xc4c4d8),
        );
    }
    chisel(&mut canvas, 2);
    canvas.wash(|_, y: f32| rgb(0xa8a8c4).fade(ease(300.0, 358.0, (y - 360.0).abs())));
    canvas
}

/// A floor of stalagmites that climbs from left to right.
fn rocks() -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 340.0);
    let dice = &mut Dice::new(4);
    let bumps = Noise::new(5, WIDTH, 44.0);
    let floor = |x: f32| 280.0 - 70.0 * ease(200.0, WIDTH, x) + 12.0 * bumps.faceted(x, 0.0);
    canvas.fill(skyline(WIDTH, 340.0, floor), rgb(0xc4c4d8));
    for _ in 0..26 {
        let (x, height) =
            (dice.between(70.0, WIDTH - 70.0), 30.0 + 170.0 * dice.between(0.0, 1.0).powi(3));
        let lean = dice.within(0.06);
        let width = |t: f32| {
            (16.0 + height * 0.36)
                * (1.0 - t).powf(1.4)
                * (1.0 + 0.22 * bumps.faceted(x, t * height * 2.0))
                + 2.0
        };
        canvas.fill(
            taper(|t| step((x, floor(x) + 20.0), lean, (height + 20.0) * t), width),
            rgb(0xc4c4d8),
        );
    }
    chisel(&mut canvas, 6);
    canvas.glaze(|_, y| rgb(0xa8a8c4).fade(ease(250.0, 336.0, y)));
    canvas
}

fn cluster(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    [dark, middle, light]: [Color; 3],
) {
    let lean = dice.within(0.25);
    for (angle, share) in [
        (-0.75, 0.55),
        (0.85, 0.5),
        (-0.36, 0.8),
        (0.45, 0.72),
        (0.05, 1.0),
        (-0.5, 0.36),
        (0.4, 0.32),
    ] {
        let (angle, length) =
            (angle + lean + dice.within(0.12), height * share * dice.between(0.75, 1.05));
        let at = |along: f32, across: f32| {
            step(step(base, angle, length * along), angle + PI / 2.0, across * (length * 0.1 + 4.0))
        };
        for (left, right, color) in
            [(-1.0, -0.35, dark), (-0.4, 0.45, middle), (0.4, 1.0, middle.mix(light, 0.55))]
        {
            let paint =
                |x: f32, y: f32| dark.mix(color, (x - base.0).hypot(y - base.1) / length * 1.5);
            canvas.fill(
                polygon([
                    at(0.0, left * 0.6),
                    at(0.82, left),
                    at(0.82, right),
                    at(0.0, right * 0.6),
                ]),
                paint,
            );
            canvas.fill(
                polygon([at(0.815, left), at(1.0, 0.0), at(0.815, right)]),
                color.mix(light, 0.55),
            );
        }
    }
}

//! A city street at night in pixel art, 320×180.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::halo;
use crate::paint::*;

const IRON: Color = rgb(0x141228);
const WARM: Color = rgb(0xffcf7a);

/// The pictures of the sequence share a height, and stand on their bottom row.
const STREET_LEVEL: f32 = 112.0;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("sky.png", &sky())?;
    folder.save("far-towers.png", &towers(1, 0x5a3a7c, 0x8a5a9a))?;
    folder.save("towers.png", &towers(2, 0x352a60, 0xc88aa0))?;
    folder.save("bridge.png", &bridge())?;
    folder.save("street.png", &street())?;
    folder.save("canal.png", &canal())?;
    for (seed, (name, bays, storeys, wall, neon)) in [
        ("diner", 5, 1, 0x2c3a60, 0xff5a8a),
        ("hotel", 4, 5, 0x40294e, 0x52f0e0),
        ("flats", 5, 4, 0x282650, 0xffa84a),
        ("arcade", 4, 2, 0x3a2458, 0xb87aff),
        ("bar", 3, 3, 0x4a2c48, 0x7af08a),
    ]
    .into_iter()
    .enumerate()
    {
        let building = building(&mut Dice::new(seed as u64), bays, storeys, rgb(wall), rgb(neon));
        folder.save(&format!("{name}.png"), &building)?;
    }
    Ok(())
}

fn sky() -> Canvas {
    let mut canvas = Canvas::pixel_art(480.0, 160.0);
    let dice = &mut Dice::new(1);
    let night = [0x12123a, 0x1a1848, 0x282058, 0x3e2868, 0x5e3278, 0x884084, 0xb4548a, 0xdc7488];
    canvas.wash(|x, y: f32| dither(&night, y / 150.0, x, y));
    for _ in 0..70 {
        let (x, y) = (dice.between(0.0, 480.0).floor(), dice.between(1.0, 70.0).floor());
        canvas.fill(rect(x, y, 1.0, 1.0), rgb(dice.pick(&[0x6a64a8, 0x6a64a8, 0xe0dcff])));
    }
    for (radius, opacity) in [(27.0, 0.05), (20.0, 0.08), (14.0, 1.0)] {
        canvas.fill(disc((232.0, 34.0), radius), rgb(0xffecd0).fade(opacity));
    }
    for (x, y, radius) in
        [(227.0, 30.0, 3.0), (236.0, 39.0, 4.0), (237.0, 27.0, 2.0), (226.0, 40.0, 1.5)]
    {
        canvas.fill(disc((x, y), radius), rgb(0xecd0c4));
    }
    canvas
}

fn towers(seed: u64, wall: u32, window: u32) -> Canvas {
    let mut canvas = Canvas::pixel_art(420.0, 110.0);
    let dice = &mut Dice::new(seed);
    canvas.fill(rect(0.0, 88.0, 420.0, 22.0), rgb(wall));
    for slot in 0..20 {
        let (x, width) =
            (slot as f32 * 21.0 + dice.within(4.0).floor(), dice.pick(&[13.0, 16.0, 19.0]));
        let top = (80.0 - 62.0 * dice.between(0.0, 1.0).powf(1.6)).floor();
        canvas.fill(rect(x, top, width, 110.0), rgb(wall));
        canvas.fill(rect(x + 3.0, top - 4.0, width - dice.pick(&[6.0, 9.0]), 4.0), rgb(wall));
        canvas.fill(rect(x + width - 1.0, top, 1.0, 88.0 - top), rgb(wall).mix(rgb(window), 0.25));
        if top < 44.0 {
            canvas.fill(rect(x + 6.0, top - 14.0, 1.0, 10.0), rgb(wall));
            canvas.fill(rect(x + 6.0, top - 15.0, 1.0, 1.0), rgb(0xff5a6a));
        }
        for y in (top as u32 + 3..104).step_by(4) {
            for across in (2..width as u32 - 2).step_by(3) {
                if dice.chance(0.3) {
                    canvas.fill(rect(x + across as f32, y as f32, 1.0, 2.0), rgb(window));
                }
            }
        }
    }
    canvas
}

/// The suspension bridge by which the street is reached.
fn bridge() -> Canvas {
    let mut canvas = Canvas::pixel_art(260.0, STREET_LEVEL);
    let (red, lit) = (rgb(0x8a3050), rgb(0xd8586a));
    let cable = |x: f32| 20.0 + 86.0 * (1.0 - (1.0 - (x - 130.0).abs() / 130.0).powi(2));
    for x in (0..260).map(|x| x as f32) {
        canvas.fill(rect(x, cable(x).floor(), 1.0, 2.0), lit);
        if x % 10.0 == 5.0 {
            canvas.fill(rect(x, cable(x).floor(), 1.0, STREET_LEVEL), red);
            canvas.fill(rect(x, cable(x).floor() - 1.0, 1.0, 1.0), WARM);
        }
    }
    for x in [122.0, 134.0] {
        canvas.fill(rect(x, 14.0, 4.0, STREET_LEVEL), red);
        canvas.fill(rect(x + 3.0, 14.0, 1.0, STREET_LEVEL), lit);
    }
    for y in [18.0, 38.0, 60.0, 84.0] {
        canvas.fill(rect(126.0, y, 8.0, 4.0), red);
    }
    canvas.fill(rect(0.0, STREET_LEVEL - 6.0, 260.0, 6.0), red);
    canvas.fill(rect(0.0, STREET_LEVEL - 7.0, 260.0, 1.0), lit);
    canvas
}

/// A shop with `storeys` of flats above it, and an alley to its right.
fn building(dice: &mut Dice, bays: u32, storeys: u32, wall: Color, neon: Color) -> Canvas {
    let width = bays as f32 * 12.0 + 6.0;
    let mut canvas = Canvas::pixel_art(width + 12.0, STREET_LEVEL);
    let (shop, trim) = (STREET_LEVEL - 24.0, wall.mix(rgb(0xb0a0e0), 0.25));
    let roof = shop - 4.0 - storeys as f32 * 13.0;
    canvas.fill(rect(1.0, roof, width, STREET_LEVEL), wall);
    for _ in 0..bays * storeys * 3 {
        let (x, y) = (dice.between(1.0, width - 3.0).floor(), dice.between(roof, shop).floor());
        canvas.fill(rect(x, y, 3.0, 1.0), wall.mix(trim, 0.4));
    }
    canvas.fill(rect(0.0, roof - 2.0, width + 2.0, 2.0), trim);
    canvas.fill(rect(1.0, roof, width, 1.0), IRON);
    rooftop(&mut canvas, dice, (8.0, roof - 2.0), width);
    for storey in 0..storeys {
        for bay in 0..bays {
            window(
                &mut canvas,
                dice,
                (7.0 + bay as f32 * 12.0, roof + 5.0 + storey as f32 * 13.0),
                trim,
            );
        }
    }
    shopfront(&mut canvas, dice, (5.0, shop), width - 8.0, neon);
    if storeys > 2 {
        let (x, y) = (width - 1.0, roof + 8.0);
        canvas.fill(rect(x - 2.0, y - 2.0, 13.0, 33.0), neon.fade(0.14));
        canvas.fill(rect(x, y, 9.0, 29.0), neon);
        canvas.fill(rect(x + 1.0, y + 1.0, 7.0, 27.0), IRON);
        for letter in 0..4 {
            glyph(&mut canvas, dice, (x + 3.0, y + 3.0 + letter as f32 * 6.0), neon);
        }
    }
    canvas
}

/// A water tank, a vent and an aerial.
fn rooftop(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point, width: f32) {
    let dark = rgb(0x1e1a3c);
    if dice.chance(0.6) {
        canvas.fill(
            polygon([
                (x, y - 4.0),
                (x, y - 13.0),
                (x + 5.0, y - 17.0),
                (x + 10.0, y - 13.0),
                (x + 10.0, y - 4.0),
            ]),
            dark,
        );
        canvas.fill(rect(x + 9.0, y - 13.0, 1.0, 9.0), rgb(0x5a4a88));
        for leg in [1.0, 8.0] {
            canvas.fill(rect(x + leg, y - 4.0, 1.0, 4.0), dark);
        }
    }
    for (left, up, across, down) in [
        (24.0, 4.0, 7.0, 4.0),
        (13.0, 12.0, 1.0, 12.0),
        (15.0, 10.0, 5.0, 1.0),
        (14.0, 7.0, 3.0, 1.0),
    ] {
        canvas.fill(rect(x + width - left, y - up, across, down), dark);
    }
}

fn window(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point, trim: Color) {
    let glass = rgb(dice.pick(&[0x181634, 0x181634, 0x1e2248, 0xffcf7a, 0xf0a060, 0x6aa8d8]));
    canvas.fill(rect(x, y, 6.0, 8.0), glass);
    canvas.fill(rect(x, y, 6.0, dice.pick(&[1.0, 2.0, 4.0])), glass.mix(IRON, 0.35));
    canvas.fill(rect(x + 3.0, y, 1.0, 8.0), glass.mix(IRON, 0.5));
    canvas.fill(rect(x - 1.0, y + 8.0, 8.0, 1.0), trim);
}

fn shopfront(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point, width: f32, neon: Color) {
    canvas.fill(rect(x - 2.0, y - 2.0, width + 4.0, 11.0), neon.fade(0.2));
    canvas.fill(rect(x, y, width, 7.0), IRON);
    for across in (3..width as u32 - 4).step_by(5) {
        glyph(canvas, dice, (x + across as f32, y + 1.0), neon);
    }
    canvas.fill(rect(x, y + 11.0, width - 10.0, 10.0), |x, at: f32| {
        dither(&[0xffe6a4, 0xffcf7a, 0xf0a060], (at - y - 11.0) / 10.0, x, at)
    });
    for across in (2..width as u32 - 14).step_by(7).map(|across| x + across as f32) {
        if dice.chance(0.6) {
            canvas.fill(rect(across + 1.0, y + 15.0, 2.0, 2.0), rgb(0x6a3448));
            canvas.fill(rect(across, y + 17.0, 4.0, 4.0), rgb(0x6a3448));
        }
    }
    canvas.fill(rect(x + width - 7.0, y + 11.0, 7.0, 13.0), IRON);
    canvas.fill(rect(x + width - 6.0, y + 13.0, 5.0, 6.0), neon.mix(IRON, 0.4));
    canvas.fill(rect(x - 1.0, y + 8.0, width + 2.0, 4.0), |x: f32, _| {
        if x % 6.0 < 3.0 { neon.mix(IRON, 0.35) } else { rgb(0xd8c4d0) }
    });
}

/// A letter of no alphabet, three pixels by five.
fn glyph(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point, neon: Color) {
    let color = neon.mix(rgb(0xffffff), 0.35);
    canvas.fill(rect(x + dice.pick(&[0.0, 1.0, 2.0]), y, 1.0, 5.0), color);
    for _ in 0..2 {
        canvas.fill(rect(x, y + dice.pick(&[0.0, 2.0, 4.0]), 3.0, 1.0), color);
    }
}

/// The quay, with a lamp and railings.
fn street() -> Canvas {
    let mut canvas = Canvas::pixel_art(132.0, 44.0);
    halo(&mut canvas, (30.0, 13.0), 13.0, WARM.fade(0.6));
    canvas.fill(rect(0.0, 36.0, 132.0, 8.0), |x: f32, y: f32| {
        let mortar = y % 4.0 < 1.0 || (x + (y / 4.0).floor() * 6.0) % 12.0 < 1.0;
        rgb(if mortar { 0x141228 } else { 0x242044 })
    });
    canvas.fill(rect(0.0, 36.0, 132.0, 1.0), |x: f32, _| {
        rgb(0x4a4078).mix(WARM, ease(22.0, 0.0, (x - 30.0).abs()) * 0.7)
    });
    canvas.fill(rect(0.0, 31.0, 132.0, 1.0), IRON);
    for post in 0..22 {
        canvas.fill(rect(post as f32 * 6.0, 31.0, 1.0, 5.0), IRON);
    }
    for (x, y, width, height) in
        [(29.0, 14.0, 2.0, 22.0), (28.0, 32.0, 4.0, 4.0), (27.0, 9.0, 6.0, 2.0)]
    {
        canvas.fill(rect(x, y, width, height), IRON);
    }
    canvas.fill(rect(28.0, 11.0, 4.0, 4.0), rgb(0xfff0c0));
    canvas
}

fn canal() -> Canvas {
    let mut canvas = Canvas::pixel_art(160.0, 32.0);
    let dice = &mut Dice::new(3);
    canvas.wash(|x, y: f32| dither(&[0x2c2058, 0x221c4c, 0x161438], y / 32.0, x, y));
    for _ in 0..30 {
        let (x, y) = (dice.between(0.0, 160.0).floor(), dice.between(9.0, 29.0).floor());
        canvas.fill(rect(x, y, dice.pick(&[4.0, 7.0, 12.0]), 1.0), rgb(0x4a3478));
    }
    canvas
}

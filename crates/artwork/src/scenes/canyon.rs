//! A desert in pixel art, 320×180.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::cumulus;
use crate::paint::*;

/// The floor's size in rows. The scene cuts it into bands of two, and no mark may straddle a cut.
const FLOOR_ROWS: f32 = 60.0;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("sky.png", &sky())?;
    folder.save(
        "far-mesas.png",
        &mesas(
            3,
            &[(50.0, 36.0, 24.0), (170.0, 14.0, 32.0), (270.0, 48.0, 18.0), (390.0, 20.0, 27.0)],
            [0xb79ab0, 0xc4a2b0, 0xe8b8a8, 0xf2c8ac],
        ),
    )?;
    folder.save(
        "mesas.png",
        &mesas(
            7,
            &[
                (84.0, 27.0, 68.0),
                (124.0, 3.0, 58.0),
                (262.0, 13.0, 50.0),
                (286.0, 2.0, 42.0),
                (400.0, 34.0, 38.0),
            ],
            [0x8a4660, 0xa4525c, 0xd9744e, 0xf29a5c],
        ),
    )?;
    folder.save("floor.png", &floor())?;
    folder.save("small-cactus.png", &cactus(18.0, 2.0))?;
    folder.save("cactus.png", &cactus(52.0, 6.0))?;
    folder.save("boulder.png", &boulder())
}

fn sky() -> Canvas {
    let mut canvas = Canvas::pixel_art(480.0, 120.0);
    let blues = [0x3a86b0, 0x4a9ab8, 0x62b0be, 0x86c4c0, 0xb0d6c0, 0xdae2bc, 0xf8e4b4];
    canvas.wash(|x, y: f32| dither(&blues, y / 120.0, x, y));
    let (mut clouds, dice) = (canvas.blank(), &mut Dice::new(2));
    for (base, size) in [
        ((210.0, 74.0), (150.0, 50.0)),
        ((40.0, 40.0), (80.0, 20.0)),
        ((390.0, 56.0), (110.0, 32.0)),
    ] {
        cumulus(
            &mut clouds,
            dice,
            base,
            size,
            1.0,
            &[0xffffff, 0xfff4dc, 0xf2dcd0, 0xcfcbd8].map(rgb),
        );
        clouds.erase(rect(base.0 - size.0 * 0.7, base.1 - 2.0, size.0 * 1.4, 30.0));
    }
    canvas.draw(&clouds, 0.0, 0.0);
    canvas
}

/// Buttes given as (x, half the width of the cap, height), in `tones` from shade to sunlight.
fn mesas(seed: u32, buttes: &[(f32, f32, f32)], tones: [u32; 4]) -> Canvas {
    let mut canvas = Canvas::pixel_art(480.0, 76.0);
    let (cracks, strata) = (Noise::new(seed, 480.0, 5.0), Noise::new(seed + 1, 480.0, 40.0));
    for &(middle, cap, height) in buttes {
        let scree = height * 0.42;
        canvas.wash(|x: f32, y: f32| {
            let (across, up) = (wrapped_offset(x, middle, 480.0), 76.0 - y);
            let ledges = ((height - up) / 9.0).floor() * 0.8
                + 1.2 * strata.at(across.signum() * 60.0 + middle, y * 6.0);
            let half_width = cap + ledges + (scree - up).max(0.0).powf(1.18);
            if across.abs() > half_width
                || up > height - (2.2 * cracks.at(x * 0.25, 0.0)).abs().floor()
            {
                return CLEAR;
            }
            let gullies = if up > scree {
                cracks.at(x, y * 0.08)
            } else {
                cracks.at(across / half_width * 22.0, 9.0)
            };
            let sunlit = across / half_width + 0.55 * gullies > -0.2;
            let pale_bed = strata.at(x * 0.25, y * 11.0) > 0.18 || up > height - 3.0;
            rgb(tones[2 * usize::from(sunlit) + usize::from(pale_bed)])
        });
    }
    canvas
}

/// Streaks that lengthen toward the viewer.
fn floor() -> Canvas {
    let mut canvas = Canvas::pixel_art(480.0, FLOOR_ROWS);
    let dice = &mut Dice::new(5);
    let sand = |y: f32| {
        ramp(&[(0.0, 0xf6cf9a), (14.0, 0xf0b474), (FLOOR_ROWS, 0xd47c4c)], (y / 4.0).floor() * 4.0)
    };
    canvas.wash(|_, y| sand(y));
    for y in (0..FLOOR_ROWS as u32 - 2).step_by(2).map(|y| y as f32) {
        let nearness = 0.15 + y / FLOOR_ROWS;
        for _ in 0..(9.0 / nearness) as u32 {
            let (x, length) =
                (dice.between(0.0, 480.0).floor(), (nearness * dice.between(6.0, 30.0)).ceil());
            let color = sand(y).mix(rgb(dice.pick(&[0xffe8b4, 0xb85a44])), 0.32);
            canvas.fill(rect(x, y, length, 1.0), color);
            if nearness > 0.5 {
                canvas.fill(rect(x + 3.0, y + 1.0, length - 1.0, 1.0), color);
            }
            if dice.chance(0.3 * nearness) {
                let size = (3.0 * nearness).ceil();
                canvas.fill(rect(x - 8.0, y, size, 1.0), rgb(0xffe0a8));
                canvas.fill(rect(x - 9.0, y + 1.0, size + 1.0, 1.0), rgb(0x9a4c48));
            }
        }
    }
    canvas
}

fn cactus(height: f32, thickness: f32) -> Canvas {
    let mut canvas = Canvas::pixel_art(thickness * 7.0, height + 2.0);
    let (middle, green) = (thickness * 3.5, rgb(0x3f8058));
    let mut body = canvas.blank();
    for (side, top, bottom) in [(0.0, 0.0, 1.0), (-1.0, 0.3, 0.64), (1.0, 0.18, 0.5)] {
        let (x, width) = (
            middle + side * thickness * 1.7,
            if side == 0.0 { thickness } else { (thickness * 0.8).ceil() },
        );
        let (top, bottom) = (height * top + width / 2.0, height * bottom);
        body.fill(line((x, top), (x, bottom), width), green);
        body.fill(disc((x, top), width / 2.0), green);
        if side != 0.0 {
            body.fill(disc((x, bottom), width / 2.0), green);
            body.fill(line((x, bottom), (middle, bottom + 1.0), width), green);
        }
    }
    body.rim(-(thickness / 3.0).floor(), 0.0, rgb(0x285450));
    body.rim(1.0, 0.0, rgb(0x9cc468));
    canvas.fill(
        ellipse((middle - thickness, height), thickness * 2.2, 1.0 + thickness / 6.0),
        rgb(0xb8644a),
    );
    canvas.draw(&body, 0.0, 0.0);
    canvas
}

fn boulder() -> Canvas {
    let mut canvas = Canvas::pixel_art(30.0, 14.0);
    canvas.fill(ellipse((13.0, 12.0), 13.0, 2.0), rgb(0xb8644a));
    canvas.fill(
        polygon([(6.0, 13.0), (8.0, 5.0), (14.0, 0.0), (22.0, 1.0), (27.0, 7.0), (28.0, 13.0)]),
        rgb(0x8a4660),
    );
    canvas.fill(
        polygon([(16.0, 13.0), (15.0, 5.0), (22.0, 1.0), (27.0, 7.0), (28.0, 13.0)]),
        rgb(0xc4644e),
    );
    canvas.fill(
        polygon([(9.0, 4.0), (14.0, 0.0), (22.0, 1.0), (24.0, 4.0), (16.0, 6.0)]),
        rgb(0xffcf90),
    );
    canvas
}

//! Northern lights over a still fjord. The scene makes the reflection from these same pictures.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{halo, stars};
use crate::motifs::mountains::Range;
use crate::motifs::plants::{fir, tuft, woods};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    let mut sky = Canvas::torus(800.0, 600.0);
    stars(&mut sky, &mut Dice::new(1), 330);
    folder.save("stars.png", &sky)?;
    folder.save("curtain.png", &curtain())?;
    folder.save("peaks.png", &peaks())?;
    folder.save("village.png", &village())?;
    folder.save("snowbank.png", &snowbank())
}

/// A ribbon with a bright hem, and rays that fade upward from green to violet.
fn curtain() -> Canvas {
    let mut canvas = Canvas::new(800.0, 220.0);
    let (folds, rays, patches) =
        (Noise::new(9, 800.0, 270.0), Noise::new(3, 800.0, 13.0), Noise::new(4, 800.0, 200.0));
    canvas.wash(|x: f32, y: f32| {
        let above_hem = 148.0 + 44.0 * folds.rough(x, 0.0, 2) - y;
        let ray = rays.rough(x + y * 0.16, 0.0, 2);
        let strength = (0.66 + 0.5 * patches.at(x, 0.0)) * (0.92 + 0.16 * ray);
        let fading = ease(-9.0, 5.0, above_hem) * (-above_hem.max(0.0) / (46.0 + 16.0 * ray)).exp();
        let color = ramp(
            &[(0.0, 0x9dffc4), (22.0, 0x36eaa6), (58.0, 0x2aa8d0), (100.0, 0xa45ae8)],
            above_hem,
        );
        color.fade(strength * fading * ease(0.0, 50.0, y))
    });
    canvas
}

fn peaks() -> Canvas {
    let summits = [
        (170.0, 260.0, 190.0),
        (360.0, 200.0, 130.0),
        (520.0, 480.0, 105.0),
        (660.0, 420.0, 90.0),
        (1240.0, 500.0, 100.0),
        (1570.0, 460.0, 115.0),
        (300.0, 520.0, 90.0),
        (900.0, 250.0, 215.0),
        (1090.0, 190.0, 150.0),
        (1380.0, 280.0, 150.0),
    ];
    let range = Range { seed: 8, size: (1600.0, 280.0), summits: &summits, snow_line: 70.0 };
    let mut canvas = range.paint(|slope| {
        let tones = if slope.snowy {
            [0x8fd0d2, 0x4f86a8, 0x3b6792]
        } else {
            [0x2f5f7c, 0x1f3f63, 0x193456]
        };
        rgb(tones[usize::from(slope.facing > -0.25) + usize::from(slope.facing > 0.4)])
    });
    canvas.glaze(|_, y| rgb(0x27657c).fade(0.9 * ease(120.0, 280.0, y)));
    canvas
}

fn village() -> Canvas {
    let mut canvas = Canvas::new(1600.0, 110.0);
    let hills = Noise::new(14, 1600.0, 400.0);
    woods(
        &mut canvas,
        15,
        |x| (92.0 + 22.0 * hills.rough(x, 0.0, 2)).min(104.0),
        420,
        50.0,
        rgb(0x0f2742),
    );
    let shore = Noise::new(16, 1600.0, 130.0);
    canvas.fill(skyline(1600.0, 110.0, |x| 105.0 + 3.0 * shore.at(x, 0.0)), rgb(0x4f86a8));
    for (x, width) in [(520.0, 34.0), (572.0, 46.0), (640.0, 30.0), (1130.0, 42.0), (1190.0, 30.0)]
    {
        let (middle, eaves) = (x + width / 2.0, 106.0 - width * 0.45);
        let ridge = (middle, eaves - width * 0.42);
        canvas.fill(
            polygon([(x, 106.0), (x, eaves), ridge, (x + width, eaves), (x + width, 106.0)]),
            rgb(0x8a3444),
        );
        for end in [x - 4.0, x + width + 4.0] {
            canvas.fill(line(ridge, (end, eaves + 3.0), 4.0), rgb(0xa9d8e0));
        }
        halo(&mut canvas, (middle, eaves + 6.0), width * 1.1, rgb(0xffa850).fade(0.5));
        for side in [-0.22, 0.22] {
            canvas.fill(
                rect((middle + side * width - 3.0).round(), eaves.round() + 2.0, 6.0, 7.0),
                rgb(0xffe09a),
            );
        }
    }
    canvas
}

fn snowbank() -> Canvas {
    let mut canvas = Canvas::new(2400.0, 520.0);
    let dice = &mut Dice::new(21);
    let (drifts, dark) = (Noise::new(22, 2400.0, 400.0), rgb(0x07142a));
    let top = |x: f32| 488.0 + 20.0 * drifts.rough(x, 0.0, 2);
    for (x, height) in [(50.0, 440.0), (170.0, 290.0), (1250.0, 350.0), (1850.0, 240.0)] {
        fir(&mut canvas, dice, (x, top(x) + 10.0), height, 0.14, [dark, rgb(0x102a46)]);
    }
    canvas.rim(0.0, -4.0, rgb(0x5b9ab4).fade(0.8));
    for _ in 0..36 {
        let x = dice.between(0.0, 2400.0);
        tuft(&mut canvas, dice, (x, top(x) + 4.0), 36.0, 5, dark);
    }
    for (drop, color) in [(0.0, 0x6aa9bf), (3.0, 0x35628a), (12.0, 0x22446c)] {
        canvas.fill(
            skyline(2400.0, 520.0, |x| (top(x + drop * 1.5) + drop).clamp(top(x), 518.0)),
            rgb(color),
        );
    }
    canvas
}

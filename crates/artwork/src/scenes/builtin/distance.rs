//! The sky and the peaks.

use super::{HAZE, STILL_WIDTH, SUN_X};
use crate::motifs::clouds::{cumulus, stratus};
use crate::motifs::lights::stars;
use crate::motifs::mountains::Range;
use crate::paint::*;

const SUNLIGHT: Color = rgb(0xffe2a8);

/// 1 left of the sun, where light comes from the right, and -1 right of it.
fn toward_sun(x: f32) -> f32 {
    (9.0 * (TAU * (SUN_X - x) / STILL_WIDTH).sin()).tanh()
}

pub fn sun() -> Canvas {
    let mut canvas = Canvas::new(900.0, 900.0);
    canvas.wash(|x: f32, y: f32| {
        SUNLIGHT.fade(0.9 * (1.0 - (x - 450.0).hypot(y - 450.0) / 448.0).max(0.0).powi(2))
    });
    for (radius, opacity) in [(150.0, 0.12), (104.0, 0.22), (70.0, 1.0)] {
        canvas.fill(disc((450.0, 450.0), radius), rgb(0xfff8dc).fade(opacity));
    }
    canvas
}

pub fn high_clouds() -> Canvas {
    let mut canvas = Canvas::new(STILL_WIDTH, 440.0);
    stars(&mut canvas, &mut Dice::new(5), 260);
    canvas.map(|color, _, y| color.fade(0.8 * ease(250.0, 0.0, y) * ease(0.0, 6.0, y)));
    let dice = &mut Dice::new(4);
    for (x, y, width, height) in [
        (760.0, 110.0, 900.0, 74.0),
        (2020.0, 150.0, 1050.0, 92.0),
        (1500.0, 240.0, 560.0, 44.0),
        (60.0, 230.0, 720.0, 60.0),
        (1800.0, 330.0, 520.0, 32.0),
        (1440.0, 388.0, 380.0, 20.0),
    ] {
        let shade = ramp(&[(90.0, 0x6f62a0), (240.0, 0xc77d9e), (390.0, 0xffc3a0)], y);
        let lit = ramp(&[(90.0, 0xe58e9f), (240.0, 0xffb99a), (390.0, 0xffefc4)], y);
        stratus(&mut canvas, dice, (x, y), (width, height), shade, lit);
    }
    canvas
}

pub fn cloud_bank() -> Canvas {
    let mut canvas = Canvas::new(STILL_WIDTH, 400.0);
    let dice = &mut Dice::new(11);
    let tones = [0xffd9ae, 0xfbb39e, 0xe5969f, 0xcf86a1].map(rgb);
    for (x, width, height) in
        [(690.0, 1100.0, 350.0), (2200.0, 1200.0, 370.0), (2850.0, 900.0, 270.0)]
    {
        cumulus(&mut canvas, dice, (x, 390.0), (width, height), toward_sun(x).signum(), &tones);
    }
    canvas.map(|color, _, y| color.fade(ease(396.0, 190.0, y)));
    canvas
}

pub fn peaks() -> Canvas {
    let summits = [
        (1090.0, 400.0, 436.0),
        (880.0, 330.0, 310.0),
        (1290.0, 300.0, 230.0),
        (600.0, 420.0, 260.0),
        (300.0, 360.0, 330.0),
        (1530.0, 540.0, 120.0),
        (1760.0, 500.0, 170.0),
        (1990.0, 380.0, 310.0),
        (2190.0, 300.0, 230.0),
        (2440.0, 420.0, 300.0),
        (2760.0, 400.0, 220.0),
    ];
    let range = Range { seed: 3, size: (STILL_WIDTH, 540.0), summits: &summits, snow_line: 205.0 };
    let mut canvas = range.paint(|slope| {
        let light = slope.facing * toward_sun(slope.at.0);
        let tones = if slope.snowy {
            [0x9d8fc8, 0xb59fd0, 0xffd9c2]
        } else {
            [0x5f5598, 0x7060a0, 0xc47b98]
        };
        rgb(tones[usize::from(light > -0.45) + usize::from(light > 0.3)])
    });
    canvas.glaze(|x: f32, y: f32| {
        let glare = ease(520.0, 0.0, (x - SUN_X).abs());
        HAZE.fade(ease(210.0, 540.0, y)).over(rgb(0xf7a592).fade(0.55 * glare))
    });
    canvas
}

/// A flock, at `time` through one wingbeat.
pub fn birds(time: f32) -> Canvas {
    let mut canvas = Canvas::new(240.0, 100.0);
    let dice = &mut Dice::new(13);
    for (x, y) in [
        (216.0, 50.0),
        (172.0, 32.0),
        (158.0, 70.0),
        (118.0, 20.0),
        (96.0, 78.0),
        (62.0, 40.0),
        (22.0, 66.0),
    ] {
        let (span, beat) = (dice.between(10.0, 15.0), TAU * (time + dice.between(0.0, 1.0)));
        for side in [-1.0, 1.0] {
            let lift = |t: f32| 0.2 * (PI * t).sin() + t * (0.15 + 0.5 * (beat - 1.2 * t).sin());
            canvas.fill(
                taper(|t| (x + side * span * t, y - span * lift(t)), |t| 3.4 * (1.0 - t * t)),
                rgb(0x4f4279),
            );
        }
        canvas.fill(ellipse((x, y + 0.6), 2.6, 2.0), rgb(0x4f4279));
    }
    canvas
}

//! A coast road at sundown. The ground is seen from above; the scene lays it down in perspective.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::stratus;
use crate::motifs::lights::halo;
use crate::motifs::mountains::Range;
use crate::motifs::plants::{fern, tuft};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    let mut sun = Canvas::new(520.0, 520.0);
    halo(&mut sun, (260.0, 260.0), 258.0, rgb(0xffd98a).fade(0.9));
    sun.fill(disc((260.0, 260.0), 96.0), |_, y| ramp(&[(164.0, 0xfffbd8), (340.0, 0xffc46b)], y));
    folder.save("sun.png", &sun)?;
    folder.save("clouds.png", &clouds())?;
    folder.save("hills.png", &hills())?;
    folder.save("sand.png", &sand())?;
    folder.save("road.png", &road())?;
    folder.save("palm.png", &palm(1, 0.16))?;
    folder.save("tall-palm.png", &palm(2, -0.1))?;
    let mut shrub = Canvas::new(200.0, 96.0);
    let dice = &mut Dice::new(3);
    fern(&mut shrub, dice, (100.0, 94.0), 84.0, rgb(0x55305f));
    tuft(&mut shrub, dice, (100.0, 95.0), 70.0, 14, rgb(0x3c2452));
    folder.save("shrub.png", &shrub)
}

fn clouds() -> Canvas {
    let (mut canvas, dice) = (Canvas::new(1600.0, 260.0), &mut Dice::new(8));
    for (centre, size) in [
        ((250.0, 90.0), (600.0, 46.0)),
        ((1080.0, 140.0), (640.0, 44.0)),
        ((620.0, 225.0), (460.0, 22.0)),
    ] {
        stratus(&mut canvas, dice, centre, size, rgb(0xb9558f), rgb(0xffb488));
    }
    canvas
}

fn hills() -> Canvas {
    let summits = [
        (90.0, 420.0, 150.0),
        (300.0, 460.0, 100.0),
        (940.0, 480.0, 84.0),
        (1130.0, 420.0, 160.0),
        (1400.0, 440.0, 110.0),
    ];
    let range = Range { seed: 31, size: (1600.0, 240.0), summits: &summits, snow_line: 1000.0 };
    let mut canvas = range.paint(|slope| rgb(if slope.facing > 0.1 { 0xa4508a } else { 0x7c3f84 }));
    canvas.glaze(|_, y| rgb(0xf59a7c).fade(ease(70.0, 140.0, y)));
    canvas
}

fn sand() -> Canvas {
    let mut canvas = Canvas::torus(480.0, 480.0);
    let dunes = Noise::tiled(5, [480.0; 2], 160.0);
    canvas.wash(|x: f32, y: f32| {
        let ripple = (TAU * y / 120.0 + 3.0 * dunes.rough(x, y, 2)).sin();
        rgb(0xb0587a).mix(rgb(0xc56a7c), ease(-0.1, 0.1, ripple))
    });
    canvas
}

fn road() -> Canvas {
    let mut canvas = Canvas::torus(1100.0, 240.0);
    for (top, kerb, tarmac) in [(0.0, 0xffe3cf, 0x41305e), (120.0, 0xe0486a, 0x3c2c58)] {
        canvas.fill(rect(0.0, top, 1100.0, 120.0), rgb(kerb));
        canvas.fill(rect(40.0, top, 1020.0, 120.0), rgb(tarmac));
    }
    for x in [62.0, 1026.0] {
        canvas.fill(rect(x, 0.0, 12.0, 240.0), rgb(0xffc9a8));
    }
    for x in [380.0, 704.0] {
        canvas.fill(rect(x, 20.0, 16.0, 90.0), rgb(0xffe3cf));
    }
    canvas
}

fn palm(seed: u64, lean: f32) -> Canvas {
    let height = 520.0 + 90.0 * seed as f32;
    let (mut canvas, dice, dark) =
        (Canvas::new(520.0, height), &mut Dice::new(seed), rgb(0x35204e));
    let trunk = |t: f32| step((260.0, height), lean * t, (height - 170.0) * t);
    canvas.fill(taper(trunk, |t| 30.0 - 16.0 * t.sqrt()), dark);
    let crown = trunk(1.0);
    for fan in (-5..=5).map(|i| i as f32 / 5.0) {
        let (fan, length) = (fan + dice.within(0.07), dice.between(135.0, 165.0));
        let stem = |t: f32| {
            let (x, y) = step(crown, fan * 1.75, length * t);
            (x, y + 62.0 * t * t * (0.3 + fan.abs()))
        };
        canvas.fill(taper(stem, |t| 7.0 - 6.0 * t), dark);
        for t in (3..24).map(|i| i as f32 / 23.0) {
            let (from, to) = (stem(t - 0.02), stem(t));
            let (heading, size) =
                ((to.0 - from.0).atan2(from.1 - to.1), 14.0 + 26.0 * (PI * t).sin());
            for side in [-0.75, 0.75] {
                canvas.fill(leaf(to, heading + side, 0.0, size, 6.0), dark);
            }
        }
    }
    canvas.rim(0.0, -2.0, rgb(0xe0707c).fade(0.6));
    canvas
}

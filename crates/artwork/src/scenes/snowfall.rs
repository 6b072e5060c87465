//! A cabin in winter woods, all sharp and clear. The scene gives it depth and snow.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{dot, halo};
use crate::motifs::plants::{fir, woods};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    let mut ridge = Canvas::new(1280.0, 300.0);
    let hills = Noise::new(2, 1280.0, 420.0);
    woods(&mut ridge, 3, |x| 170.0 + 52.0 * hills.rough(x, 0.0, 2), 300, 84.0, rgb(0x1f3658));
    folder.save("ridge.png", &ridge)?;
    folder.save("clearing.png", &clearing())?;
    folder.save("flake.png", &dot(12.0))?;
    folder.save("crystal.png", &crystal())
}

fn clearing() -> Canvas {
    let (mut canvas, dice) = (Canvas::new(1280.0, 560.0), &mut Dice::new(7));
    let drifts = Noise::new(5, 1280.0, 420.0);
    let top = |x: f32| 452.0 + 16.0 * drifts.rough(x, 0.0, 2);
    for (x, height) in [
        (90.0, 430.0),
        (220.0, 300.0),
        (330.0, 190.0),
        (960.0, 260.0),
        (1070.0, 380.0),
        (1190.0, 270.0),
    ] {
        fir(&mut canvas, dice, (x, top(x) + 14.0), height, 0.12, [rgb(0x11223f), rgb(0x1d3a5a)]);
    }
    canvas.rim(0.0, -5.0, rgb(0xc8daf2).fade(0.9));
    cabin(&mut canvas, (760.0, top(760.0) + 10.0));
    for (drop, color) in [(0.0, 0xd6e4f6), (34.0, 0xbfd2ee), (72.0, 0xa9bfe4)] {
        canvas.fill(skyline(1280.0, 560.0, |x| top(x + drop * 9.0) + drop), rgb(color));
    }
    canvas.glaze(|x: f32, y: f32| {
        rgb(0xffc878).fade(
            0.55 * ease(1.0, 0.0, ((x - 760.0) / 190.0).hypot((y - top(760.0) - 10.0) / 50.0)),
        )
    });
    canvas
}

fn cabin(canvas: &mut Canvas, (x, y): Point) {
    let (eaves, ridge) = (y - 78.0, (x, y - 142.0));
    canvas.fill(rect(x + 38.0, y - 150.0, 20.0, 50.0), rgb(0x39304a));
    canvas.fill(ellipse((x + 48.0, y - 151.0), 13.0, 5.0), rgb(0xe4eefb));
    canvas.fill(
        polygon([(x - 84.0, y), (x - 84.0, eaves), ridge, (x + 84.0, eaves), (x + 84.0, y)]),
        rgb(0x5e3a42),
    );
    for log in 1..7 {
        canvas.fill(rect(x - 84.0, y - 12.0 * log as f32, 168.0, 2.0), rgb(0x472c3c));
    }
    for side in [-1.0, 1.0] {
        canvas.fill(
            line((x - 4.0 * side, ridge.1 - 4.0), (x + 102.0 * side, eaves + 6.0), 15.0),
            rgb(0xe4eefb),
        );
        let window = (x + 50.0 * side, y - 46.0);
        halo(canvas, window, 62.0, rgb(0xffb45a).fade(0.7));
        for (dx, dy) in [(-15.0, -15.0), (1.0, -15.0), (-15.0, 1.0), (1.0, 1.0)] {
            canvas.fill(rect(window.0 + dx, window.1 + dy, 14.0, 14.0), rgb(0xffe29a));
        }
    }
    canvas.fill(rect(x - 15.0, y - 62.0, 30.0, 62.0), rgb(0x35243a));
}

fn crystal() -> Canvas {
    let (mut canvas, middle) = (Canvas::new(40.0, 40.0), (20.0, 20.0));
    for arm in (0..6).map(|i| TAU * i as f32 / 6.0) {
        canvas.fill(line(middle, step(middle, arm, 18.0), 2.2), rgb(0xffffff));
        let fork = step(middle, arm, 10.0);
        for side in [-0.9, 0.9] {
            canvas.fill(line(fork, step(fork, arm + side, 6.0), 1.8), rgb(0xffffff));
        }
    }
    canvas
}

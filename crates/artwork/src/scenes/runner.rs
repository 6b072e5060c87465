//! A runner's hills in plain daylight. The scene makes dusk, night and storm of them.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::cumulus;
use crate::motifs::lights::{glint, halo, streak};
use crate::motifs::mountains::Range;
use crate::motifs::plants::{aspen, tuft, woods};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    let mut sun = Canvas::new(360.0, 360.0);
    halo(&mut sun, (180.0, 180.0), 178.0, rgb(0xfff2c0).fade(0.9));
    sun.fill(disc((180.0, 180.0), 46.0), rgb(0xfffce6));
    folder.save("sun.png", &sun)?;
    folder.save("moon.png", &moon())?;
    folder.save("star.png", &glint(14.0))?;
    folder.save("drop.png", &streak(2.0, 40.0))?;
    folder.save("bolt.png", &bolt())?;
    folder.save("clouds.png", &clouds())?;
    folder.save("peaks.png", &peaks())?;
    folder.save("woods.png", &wooded_hills())?;
    folder.save("trail.png", &trail())?;
    let (mut grass, dice) = (Canvas::new(1600.0, 120.0), &mut Dice::new(9));
    for _ in 0..34 {
        let (x, height) = (dice.between(0.0, 1600.0), dice.between(40.0, 104.0));
        tuft(&mut grass, dice, (x, 126.0), height, 9, rgb(0x24583f));
    }
    folder.save("grass.png", &grass)
}

fn moon() -> Canvas {
    let mut canvas = Canvas::new(240.0, 240.0);
    halo(&mut canvas, (120.0, 120.0), 118.0, rgb(0xbcd0ff).fade(0.6));
    canvas.fill(disc((120.0, 120.0), 34.0), rgb(0xf2f4ff));
    for (centre, radius) in [
        ((108.0, 110.0), 8.0),
        ((132.0, 128.0), 10.0),
        ((112.0, 136.0), 4.0),
        ((130.0, 103.0), 3.5),
    ] {
        canvas.fill(disc(centre, radius), rgb(0xd0d8f2));
    }
    canvas
}

fn bolt() -> Canvas {
    fn fork(
        canvas: &mut Canvas,
        dice: &mut Dice,
        mut at: Point,
        heading: f32,
        strokes: u32,
        width: f32,
    ) {
        for stroke in 0..strokes {
            let next = step(at, heading + dice.within(0.65), dice.between(14.0, 30.0));
            canvas.fill(line(at, next, width * 4.0), rgb(0xb8c4ff).fade(0.18));
            canvas.fill(line(at, next, width), rgb(0xffffff));
            if width > 2.0 && stroke % 6 == 3 {
                fork(canvas, dice, next, heading + [0.7, -0.7][stroke as usize / 6 % 2], 5, 1.6);
            }
            at = next;
        }
    }
    let mut canvas = Canvas::new(340.0, 520.0);
    fork(&mut canvas, &mut Dice::new(4), (170.0, 0.0), PI, 25, 4.0);
    canvas
}

fn clouds() -> Canvas {
    let (mut canvas, dice) = (Canvas::new(1440.0, 300.0), &mut Dice::new(6));
    for (base, size) in [
        ((220.0, 150.0), (300.0, 90.0)),
        ((700.0, 260.0), (220.0, 60.0)),
        ((1130.0, 190.0), (360.0, 100.0)),
    ] {
        cumulus(
            &mut canvas,
            dice,
            base,
            size,
            1.0,
            &[0xffffff, 0xf6f8ff, 0xe2ebfa, 0xd0dff5].map(rgb),
        );
    }
    canvas
}

fn peaks() -> Canvas {
    let summits = [
        (200.0, 260.0, 215.0),
        (420.0, 200.0, 130.0),
        (760.0, 420.0, 110.0),
        (1010.0, 250.0, 180.0),
        (1240.0, 200.0, 140.0),
    ];
    let range = Range { seed: 17, size: (1440.0, 290.0), summits: &summits, snow_line: 130.0 };
    let mut canvas = range.paint(|slope| {
        let tones = if slope.snowy { [0xc4d4f0, 0xffffff] } else { [0x55709c, 0x7f97b4] };
        rgb(tones[usize::from(slope.facing > 0.1)])
    });
    canvas.glaze(|_, y| rgb(0x7fa6ac).fade(ease(130.0, 230.0, y)));
    canvas
}

fn wooded_hills() -> Canvas {
    let mut canvas = Canvas::new(1440.0, 200.0);
    let (far, near) = (Noise::new(3, 1440.0, 480.0), Noise::new(7, 1440.0, 360.0));
    woods(&mut canvas, 4, |x| 86.0 + 34.0 * far.rough(x, 0.0, 2), 380, 44.0, rgb(0x3f8570));
    woods(&mut canvas, 5, |x| 150.0 + 26.0 * near.rough(x, 0.0, 2), 130, 70.0, rgb(0x2f7556));
    canvas
}

fn trail() -> Canvas {
    let (mut canvas, dice) = (Canvas::new(2400.0, 400.0), &mut Dice::new(12));
    let leaves = [0x2f7a48, 0x4c9a4c, 0x7cbc55, 0xb4dc6c].map(rgb);
    for (x, height) in [(260.0, 270.0), (400.0, 180.0), (1330.0, 240.0), (1980.0, 160.0)] {
        aspen(&mut canvas, dice, (x, 305.0), height, rgb(0x6b4a3a), &leaves);
    }
    let edge = Noise::new(2, 2400.0, 60.0);
    for (top, wobble, color) in [
        (296.0, 2.0, 0x7cc255),
        (316.0, 4.0, 0xe2c08a),
        (352.0, 5.0, 0x62ab4c),
        (380.0, 7.0, 0x488f47),
    ] {
        canvas.fill(skyline(2400.0, 400.0, |x| top + wobble * edge.rough(x, top, 2)), rgb(color));
    }
    for _ in 0..150 {
        let (x, (y, color)) = (
            dice.between(0.0, 2400.0),
            dice.pick(&[(300.0, 0x7cc255), (358.0, 0x62ab4c), (386.0, 0x488f47)]),
        );
        tuft(&mut canvas, dice, (x, y), 20.0, 5, rgb(color));
        let pebble = (dice.between(0.0, 2400.0), dice.between(324.0, 344.0));
        canvas.fill(ellipse(pebble, dice.between(2.0, 6.0), 1.8), rgb(0xc6a070));
    }
    canvas
}

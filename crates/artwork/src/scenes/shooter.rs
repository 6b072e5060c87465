//! The phone shooter's one picture: pale islands, so that ships and grey text stand out.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::overhead::{depth_inside, shadow, treetop};
use crate::paint::*;

const SIZE: [f32; 2] = [480.0, 700.0];

pub fn draw(folder: &Folder) -> Result<()> {
    let mut canvas = Canvas::torus(SIZE[0], SIZE[1]);
    let dice = &mut Dice::new(1);
    let anywhere = |dice: &mut Dice| (dice.between(0.0, SIZE[0]), dice.between(0.0, SIZE[1]));
    canvas.wash(rgb(0xa5dbe6));
    for (level, color) in [
        (-0.85, 0xb0e3e8),
        (-0.5, 0xbfece9),
        (-0.24, 0xd3f5ea),
        (-0.05, 0xffffff),
        (0.0, 0xf7e9bf),
        (0.2, 0x9fcf8e),
        (0.24, 0xb9e09a),
        (0.6, 0xcdeaa5),
    ] {
        canvas.wash(|x, y| rgb(color).fade(0.5 + depth_inside(|x, y| height(x, y) - level, x, y)));
    }
    for _ in 0..150 {
        let (x, y) = anywhere(dice);
        if height(x + 9.0, y) < -0.6 {
            let wave = |t: f32| (x + 20.0 * t, y - 2.0 * (TAU * t).sin().abs());
            canvas.fill(taper(wave, |t| 2.0 * (PI * t).sin()), rgb(0xffffff).fade(0.6));
        }
    }
    for _ in 0..900 {
        let ((x, y), radius) = (anywhere(dice), dice.between(7.0, 12.0));
        if height(x, y) > 0.42 && dice.chance(0.7) {
            treetop(&mut canvas, dice, (x, y), radius, [0x6db58a, 0x86c88e, 0xaadc9a]);
        }
    }
    for (at, heading) in [((330.0, 120.0), 0.5), ((96.0, 400.0), -2.3)] {
        boat(&mut canvas, at, heading);
    }
    folder.save("islands.png", &canvas)
}

/// Above the sea where positive.
fn height(x: f32, y: f32) -> f32 {
    let island = |(centre_x, centre_y, radius): (f32, f32, f32)| {
        let distance =
            wrapped_offset(x, centre_x, SIZE[0]).hypot(wrapped_offset(y, centre_y, SIZE[1]));
        (radius - distance) / 70.0
    };
    let islands = [
        (110.0, 150.0, 78.0),
        (170.0, 215.0, 44.0),
        (380.0, 420.0, 84.0),
        (320.0, 490.0, 40.0),
        (110.0, 580.0, 36.0),
        (400.0, 670.0, 16.0),
    ];
    islands.map(island).into_iter().fold(-1.3, f32::max)
        + 0.26 * Noise::tiled(2, SIZE, 90.0).rough(x, y, 3)
}

fn boat(canvas: &mut Canvas, stern: Point, heading: f32) {
    for side in [-0.2, 0.2] {
        canvas.fill(
            leaf(step(stern, heading, 10.0), heading + PI + side, 0.0, 46.0, 2.6),
            rgb(0xffffff).fade(0.7),
        );
    }
    canvas.fill(leaf((stern.0 + 2.0, stern.1 + 2.0), heading, 0.0, 26.0, 10.0), shadow());
    canvas.fill(leaf(stern, heading, 0.0, 26.0, 10.0), rgb(0xe8907a));
    canvas.fill(leaf(step(stern, heading, 17.0), heading + 2.5, 0.2, 19.0, 6.0), rgb(0xffffff));
}

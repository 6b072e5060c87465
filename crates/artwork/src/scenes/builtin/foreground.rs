//! The trees and flowers of the near shore.

use super::LAMPLIGHT;
use crate::motifs::lights::lamp;
use crate::motifs::plants::{aspen, fern, fir, foliage, lupin, tuft};
use crate::paint::*;

/// The near shore: autumn aspens among firs.
pub fn shore() -> Canvas {
    let mut canvas = Canvas::new(2280.0, 480.0);
    let dice = &mut Dice::new(61);
    let (bank, ground) = (Noise::new(62, 2280.0, 570.0), rgb(0x38356a));
    let top = |x: f32| 385.0 + 34.0 * bank.rough(x, 0.0, 2);
    for (x, height) in [
        (60.0, 250.0),
        (130.0, 340.0),
        (215.0, 280.0),
        (420.0, 190.0),
        (1480.0, 170.0),
        (1700.0, 300.0),
        (1775.0, 230.0),
        (1990.0, 200.0),
    ] {
        fir(&mut canvas, dice, (x, top(x) + 14.0), height, 0.14, [ground, rgb(0x5a4a85)]);
    }
    let amber = [0x7a3f6e, 0xb9516a, 0xea7f62, 0xffb872].map(rgb);
    let crimson = [0x5c3569, 0x8e3f6c, 0xc9566b, 0xf28a6e].map(rgb);
    for (x, height, tones) in [
        (320.0, 250.0, amber),
        (10.0, 180.0, crimson),
        (1590.0, 225.0, crimson),
        (1880.0, 270.0, amber),
    ] {
        aspen(&mut canvas, dice, (x, top(x) + 10.0), height, ground, &tones);
    }
    for x in [250.0, 390.0, 470.0, 530.0, 1400.0, 1530.0, 1650.0, 1820.0, 1950.0, 2090.0, 2200.0] {
        let radius = dice.between(26.0, 44.0);
        foliage(
            &mut canvas,
            dice,
            (x, top(x) - radius * 0.2),
            radius,
            &[ground, rgb(0x513f78), rgb(0x7c4c7e)],
        );
    }
    canvas.fill(skyline(2280.0, 480.0, top), ground);
    for _ in 0..330 {
        let (x, height) = (dice.between(0.0, 2280.0), dice.between(10.0, 30.0));
        tuft(&mut canvas, dice, (x, top(x) + 4.0), height, 5, ground);
    }
    canvas.rim(1.0, -2.0, rgb(0xf29b8a).fade(0.4));
    canvas.glaze(|_, y| rgb(0x4b4480).fade(ease(385.0, 476.0, y)));
    canvas
}

pub fn firs() -> Canvas {
    let mut canvas = Canvas::new(3600.0, 1000.0);
    let dice = &mut Dice::new(71);
    let (bank, ground) = (Noise::new(72, 3600.0, 720.0), rgb(0x1f2148));
    let top = |x: f32| 940.0 + 30.0 * bank.rough(x, 0.0, 2);
    for (x, height, bare) in [
        (60.0, 900.0, 0.3),
        (230.0, 620.0, 0.22),
        (1860.0, 760.0, 0.26),
        (2700.0, 480.0, 0.16),
        (2850.0, 690.0, 0.24),
    ] {
        fir(&mut canvas, dice, (x, top(x) + 14.0), height, bare, [ground, rgb(0x38386b)]);
    }
    for x in [150.0, 350.0, 1150.0, 1730.0, 1990.0, 2560.0, 3000.0, 3480.0] {
        let radius = dice.between(44.0, 76.0);
        foliage(
            &mut canvas,
            dice,
            (x, top(x) - radius * 0.25),
            radius,
            &[ground, rgb(0x2a2b59), rgb(0x3d376b)],
        );
    }
    canvas.fill(skyline(3600.0, 1000.0, top), ground);
    for _ in 0..300 {
        let (x, height) = (dice.between(0.0, 3600.0), dice.between(18.0, 52.0));
        tuft(&mut canvas, dice, (x, top(x) + 6.0), height, 6, ground);
    }
    canvas.rim(2.0, -2.0, rgb(0xd9808a).fade(0.35));
    canvas
}

pub fn meadow() -> Canvas {
    let mut canvas = Canvas::new(2160.0, 260.0);
    let dice = &mut Dice::new(81);
    let (bank, ground) = (Noise::new(82, 2160.0, 430.0), rgb(0x10132e));
    let top = |x: f32| 222.0 + 16.0 * bank.rough(x, 0.0, 2);
    for patch in [380.0, 980.0, 1620.0] {
        for _ in 0..7 {
            let (x, height) = (patch + dice.within(120.0), dice.between(90.0, 185.0));
            let petals = dice.pick(&[[0x55398a, 0xc078c0], [0x8a3a78, 0xf58f8f]]).map(rgb);
            lupin(&mut canvas, dice, (x, top(x)), height, ground, petals);
        }
    }
    for _ in 0..16 {
        lamp(
            &mut canvas,
            (dice.between(0.0, 2160.0), dice.between(24.0, 170.0)),
            dice.between(1.4, 3.0),
            LAMPLIGHT,
        );
    }
    for (x, height) in [(110.0, 190.0), (660.0, 130.0), (1330.0, 170.0), (1900.0, 150.0)] {
        fern(&mut canvas, dice, (x, top(x) + 6.0), height, ground);
    }
    canvas.fill(skyline(2160.0, 260.0, top), ground);
    for _ in 0..130 {
        let (x, height) = (dice.between(0.0, 2160.0), dice.between(28.0, 84.0));
        tuft(&mut canvas, dice, (x, top(x) + 8.0), height, 7, ground);
    }
    canvas
}

//! The lake, and what stands around it.

use super::{HAZE, LAMPLIGHT, STILL_WIDTH, SUN_X};
use crate::motifs::lights::lamp;
use crate::motifs::plants::woods;
use crate::paint::*;

pub fn foothills() -> Canvas {
    let mut canvas = Canvas::new(1200.0, 200.0);
    for (seed, level, color) in [(21, 64.0, 0xd897a3), (26, 104.0, 0xc487a0)] {
        let (hills, mut row) = (Noise::new(seed, 1200.0, 400.0), canvas.blank());
        woods(&mut row, seed, |x| level + 42.0 * hills.rough(x, 0.0, 3), 420, 17.0, rgb(color));
        row.glaze(|_, y| rgb(0xf2ae9e).fade(ease(level - 30.0, 196.0, y)));
        canvas.draw(&row, 0.0, 0.0);
    }
    canvas
}

pub fn castle_ridge() -> Canvas {
    let mut canvas = Canvas::new(1920.0, 340.0);
    let (hills, stone) = (Noise::new(31, 1920.0, 380.0), rgb(0x8a6496));
    let castle_x = 1330.0;
    let top = |x: f32| {
        let crag = ease(250.0, 50.0, wrapped_offset(x, castle_x, 1920.0).abs());
        lerp(262.0 + 40.0 * hills.rough(x, 0.0, 3), 190.0, crag)
    };
    castle(&mut canvas, (castle_x, 200.0), stone);
    woods(&mut canvas, 32, top, 560, 34.0, stone);
    canvas.rim(-1.0, -2.0, rgb(0xf6b39c).fade(0.6));
    canvas.glaze(|_, y| rgb(0xe39f9f).fade(0.92 * ease(170.0, 350.0, y)));
    canvas
}

fn castle(canvas: &mut Canvas, (x, y): Point, stone: Color) {
    let (roof, lit) = (stone.mix(rgb(0x4f4585), 0.45), stone.mix(HAZE, 0.35));
    canvas.fill(rect(x - 70.0, y - 46.0, 140.0, 50.0), stone);
    for merlon in 0..16 {
        canvas.fill(rect(x - 70.0 + merlon as f32 * 9.0, y - 50.0, 5.0, 5.0), stone);
    }
    for (dx, width, height) in [
        (-20.0, 16.0, 106.0),
        (6.0, 24.0, 128.0),
        (24.0, 10.0, 112.0),
        (34.0, 34.0, 68.0),
        (-42.0, 24.0, 70.0),
        (-72.0, 16.0, 58.0),
        (72.0, 16.0, 62.0),
    ] {
        let (left, eaves) = (x + dx - width / 2.0, y - height);
        canvas.fill(rect(left, eaves, width, height), stone);
        canvas.fill(rect(left, eaves, width * 0.3, height), |_, at| {
            lit.fade(ease(y - 10.0, eaves, at))
        });
        let tip = (x + dx, eaves - 14.0 - width.min(26.0) * 1.1);
        canvas.fill(polygon([(left - 3.0, eaves), tip, (left + width + 3.0, eaves)]), roof);
        canvas.fill(line(tip, (tip.0, tip.1 - 9.0), 1.0), roof);
        canvas.fill(
            polygon([(tip.0, tip.1 - 9.0), (tip.0 + 9.0, tip.1 - 7.0), (tip.0, tip.1 - 4.0)]),
            roof,
        );
        canvas.fill(rect(x + dx - 1.0, eaves + 9.0, 3.0, 7.0), LAMPLIGHT);
    }
}

pub fn lake() -> Canvas {
    let mut canvas = Canvas::new(STILL_WIDTH, 330.0);
    let water = [
        (0.0, 0xf4b39f),
        (60.0, 0xf0a59a),
        (150.0, 0xb97c9f),
        (240.0, 0x6f5c98),
        (326.0, 0x474582),
    ];
    canvas.wash(|_, y| ramp(&water, y).fade(ease(0.0, 14.0, y)));
    let dice = &mut Dice::new(41);
    for _ in 0..420 {
        let (x, y) = (dice.between(0.0, STILL_WIDTH), dice.between(20.0, 300.0));
        let color = ramp(&water, y + dice.pick(&[-45.0, 35.0]));
        canvas.fill(
            leaf((x, y), PI / 2.0, 0.0, dice.between(40.0, 110.0) + y * 0.5, 1.0 + y * 0.012),
            color,
        );
    }
    for _ in 0..260 {
        let y = dice.between(14.0, 280.0);
        let (aside, length) =
            (dice.within(1.0) * dice.between(0.0, 1.0), dice.between(14.0, 70.0) + y * 0.15);
        let x = SUN_X + aside * (90.0 + y * 0.55) - length / 2.0;
        let color = ramp(&[(0.0, 0xfff6d4), (1.0, 0xffbf94)], aside.abs() + y / 420.0);
        canvas.fill(
            leaf((x, y), PI / 2.0, 0.0, length, 1.6 + y * 0.01),
            color.fade(ease(300.0, 150.0, y)),
        );
    }
    canvas
}

/// Wooded headlands joined by a viaduct, with their reflection.
pub fn viaduct() -> Canvas {
    const WATERLINE: f32 = 230.0;
    let mut land = Canvas::new(2880.0, WATERLINE);
    let stone = rgb(0x5c4a85);
    let (first_pier, span, deck) = (420.0, 76.0, 122.0);
    land.fill(rect(first_pier, deck, span * 9.0, WATERLINE), stone);
    land.fill(rect(first_pier, deck - 9.0, span * 9.0, 2.0), stone);
    for post in 0..72 {
        land.fill(rect(first_pier + post as f32 * span / 8.0, deck - 9.0, 2.0, 9.0), stone);
    }
    for x in (0..9).map(|arch| first_pier + (arch as f32 + 0.5) * span) {
        land.erase(disc((x, deck + 44.0), 29.0));
        land.erase(rect(x - 29.0, deck + 44.0, 58.0, WATERLINE));
        land.erase(disc((x + span / 2.0, deck + 18.0), 4.5));
        land.fill(rect(x + span / 2.0 - 12.0, deck + 46.0, 24.0, 4.0), stone);
        land.fill(rect(x + span / 2.0 - 1.0, deck - 22.0, 2.0, 22.0), stone);
    }
    let bumps = Noise::new(52, 2880.0, 170.0);
    let top = |x: f32| {
        let headland = |(centre, reach, height): (f32, f32, f32)| {
            height * ease(reach, 0.0, wrapped_offset(x, centre, 2880.0).abs())
        };
        let height: f32 = [
            (350.0, 300.0, 205.0),
            (-30.0, 380.0, 120.0),
            (1150.0, 290.0, 205.0),
            (1400.0, 230.0, 70.0),
            (2150.0, 280.0, 76.0),
        ]
        .map(headland)
        .iter()
        .sum();
        WATERLINE + 44.0 - (height * (1.0 + 0.12 * bumps.rough(x, 0.0, 2))).powf(0.6) * 7.2
    };
    for (seed, drop, color) in [(53, 0.0, stone), (54, 44.0, rgb(0x4f4279))] {
        let mut row = land.blank();
        woods(&mut row, seed, |x| (top(x) + drop).min(WATERLINE + 90.0), 520, 64.0, color);
        land.draw(&row, 0.0, 0.0);
        land.glaze(|_, y| rgb(0xc4869f).fade(0.36 * ease(110.0, WATERLINE, y)));
        if drop == 0.0 {
            land.rim(1.0, -2.0, rgb(0xf5a898).fade(0.6));
        }
    }
    for pier in 1..9 {
        lamp(&mut land, (first_pier + pier as f32 * span, deck - 23.0), 2.6, LAMPLIGHT);
    }
    let mut canvas = Canvas::new(2880.0, WATERLINE + 150.0);
    let ripples = Noise::new(55, 720.0, 60.0);
    canvas.wash(|x: f32, y: f32| {
        let depth = y - WATERLINE;
        if depth < 0.0 {
            return land.get(x, y);
        }
        let coverage = land
            .get(x + ripples.at(x * 0.25, y * 13.0) * (2.0 + depth * 0.12), WATERLINE - depth * 1.3)
            .alpha();
        rgb(0x65508b).fade(coverage * 0.72 * ease(170.0, 0.0, depth) * ease(150.0, 120.0, depth))
    });
    canvas
}

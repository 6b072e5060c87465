//! The built-in scene: a mountain lake at sundown, on a 1920×1080 stage.
//!
//! A moving layer's width is a whole share of what it travels in one loop; see its `scene.toml`.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::{cumulus, stratus};
use crate::motifs::lights::{lamp, stars};
use crate::motifs::mountains::Range;
use crate::motifs::plants::{aspen, fern, fir, foliage, lupin, tuft, woods};
use crate::paint::*;

const SUNLIGHT: Color = rgb(0xffe2a8);
const LAMPLIGHT: Color = rgb(0xffd27d);
const HAZE: Color = rgb(0xf9b99b);

/// Where the sun stands in the still layers, which are this wide and centred on the stage.
const SUN_X: f32 = 1580.0;
const STILL_WIDTH: f32 = 2880.0;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("sun.png", &sun())?;
    folder.save("high-clouds.png", &high_clouds())?;
    folder.save("cloud-bank.png", &cloud_bank())?;
    folder.save("peaks.png", &peaks())?;
    folder.save("birds.png", &Canvas::strip(8, birds))?;
    folder.save("foothills.png", &foothills())?;
    folder.save("castle-ridge.png", &castle_ridge())?;
    folder.save("lake.png", &lake())?;
    folder.save("viaduct.png", &viaduct())?;
    folder.save("shore.png", &shore())?;
    folder.save("firs.png", &firs())?;
    folder.save("meadow.png", &meadow())
}

/// 1 left of the sun, where light comes from the right, and -1 right of it.
fn toward_sun(x: f32) -> f32 {
    (9.0 * (TAU * (SUN_X - x) / STILL_WIDTH).sin()).tanh()
}

fn sun() -> Canvas {
    let mut canvas = Canvas::new(900.0, 900.0);
    canvas.wash(|x: f32, y: f32| {
        SUNLIGHT.fade(0.9 * (1.0 - (x - 450.0).hypot(y - 450.0) / 448.0).max(0.0).powi(2))
    });
    for (radius, opacity) in [(150.0, 0.12), (104.0, 0.22), (70.0, 1.0)] {
        canvas.fill(disc((450.0, 450.0), radius), rgb(0xfff8dc).fade(opacity));
    }
    canvas
}

fn high_clouds() -> Canvas {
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

fn cloud_bank() -> Canvas {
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

fn peaks() -> Canvas {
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
fn birds(time: f32) -> Canvas {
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

fn foothills() -> Canvas {
    let mut canvas = Canvas::new(1200.0, 200.0);
    for (seed, level, color) in [(21, 64.0, 0xd897a3), (26, 104.0, 0xc487a0)] {
        let (hills, mut row) = (Noise::new(seed, 1200.0, 400.0), canvas.blank());
        woods(&mut row, seed, |x| level + 42.0 * hills.rough(x, 0.0, 3), 420, 17.0, rgb(color));
        row.glaze(|_, y| rgb(0xf2ae9e).fade(ease(level - 30.0, 196.0, y)));
        canvas.draw(&row, 0.0, 0.0);
    }
    canvas
}

fn castle_ridge() -> Canvas {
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

fn lake() -> Canvas {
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
fn viaduct() -> Canvas {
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

/// The near shore: autumn aspens among firs.
fn shore() -> Canvas {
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

fn firs() -> Canvas {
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

fn meadow() -> Canvas {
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

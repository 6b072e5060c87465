//! A coral reef, with strips of frames for everything that swims or sways.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::halo;
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("rays.png", &rays())?;
    folder.save("far-reef.png", &reef(1, (1400.0, 380.0), 0.6, (0x1a86a8, 0.93)))?;
    folder.save("middle-reef.png", &reef(5, (1700.0, 330.0), 0.85, (0x11628f, 0.62)))?;
    folder.save("near-reef.png", &reef(3, (2100.0, 300.0), 1.3, (0x0a2c58, 0.08)))?;
    folder.save(
        "clownfish.png",
        &Canvas::strip(8, |time| fish(time, [0xff8438, 0xfff4e4, 0xe85a2c])),
    )?;
    folder
        .save("tang.png", &Canvas::strip(8, |time| fish(time, [0xffd84a, 0x2b3f8f, 0xffb52e])))?;
    folder.save("jellyfish.png", &Canvas::strip(12, jellyfish))?;
    folder.save("kelp.png", &Canvas::strip(16, kelp))?;
    folder.save("bubble.png", &bubble())
}

fn rays() -> Canvas {
    let mut canvas = Canvas::new(500.0, 300.0);
    let shafts = Noise::new(2, 500.0, 56.0);
    canvas.wash(|x: f32, y: f32| {
        let shaft = ease(0.0, 0.7, shafts.rough(x + y * 0.36, 0.0, 2));
        rgb(0xc8fff0).fade(0.4 * shaft * ease(296.0, -60.0, y) * ease(0.0, 16.0, y))
    });
    canvas
}

/// Boulders overgrown with corals of the given `size`, sunk by some amount into the water's colour.
fn reef(seed: u32, (width, height): (f32, f32), size: f32, (water, murk): (u32, f32)) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    let dice = &mut Dice::new(seed.into());
    let (mounds, rock) = (Noise::new(seed, width, 420.0), rgb(0x143a6a));
    let top = |x: f32| {
        height
            - 56.0
            - (height - 56.0 - 150.0 * size) * ease(-0.45, 0.6, mounds.rough(x, 0.0, 2) * 0.7)
    };
    for drop in [0.0, 38.0 * size] {
        let count = (width / 74.0 / size) as u32;
        for i in 0..count {
            let x = (i as f32 + dice.between(0.0, 1.0)) * width / count as f32;
            let (base, height) =
                ((x, top(x) + drop + 6.0), size * dice.between(55.0, 115.0) * (1.0 - drop / 150.0));
            let tones = dice
                .pick(&[
                    [0xb83a78, 0xff8f9a],
                    [0x6a44b0, 0xd09af5],
                    [0xd05a4c, 0xffc070],
                    [0x168a8c, 0x7af0c4],
                ])
                .map(rgb);
            match dice.pick(&["branches", "branches", "tubes", "anemone"]) {
                "branches" => branch(&mut canvas, dice, base, 0.0, height * 0.32, 5, tones),
                "tubes" => tubes(&mut canvas, dice, base, height * 0.75, tones),
                _ => anemone(&mut canvas, dice, base, height * 0.55, tones),
            }
        }
        let mut boulders = canvas.blank();
        boulders.fill(skyline(width, height, |x| top(x) + drop + 14.0), rock);
        for _ in 0..count * 4 {
            let (x, radius) = (dice.between(0.0, width), size * dice.between(14.0, 34.0));
            boulders.fill(ellipse((x, top(x) + drop + radius * 0.6), radius * 1.3, radius), rock);
        }
        boulders.rim(2.0, -5.0 * size, rgb(0x2a72a0));
        canvas.draw(&boulders, 0.0, 0.0);
    }
    canvas.glaze(|_, y| rgb(water).fade(lerp(murk, 1.0, ease(height - 70.0, height - 2.0, y))));
    canvas
}

fn branch(
    canvas: &mut Canvas,
    dice: &mut Dice,
    from: Point,
    angle: f32,
    length: f32,
    forks: u32,
    tones: [Color; 2],
) {
    let (color, width) = (tones[1].mix(tones[0], forks as f32 / 5.0), length * 0.26);
    let limb = |t: f32| step(from, angle * (1.3 - 0.3 * t), length * t);
    canvas.fill(taper(limb, |t| width * (1.0 - 0.2 * t)), color);
    canvas.fill(disc(limb(1.0), width * 0.42), color);
    for side in [-1.0, 1.0] {
        if forks > 0 && dice.chance(0.6 + 0.12 * forks as f32) {
            let (turned, shorter) =
                (angle * 0.8 + side * dice.between(0.3, 0.6), length * dice.between(0.66, 0.86));
            branch(canvas, dice, limb(1.0), turned, shorter, forks - 1, tones);
        }
    }
}

fn tubes(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    [dark, light]: [Color; 2],
) {
    for (fan, share) in [(0.1, 1.0), (-0.5, 0.8), (0.7, 0.7), (-1.0, 0.5), (0.2, 0.45)] {
        let (length, width) = (height * share * dice.between(0.9, 1.1), height * 0.2);
        let tube = |t: f32| (base.0 + fan * height * (0.14 + 0.26 * t.sqrt()), base.1 - length * t);
        canvas.fill(taper(tube, |t| width * (0.6 + 0.4 * t)), |_, y: f32| {
            dark.mix(light, 0.7 * (base.1 - y) / length)
        });
        canvas.fill(ellipse(tube(1.0), width * 0.54, width * 0.26), light);
        canvas.fill(ellipse(tube(1.0), width * 0.34, width * 0.13), dark);
    }
}

fn anemone(
    canvas: &mut Canvas,
    dice: &mut Dice,
    base: Point,
    height: f32,
    [dark, light]: [Color; 2],
) {
    for i in 0..34 {
        let (fan, length, color) =
            (dice.within(1.3), height * dice.between(0.6, 1.0), dark.mix(light, i as f32 / 50.0));
        let arm = |t: f32| step(base, fan * (1.0 - 0.25 * t) + 0.14 * (5.0 * t).sin(), length * t);
        canvas.fill(taper(arm, |_| height * 0.07), color);
        canvas.fill(disc(arm(1.0), height * 0.05), light);
    }
}

/// A striped fish facing right, at `time` through one beat of its tail.
fn fish(time: f32, colors: [u32; 3]) -> Canvas {
    let mut canvas = Canvas::new(80.0, 52.0);
    let [body, stripe, fin] = colors.map(rgb);
    let beat = (TAU * time).sin();
    for side in [-1.0, 0.0, 1.0] {
        canvas.fill(
            leaf(
                (26.0, 26.0),
                -PI / 2.0 + 0.5 * side + 0.22 * beat,
                0.0,
                20.0 - 3.0 * beat.abs(),
                11.0,
            ),
            fin,
        );
    }
    canvas.fill(leaf((56.0, 17.0), -1.0, -0.35 + 0.04 * beat, 28.0, 13.0), fin);
    canvas.fill(leaf((50.0, 35.0), -2.1, 0.1, 17.0, 9.0), fin);
    let mut trunk = canvas.blank();
    trunk.fill(
        taper(|t| (76.0 - 56.0 * t, 26.0), |t| 28.0 * (PI * t.powf(0.8) * 0.98).sin().powf(0.65)),
        body,
    );
    for x in [57.0, 41.0, 26.0] {
        trunk.stain(taper(|t| (x - 3.0 * (PI * t).sin(), 8.0 + 36.0 * t), |_| 5.0), stripe);
    }
    trunk.rim(0.0, 5.0, rgb(0x1c3a78).fade(0.22));
    canvas.draw(&trunk, 0.0, 0.0);
    canvas.fill(leaf((53.0, 29.0), -1.9 - 0.35 * beat, 0.0, 12.0, 7.0), fin);
    canvas.fill(disc((66.0, 23.0), 2.6), rgb(0x14203c));
    canvas.fill(disc((66.8, 22.2), 0.9), rgb(0xffffff));
    canvas
}

fn jellyfish(time: f32) -> Canvas {
    let mut canvas = Canvas::new(96.0, 150.0);
    let (pink, pulse) = (rgb(0xffb4e6), (TAU * time).sin());
    let (radius, dome) = (27.0 + 3.5 * pulse, 27.0 - 3.0 * pulse);
    halo(&mut canvas, (48.0, 47.0), 46.0, pink.fade(0.4));
    for (across, length, width) in [
        (-0.8, 66.0, 1.4),
        (-0.45, 80.0, 1.4),
        (-0.15, 92.0, 5.0),
        (0.2, 84.0, 5.0),
        (0.5, 76.0, 1.4),
        (0.8, 62.0, 1.4),
    ] {
        let wave = |t: f32| 6.0 * t * (TAU * (1.3 * t - time) + across * 2.0).sin();
        let trail =
            |t: f32| (48.0 + across * radius * (1.0 - 0.3 * t) + wave(t), 54.0 + length * t);
        canvas.fill(taper(trail, |t| width * (1.0 - 0.7 * t)), pink.fade(0.65));
    }
    for (share, color) in [(1.0, pink.fade(0.75)), (0.62, rgb(0xfff0fa).fade(0.6))] {
        let arc = (0..=24)
            .map(|i| PI * i as f32 / 24.0)
            .map(|a| (48.0 - radius * share * a.cos(), 52.0 - dome * share * a.sin()));
        let hem = (0..=30).map(|i| i as f32 / 30.0).map(|t| {
            (
                48.0 + radius * share * (1.0 - 2.0 * t),
                52.0 + 5.0 * share * (5.0 * PI * t).sin().abs(),
            )
        });
        canvas.fill(polygon(arc.chain(hem)), color);
    }
    canvas
}

fn kelp(time: f32) -> Canvas {
    let mut canvas = Canvas::new(100.0, 300.0);
    let wave = |t: f32| (TAU * (0.9 * t - time)).sin();
    let stalk = |t: f32| (50.0 + 14.0 * t * wave(t), 300.0 - 255.0 * t);
    canvas.fill(taper(stalk, |t| 5.0 - 3.0 * t), rgb(0x0f6a78));
    for blade in 1..=15 {
        let (t, side) = (blade as f32 / 15.0, if blade % 2 == 0 { 1.0 } else { -1.0 });
        let color = ramp(&[(0.0, 0x0d5578), (1.0, 0x35b896)], t + 0.1 * side);
        canvas.fill(
            leaf(stalk(t), side * 0.85 + 0.18 * wave(t), -side * 0.35, 50.0 - 10.0 * t, 13.0),
            color,
        );
    }
    canvas
}

fn bubble() -> Canvas {
    let mut canvas = Canvas::new(20.0, 20.0);
    canvas.fill(disc((10.0, 10.0), 9.0), |x: f32, y: f32| {
        rgb(0xdcfff8).fade(0.1 + 0.6 * ease(6.0, 9.0, (x - 10.0).hypot(y - 10.0)))
    });
    canvas.fill(disc((12.5, 6.5), 2.0), rgb(0xffffff).fade(0.8));
    canvas
}

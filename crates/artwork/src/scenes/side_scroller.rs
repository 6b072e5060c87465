//! The side-scroller: hills, a ground tile, and one sheet with every sprite.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::cumulus;
use crate::motifs::plants::{foliage, tuft, woods};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    // The scene file's table of rectangles follows this layout.
    let mut sheet = Canvas::new(768.0, 128.0);
    sheet.draw(&Canvas::strip(12, explosion), 0.0, 0.0);
    for (x, sprite) in [(0.0, grass()), (40.0, daisies()), (80.0, biplane()), (176.0, barrel())] {
        sheet.draw(&sprite, x, 64.0);
    }
    folder.save("sheet.png", &sheet)?;
    folder.save("hills.png", &hills())?;
    folder.save("ground.png", &ground())
}

fn hills() -> Canvas {
    let mut canvas = Canvas::new(1200.0, 260.0);
    let dice = &mut Dice::new(1);
    for (x, width, height) in [(220.0, 460.0, 190.0), (760.0, 560.0, 150.0)] {
        cumulus(
            &mut canvas,
            dice,
            (x, 215.0),
            (width, height),
            1.0,
            &[0xffffff, 0xf1f8fb, 0xd8ecf6].map(rgb),
        );
    }
    for (seed, level, trees, color) in
        [(2, 178.0, 0, 0x9ccfd0), (3, 205.0, 200, 0x78bdae), (5, 232.0, 90, 0x5aa88c)]
    {
        let hills = Noise::new(seed, 1200.0, 300.0);
        woods(
            &mut canvas,
            seed,
            |x| level + 24.0 * hills.rough(x, 0.0, 2),
            trees,
            (level - 150.0) * 0.5,
            rgb(color),
        );
    }
    for _ in 0..26 {
        let (x, radius) = (dice.between(0.0, 1200.0), dice.between(12.0, 26.0));
        foliage(&mut canvas, dice, (x, 254.0), radius, &[0x3f8f6c, 0x58a86c, 0x7fc070].map(rgb));
    }
    canvas
}

fn ground() -> Canvas {
    let mut canvas = Canvas::new(70.0, 160.0);
    let dice = &mut Dice::new(2);
    let scallops = |x: f32| 122.0 + 6.0 * (PI * x / 17.5).sin().abs();
    canvas.wash(|_, y| ramp(&[(0.0, 0xb1d975), (120.0, 0x74b957)], y));
    for (drop, color) in [(-3.0, 0x559c50), (0.0, 0x6e4a3a), (5.0, 0x94664a)] {
        canvas.fill(skyline(70.0, 160.0, |x| scallops(x) + drop), rgb(color));
    }
    for (x, y) in [(10.0, 142.0), (34.0, 150.0), (55.0, 140.0)] {
        canvas.fill(ellipse((x, y), dice.between(3.0, 6.0), 2.6), rgb(0xb0825c));
    }
    canvas
}

fn grass() -> Canvas {
    let mut canvas = Canvas::new(40.0, 32.0);
    let dice = &mut Dice::new(3);
    for (height, color) in [(27.0, 0x3f8f52), (19.0, 0x5fae56)] {
        tuft(&mut canvas, dice, (19.0, 30.0), height, 8, rgb(color));
    }
    canvas
}

fn daisies() -> Canvas {
    let mut canvas = Canvas::new(40.0, 32.0);
    tuft(&mut canvas, &mut Dice::new(4), (19.0, 30.0), 17.0, 9, rgb(0x4f9f54));
    for head in [(11.0, 15.0), (21.0, 8.0), (29.0, 17.0)] {
        canvas.fill(line((19.0, 29.0), head, 1.2), rgb(0x3f8f52));
        for petal in 0..6 {
            canvas.fill(disc(step(head, petal as f32 * TAU / 6.0, 2.8), 1.7), rgb(0xffffff));
        }
        canvas.fill(disc(head, 1.7), rgb(0xf7b93e));
    }
    canvas
}

fn biplane() -> Canvas {
    let mut canvas = Canvas::new(96.0, 56.0);
    let (red, cream, dark) = (rgb(0xe04f43), rgb(0xfff3dc), rgb(0x47364a));
    canvas.fill(disc((42.0, 18.0), 5.5), rgb(0x94664a));
    canvas.fill(disc((45.0, 18.0), 2.4), rgb(0xbfe6f5));
    canvas.fill(leaf((14.0, 31.0), -0.35, 0.0, 23.0, 14.0), cream);
    canvas.fill(taper(|t| (6.0 + 78.0 * t, 28.0 + 3.0 * t), |t| 5.0 + 16.0 * (1.9 * t).sin()), red);
    canvas.fill(ellipse((83.0, 31.0), 5.0, 10.0), cream);
    canvas.rim(0.0, 4.0, dark.fade(0.25));
    for (from, to) in
        [((54.0, 10.0), (50.0, 38.0)), ((72.0, 10.0), (68.0, 38.0)), ((62.0, 40.0), (67.0, 49.0))]
    {
        canvas.fill(line(from, to, 1.6), dark);
    }
    for centre in [(63.0, 10.0), (59.0, 38.0)] {
        canvas.fill(ellipse(centre, 19.0, 3.2), rgb(0xf7b93e));
    }
    canvas.fill(disc((67.0, 49.0), 5.0), dark);
    canvas.fill(disc((67.0, 49.0), 2.0), cream);
    canvas.fill(ellipse((90.0, 31.0), 2.2, 17.0), dark.fade(0.4));
    canvas
}

fn barrel() -> Canvas {
    let mut canvas = Canvas::new(32.0, 36.0);
    let staves = |x: f32, _| {
        ramp(&[(4.0, 0x9a4238), (20.0, 0xe06a4a), (29.0, 0xb84c3c)], (x / 5.0).floor() * 5.0)
    };
    canvas.fill(taper(|t| (16.0, 2.0 + 32.0 * t), |t| 21.0 + 7.0 * (PI * t).sin()), staves);
    for y in [8.0, 25.0] {
        canvas.stain(rect(0.0, y, 32.0, 3.0), rgb(0x47364a));
    }
    canvas
}

/// A fireball that swells, cools to smoke and thins away as `time` runs from 0 to 1.
fn explosion(time: f32) -> Canvas {
    let mut canvas = Canvas::new(64.0, 64.0);
    let spread = 1.0 - (1.0 - time).powi(3) * 0.8;
    let heat = [
        (0.0, 0xfffbe0),
        (0.3, 0xffd04a),
        (0.55, 0xf57f35),
        (0.8, 0xb5463c),
        (1.05, 0x6a5a68),
        (1.5, 0xa59cab),
    ];
    for (size, cooling) in [(1.0, 0.6), (0.74, 0.3), (0.42, 0.0)] {
        let dice = &mut Dice::new(5);
        for puff in 0..11 {
            let reach = if puff < 3 { 6.0 } else { 19.0 } * spread * dice.between(0.8, 1.0);
            let centre =
                step((32.0, 32.0), puff as f32 * 2.4, reach * lerp(size, 1.0, 0.4 + 0.6 * time));
            let radius = dice.between(9.0, 13.0)
                * size
                * (0.5 + 0.5 * spread)
                * (1.02 - time.powi(3)).powf(1.4);
            canvas.fill(disc(centre, radius), ramp(&heat, time + cooling));
        }
    }
    canvas
}

//! What a shooter flies past on the way to its boss.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{glint, halo, lamp, stars, streak};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("nebula.png", &nebula())?;
    folder.save("star.png", &glint(14.0))?;
    folder.save("streak.png", &streak(2.0, 150.0))?;
    folder.save("planet.png", &planet())?;
    folder.save("rock.png", &rock(1))?;
    folder.save("boulder.png", &rock(2))?;
    folder.save("gate.png", &gate())
}

fn nebula() -> Canvas {
    let mut canvas = Canvas::torus(720.0, 960.0);
    let (gas, hue) =
        (Noise::tiled(3, [720.0, 960.0], 300.0), Noise::tiled(8, [720.0, 960.0], 480.0));
    canvas.wash(|x, y| {
        let glow = rgb(0x6a3aa8).mix(rgb(0x1f7fa8), 0.5 + 1.2 * hue.at(x, y));
        rgb(0x0a0b24).mix(glow, (0.8 * ease(-0.3, 0.9, gas.rough(x, y, 5)) * 12.0).round() / 12.0)
    });
    stars(&mut canvas, &mut Dice::new(2), 260);
    canvas
}

fn planet() -> Canvas {
    let (mut canvas, middle) = (Canvas::new(460.0, 460.0), (230.0, 230.0));
    let winds = Noise::new(4, 460.0, 90.0);
    let mut globe = canvas.blank();
    globe.fill(disc(middle, 170.0), |x: f32, y: f32| {
        let latitude = y - (x - 230.0).powi(2) * -0.0012 + 9.0 * winds.rough(x, y * 2.0, 2);
        rgb([0xf0b078, 0xd98664, 0xf6d0a0, 0xb8645e][(latitude / 30.0) as usize % 4])
    });
    globe.glaze(|x: f32, y: f32| {
        rgb(0x140f38).fade(0.88 * ease(130.0, 270.0, (x - 160.0).hypot(y - 160.0)))
    });
    halo(&mut canvas, middle, 228.0, rgb(0xffb090).fade(1.0));
    canvas.draw(&globe, 0.0, 0.0);
    canvas
}

fn rock(seed: u64) -> Canvas {
    let (mut canvas, dice, middle) = (Canvas::new(96.0, 96.0), &mut Dice::new(seed), (48.0, 48.0));
    let corners: Vec<_> =
        (0..10).map(|i| step(middle, TAU * i as f32 / 10.0, dice.between(32.0, 46.0))).collect();
    canvas.fill(polygon(corners), rgb(0x6c6688));
    for _ in 0..5 {
        let ((x, y), radius) =
            (step(middle, dice.within(PI), dice.between(8.0, 30.0)), dice.between(4.0, 10.0));
        canvas.stain(disc((x + 1.5, y + 1.5), radius), rgb(0x8c86a6));
        canvas.stain(disc((x, y), radius), rgb(0x514b6e));
    }
    canvas.rim(6.0, 6.0, rgb(0x423c60));
    canvas.rim(-3.0, -3.0, rgb(0xaaa4c4));
    canvas
}

fn gate() -> Canvas {
    let (mut canvas, middle) = (Canvas::new(520.0, 520.0), (260.0, 260.0));
    let spokes = || (0..8).map(|i| TAU * i as f32 / 8.0);
    for (radius, color) in
        [(222.0, 0x565a80), (214.0, 0x2c2d4e), (184.0, 0x565a80), (178.0, 0x1c1c38)]
    {
        canvas.fill(disc(middle, radius), rgb(color));
    }
    canvas.erase(disc(middle, 164.0));
    for angle in spokes() {
        let corner = |aside: f32, radius| step(middle, angle + aside, radius);
        canvas.fill(
            polygon([
                corner(-0.12, 244.0),
                corner(0.12, 244.0),
                corner(0.1, 160.0),
                corner(0.0, 128.0),
                corner(-0.1, 160.0),
            ]),
            rgb(0x44476c),
        );
        canvas.fill(line(corner(0.0, 170.0), corner(0.0, 232.0), 6.0), rgb(0xff5a6a));
        lamp(&mut canvas, corner(TAU / 16.0, 199.0), 4.0, rgb(0xffb45a));
    }
    halo(&mut canvas, middle, 170.0, rgb(0xff3a5e).fade(0.9));
    canvas
}

//! The scrolling map: a river valley, packed with a cloud and an aeroplane into a cocos2d atlas.

use anyhow::Result;
use plist::{Dictionary, Value};

use crate::folder::Folder;
use crate::motifs::overhead::{shadow, treetop};
use crate::paint::*;

const SIZE: [f32; 2] = [640.0, 1136.0];

pub fn draw(folder: &Folder) -> Result<()> {
    // No padding, and magenta beside the map: any bleeding from outside its frame would show.
    let mut page = Canvas::new(768.0, SIZE[1]);
    page.fill(rect(640.0, 256.0, 128.0, SIZE[1]), rgb(0xff00ff));
    let mut frames = Dictionary::new();
    for (name, picture, x, y) in [
        ("map.png", valley(), 0, 0),
        ("cloud.png", cloud(), 640, 0),
        ("plane.png", aeroplane(), 640, 128),
    ] {
        page.draw(&picture, x as f32, y as f32);
        let size = format!("{{{},{}}}", picture.width(), picture.height());
        let frame = [
            ("frame", format!("{{{{{x},{y}}},{size}}}").into()),
            ("offset", "{0,0}".into()),
            ("rotated", false.into()),
            ("sourceColorRect", format!("{{{{0,0}},{size}}}").into()),
            ("sourceSize", size.into()),
        ];
        frames.insert(name.into(), table(frame));
    }
    let metadata = [
        ("format", 2.into()),
        ("size", format!("{{{},{}}}", page.width(), page.height()).into()),
        ("textureFileName", "atlas.png".into()),
    ];
    let mut xml = Vec::new();
    table([("frames", frames.into()), ("metadata", table(metadata))]).to_writer_xml(&mut xml)?;
    folder.write("atlas.plist", &xml)?;
    folder.save("atlas.png", &page)
}

fn table<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Dictionary(entries.into_iter().collect())
}

fn river_x(y: f32) -> f32 {
    let turn = TAU * y / SIZE[1];
    350.0 + 95.0 * turn.sin() + 46.0 * (2.0 * turn + 1.0).sin() + 9.0 * (5.0 * turn).sin()
}

fn road_y(x: f32) -> f32 {
    640.0 + 36.0 * (TAU * x / SIZE[0]).cos()
}

/// The shortest distance to the middle of the river.
fn from_river(x: f32, y: f32) -> f32 {
    (-20..=20)
        .map(|i| i as f32 * 4.0)
        .map(|dy| (x - river_x(y + dy)).hypot(dy))
        .fold(f32::MAX, f32::min)
}

/// x, y, width, height, and the colours of the soil and the crop.
const FIELDS: [(f32, f32, f32, f32, [u32; 2]); 8] = [
    (30.0, 250.0, 150.0, 100.0, [0xd9b45a, 0xf0d275]),
    (192.0, 250.0, 100.0, 100.0, [0x6fa84f, 0x9ccb62]),
    (30.0, 362.0, 96.0, 130.0, [0x8a79b8, 0xb39ddb]),
    (138.0, 362.0, 154.0, 80.0, [0xa9794f, 0xc29362]),
    (440.0, 790.0, 170.0, 90.0, [0xd9b45a, 0xf0d275]),
    (400.0, 892.0, 100.0, 110.0, [0x6fa84f, 0x9ccb62]),
    (512.0, 892.0, 98.0, 110.0, [0xc96a55, 0xe8906c]),
    (470.0, 1014.0, 140.0, 66.0, [0xa9794f, 0xc29362]),
];

const HOUSES: [Point; 7] = [
    (70.0, 618.0),
    (140.0, 590.0),
    (205.0, 565.0),
    (110.0, 706.0),
    (180.0, 682.0),
    (510.0, 600.0),
    (560.0, 716.0),
];

fn valley() -> Canvas {
    let mut canvas = Canvas::torus(SIZE[0], SIZE[1]);
    let dice = &mut Dice::new(2);
    let meadows = Noise::tiled(3, SIZE, 190.0);
    canvas.wash(|x, y| rgb(0x8cc265).mix(rgb(0x9bcd6b), 0.5 + 120.0 * meadows.rough(x, y, 3)));
    for _ in 0..500 {
        let at = (dice.between(0.0, SIZE[0]), dice.between(0.0, SIZE[1]));
        canvas.fill(disc(at, 1.4), rgb(dice.pick(&[0x78b15c, 0x78b15c, 0xb8dd80, 0xfff6d6])));
    }
    for (x, y, width, height, [soil, crop]) in FIELDS {
        canvas.fill(rect(x - 3.0, y - 3.0, width + 6.0, height + 6.0), rgb(0x6aa558));
        canvas.fill(rect(x, y, width, height), |x: f32, y: f32| {
            rgb(if (if width > height { y } else { x }) % 10.0 < 6.0 { crop } else { soil })
        });
    }
    for (half_width, color) in [(13.0, 0xc9b583), (10.5, 0xe9d8a6)] {
        canvas.wash(|x, y: f32| rgb(color).fade(half_width - (y - road_y(x)).abs()));
    }
    let banks = Noise::tiled(4, SIZE, 60.0);
    canvas.map(|ground, x, y| {
        let distance = from_river(x, y) + 4.0 * banks.at(x, y);
        let bands = [
            (50.0, 0x76b05d),
            (46.0, 0xecdca8),
            (39.0, 0xdff7f0),
            (37.0, 0x76cfd6),
            (28.0, 0x55b8d0),
            (15.0, 0x47a6c9),
        ];
        bands.iter().fold(ground, |below, &(edge, color)| below.mix(rgb(color), edge - distance))
    });
    for _ in 0..44 {
        let (y, aside) = (dice.between(0.0, SIZE[1]), dice.within(26.0));
        let ripple = |t: f32| (river_x(y + 24.0 * t) + aside, y + 24.0 * t);
        canvas.fill(taper(ripple, |t| 2.0 * (PI * t).sin()), rgb(0xffffff).fade(0.55));
    }
    bridge(&mut canvas);
    for at in HOUSES {
        house(&mut canvas, dice, at);
    }
    forests(&mut canvas, dice);
    canvas
}

fn bridge(canvas: &mut Canvas) {
    let middle = river_x(road_y(SIZE[0] / 2.0));
    let along = |aside: f32| {
        move |t: f32| (middle - 60.0 + 124.0 * t, road_y(middle - 60.0 + 124.0 * t) + aside)
    };
    canvas.fill(taper(along(8.0), |_| 30.0), shadow());
    canvas.fill(taper(along(0.0), |_| 28.0), |x: f32, _| {
        rgb(if x % 8.0 < 7.0 { 0xc79660 } else { 0x9a6c48 })
    });
    for aside in [-14.0, 14.0] {
        canvas.fill(taper(along(aside), |_| 4.0), rgb(0x80563e));
    }
}

fn house(canvas: &mut Canvas, dice: &mut Dice, (x, y): Point) {
    let (width, height) = (dice.pick(&[40.0, 48.0]), dice.pick(&[28.0, 32.0]));
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    let [lit, shade] =
        dice.pick(&[[0xec8362, 0xc4584c], [0xec8362, 0xc4584c], [0x7f9cc0, 0x58709b]]).map(rgb);
    canvas.fill(rect(left + 6.0, top + 7.0, width, height), shadow());
    canvas.fill(rect(left, top, width, height), shade);
    canvas.fill(
        polygon([
            (left, top + height),
            (left, top),
            (left + width, top),
            (left + width - 11.0, y),
            (left + 11.0, y),
        ]),
        lit,
    );
    canvas.fill(line((left, top), (left + 11.0, y), 1.0), shade);
    canvas.fill(rect(x + 4.0, top + 4.0, 6.0, 6.0), rgb(0xf6ead2));
}

fn forests(canvas: &mut Canvas, dice: &mut Dice) {
    let density = Noise::tiled(5, SIZE, 260.0);
    for _ in 0..1300 {
        let (x, y) = (dice.between(0.0, SIZE[0]), dice.between(0.0, SIZE[1]));
        let on_field = FIELDS.iter().any(|&(left, top, width, height, _)| {
            (left - 14.0..left + width + 14.0).contains(&x)
                && (top - 14.0..top + height + 14.0).contains(&y)
        });
        let by_house = HOUSES.iter().any(|house| (x - house.0).hypot(y - house.1) < 46.0);
        let free =
            !on_field && !by_house && from_river(x, y) > 64.0 && (y - road_y(x)).abs() > 34.0;
        if free && dice.chance(0.05 + ease(-0.1, 0.25, density.at(x, y))) {
            let greens = [[0x2f7a58, 0x45965c, 0x74b968], [0x3f8a52, 0x62ab57, 0x98cf6c]];
            let tones =
                if dice.chance(0.07) { [0xc2703f, 0xe59b48, 0xf7c966] } else { dice.pick(&greens) };
            let radius = dice.between(12.0, 21.0);
            treetop(canvas, dice, (x, y), radius, tones);
        }
    }
}

fn cloud() -> Canvas {
    let mut canvas = Canvas::new(128.0, 128.0);
    for (color, lift) in [(0xcfe2f0, 0.0), (0xffffff, 4.0)] {
        for (x, y, radius) in [
            (28.0, 70.0, 22.0),
            (54.0, 54.0, 28.0),
            (84.0, 60.0, 24.0),
            (104.0, 72.0, 18.0),
            (64.0, 78.0, 24.0),
        ] {
            canvas.fill(disc((x - lift / 2.0, y - lift), radius - lift / 2.0), rgb(color));
        }
    }
    canvas
}

fn aeroplane() -> Canvas {
    let mut canvas = Canvas::new(128.0, 128.0);
    let (red, cream) = (rgb(0xe04f43), rgb(0xfff3dc));
    canvas.fill(ellipse((64.0, 50.0), 58.0, 14.0), red);
    canvas.fill(ellipse((64.0, 108.0), 23.0, 8.0), red);
    for x in [22.0, 98.0] {
        canvas.stain(rect(x, 30.0, 8.0, 40.0), cream);
    }
    canvas.fill(
        taper(|t| (64.0, 14.0 + 106.0 * t), |t| 24.0 * (PI * t.powf(0.45)).sin().max(0.0).sqrt()),
        cream,
    );
    canvas.fill(ellipse((64.0, 52.0), 6.5, 13.0), rgb(0x3c6a92));
    canvas.rim(2.0, 3.0, shadow());
    canvas.fill(ellipse((64.0, 14.0), 21.0, 2.6), rgb(0xffffff).fade(0.7));
    canvas
}

//! Hot-air balloons over a sea of morning cloud.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::clouds::{cumulus, stratus};
use crate::motifs::mountains::Range;
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("wisps.png", &wisps())?;
    folder.save("summits.png", &summits())?;
    folder.save(
        "far-clouds.png",
        &cloud_sea(1, (1200.0, 130.0), [0xfffbf0, 0xfff2e2, 0xf8e0da, 0xe9d3e0]),
    )?;
    folder.save(
        "middle-clouds.png",
        &cloud_sea(2, (1600.0, 200.0), [0xfffdf4, 0xffeedd, 0xebd3e0, 0xc6c2e6]),
    )?;
    folder.save(
        "near-clouds.png",
        &cloud_sea(3, (2000.0, 270.0), [0xfffaf0, 0xfbe2dc, 0xc9c2e8, 0x98a6dc]),
    )?;
    folder.save("red-balloon.png", &balloon([0xe8564c, 0xfff0d6]))?;
    folder.save("teal-balloon.png", &balloon([0x2f9aa6, 0xffc85c]))
}

fn wisps() -> Canvas {
    let mut canvas = Canvas::new(1600.0, 260.0);
    let dice = &mut Dice::new(5);
    for (centre, size) in [
        ((260.0, 70.0), (620.0, 50.0)),
        ((1100.0, 130.0), (700.0, 56.0)),
        ((660.0, 220.0), (420.0, 26.0)),
    ] {
        stratus(&mut canvas, dice, centre, size, rgb(0xd6e9f7), rgb(0xfff8ec));
    }
    canvas
}

fn summits() -> Canvas {
    let summits = [
        (240.0, 280.0, 232.0),
        (440.0, 220.0, 170.0),
        (1160.0, 280.0, 200.0),
        (1400.0, 260.0, 150.0),
    ];
    let range = Range { seed: 12, size: (1600.0, 290.0), summits: &summits, snow_line: 135.0 };
    let mut canvas = range.paint(|slope| {
        let tones = if slope.snowy { [0xb4c0ea, 0xfffaf0] } else { [0x8496cc, 0xc9b4cc] };
        rgb(tones[usize::from(slope.facing > 0.2)])
    });
    canvas.glaze(|_, y| rgb(0xfdead9).fade(ease(70.0, 196.0, y)));
    canvas
}

/// Heaps of cloud side by side, solid along the bottom row.
fn cloud_sea(seed: u64, (width, height): (f32, f32), tones: [u32; 4]) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    let (dice, tones) = (&mut Dice::new(seed), tones.map(rgb));
    canvas.fill(rect(0.0, height * 0.8, width, height), tones[3]);
    for (place, size) in [(0.1, 0.9), (0.5, 0.62), (0.72, 0.82), (0.3, 0.5), (0.9, 0.52)] {
        cumulus(
            &mut canvas,
            dice,
            (width * place, height * 0.98),
            (width * 0.32, height * size),
            1.0,
            &tones,
        );
    }
    canvas.glaze(|_, y| tones[3].fade(ease(height * 0.7, height - 2.0, y)));
    canvas
}

fn balloon(stripes: [u32; 2]) -> Canvas {
    let mut canvas = Canvas::new(220.0, 310.0);
    let (middle, wicker) = (110.0, rgb(0x8a5a44));
    let half_width = |y: f32| {
        let dome = (104.0f32.powi(2) - (y - 108.0).powi(2)).max(0.0).sqrt();
        if y < 160.0 { dome } else { lerp(90.0, 21.0, ((y - 160.0) / 88.0).powf(1.1)) }
    };
    for side in [-1.0, -0.35, 0.35, 1.0] {
        canvas
            .fill(line((middle + 20.0 * side, 246.0), (middle + 15.0 * side, 282.0), 1.2), wicker);
    }
    canvas.fill(leaf((middle, 272.0), 0.0, 0.0, 24.0, 9.0), rgb(0xffc24a));
    // Each gore is the envelope narrowed about its axis, so the widest goes down first.
    let envelope = |share: f32| {
        let edge =
            move |side: f32, y: u32| (middle + side * share * half_width(y as f32), y as f32);
        polygon((4..=248).map(|y| edge(1.0, y)).chain((4..=248).rev().map(|y| edge(-1.0, y))))
    };
    for (gore, share) in [1.0, 0.92, 0.74, 0.48, 0.17].into_iter().enumerate() {
        canvas.fill(envelope(share), rgb(stripes[gore % 2]));
    }
    canvas.stain(rect(0.0, 234.0, 220.0, 14.0), rgb(stripes[0]).mix(wicker, 0.5));
    canvas.fill(
        polygon([(92.0, 281.0), (128.0, 281.0), (124.0, 306.0), (96.0, 306.0)]),
        rgb(0xc08a58),
    );
    canvas.fill(rect(90.0, 280.0, 40.0, 5.0), wicker);
    canvas.glaze(|x: f32, y: f32| {
        let shade = |radius: f32| ((x - 158.0).hypot((y - 78.0) * 0.85) - radius).clamp(0.0, 1.0);
        rgb(0x4a3f8f).fade(0.13 * shade(98.0) + 0.16 * shade(128.0))
    });
    canvas.rim(3.0, -2.0, rgb(0xfff6dc).fade(0.55));
    canvas
}

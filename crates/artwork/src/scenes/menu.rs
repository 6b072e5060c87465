//! A menu's pattern, all in white, so that the scene can give it any colours.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{star, sunburst};
use crate::paint::*;

const WHITE: Color = rgb(0xffffff);

pub fn draw(folder: &Folder) -> Result<()> {
    let mut checks = Canvas::torus(280.0, 280.0);
    for corner in [0.0, 140.0] {
        checks.fill(rect(corner, corner, 140.0, 140.0), WHITE);
    }
    folder.save("checks.png", &checks)?;
    folder.save("icons.png", &icons())?;
    folder.save("rays.png", &sunburst(420.0, 14))
}

fn icons() -> Canvas {
    let mut canvas = Canvas::torus(280.0, 280.0);
    canvas.fill(star((70.0, 73.0), 40.0, 5, 0.52), WHITE);

    let heart = |t: f32| {
        let y = 13.0 * t.cos() - 5.0 * (2.0 * t).cos() - 2.0 * (3.0 * t).cos() - (4.0 * t).cos();
        (210.0 + 35.0 * t.sin().powi(3), 206.0 - 2.2 * y)
    };
    canvas.fill(polygon((0..90).map(|i| heart(TAU * i as f32 / 90.0))), WHITE);

    canvas.fill(
        polygon([(192.0, 44.0), (228.0, 44.0), (244.0, 63.0), (210.0, 101.0), (176.0, 63.0)]),
        WHITE,
    );
    canvas.erase(rect(174.0, 61.0, 72.0, 4.0));
    for side in [-1.0, 1.0] {
        canvas.erase(line((210.0 + 14.0 * side, 63.0), (210.0, 101.0), 3.0));
    }

    canvas.fill(disc((70.0, 210.0), 32.0), WHITE);
    canvas.erase(disc((70.0, 210.0), 25.0));
    canvas.fill(disc((70.0, 210.0), 21.0), WHITE);
    canvas.erase(rect(66.0, 198.0, 8.0, 24.0));
    canvas
}

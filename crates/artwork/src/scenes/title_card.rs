//! What drifts behind a stream's title, all in white.

use anyhow::Result;

use crate::folder::Folder;
use crate::motifs::lights::{dot, glint};
use crate::paint::*;

pub fn draw(folder: &Folder) -> Result<()> {
    let mut grid = Canvas::torus(160.0, 160.0);
    grid.fill(rect(78.0, 0.0, 4.0, 160.0), rgb(0xffffff));
    grid.fill(rect(0.0, 77.0, 160.0, 6.0), rgb(0xffffff));
    folder.save("grid.png", &grid)?;
    folder.save("bubble.png", &dot(96.0))?;
    folder.save("glint.png", &glint(32.0))
}

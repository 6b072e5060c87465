//! The built-in scene: a mountain lake at sundown, on a 1920×1080 stage.
//!
//! A moving layer's width is a whole share of what it travels in one loop; see its `scene.toml`.

mod distance;
mod foreground;
mod middle;

use anyhow::Result;

use crate::folder::Folder;
use crate::paint::*;

const LAMPLIGHT: Color = rgb(0xffd27d);
const HAZE: Color = rgb(0xf9b99b);

/// Where the sun stands in the still layers, which are this wide and centred on the stage.
const SUN_X: f32 = 1580.0;
const STILL_WIDTH: f32 = 2880.0;

pub fn draw(folder: &Folder) -> Result<()> {
    folder.save("sun.png", &distance::sun())?;
    folder.save("high-clouds.png", &distance::high_clouds())?;
    folder.save("cloud-bank.png", &distance::cloud_bank())?;
    folder.save("peaks.png", &distance::peaks())?;
    folder.save("birds.png", &Canvas::strip(8, distance::birds))?;
    folder.save("foothills.png", &middle::foothills())?;
    folder.save("castle-ridge.png", &middle::castle_ridge())?;
    folder.save("lake.png", &middle::lake())?;
    folder.save("viaduct.png", &middle::viaduct())?;
    folder.save("shore.png", &foreground::shore())?;
    folder.save("firs.png", &foreground::firs())?;
    folder.save("meadow.png", &foreground::meadow())
}

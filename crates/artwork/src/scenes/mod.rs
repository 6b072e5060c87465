//! One module for each scene's art.

mod aurora;
mod balloons;
mod builtin;
mod canyon;
mod cavern;
mod downtown;
mod reef;
mod scrolling_map;
mod shooter;
mod side_scroller;

use anyhow::Result;

use crate::folder::Folder;

type Draw = fn(&Folder) -> Result<()>;

/// Each scene's folder in the checkout, and what fills it.
pub const SCENES: &[(&str, Draw)] = &[
    ("crates/cli/builtin", builtin::draw),
    ("scenes/aurora", aurora::draw),
    ("scenes/balloons", balloons::draw),
    ("scenes/canyon", canyon::draw),
    ("scenes/cavern", cavern::draw),
    ("scenes/downtown", downtown::draw),
    ("scenes/reef", reef::draw),
    ("scenes/scrolling-map", scrolling_map::draw),
    ("scenes/shooter", shooter::draw),
    ("scenes/side-scroller", side_scroller::draw),
];

//! One module for each scene's art.

mod aurora;
mod balloons;
mod builtin;
mod canyon;
mod cavern;
mod downtown;
mod drive;
mod menu;
mod reef;
mod runner;
mod scrolling_map;
mod shooter;
mod side_scroller;
mod snowfall;
mod space_level;
mod title_card;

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
    ("scenes/drive", drive::draw),
    ("scenes/menu", menu::draw),
    ("scenes/reef", reef::draw),
    ("scenes/runner", runner::draw),
    ("scenes/scrolling-map", scrolling_map::draw),
    ("scenes/shooter", shooter::draw),
    ("scenes/side-scroller", side_scroller::draw),
    ("scenes/snowfall", snowfall::draw),
    ("scenes/space-level", space_level::draw),
    ("scenes/title-card", title_card::draw),
];

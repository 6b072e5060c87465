//! Draws all of the project's art from fixed seeds, into the checkout.
//!
//! `cargo run -p crankie-artwork` redraws everything, and `cargo run -p crankie-artwork -- reef`
//! one scene. The scene files beside the pictures are not generated.

mod folder;
mod motifs;
mod paint;
mod scenes;

use std::path::Path;

use anyhow::{Result, bail};

use folder::Folder;
use scenes::SCENES;

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let known: Vec<&str> = SCENES.iter().map(|(folder, _)| name_of(folder)).collect();
    if let Some(unknown) = wanted.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no scene `{unknown}`; the scenes are {}", known.join(", "));
    }
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (folder, draw) in SCENES {
        if wanted.is_empty() || wanted.iter().any(|name| name == name_of(folder)) {
            eprintln!("drawing {folder}");
            draw(&Folder::create(checkout.join(folder))?)?;
        }
    }
    Ok(())
}

fn name_of(folder: &str) -> &str {
    folder.rsplit_once('/').map_or(folder, |(_, name)| name)
}

//! Endless scrolling and parallax backgrounds in Godot 4: the nodes `CrankieBackdrop`,
//! `CrankieLayers` and `CrankieSprite`, and an export plugin that packs their files.

mod backdrop;
mod control;
mod export;
mod files;
mod framing;
mod parts;
mod preload;
mod render;
mod values;

use godot::prelude::*;

struct Crankie;

#[expect(unsafe_code, reason = "Godot's entry point")]
mod entry {
    use super::*;

    #[gdextension]
    unsafe impl ExtensionLibrary for Crankie {}
}

//! Endless scrolling and parallax 2D backgrounds.
//!
//! Describe a background once in a scene file, [`load`] it, and draw it each frame:
//!
//! ```no_run
#![doc = include_str!("../examples/frame.rs")]
//! ```
//!
//! A [`Backdrop`] has the run-time control. A [`Renderer`] draws it into any buffer of pixels.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `cpu` | the [`Renderer`] | on |
//! | `fs` | [`load`], which reads from disk. A [`Loader`] takes files from anywhere | on |
//! | `images` | decoding of PNG, JPEG, WebP, GIF, BMP and TGA | on |
//! | `toml` | scenes in TOML; JSON is always read | on |
//! | `atlas` | sprite atlases | on |
//! | `parallel` | decoding and drawing on the threads of the current rayon pool | off |
//! | `text` | text layers | off |
//! | `layered` | Photoshop, Aseprite, OpenRaster and SVG files; or `photoshop`, `aseprite`, `openraster` or `svg` alone | off |
//! | `maps` | Tiled maps and LDtk projects; packed maps are always read | off |
//! | `schema` | the JSON Schema of scene files | off |

pub use crankie_assets::{self as assets, LoadError, Loader, Progress};
pub use crankie_core::*;
#[cfg(feature = "cpu")]
pub use crankie_cpu::{Frame, Renderer, Target};

/// Reads a scene file and everything that it names, and sets it playing at time 0.
#[cfg(feature = "fs")]
pub fn load(path: impl AsRef<std::path::Path>) -> Result<Backdrop, LoadError> {
    crankie_assets::load(path).map(Backdrop::new)
}

//! Turns files into crankie scenes: TOML and JSON, images, sprite atlases, layered files, maps and text.
//!
//! A [`Loader`] does no I/O. It lists the files that it needs, is handed them in any order, and may
//! then ask for more, so that one loader serves the disk, `fetch` and an engine's asset system.
//!
//! ```
//! use crankie_assets::Loader;
//! use crankie_core::Image;
//!
//! let mut loader = Loader::new("art/scene.json", br#"{ "layer": [{ "image": "sky.png" }] }"#)?;
//! while !loader.is_ready() {
//!     for request in loader.requests() {
//!         assert_eq!(request.path, "art/sky.png");
//!         loader.provide_image(&request.path, Image::from_straight(1, 1, vec![0, 90, 200, 255])?);
//!     }
//! }
//! assert_eq!(loader.finish()?.layers().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `toml` | scenes in TOML; JSON is always read | on |
//! | `atlas` | the atlas formats | on |
//! | `images` | decoding of PNG, JPEG, WebP, GIF, BMP, TGA and PVR, with colour profiles and animation | on |
//! | `parallel` | decoding on the threads of the current rayon pool | on |
//! | `fs` | `load` and `Loader::open`, which read from disk | on |
//! | `utf16` | text files saved as UTF-16 | on |
//! | `text` | drawing of text layers | off |
//! | `photoshop`, `aseprite`, `openraster`, `svg` | those layered files; `layered` is all four | off |
//! | `maps` | Tiled maps and LDtk projects; packed maps are always read | off |

#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "images")]
mod color;
#[cfg(feature = "images")]
mod decode;
mod error;
mod formats;
mod frames;
#[cfg(feature = "_layered")]
mod layered;
mod loader;
mod map;
#[cfg(feature = "images")]
mod parallel;
mod paths;
mod scene_file;
#[cfg(any(feature = "_layered", feature = "maps"))]
mod selector;

mod texel;
mod text;
mod text_file;
#[cfg(any(feature = "atlas", feature = "maps", feature = "openraster"))]
mod xml;

pub use crankie_core::limits;
#[cfg(feature = "images")]
pub use decode::{decode_image, decode_sprite};
pub use error::{LoadError, Place, Problem};
pub use formats::{is_layered_file, is_map_file, split_source};
pub use frames::is_animated;
#[cfg(feature = "_layered")]
pub use layered::{LayeredFile, SourceLayer};
#[cfg(feature = "fs")]
pub use loader::load;
pub use loader::{FileKind, Loader, Progress, Request};
pub use map::write_map;
#[cfg(feature = "maps")]
pub use map::{ImportedMap, import_level, import_map};
pub use paths::{is_data_uri, resolve, shown_path};
pub use scene_file::parse_scene;
pub use text::{check_text_limits, is_font_file, text_density};

//! The C ABI of crankie, which is also its WebAssembly module. `include/crankie.h` is generated
//! from this crate.
//!
//! It keeps to what the narrowest WebAssembly host can call: handles, pointers and numbers, with
//! no 64-bit integer, callback or struct passed by value.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | control and batches; the host decodes images, draws text and makes textures |
//! | `loader` | the `crankie_loader_*` functions, for scenes in JSON |
//! | `pixels` | textures as finished pixels |
//! | `cpu` | the compositor: `crankie_render` |
//! | `toml`, `atlas`, `images`, `text`, `fs`, `parallel`, `utf16` | as in `crankie-assets` |
//!
//! All of these are on by default; `layered` and `maps`, as in `crankie-assets`, are off.
//! `web` and `web-reader` add what only the npm package calls.
//!
//! # Safety
//!
//! One contract holds for every function. A pointer is null or valid for its type; a string ends
//! with a NUL; a buffer has the length given with it; and a handle is not used after it is freed,
//! nor by two threads at once.

#![allow(unsafe_code, clippy::missing_safety_doc)]
// With neither, nothing can load a scene.
#![cfg_attr(not(any(feature = "loader", feature = "web")), allow(dead_code))]

mod backdrop;
#[cfg(feature = "cpu")]
mod compositor;
mod control;
mod engine;
mod error;
mod image;
#[cfg(feature = "loader")]
mod loader;
#[cfg(feature = "loader")]
mod loader_text;
#[cfg(target_family = "wasm")]
mod memory;
mod pointers;
mod queries;
#[cfg(feature = "pixels")]
mod room;
mod settings;
mod tessellator;
#[cfg(any(feature = "loader", feature = "web"))]
mod text;
mod textures;
/// cbindgen:ignore
#[cfg(feature = "web")]
mod web;

pub use backdrop::*;
#[cfg(feature = "cpu")]
pub use compositor::*;
pub use control::*;
pub use engine::*;
pub use error::*;
pub use image::*;
#[cfg(feature = "loader")]
pub use loader::*;
#[cfg(feature = "loader")]
pub use loader_text::*;
pub use queries::*;
pub use settings::*;
pub use tessellator::*;
#[cfg(any(feature = "loader", feature = "web"))]
pub use text::*;
pub use textures::*;

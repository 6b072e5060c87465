//! The scene model, motion and geometry of crankie.
//!
//! A [`spec::SceneSpec`] is a scene as written. [`Scene::new`] checks it and settles every name
//! and default. A [`Backdrop`] adds the time, the camera and what a game has changed. A [`Placer`]
//! turns that into [`Placement`]s for one [`View`], which is all that a renderer needs.
//!
//! This crate knows nothing of files, clocks, threads or any renderer. Pairs are `[x, y]`, with x
//! running right and y down.

mod backdrop;
mod color;
pub mod engine;
mod error;
mod image;
pub mod limits;
pub mod looping;
mod number;
mod place;
mod placement;
pub mod quads;
mod random;
mod spelling;
mod time;
mod view;

#[cfg(crankie_player)]
#[macro_use]
mod player;

// These fail only while a scene is loaded.
mod coverage;
mod picture;
pub mod scene;
pub mod spec;
mod sprite;

pub use backdrop::{Art, Backdrop, Speed};
pub use color::Color;
pub use coverage::Coverage;
pub use error::{Error, KeyPath, Step};
pub use image::Image;
pub use picture::{Picture, Piece, Rect, Turn};
pub use place::Placer;
pub use placement::{Axis, Clip, Paint, Placement, Shape, Stamp, Tiling};
pub use scene::{Scene, Supplies};
pub use spec::{Blend, Filter};
pub use spelling::nearest;
pub use sprite::Sprite;
pub use time::Time;
pub use view::View;

/// Builds an `[x, y]` pair, axis by axis.
#[inline]
fn per_axis<T>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

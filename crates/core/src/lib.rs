//! The scene model, motion and geometry of crankie.
//!
//! A [`spec::SceneSpec`] is a scene as written. [`Scene::new`] checks it and settles every name
//! and default. A [`Backdrop`] adds the time, the camera and what a game has changed, and is drawn
//! for a [`View`]. Only a renderer needs what is in [`backend`] and [`quads`].
//!
//! This crate knows nothing of files, clocks, threads or any renderer. Pairs are `[x, y]`, with x
//! running right and y down. Angles are in degrees, clockwise.

mod backdrop;
pub mod backend;
mod blur;
mod checker;
mod color;
pub mod engine;
mod error;
mod image;
mod layout;
pub mod limits;
pub mod looping;
mod map;
mod number;
mod picture;
mod place;
pub mod quads;
mod random;
pub mod resample;
pub mod scene;
pub mod spec;
mod spelling;
mod sprite;
mod stage;
mod time;
mod track;
mod view;

pub use backdrop::{Art, Backdrop, Setting, Speed};
pub use color::Color;
pub use error::{Error, KeyPath, Step};
pub use image::Image;
pub use map::{MapObject, MapTile, TileMap};
pub use picture::{Picture, Piece, Rect, Turn};
pub use scene::{Assets, Scene};
pub use spec::{Blend, Filter, Param};
pub use spelling::nearest;
pub use sprite::Sprite;
pub use time::Time;
pub use view::View;

/// Builds an `[x, y]` pair, axis by axis.
#[inline]
fn per_axis<T>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

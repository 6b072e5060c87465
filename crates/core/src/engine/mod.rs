//! A game engine's camera, or a canvas's transform, as a [`View`](crate::View).

mod camera;
mod canvas;

pub use camera::{Camera, Fitting, tidied};
pub use canvas::CanvasArea;

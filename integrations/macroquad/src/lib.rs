//! Endless scrolling and parallax backgrounds in macroquad.
//!
//! [`load`] gives a [`Backdrop`], which has all of the run-time control, and a [`Renderer`] draws it.

mod load;
mod materials;
mod output;
mod painter;
mod renderer;

pub use crankie_assets::{LoadError, Progress};
pub use crankie_core::{Art, Backdrop, Error, Param, Setting, Speed, View};
pub use load::{load, load_with_progress};
pub use renderer::Renderer;
pub use {crankie_assets, crankie_core};

//! Encoders: frames of straight-alpha RGBA in, bytes out. They know nothing of scenes.

pub mod apng;
mod footage;
pub mod gif;
pub mod png;
mod survey;

pub use footage::{Footage, Pass, Pixel};
pub use survey::Survey;

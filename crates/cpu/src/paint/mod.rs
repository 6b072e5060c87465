//! Stage 4, back to front: puts what shows into the target.

mod blit;
mod fill;
pub mod painter;
mod reader;
mod stripe;

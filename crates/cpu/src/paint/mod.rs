//! Stage 4, back to front: puts what shows into the target.

mod blit;
mod fill;
mod floor;
pub mod floor_plane;
pub mod painter;
mod reader;
mod rotated;
mod sampler;
mod sprites;
mod stripe;

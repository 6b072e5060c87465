//! Stage 4, back to front: puts what shows into the target.

mod blit;
mod blitter;
mod fill;
mod floor;
pub mod floor_plane;
mod gather;
pub mod painter;
mod patch;
mod reader;
mod rotated;
mod row_copies;
mod row_sampler;
mod sampler;
mod shifted;
mod sprites;
mod stepping;
mod straight_copy;
mod stripe;

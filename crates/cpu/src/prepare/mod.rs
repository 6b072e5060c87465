//! Stage 1, once for each picture: the forms in which pictures are kept from frame to frame.

pub mod bitmap;
pub mod cache;
pub mod cells;
mod downsample;
pub mod index;
mod pages;
pub mod sampling;

//! Stage 1, once for each picture: the forms in which pictures are kept from frame to frame.

pub mod bitmap;
mod builder;
pub mod cache;
pub mod cells;
pub mod distance_field;
mod downsample;
pub mod index;
mod pace;
mod pages;
pub mod rle_sprite;
pub mod sampling;
pub mod strips;
mod texels;
pub mod texture;
mod weights;

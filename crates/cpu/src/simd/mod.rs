//! What every stage shares: arithmetic on vectors of pixels, and sets of blocks.

pub mod blocks;
pub mod kernels;
pub mod shade;

//! Draws crankie's backgrounds into a buffer of pixels, with the processor's vector instructions.
//!
//! Each picture is looked at once, and kept as a bitmap whose rows know where they are clear,
//! solid and flat. A frame is then drawn in stripes of rows and blocks of 16 columns: a walk from front
//! to back finds which blocks of each layer show. Flat ones are filled, and only the rest are sampled.
//! Turned layers, floors and scattered pictures each have a form and kernels of their own.

mod compositor;
mod cull;
mod layout;
mod paint;
mod prepare;
mod renderer;
mod simd;
mod target;

pub use renderer::Renderer;
pub use target::{Frame, Target};

/// Four premultiplied channels, alpha last.
type Pixel = [u8; 4];

/// A weight or gain that leaves a value as it is. They run from 0 to this.
const FULL: u16 = 256;

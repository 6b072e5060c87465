//! Encoders: frames of straight-alpha RGBA in, bytes out. They know nothing of scenes.

pub mod png;

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

//! PNG.

use std::io::{self, Write};

use super::Pixel;

/// How hard a picture is compressed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Effort {
    /// For a frame, of which there may be thousands.
    Frame = 3,
    /// For art that a game ships.
    Asset = 6,
}

/// Writes one picture as a whole PNG file.
pub fn encode(pixels: &[Pixel], size: [u32; 2], effort: Effort, out: impl Write) -> io::Result<()> {
    let mut writer = encoder(size, effort, out).write_header().map_err(cause)?;
    writer.write_image_data(pixels.as_flattened()).map_err(cause)?;
    writer.finish().map_err(cause)
}

pub(super) fn encoder<W: Write>(
    [width, height]: [u32; 2],
    effort: Effort,
    out: W,
) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(effort as u8));
    encoder
}

/// Unwraps a failure to write, so that its kind is kept.
pub(super) fn cause(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

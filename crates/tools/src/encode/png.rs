//! PNG: one picture, or one for each frame.

use std::io::{self, Write};

use png::chunk::{ChunkType, IDAT, IEND, IHDR};

use super::footage::{Footage, Pixel, in_parallel};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const CHECKSUM_BYTES: usize = 4;

/// How hard a picture is compressed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Effort {
    /// For a frame, of which there may be thousands.
    Frame = 3,
    /// For art that a game ships.
    Asset = 6,
}

/// Writes the first frame.
pub fn write_still(footage: &mut dyn Footage, out: impl Write) -> io::Result<()> {
    let size = footage.size();
    encode(footage.frame(footage.numbers().start), size, Effort::Frame, out)
}

/// Writes each frame to what `create` gives for its number.
pub fn write_numbered<W: Write>(
    footage: &mut dyn Footage,
    create: impl Fn(u64) -> io::Result<W> + Sync,
) -> io::Result<()> {
    let size = footage.size();
    in_parallel(footage, |number, pixels| encode(pixels, size, Effort::Frame, create(number)?), Ok)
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

/// The kind and the contents of each chunk of a PNG file, as far as it is whole.
pub(super) fn chunks(file: &[u8]) -> impl Iterator<Item = (ChunkType, &[u8])> {
    let mut rest = file.strip_prefix(SIGNATURE).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, chunk) = rest.split_first_chunk()?;
        let (kind, chunk) = chunk.split_first_chunk()?;
        let (data, tail) = chunk.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = tail.get(CHECKSUM_BYTES..)?;
        Some((ChunkType(*kind), data))
    })
}

/// Whether `file` is as [`encode`] writes a picture of `size`: 8-bit RGBA, with none of the chunks
/// that paint programs add.
pub(crate) fn is_plain_rgba(file: &[u8], size: [u32; 2]) -> bool {
    let format = [8, png::ColorType::Rgba as u8, 0, 0, 0];
    let header = [size.map(u32::to_be_bytes).as_flattened(), &format].concat();
    let mut chunks = chunks(file);
    chunks.next() == Some((IHDR, &header)) && chunks.all(|(kind, _)| kind == IDAT || kind == IEND)
}

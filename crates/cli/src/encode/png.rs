//! PNG: one picture, or one for each frame.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Footage, Pixel, in_parallel};

/// How hard a picture is compressed.
#[derive(Clone, Copy)]
pub enum Effort {
    /// For a frame, of which there may be thousands.
    Frame = 3,
    /// For art that a game ships.
    Asset = 6,
}

/// Writes the first frame to `path`.
pub fn write_still(footage: &mut dyn Footage, path: &Path) -> Result<()> {
    let size = footage.size();
    save(footage.frame(footage.numbers().start), size, Effort::Frame, path)
}

/// Writes each frame to the path for its number.
pub fn write_numbered(
    footage: &mut dyn Footage,
    path: impl Fn(u64) -> PathBuf + Sync,
) -> Result<()> {
    let size = footage.size();
    in_parallel(footage, |number, pixels| save(pixels, size, Effort::Frame, &path(number)), Ok)
}

/// Writes one picture to `path`.
pub fn save(pixels: &[Pixel], size: [u32; 2], effort: Effort, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    encode(pixels, size, effort, &mut file)?;
    Ok(file.flush()?)
}

/// Writes one picture as a whole PNG file.
pub fn encode(pixels: &[Pixel], size: [u32; 2], effort: Effort, out: impl Write) -> Result<()> {
    let mut writer = encoder(size, effort, out).write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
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

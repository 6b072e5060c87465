//! `crankie seamless`: a copy of a picture that tiles.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crankie::assets::{decode_image, is_animated};
use crankie::{Color, Picture};
use crankie_tools::canvas::Canvas;
use crankie_tools::paths::has_extension;
use crankie_tools::seamless::seamless;
use image::ExtendedColorType::{Rgb8, Rgba8};
use image::ImageEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;

use crate::inputs::{protect, read_art};
use crate::message::{require, say};
use crate::output::{OutputFile, cannot_write};

const JPEG: [&str; 2] = ["jpg", "jpeg"];
const JPEG_QUALITY: u8 = 95;
/// A PNG with more pixels than this is compressed quickly, as hard work would take seconds.
const MAX_SQUEEZED_PIXELS: usize = 1 << 21;

/// The arguments of `crankie seamless`.
#[derive(clap::Args)]
pub struct Args {
    /// A photo, a painting or pixel art
    image: PathBuf,
    /// The picture to write: .png, .jpg or .webp
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The direction in which it is to repeat
    #[arg(long, value_enum, default_value = "x")]
    axis: Axis,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Axis {
    X,
    Y,
    Both,
}

/// Writes the picture.
pub fn run(Args { image, output: path, axis }: Args) -> Result<()> {
    let is_known = has_extension(&path, &["png", "webp"]) || has_extension(&path, &JPEG);
    require!(is_known, "the output ends in .png, .jpg or .webp");
    protect(&path, std::slice::from_ref(&image))?;
    let output = OutputFile::new(&path)?;

    let axes = [axis != Axis::Y, axis != Axis::X];
    let make = || {
        let bytes = read_art(&image)?;
        ensure!(!is_animated(&bytes), "it is animated; give its layer `mirror = \"x\"` instead");
        let picture = Picture::whole(Arc::new(decode_image(&bytes)?));
        anyhow::Ok((picture.size(), seamless(&picture, axes)?))
    };
    let (before, made) = make().with_context(|| format!("cannot use {}", image.display()))?;
    let [width, height] = made.canvas.size;
    output.write(encoded(made.canvas, &path).with_context(|| cannot_write(&path))?)?;
    output.commit()?;

    let (path, [old_width, old_height]) = (path.display(), before);
    say(format_args!("Wrote {path}: {width}×{height}, from {old_width}×{old_height}."));
    for (name, _) in ["x", "y"].iter().zip(0..).filter(|&(_, a)| axes[a] && !made.joined[a]) {
        say(format_args!("It already tiled along {name}."));
    }
    Ok(())
}

/// The file's contents, in the format that its name asks for.
fn encoded(canvas: Canvas, path: &Path) -> Result<Vec<u8>> {
    if has_extension(path, &["png"]) && canvas.texels.len() <= MAX_SQUEEZED_PIXELS {
        return Ok(canvas.into_png());
    }
    let Canvas { size: [width, height], texels } = canvas;
    let (kind, bytes) = if texels.iter().all(|texel| texel[3] == u8::MAX) {
        let colors: Vec<[u8; 3]> = texels.into_iter().map(|[r, g, b, _]| [r, g, b]).collect();
        (Rgb8, colors.into_flattened())
    } else {
        let colors: Vec<_> = texels.into_iter().map(|it| Color::from_premultiplied(it).0).collect();
        (Rgba8, colors.into_flattened())
    };
    let mut file = Vec::new();
    if has_extension(path, &JPEG) {
        ensure!(kind == Rgb8, "the picture has clear parts, which JPEG lacks; write a .png");
        JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
            .write_image(&bytes, width, height, kind)?;
    } else if has_extension(path, &["webp"]) {
        WebPEncoder::new_lossless(&mut file).write_image(&bytes, width, height, kind)?;
    } else {
        PngEncoder::new(&mut file).write_image(&bytes, width, height, kind)?;
    }
    Ok(file)
}

//! Image files to pixels.

use std::io::Cursor;

use crankie_core::{Error, Image};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::error::GPU_TEXTURE;
use crate::limits::PIXEL_BYTES;

const FORMATS: &str = "PNG, JPEG, WebP, GIF, BMP or TGA";

/// Decodes a PNG, JPEG, WebP, GIF, BMP or TGA file, and turns it upright by its EXIF tag.
/// An animated file gives its first frame.
pub fn decode_image(bytes: &[u8]) -> Result<Image, Error> {
    measure(bytes)
        .and_then(|_| decode(bytes, false))
        .map_err(|why| Error::new(format!("the image {why}")))
}

/// The memory that decoding will take, from the header alone. Like every error in this module,
/// a refusal goes on from the file's name.
pub(crate) fn measure(bytes: &[u8]) -> Result<u64, String> {
    let decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    Image::check_size([width, height]).map_err(|error| format!("cannot be used: {error}"))?;
    let memory = decoder.total_bytes().max(u64::from(width) * u64::from(height) * 4);
    if memory > PIXEL_BYTES {
        return Err("is too large at 16 bits a channel; save it with 8".into());
    }
    Ok(memory)
}

pub(crate) fn decode(bytes: &[u8], premultiplied: bool) -> Result<Image, String> {
    let mut decoder = open(bytes)?;
    // A damaged EXIF block is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let opaque = !decoder.color_type().has_alpha();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width(), image.height());
    let mut rgba = image.into_rgba8().into_raw();
    if premultiplied {
        // Lossy exports leave colours above their alpha, which blending would overflow on.
        for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
            [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel.min(*alpha));
        }
    }
    let build =
        if opaque || premultiplied { Image::from_premultiplied } else { Image::from_straight };
    build(width, height, rgba).map_err(|error| format!("cannot be used: {error}"))
}

fn open(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let format = format_of(bytes)?;
    if format == ImageFormat::Jpeg && !reaches_its_end(bytes) {
        return Err("is damaged or cut off: the JPEG has no end".into());
    }
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)
}

fn damaged(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => format!("cannot be read: {error}"),
        _ => format!("is damaged or cut off: {error}"),
    }
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, String> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    let gpu_signatures = [&b"PVR\x03"[..], b"CCZ!", b"PKM ", b"\xabKTX", b"DDS "];
    if gpu_signatures.iter().any(|signature| bytes.starts_with(signature))
        || bytes.get(44..48) == Some(b"PVR!")
    {
        return Err(GPU_TEXTURE.into());
    }
    match (image::guess_format(bytes), bytes) {
        (Ok(format @ (Png | Jpeg | WebP | Gif | Bmp)), _) => Ok(format),
        // TGA has no signature, only a colour map flag and a type that take few values.
        (_, [_, 0 | 1, 1..=3 | 9..=11, ..]) if bytes.get(16).is_some_and(|depth| *depth <= 32) => {
            Ok(Tga)
        }
        (_, []) => Err("is empty".into()),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err("is a Git LFS pointer; run `git lfs pull` to get the image".into())
        }
        _ => Err(format!("is not a {FORMATS} image")),
    }
}

/// The JPEG decoder paints what is missing grey and reports nothing, so the end marker is sought
/// here. Segments are stepped over, because a thumbnail in one has an end marker of its own.
fn reaches_its_end(mut jpeg: &[u8]) -> bool {
    while let Some(at) = jpeg.iter().position(|&byte| byte == 0xff) {
        let skip = match jpeg[at + 1..] {
            [0xd9, ..] => return true,
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        jpeg = jpeg.get(at + skip..).unwrap_or_default();
    }
    false
}

//! Image files to premultiplied sRGB pixels.
//!
//! Every refusal in this module goes on from the file's name.

mod animation;
mod apng;
mod format;
mod png_color;
mod pvr;

use std::io::Cursor;
use std::sync::Arc;

use crankie_core::limits::{FRAMES, PIXEL_BYTES};
use crankie_core::{Color, Error, Image, Sprite};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use self::format::{Format, undecodable};
use crate::color::{Encoding, ToSrgb};
use crate::error::{damaged, unusable};
use crate::frames::{Frames, frame_count};

/// Decodes a PNG, JPEG, WebP, GIF, BMP, TGA or PVR file, converts it to sRGB by its colour profile,
/// and turns it upright by its EXIF tag. An animated file gives its first frame.
pub fn decode_image(bytes: &[u8]) -> Result<Image, Error> {
    measure(bytes, false).and_then(|_| still(bytes, false)).map_err(refusal)
}

/// Like [`decode_image`], but an animated GIF, APNG or WebP file gives all its frames, timed.
pub fn decode_sprite(bytes: &[u8]) -> Result<Sprite, Error> {
    measure(bytes, true).and_then(|_| decode(bytes, false, true)).map_err(refusal)?.sprite()
}

fn refusal(why: String) -> Error {
    Error::new(format!("the image {why}"))
}

/// The memory that decoding will take, from the headers alone.
pub(crate) fn measure(bytes: &[u8], animate: bool) -> Result<u64, String> {
    let (size, decoded) = match Format::of(bytes)? {
        Format::Pvr => (pvr::size(bytes)?, 0),
        Format::Common(format) => {
            let decoder = open(bytes, format)?;
            (decoder.dimensions().into(), decoder.total_bytes())
        }
    };
    Image::check_size(size).map_err(unusable)?;
    let frame = decoded.max(u64::from(size[0]) * u64::from(size[1]) * 4);
    if frame > PIXEL_BYTES {
        return Err("is too large at 16 bits a channel; save it with 8".into());
    }
    match if animate { frame_count(bytes) } else { 1 } {
        1 => Ok(frame),
        count if count > FRAMES => {
            Err(format!("has {count} frames, and an animation may have {FRAMES}"))
        }
        // The decoder works on two more.
        count => Some(frame * (count as u64 + 2)).filter(|&all| all <= PIXEL_BYTES).ok_or(format!(
            "has {count} frames of {}×{}, which take more than 1 GB decoded; use fewer or smaller ones",
            size[0], size[1]
        )),
    }
}

/// Decodes a file that [`measure`] has passed.
pub(crate) fn decode(bytes: &[u8], premultiplied: bool, animate: bool) -> Result<Frames, String> {
    let count = if animate { frame_count(bytes) } else { 1 };
    let (Format::Common(format), 2..) = (Format::of(bytes)?, count) else {
        return Ok(Frames::still(Arc::new(still(bytes, premultiplied)?)));
    };
    let (orientation, to_srgb) = tags(bytes, format, &mut open(bytes, format)?);
    let mut frames = Vec::new();
    animation::play(bytes, format, count, &mut |canvas, seconds| {
        let image = finish(canvas.into(), orientation, to_srgb.as_ref(), premultiplied)?;
        frames.push((Arc::new(image), seconds));
        Ok(())
    })?;
    if frames.len() < count {
        return Err(format!("is cut off after {} of its {count} frames", frames.len()));
    }
    Frames::timed(frames)
}

fn still(bytes: &[u8], premultiplied: bool) -> Result<Image, String> {
    let Format::Common(format) = Format::of(bytes)? else {
        let (image, says_premultiplied) = pvr::decode(bytes)?;
        let premultiplied = premultiplied || says_premultiplied;
        return finish(image.into(), Orientation::NoTransforms, None, premultiplied);
    };
    let mut decoder = open(bytes, format)?;
    let (orientation, to_srgb) = tags(bytes, format, &mut decoder);
    let image = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    finish(image, orientation, to_srgb.as_ref(), premultiplied)
}

/// The size of a layered file's PNG layer, and how its colours become sRGB.
#[cfg(feature = "openraster")]
pub(crate) fn png_layer_header(bytes: &[u8]) -> Result<([u32; 2], Option<ToSrgb>), String> {
    let mut decoder = open(bytes, ImageFormat::Png)?;
    Ok((decoder.dimensions().into(), tags(bytes, ImageFormat::Png, &mut decoder).1))
}

/// That layer's straight RGBA, in its own colour space.
#[cfg(feature = "openraster")]
pub(crate) fn png_layer(bytes: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let image = DynamicImage::from_decoder(open(bytes, ImageFormat::Png)?).map_err(undecodable)?;
    let rgba = image.into_rgba8();
    Ok(rgba.as_chunks().0.to_vec())
}

/// A damaged EXIF block or profile is no reason to refuse the pixels; browsers ignore them too.
fn tags(
    bytes: &[u8],
    format: ImageFormat,
    decoder: &mut impl ImageDecoder,
) -> (Orientation, Option<ToSrgb>) {
    let encoding = match decoder.color_type().has_color() {
        _ if format == ImageFormat::Jpeg && format::is_cmyk_jpeg(bytes) => Encoding::Cmyk,
        true => Encoding::Rgb,
        false => Encoding::Gray,
    };
    let to_srgb = match format {
        ImageFormat::Png => png_color::to_srgb(bytes, encoding),
        // Browsers ignore a GIF's profile.
        ImageFormat::Gif => None,
        _ => decoder.icc_profile().ok().flatten().and_then(|icc| ToSrgb::from_icc(&icc, encoding)),
    };
    (decoder.orientation().unwrap_or(Orientation::NoTransforms), to_srgb)
}

fn finish(
    mut image: DynamicImage,
    orientation: Orientation,
    to_srgb: Option<&ToSrgb>,
    premultiplied: bool,
) -> Result<Image, String> {
    image.apply_orientation(orientation);
    let (width, height, color) = (image.width(), image.height(), image.color());
    let is_deep = color.bytes_per_pixel() > color.channel_count();
    if let Some(to_srgb) = to_srgb.filter(|_| is_deep && !premultiplied) {
        let rgba = to_srgb.convert_deep(&image.into_rgba16());
        return Image::from_straight(width, height, rgba).map_err(unusable);
    }
    let mut rgba = image.into_rgba8().into_raw();
    if premultiplied {
        clamp_to_alpha(&mut rgba);
    }
    if let Some(to_srgb) = to_srgb {
        if premultiplied {
            let texels = rgba.as_chunks_mut().0.iter_mut();
            texels.for_each(|texel| *texel = Color::from_premultiplied(*texel).0);
        }
        to_srgb.convert(&mut rgba);
    }
    let is_straight = color.has_alpha() && (!premultiplied || to_srgb.is_some());
    let build = if is_straight { Image::from_straight } else { Image::from_premultiplied };
    build(width, height, rgba).map_err(unusable)
}

/// Lossy exports leave colours above their alpha, which blending would overflow on.
fn clamp_to_alpha(rgba: &mut [u8]) {
    for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel.min(*alpha));
    }
}

fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, String> {
    if format == ImageFormat::Jpeg && !format::jpeg_reaches_its_end(bytes) {
        return Err(damaged("the JPEG has no end"));
    }
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(undecodable)
}

//! What kind of image a file is, by its content.

use image::{ImageError, ImageFormat};

use crate::error::{GPU_TEXTURE, damaged};
use crate::formats::Application;

const FORMATS: &str = "PNG, JPEG, WebP, GIF, BMP or TGA";

#[derive(Clone, Copy)]
pub(super) enum Format {
    Common(ImageFormat),
    /// A PowerVR texture, which may be zipped as cocos2d's are.
    Pvr,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Result<Self, String> {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|known| bytes.starts_with(known));
        if let Ok(format @ (Png | Jpeg | WebP | Gif | Bmp)) = image::guess_format(bytes) {
            return Ok(Self::Common(format));
        }
        if starts(&[b"PVR\x03", b"CCZ!", b"CCZp", b"\x1f\x8b"])
            || bytes.get(44..48) == Some(b"PVR!")
        {
            return Ok(Self::Pvr);
        }
        if starts(&[b"PKM ", b"\xabKTX", b"DDS "]) {
            return Err(GPU_TEXTURE.into());
        }
        if let Some(application) = Application::of_content(bytes) {
            return Err(application.not_an_image());
        }
        match bytes {
            // TGA has no signature, only a colour map flag and a type that take few values.
            [_, 0 | 1, 1..=3 | 9..=11, ..] if bytes.get(16).is_some_and(|depth| *depth <= 32) => {
                Ok(Self::Common(Tga))
            }
            _ => Err(crate::error::not_a(&format!("a {FORMATS} image"), bytes)),
        }
    }
}

pub(super) fn undecodable(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => format!("cannot be read: {error}"),
        _ => damaged(error),
    }
}

/// The JPEG decoder paints what is missing grey and reports nothing, so the end marker is sought here.
pub(super) fn jpeg_reaches_its_end(jpeg: &[u8]) -> bool {
    jpeg_markers(jpeg).any(|marker| marker.starts_with(&[0xd9]))
}

/// Whether the frame has four components. The decoder hands them over as RGB.
pub(super) fn is_cmyk_jpeg(jpeg: &[u8]) -> bool {
    let frame = jpeg_markers(jpeg).find(|marker| matches!(marker, [0xc0..=0xc2, ..]));
    frame.and_then(|frame| frame.get(8)) == Some(&4)
}

/// What follows each 0xff. Segments are stepped over, because a thumbnail in one has markers too.
fn jpeg_markers(mut jpeg: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let marker = &jpeg[jpeg.iter().position(|&byte| byte == 0xff)? + 1..];
        let length = match *marker {
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                1 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 0,
        };
        jpeg = marker.get(length..).unwrap_or_default();
        Some(marker)
    })
}

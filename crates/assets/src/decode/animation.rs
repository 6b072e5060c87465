//! The frames of animated GIF, APNG and WebP files.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits, RgbaImage};

use super::apng;
use super::format::undecodable;

/// Hands the whole canvas of each of the first `count` frames to `show`, with its seconds.
pub(super) fn play(
    bytes: &[u8],
    format: ImageFormat,
    count: usize,
    show: &mut dyn FnMut(RgbaImage, f64) -> Result<(), String>,
) -> Result<(), String> {
    let frames = match format {
        ImageFormat::Png => return apng::play(bytes, count, show),
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
            // A frame may claim to be far larger than the canvas, which alone has been measured.
            let mut limits = Limits::default();
            limits.max_alloc = Some(4 * decoder.total_bytes() + (16 << 20));
            decoder.set_limits(limits).map_err(undecodable)?;
            decoder.into_frames()
        }
        _ => WebPDecoder::new(Cursor::new(bytes)).map_err(undecodable)?.into_frames(),
    };
    frames.take(count).try_for_each(|frame| {
        let frame = frame.map_err(undecodable)?;
        let seconds = Duration::from(frame.delay()).as_secs_f64();
        show(frame.into_buffer(), seconds)
    })
}

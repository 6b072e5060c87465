//! Limits on checking, packing and exporting.

/// Frames in one export: over 46 hours at 60 a second.
pub const EXPORT_FRAMES: u64 = 10_000_000;
/// Pixels in a frame of an export that holds several frames at once.
pub const BUFFERED_PIXELS: u32 = 8192 * 8192;
/// Seconds that a frame of a GIF or an APNG lasts. They store it in 16 bits.
pub const FRAME_DELAY: f64 = 655.0;
/// Frames a second in a GIF. Browsers slow a frame of under two hundredths down to a tenth.
pub const GIF_FPS: f64 = 50.0;
/// The least that the side of a pack's pages may be limited to, in pixels.
pub const MIN_PAGE_SIDE: u32 = 64;
/// Columns, or rows, at one edge of a picture that can count as a hairline.
pub const HAIRLINE: u32 = 8;
/// Moments, and values of parameters, that `check` takes from the keys of a scene's tracks.
pub const CHECKED_KEYS: usize = 128;

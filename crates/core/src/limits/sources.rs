//! Limits on the files that a scene names.

/// Bytes of decoded pixels in all of a scene's images and text: one image of the largest size.
pub const PIXEL_BYTES: u64 = 1 << 30;
/// Bytes in all of a scene's image and font files: that image uncompressed, with room for a header.
pub const FILE_BYTES: u64 = PIXEL_BYTES + (1 << 20);
/// Atlas files in a scene, those of multipacks included.
pub const ATLASES: usize = 1_024;
/// Pages in one atlas.
pub const PAGES: usize = 256;
/// Frames in all of a scene's atlases. An alias, and each step of an animation, counts as one.
pub const ATLAS_FRAMES: usize = 250_000;
/// Bytes of UTF-8 in the text of one layer.
pub const TEXT_BYTES: usize = 65_536;
/// Entries in the `font` list of one layer.
pub const FONTS: usize = 64;

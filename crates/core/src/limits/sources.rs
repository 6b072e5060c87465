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
/// Bytes in a Photoshop, Aseprite or OpenRaster file, and in what the last one unzips to.
pub const LAYERED_BYTES: u64 = 512 << 20;
/// Layers and groups in such a file, or in a map.
pub const SOURCE_LAYERS: usize = 8_192;
/// Cels in an Aseprite file.
pub const SOURCE_CELS: usize = 250_000;
/// Groups within one another in a layered file or a map.
pub const GROUP_DEPTH: usize = 64;
/// Pixels that are decoded and mixed to flatten all that a scene takes from layered files.
pub const FLATTENED_PIXELS: u64 = 1 << 32;
/// Elements, texts and comments in an SVG file.
pub const SVG_NODES: u32 = 500_000;
/// The estimated work of drawing all that a scene takes from SVG files, in nanoseconds of one core.
pub const SVG_WORK: u64 = 30_000_000_000;
/// Elements in the XML of a map, a tileset or an OpenRaster file.
pub const XML_ELEMENTS: usize = 2_000_000;
/// Maps, separate levels, tilesets and templates in a scene.
pub const MAP_FILES: usize = 1_024;
/// Different tiles in a layer of a map. Each way of flipping one, and each frame of it, counts.
pub const MAP_TILES: usize = 250_000;

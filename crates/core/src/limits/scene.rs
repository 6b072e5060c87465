//! Limits on what a scene describes.

/// Pixels on a side of an image, a picture or the output.
pub const SIDE: u32 = 16_384;
/// Layers in a scene.
pub const LAYERS: usize = 256;
/// Scattered pictures in a scene.
pub const SCATTERED: u32 = 1_000_000;
/// Frames in one animation, and pictures in one list.
pub const FRAMES: usize = 4_096;
/// Frames in all of a scene's own sprites and lists together.
pub const SCENE_FRAMES: usize = 1_000_000;
/// Pieces in one picture.
pub const PIECES: usize = 4_096;
/// Strips in a layer's `bands`.
pub const BANDS: u32 = SIDE;
/// Bytes in a scene file.
pub const SCENE_BYTES: usize = 4 << 20;
/// Bytes in an atlas or map description.
pub const DESCRIPTION_BYTES: usize = 64 << 20;
/// The magnitude of a position, distance or velocity.
pub const DISTANCE: f64 = 1e15;
/// The largest scale, zoom or factor. The smallest scale or zoom is its inverse.
pub const FACTOR: f64 = 1e6;
/// Keys in one track, and colours in one gradient.
pub const KEYS: usize = 4_096;
/// Parameters in a scene.
pub const PARAMS: usize = 256;
/// A `blur`, in scene units and in texels of the picture that it blurs.
pub const BLUR: f64 = 256.0;
/// Objects in one layer of a tile map.
pub const MAP_OBJECTS: usize = 100_000;
/// Cells by which a tile reaches beyond its own, along an axis.
pub const MAP_OVERHANG: u32 = 256;
/// Cells in one layer of a tile map, those of stacked tiles included.
pub const MAP_CELLS: usize = 1 << 24;
/// The width of a text's outline, in scene units.
pub const OUTLINE: f64 = 256.0;

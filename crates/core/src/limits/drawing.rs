//! Limits on a draw list.

/// Quads in one draw.
pub const QUADS: usize = 1 << 22;
/// Bytes of the textures that one frame draws from: all of a scene's images, with gutters.
pub const FRAME_TEXTURE_BYTES: u64 = 1152 << 20;
/// Bytes of textures past which all that the last frame did not draw are dropped.
pub const HELD_TEXTURE_BYTES: u64 = 1280 << 20;
/// The smallest `max_texture_size` that a host may declare.
pub const MIN_TEXTURE_SIZE: u32 = 64;
/// Quads in one batch, whose vertices then all have 16-bit indices.
pub const BATCH_QUADS: u32 = 1 << 14;

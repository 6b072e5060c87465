//! Limits on a draw list.

/// Quads in one draw.
pub const QUADS: usize = 1 << 22;

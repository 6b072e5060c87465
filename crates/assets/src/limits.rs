//! The sizes past which loading refuses.

pub use crankie_core::limits::*;

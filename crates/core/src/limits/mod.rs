//! The sizes past which crankie refuses, before it takes the memory.

mod drawing;
mod scene;
mod sources;
mod tools;

pub use drawing::*;
pub use scene::*;
pub use sources::*;
pub use tools::*;

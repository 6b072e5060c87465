//! From a picture at a scale to the textures that hold it.
//!
//! A `plan` of two `layout`s says what texels are needed, `patch` cuts them into rectangles that
//! hold art, `pages` finds those a place, and `blit_list` writes how to make them. The `cache`
//! remembers it all, and `pace` says how much of it one frame may do.

mod blit_list;
mod cache;
pub mod coverage_grid;
mod gradients;
mod layout;
pub mod pace;
mod pages;
mod patch;
mod pixels;
mod plan;
mod table;
mod texture;

pub use cache::{Cache, Miss, Request, Variant};
pub use gradients::Gradients;
pub use layout::{Edge, Layout};
pub use pace::Purpose;
pub use patch::Patch;
pub use plan::{BakedColor, Plan, nearest_to_sharp, planned_texel};
pub use table::TextureTable;
pub use texture::{Blit, BlitSource, Pass, Texture, TextureId};

//! Loading, as a host sees it.

mod animation;
mod atlas_formats;
mod atlas_names;
mod atlas_pages;
mod color;
mod disk;
mod exported_atlases;
mod fixtures;
mod images;
#[cfg(feature = "layered")]
mod layered;
mod loader;
#[cfg(feature = "maps")]
mod maps;
mod messages;
#[cfg(feature = "layered")]
mod painted;
mod pvr;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "maps")]
mod tiled;
#[cfg(feature = "text")]
mod tiny_font;

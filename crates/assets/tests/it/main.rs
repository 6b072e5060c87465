//! Loading, as a host sees it.

mod atlas_formats;
mod atlas_names;
mod atlas_pages;
mod disk;
mod exported_atlases;
mod fixtures;
mod images;
mod loader;
mod messages;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "maps")]
mod tiled;
#[cfg(feature = "text")]
mod tiny_font;

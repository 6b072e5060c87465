//! Tiled's maps, tilesets and templates, in XML and in JSON.

mod cells;
mod layer;
pub(super) mod model;
mod tileset;
pub(super) mod tmj;
pub(super) mod tmx;

pub(super) use self::layer::blueprint;
pub(super) use self::model::TiledFile;

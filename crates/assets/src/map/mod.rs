//! Tile maps: those of Tiled and LDtk, and the JSON form in which a pack holds them.
//!
//! A layer of any of them is first read into a [`Blueprint`], which needs no image, and then built.

// The blueprint serves all three formats, and a pack's needs only a part of it.
#![cfg_attr(not(feature = "maps"), allow(dead_code))]

mod blueprint;
#[cfg(feature = "maps")]
mod file;
#[cfg(feature = "maps")]
mod import;
#[cfg(feature = "maps")]
mod ldtk;
mod packed;
#[cfg(feature = "maps")]
mod tiled;

use crankie_core::spec::MapSpec;
use serde::Deserialize;

pub(crate) use self::blueprint::{Blueprint, BlueprintError};
#[cfg(feature = "maps")]
pub use self::import::{ImportedMap, import_level, import_map};
pub use self::packed::write_map;
use crate::error::Problem;
use crate::text_file::TextFile;

/// A map, or a file that a map refers to.
pub(crate) enum MapFile {
    Packed(packed::PackedMap),
    #[cfg(feature = "maps")]
    Editor(file::EditorFile),
}

/// Finds a file that has been read, by its path.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Option<&'a MapFile>;

#[derive(Deserialize)]
struct Signature {
    crankie_map: Option<u32>,
}

impl MapFile {
    /// The kind of file is told by its content.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let source = TextFile::decode(path, bytes)?;
        let is_json = source.text.trim_start().starts_with('{');
        match if is_json { source.parse_json::<Signature>()?.crankie_map } else { None } {
            Some(packed::VERSION) => Ok(Self::Packed(source.parse_json()?)),
            Some(_) => {
                Err(source.problem("this map was packed by a later crankie; update this one"))
            }
            #[cfg(feature = "maps")]
            None => file::EditorFile::read(&source).map(Self::Editor),
            #[cfg(not(feature = "maps"))]
            None => Err(source.problem(
                "this build reads only packed maps; run `crankie pack` on the scene, \
                 or turn on crankie's `maps` feature",
            )),
        }
    }

    /// The layer that `wanted` names, of this map at `path`.
    #[cfg_attr(not(feature = "maps"), allow(unused_variables))]
    pub fn blueprint(
        &self,
        path: &str,
        wanted: &MapSpec,
        lookup: Lookup,
    ) -> Result<Blueprint, BlueprintError> {
        match self {
            Self::Packed(map) => map.blueprint(path),
            #[cfg(feature = "maps")]
            Self::Editor(file) => file.blueprint(path, wanted, &|path| match lookup(path)? {
                Self::Editor(file) => Some(file),
                Self::Packed(_) => None,
            }),
        }
    }
}

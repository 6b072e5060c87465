//! The files that map editors write, told apart by their content.

use crankie_core::spec::MapSpec;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::blueprint::{Blueprint, BlueprintError};
use super::ldtk;
use super::tiled::{self, TiledFile};
use crate::error::Problem;
use crate::text_file::TextFile;

pub(super) const NO_MAP: &str = "this is not a Tiled map or an LDtk project";

pub(crate) enum EditorFile {
    Tiled(TiledFile),
    Project(ldtk::Project),
    /// A level that an LDtk project keeps in a file of its own.
    Level(ldtk::Level),
}

/// Finds a file that has been read, by its path.
pub(super) type Lookup<'a> = &'a dyn Fn(&str) -> Option<&'a EditorFile>;

/// The keys that only one kind of JSON file has.
#[derive(Deserialize)]
struct Keys {
    defs: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    object: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
}

impl EditorFile {
    pub fn read(source: &TextFile) -> Result<Self, Problem> {
        Ok(match source.text.trim_start().chars().next() {
            Some('<') => Self::Tiled(tiled::tmx::read(source)?),
            Some('{') => match source.parse_json()? {
                Keys { defs: Some(_), .. } => Self::Project(source.parse_json()?),
                Keys { layer_instances: Some(_), .. } => Self::Level(source.parse_json()?),
                Keys { layers: Some(_), .. } => Self::Tiled(tiled::tmj::map(source)?),
                Keys { object: Some(_), .. } => Self::Tiled(tiled::tmj::template(source)?),
                Keys { tilewidth: Some(_), .. } => {
                    Self::Tiled(TiledFile::Tileset(source.parse_json()?))
                }
                _ => return Err(source.problem(NO_MAP)),
            },
            _ => return Err(source.problem(NO_MAP)),
        })
    }

    pub(super) fn blueprint(
        &self,
        path: &str,
        wanted: &MapSpec,
        lookup: Lookup,
    ) -> Result<Blueprint, BlueprintError> {
        match self {
            Self::Tiled(TiledFile::Map(_)) if wanted.level.is_some() => {
                Err(BlueprintError::Invalid(
                    "is a Tiled map, which has no levels; leave `level` out".into(),
                ))
            }
            Self::Tiled(TiledFile::Map(map)) => {
                tiled::blueprint(map, path, wanted.layer.as_deref(), &|path| match lookup(path)? {
                    Self::Tiled(file) => Some(file),
                    _ => None,
                })
            }
            Self::Project(project) => {
                project.blueprint(path, wanted, &|path| match lookup(path)? {
                    Self::Level(level) => Some(level),
                    _ => None,
                })
            }
            Self::Tiled(_) => Err(BlueprintError::Invalid(
                "is a tileset or a template; name the map that uses it".into(),
            )),
            Self::Level(_) => Err(BlueprintError::Invalid(
                "is one level; name the .ldtk project, and give `level`".into(),
            )),
        }
    }
}

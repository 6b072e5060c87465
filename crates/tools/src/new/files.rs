//! Where the art comes from, and which files count as art.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crankie::Error;
use crankie::assets::{is_layered_file, is_map_file};

use crate::paths::{IMAGE_EXTENSIONS, has_extension};

/// The most files of art that are looked at.
const MAX_FILES: usize = 4096;

/// A disk, or the files that were dropped on a page.
pub trait Files: Sync {
    /// The contents of a file, or why they cannot be had.
    fn read(&self, path: &Path) -> Result<Vec<u8>, String>;

    /// How the scene names this file: with `/`, and relative to where the scene will be saved.
    fn written(&self, path: &Path) -> Result<String, Error>;

    /// The names of the files beside a missing one, which may differ from it only in letter case.
    fn siblings(&self, _path: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// The contents of files, by their paths from the folder in which the scene will be saved.
#[derive(Clone, Debug, Default)]
pub struct InMemory(pub BTreeMap<PathBuf, Vec<u8>>);

impl InMemory {
    /// The art among them, as the command finds it in a folder.
    pub fn art(&self) -> Result<Vec<PathBuf>, Error> {
        art_among(self.0.keys().filter(|path| !path.iter().any(is_clutter)).cloned())
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.0.get(&resolved(path)).cloned().ok_or_else(|| "there is no such file".into())
    }

    fn written(&self, path: &Path) -> Result<String, Error> {
        Ok(Vec::from_iter(resolved(path).iter().map(OsStr::to_string_lossy)).join("/"))
    }

    fn siblings(&self, path: &Path) -> Vec<String> {
        let path = resolved(path);
        let beside = self.0.keys().filter(|other| other.parent() == path.parent());
        beside.filter_map(|other| Some(other.file_name()?.to_str()?.to_owned())).collect()
    }
}

/// Without `.`, and without each `..` that follows a folder.
fn resolved(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for name in path.iter().filter(|&name| name != ".") {
        if name == ".." && result.file_name().is_some() {
            result.pop();
        } else {
            result.push(name);
        }
    }
    result
}

/// Whether a file or folder of this name is hidden, or left behind by an archiver.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Those of `paths` that [`guess`](super::guess) can make something of, unless they are too many.
pub fn art_among(paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<PathBuf>, Error> {
    let art = Vec::from_iter(paths.into_iter().filter(|path| is_art(path)).take(MAX_FILES + 1));
    if art.len() > MAX_FILES {
        return Err(Error::new(format!(
            "there are over {MAX_FILES} images; name the folder that holds the layers"
        )));
    }
    Ok(art)
}

/// Whether the name is that of an image, a layered file or a map.
pub fn is_art(path: &Path) -> bool {
    is_image(path) || is_layered(path) || is_map_file(&path.to_string_lossy())
}

pub(super) fn is_image(path: &Path) -> bool {
    has_extension(path, &IMAGE_EXTENSIONS)
}

pub(super) fn is_layered(path: &Path) -> bool {
    is_layered_file(&path.to_string_lossy())
}

pub(super) fn read(path: &Path, files: &dyn Files) -> Result<Vec<u8>, Error> {
    files.read(path).map_err(|why| Error::new(format!("cannot read {}: {why}", path.display())))
}

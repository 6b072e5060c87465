//! Guesses a first scene from a pack of layers, a layered file, a map or one picture.
//!
//! A pack goes through these steps: `art` measures each picture; `parts` makes one of copies, halves
//! and frames; `sets` picks one background; `select` tells its layers from the rest; `layout` and
//! `trace` place them; `order` and `preview` sort them; `unseen` finds the hidden; and `stack` sets them moving.

mod art;
mod draft;
mod grain;
mod layout;
mod map;
mod names;
mod order;
mod pack;
mod parts;
mod preview;
mod select;
mod sets;
mod speeds;
mod stack;
mod text;
mod trace;
mod unseen;

use std::path::{Path, PathBuf};

use crankie::Error;

use crate::paths::{IMAGE_EXTENSIONS, has_extension};
pub use draft::{Draft, LeftOut, Reason};
pub(crate) use grain::Grain;

/// Where the art comes from: a disk, or the files that were dropped on a page.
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

/// What the user has said.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The layers get no speeds, for a game whose camera does the moving.
    pub still: bool,
    /// The files were named one by one, and not found in a folder.
    pub named: bool,
    /// Where the scene will be saved. Pictures that have to be made are named after it; without
    /// it, none are made.
    pub output: Option<PathBuf>,
    /// The level of an LDtk project, if not the first.
    pub level: Option<String>,
}

/// Whether `new` can make something of a file that it finds in a folder.
pub fn is_art(path: &Path) -> bool {
    has_extension(path, &IMAGE_EXTENSIONS) || has_extension(path, &["tmx", "tmj"])
}

/// The scene for these files.
pub fn guess(paths: &[PathBuf], files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let (images, others): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().cloned().partition(|path| has_extension(path, &IMAGE_EXTENSIONS));
    let (mut draft, unused) = match (&images[..], &others[..]) {
        ([], [map]) => (map::draft(map, files, options)?, &[][..]),
        ([], _) => return Err(Error::new("there are no images; name one map at a time")),
        _ => (pack::draft(&images, files, options)?, &others[..]),
    };
    draft.left_out.extend(unused.iter().map(|path| LeftOut::file(Reason::OtherSource, path)));
    draft.left_out.sort_by_key(|left_out| left_out.reason);
    Ok(draft)
}

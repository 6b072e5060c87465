//! Guesses a first scene from a pack of layers, a layered file, a map or one picture.
//!
//! `images`, `layered` and `map` each read one kind of input. The first two measure their pictures as
//! `art`, and hand `scene` a list of layers to set moving.

mod art;
mod draft;
mod files;
mod images;
mod layer;
mod layered;
mod map;
mod names;
mod scene;
mod serialize;
mod speeds;

use std::path::PathBuf;

use crankie::Error;

use crate::paths::has_extension;
pub use draft::{Draft, LeftOut, Reason};
pub use files::{Files, InMemory, art_among, is_art, is_clutter};
use files::{is_image, is_layered, read};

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

/// The scene for these files: pictures, or one layered file or map.
pub fn guess(paths: &[PathBuf], files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let vectors = paths.iter().filter(|path| has_extension(path, &["svg"])).count();
    let are_vectors = vectors > 1 && !paths.iter().any(|path| is_image(path));
    let is_picture = |path: &PathBuf| {
        is_image(path)
            || is_layered(path) && options.named && paths.len() > 1
            || are_vectors && has_extension(path, &["svg"])
    };
    let (pictures, sources): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().cloned().partition(is_picture);
    // One picture beside a source is its tileset or its export.
    let (mut draft, unused, reason) = match (&pictures[..], &sources[..]) {
        ([] | [_], [source]) if is_layered(source) => {
            (layered::draft(source, files, options)?, &pictures, Reason::Preview)
        }
        ([] | [_], [source]) => (map::draft(source, files, options)?, &Vec::new(), Reason::Sprite),
        ([], []) => return Err(Error::new("there are no files to make a scene of")),
        ([], [first, second, ..]) => {
            let [first, second] = [first, second].map(|path| path.display());
            return Err(Error::new(format!(
                "a scene is made of one layered file or map; name one, such as {first} or {second}"
            )));
        }
        _ => (images::draft(&pictures, files, options)?, &sources, Reason::OtherSource),
    };
    draft.left_out.extend(unused.iter().map(|path| LeftOut::file(reason, path, files)));
    draft.left_out.sort_by_key(|left_out| left_out.reason);
    Ok(draft)
}

fn failed(error: impl ToString) -> Error {
    Error::new(error.to_string())
}

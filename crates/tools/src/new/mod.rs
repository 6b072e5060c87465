//! Guesses a first scene from a pack of layers or a Tiled map.

mod art;
mod files;
pub mod map;
mod names;
mod order;
mod select;
mod speeds;
pub mod stack;
pub mod text;

use std::path::PathBuf;

use crankie::spec::SceneSpec;

use crate::canvas::Canvas;

/// A scene that is about to be written.
#[derive(Default)]
#[non_exhaustive]
pub struct Draft {
    /// The scene.
    pub spec: SceneSpec,
    /// A sentence for the top of the file, and for the user.
    pub remark: String,
    /// Why things were left out, and which.
    pub left_out: Vec<(&'static str, String)>,
    /// Pictures that have to be written beside the scene.
    pub pictures: Vec<(PathBuf, Canvas)>,
    /// The files that it was made from.
    pub inputs: Vec<PathBuf>,
}

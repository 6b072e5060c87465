//! What `new` has to show for its work.

use std::fmt;
use std::path::{Path, PathBuf};

use crankie::spec::SceneSpec;
use serde::Serialize;

use super::files::{Files, is_image, is_layered};
use crate::canvas::Canvas;

/// A scene that is about to be written.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Draft {
    /// The scene.
    pub spec: SceneSpec,
    /// What each layer shows, in words.
    pub layers: Vec<String>,
    /// The length of its loop, if it has an exact one.
    pub loop_seconds: Option<f64>,
    /// A sentence for the top of the file, and for the user.
    pub remark: String,
    /// What makes the scene differ from the artist's picture, each with what to do.
    pub warnings: Vec<String>,
    /// What the scene does not use, grouped by reason.
    pub left_out: Vec<LeftOut>,
    /// Pictures that the scene names, and that have to be written beside it.
    pub pictures: Vec<(PathBuf, Canvas)>,
}

impl Draft {
    /// Adds a picture that is to be written beside the scene at `output`, and gives its path.
    pub(super) fn add_picture(&mut self, output: &Path, picture: Canvas) -> PathBuf {
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let path = output.with_file_name(format!("{stem}-{}.png", self.pictures.len() + 1));
        self.pictures.push((path.clone(), picture));
        path
    }
}

/// Something that the scene does not use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Why not.
    pub reason: Reason,
    /// A file, or a part of one.
    pub what: String,
    /// What a layer's `image` would call it, if it is a picture that can be read.
    pub picture: Option<String>,
}

impl LeftOut {
    pub(super) fn new(reason: Reason, what: String) -> Self {
        Self { reason, what, picture: None }
    }

    pub(super) fn file(reason: Reason, path: &Path, files: &dyn Files) -> Self {
        let picture = files.written(path).ok().filter(|_| is_image(path) || is_layered(path));
        Self { reason, what: path.display().to_string(), picture }
    }
}

/// Why something is left out. It prints as the words that follow "Left out,".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It cannot be read.
    Broken,
    /// It shows the pack, and is no part of it.
    Preview,
    /// It belongs to another background.
    OtherSet,
    /// It is a layered file or a map beside the pictures that were used.
    OtherSource,
    /// It is a layer again, in another size or format.
    Copy,
    /// Nothing is drawn on it.
    Empty,
    /// It is opaque, and would cover the back.
    OtherBack,
    /// It is art for the game itself.
    Sprite,
    /// Other layers would always cover it.
    Unseen,
    /// The artist has hidden it.
    Hidden,
    /// It is a part of a map that a scene cannot hold.
    FromMap,
    /// It is another level of an LDtk project.
    OtherLevel,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Broken => "as it cannot be read",
            Self::Preview => "as a preview",
            Self::OtherSet => "as part of another set (name its folder or files to use that)",
            Self::OtherSource => "as a layered file or map (name it alone to use it)",
            Self::Copy => "as a copy of a layer",
            Self::Empty => "as nothing is drawn on it",
            Self::OtherBack => "as a second opaque picture, since only one can show",
            Self::Sprite => "as a sprite or tile (`scatter` strews those over a layer)",
            Self::Unseen => "as it would never be seen",
            Self::Hidden => "as it is hidden",
            Self::FromMap => "from the map",
            Self::OtherLevel => "as another level (`crankie new --level` chooses one)",
        })
    }
}

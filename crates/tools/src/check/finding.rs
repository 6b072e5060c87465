//! What is reported, and how messages name layers and places.

use std::fmt;

use crankie::assets::shown_path;
use crankie::spec::SceneSpec;
use serde::Serialize;

use crate::controls::Controls;
use crate::edit::Edit;

/// The names of a rectangle's sides, by axis and end.
pub(super) const SIDES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];
pub(super) const AXES: [&str; 2] = ["x", "y"];

/// Something to put right, with the details that its kind has.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding<T = ()> {
    /// The index of the layer, if one is at fault.
    pub layer: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// What to change.
    pub fix: String,
    /// One such change, if it takes no painting and no choice.
    pub edits: Vec<Edit>,
    /// What else is known.
    #[serde(flatten)]
    pub details: T,
}

impl<T> Finding<T> {
    /// One with no edits.
    pub(super) fn new(
        layer: Option<usize>,
        message: String,
        fix: impl Into<String>,
        details: T,
    ) -> Self {
        Self { layer, message, fix: fix.into(), edits: Vec::new(), details }
    }
}

/// The details of a gap.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The side of the layer that shows; none where the scene can be seen through.
    pub side: Option<&'static str>,
    /// The screens that it shows on.
    pub shapes: Vec<&'static str>,
    /// Where it was first seen.
    pub place: Place,
}

/// A rectangle in one frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// `[x, y, width, height]`, in pixels.
    pub rect: [u32; 4],
    /// The size of the frame.
    pub size: [u32; 2],
    /// Its time, in seconds.
    pub time: f64,
    /// What was set.
    #[serde(flatten)]
    pub controls: Controls,
}

impl Place {
    /// Where in the frame it lies, in a few words.
    fn region(&self) -> String {
        let side = |a: usize| {
            let touches = [self.rect[a] == 0, self.rect[a] + self.rect[a + 2] == self.size[a]];
            (touches[0] != touches[1]).then(|| SIDES[a][usize::from(touches[1])])
        };
        match [side(1), side(0)] {
            [None, None] if self.rect[2..] == self.size => "all over".into(),
            [None, None] => "in the middle".into(),
            sides => format!("at the {}", Vec::from_iter(sides.into_iter().flatten()).join(" ")),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y, width, height], [columns, rows]) = (self.rect, self.size);
        write!(
            f,
            "{}, in columns {x} to {} and rows {y} to {} of `render --size {columns}x{rows} --time {}{}`",
            self.region(),
            x + width - 1,
            y + height - 1,
            self.time,
            self.controls.as_options()
        )
    }
}

/// How messages refer to a layer.
pub(super) fn label(spec: &SceneSpec, index: usize) -> String {
    let layer = &spec.layers[index];
    let name = layer.name.as_deref().or(layer.image.as_deref().map(shown_path));
    name.map_or(format!("layer[{index}]"), |name| format!("layer[{index}] `{name}`"))
}

//! Why a scene did not load, and where in which file.

use std::fmt;

pub(crate) const TOO_MANY_PIXELS: &str =
    "takes the scene past 1 GB of decoded pixels; use fewer or smaller pictures";
#[cfg(any(feature = "images", feature = "atlas"))]
pub(crate) const GPU_TEXTURE: &str =
    "is a GPU texture, in a compression that crankie does not read; export it as a PNG";

#[cfg(any(feature = "aseprite", feature = "photoshop"))]
pub(crate) const DAMAGED: &str = "is damaged or cut off";

/// Why a decoder gave up. It goes on from the file's name.
#[cfg(any(feature = "images", feature = "atlas"))]
pub(crate) fn damaged(error: impl fmt::Display) -> String {
    format!("is damaged or cut off: {error}")
}

/// Why a file is not `what` it should be. It goes on from the file's name.
#[cfg(feature = "images")]
pub(crate) fn not_a(what: &str, bytes: &[u8]) -> String {
    if bytes.is_empty() {
        "is empty".into()
    } else if bytes.starts_with(b"version https://git-lfs") {
        "is a Git LFS pointer; run `git lfs pull` to get the file".into()
    } else {
        format!("is not {what}")
    }
}

/// Why a file is of no use, in the core's words. It goes on from the file's name.
#[cfg(feature = "images")]
pub(crate) fn unusable(error: crankie_core::Error) -> String {
    format!("cannot be used: {error}")
}

/// Everything that kept a scene from loading. It prints as a report for the scene's author.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct LoadError {
    /// The problems, of which there is at least one.
    pub problems: Vec<Problem>,
}

/// One thing to put right, which stopped a load or is a warning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong and, where that is known, what to do.
    pub message: String,
    /// The file to look in. A scene that was built in code has none.
    pub file: Option<String>,
    /// Where in that file.
    pub place: Option<Box<Place>>,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line's text, shortened around the place if it is long.
    pub excerpt: String,
    /// Spaces and then `^` marks, to print under the excerpt.
    pub marker: String,
}

impl Problem {
    /// A problem with no place in its file.
    pub fn new(message: impl Into<String>, file: Option<String>) -> Self {
        Self { message: message.into(), file, place: None }
    }

    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self::new(message, Some(file.to_owned()))
    }
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = &self.message;
        match (&self.file, self.place.as_deref()) {
            (Some(file), Some(Place { line, column, excerpt, marker })) => {
                let width = line.to_string().len();
                writeln!(f, "{file}:{line}:{column}: {message}")?;
                write!(f, "  {line} | {excerpt}\n  {:width$} | {marker}", "")
            }
            (Some(file), None) => write!(f, "{file}: {message}"),
            (None, _) => f.write_str(message),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

/// The same report, because this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

//! Why a scene did not load, and where in which file.

use std::fmt;

#[cfg(any(feature = "images", feature = "text"))]
pub(crate) const TOO_MANY_PIXELS: &str =
    "takes the scene past 1 GB of decoded pixels; use fewer or smaller pictures";
#[cfg(any(feature = "images", feature = "atlas"))]
pub(crate) const GPU_TEXTURE: &str =
    "is a GPU texture, which crankie does not read; export it as a PNG";

/// Everything that kept a scene from loading. It prints as a report for the scene's author.
#[derive(Clone, PartialEq)]
pub struct LoadError {
    /// The problems, of which there is at least one.
    pub problems: Vec<Problem>,
}

/// One thing to put right.
#[derive(Clone, Debug, PartialEq)]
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
    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { message: message.into(), file: Some(file.to_owned()), place: None }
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

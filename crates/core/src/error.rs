//! What went wrong, and under which key of the scene.

use std::fmt;

use crate::nearest;

/// One step from a table or list to a value in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A key of a table.
    Key(String),
    /// A position in a list, from 0.
    Index(usize),
}

/// The way from the top of a scene to one value, such as `layer[2].scale`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPath(pub Vec<Step>);

impl KeyPath {
    /// The path of a top-level key.
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    /// The path of a key in this table.
    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.to_owned()))
    }

    /// The path of an item in this list.
    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// An error about the value at this path.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error { key: self.clone(), message: message.into() }
    }

    fn then(&self, step: Step) -> Self {
        let mut path = self.clone();
        path.0.push(step);
        path
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

/// A scene, picture or call that crankie cannot accept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The value at fault. It is empty if the fault is not in a scene.
    pub key: KeyPath,
    /// The cause, and what to do about it.
    pub message: String,
}

impl Error {
    /// An error that concerns no key.
    pub fn new(message: impl Into<String>) -> Self {
        KeyPath::default().error(message)
    }

    /// Says that there is no `kind` called `name`, and which of the `known` ones was meant.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_but(kind, name, nearest(name, known))
    }

    fn unknown_but(kind: &str, name: &str, meant: Option<&str>) -> Self {
        Self::new(match meant {
            Some(meant) => format!("there is no {kind} `{name}`; did you mean `{meant}`?"),
            None => format!("there is no {kind} `{name}`"),
        })
    }

    /// The same error, about the value at `key`.
    pub fn at(self, key: &KeyPath) -> Self {
        key.error(self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.key.0.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

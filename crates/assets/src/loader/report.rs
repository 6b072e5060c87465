//! The problems and warnings of a load, each at its place in the scene.

use std::path::Path;

use crankie_core::Error;

use super::files::{MAX_DETAILED_PROBLEMS, State};
use crate::error::Problem;
use crate::paths;
use crate::scene_file::SceneFile;

pub(super) struct Report<'a> {
    scene: Option<&'a SceneFile>,
    /// What the paths of other files are relative to.
    folder: &'a Path,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl<'a> Report<'a> {
    pub fn new(scene: Option<&'a SceneFile>, folder: &'a Path) -> Self {
        Self { scene, folder, problems: Vec::new(), warnings: Vec::new() }
    }

    pub fn add(&mut self, error: Error) {
        self.problems.push(self.placed(&error, self.is_detailed()));
    }

    pub fn warn(&mut self, error: Error) {
        self.warnings.push(self.placed(&error, self.warnings.len() < MAX_DETAILED_PROBLEMS));
    }

    /// Adds a problem in another file than the scene.
    pub fn add_located(&mut self, problem: Problem) {
        let file = problem.file.map(|file| self.folder.join(file).display().to_string());
        let problem = Problem { file, ..problem };
        // Several layers may have met it in one file.
        if !self.problems.iter().rev().take(MAX_DETAILED_PROBLEMS).any(|known| *known == problem) {
            self.problems.push(problem);
        }
    }

    pub fn is_detailed(&self) -> bool {
        self.problems.len() < MAX_DETAILED_PROBLEMS
    }

    fn placed(&self, error: &Error, with_place: bool) -> Problem {
        match self.scene {
            Some(scene) if with_place => scene.locate(error),
            Some(scene) => scene.unplaced(error),
            None => Problem::new(error.to_string(), None),
        }
    }
}

/// Why the file that was written as `name` cannot serve as a `what`.
pub(super) fn complaint(what: &str, name: &str, state: &State) -> String {
    let name = paths::shown_path(name);
    match (state, meant_file(name, state)) {
        (State::Missing(_), _) if name.contains(char::is_control) => {
            let name = name.escape_debug();
            format!("there is no {what} `{name}`; in a path, write / in place of \\")
        }
        (_, Some(meant)) => format!("there is no {what} `{name}`; did you mean `{meant}`?"),
        (State::Missing(_) | State::Recased(_), _) => format!("there is no {what} `{name}`"),
        (State::Failed(why) | State::Unreadable(why), _) => format!("the {what} `{name}` {why}"),
        (State::Waiting, _) => format!("the {what} `{name}` was never handed to the loader"),
        _ => format!("`{name}` is no {what}: the scene also uses it as something else"),
    }
}

/// The name that the scene would have to write for the file that was likely meant.
pub(super) fn meant_file(name: &str, state: &State) -> Option<String> {
    let State::Missing(Some(sibling)) = state else { return None };
    Some(format!("{}{sibling}", name.strip_suffix(paths::file_name(name))?))
}

//! The files of a project, as its scene names them.

use std::path::Path;

use crankie::assets::{parse_scene, resolve};
use crankie::spec::SceneSpec;
use crankie::{Error, Loader};
use crankie_tools::new::Files;

use crate::{Host, failed};

/// Paths are from the project's root, with `/`.
pub struct Project {
    pub host: &'static dyn Host,
    /// The path of the scene file, whose text comes with each request.
    pub scene: String,
    pub paths: Vec<String>,
}

impl Project {
    pub fn parse(&self, text: &str) -> Result<SceneSpec, Error> {
        parse_scene(&self.scene, text.as_bytes()).map_err(failed)
    }

    /// The path of the file that the scene calls `written`.
    pub fn path_of(&self, written: &str) -> String {
        resolve(&self.scene, written)
    }

    /// How the scene names the file at `path`.
    pub fn name_of(&self, path: &str) -> String {
        let relative = pathdiff::diff_paths(path, folder_of(&self.scene));
        relative.map_or_else(|| path.into(), |relative| relative.display().to_string())
    }

    /// Answers all requests of a loader that takes the scene to be in the current folder. Gives the
    /// paths at which it found nothing.
    pub fn feed(&self, loader: &mut Loader) -> Vec<String> {
        let mut missing = Vec::new();
        while let requests = loader.requests()
            && !requests.is_empty()
        {
            for request in requests {
                let path = self.path_of(&request.path);
                if let Some(bytes) = self.host.read(&path) {
                    loader.provide(&request.path, bytes);
                } else {
                    loader.missing_among(&request.path, &self.siblings(path.as_ref()));
                    missing.push(path);
                }
            }
        }
        missing
    }

    /// The scene file's own name.
    pub fn scene_name(&self) -> &str {
        file_name(&self.scene)
    }
}

impl Files for Project {
    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        let path = resolve("", &path.to_string_lossy());
        self.host.read(&path).ok_or_else(|| "it is not among the files that were added".into())
    }

    fn written(&self, path: &Path) -> Result<String, Error> {
        Ok(self.name_of(&resolve("", &path.to_string_lossy())))
    }

    fn siblings(&self, path: &Path) -> Vec<String> {
        let path = resolve("", &path.to_string_lossy());
        let beside = self.paths.iter().filter(|other| folder_of(other) == folder_of(&path));
        beside.map(|other| file_name(other).to_owned()).collect()
    }
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A file's name with no folder or extension, or else the layer of it that `name` selects.
pub fn stem(name: &str) -> &str {
    match crankie::assets::split_source(name) {
        (_, Some(layer)) => file_name(layer),
        (file, None) => file_name(file).rsplit_once('.').map_or(file_name(file), |(stem, _)| stem),
    }
}

/// The first of `stem`, `stem-2`, `stem-3` and so on that is not taken.
pub fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).expect("there is no end of numbers")
}

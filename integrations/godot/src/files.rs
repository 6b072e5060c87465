//! Scenes from Godot's file system, which may be a project's folder or a `.pck`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crankie_assets::{LoadError, Loader, Problem};
use crankie_core::Scene;
use godot::classes::{Engine, FileAccess, Os};
use godot::prelude::*;

/// What a loader finishes with.
pub type Decoded = Result<(Scene, Vec<Problem>), LoadError>;

/// A loader that has been handed every file of the scene at `path`, and the paths of those files.
pub fn read(path: &str) -> Result<(Loader, Vec<String>), String> {
    let (scheme, name) = path.split_at(path.find("://").map_or(0, |at| at + 3));
    let bytes = bytes_of(path).ok_or_else(|| format!("{path}: there is no such file"))?;
    let mut loader = Loader::new(name, bytes.as_slice()).map_err(|error| error.to_string())?;
    loader.read_from(|file| bytes_of(&format!("{scheme}{file}")).map(|bytes| bytes.to_vec()));
    let files = loader.files().map(|file| format!("{scheme}{file}")).collect();
    Ok((loader, files))
}

/// Writes errors and warnings to Godot's output, and gives the scene.
pub fn report(decoded: Decoded) -> Option<Arc<Scene>> {
    let (scene, warnings) = decoded.inspect_err(|error| godot_error!("{error}")).ok()?;
    warnings.iter().for_each(|warning| godot_warn!("{warning}"));
    Some(scene.into())
}

pub fn bytes_of(path: &str) -> Option<PackedByteArray> {
    FileAccess::file_exists(path).then(|| FileAccess::get_file_as_bytes(path))
}

/// Where a path of Godot's is on disk, in a project that is not exported.
pub fn on_disk(path: &str) -> PathBuf {
    project_settings("globalize_path", path).to_string().into()
}

/// Calls a method of `ProjectSettings`.
pub fn project_settings(method: &str, argument: &str) -> Variant {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    settings.map(|mut settings| settings.call(method, vslice![argument])).unwrap_or_default()
}

/// The files of a scene, as they were when it was last loaded.
#[derive(Clone, Default)]
pub struct Watch(Vec<(PathBuf, Option<SystemTime>)>);

impl Watch {
    /// Loads the scene at `path`, and watches its files. What is wrong goes to Godot's output.
    pub fn load(&mut self, path: &str) -> Option<Arc<Scene>> {
        report(self.read(path)?.finish_with_warnings())
    }

    /// The same but for decoding, which alone may be left to another thread.
    pub fn read(&mut self, path: &str) -> Option<Loader> {
        self.0.clear();
        let path = &resolved(path);
        self.add(path);
        let (loader, files) = read(path).inspect_err(|error| godot_error!("{error}")).ok()?;
        files.iter().for_each(|file| self.add(file));
        Some(loader)
    }

    pub fn has_changed(&self) -> bool {
        self.0.iter().any(|(file, before)| modified(file) != *before)
    }

    fn add(&mut self, path: &str) {
        // An exported game's files do not change. Godot's own times are whole seconds.
        if Os::singleton().has_feature("editor") {
            let file = on_disk(path);
            self.0.push((file.clone(), modified(&file)));
        }
    }
}

/// The inspector stores a file as its `uid://`, which outlasts a move.
pub fn resolved(path: &str) -> String {
    let ids =
        Engine::singleton().get_singleton("ResourceUID").filter(|_| path.starts_with("uid://"));
    ids.map_or(path.to_owned(), |mut ids| {
        let id = ids.call("text_to_id", vslice![path]);
        ids.call("get_id_path", &[id]).to_string()
    })
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|found| found.modified()).ok()
}

//! Loading from the file system.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crankie_core::limits::SCENE_BYTES;
use crankie_core::{Scene, nearest};

use super::{Loader, Progress};
use crate::error::{LoadError, Problem};
use crate::paths;
use crate::scene_file::SceneFile;

/// Loads a scene file and everything that it names.
pub fn load(path: impl AsRef<Path>) -> Result<Scene, LoadError> {
    let mut loader = Loader::open(path)?;
    loader.read_files(|_| {});
    loader.finish()
}

/// Where a scene is on disk. Requests stay relative to the folder, so that `..` is left to the
/// system, which knows the links, and so that the folder's name need not be Unicode.
#[derive(Default)]
pub(super) struct Location {
    pub folder: PathBuf,
    scene: Option<PathBuf>,
}

impl Loader {
    /// Reads a scene file. [`read_files`](Self::read_files) then reads what it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let shown = path.display().to_string();
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(SCENE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(&shown, unreadable_scene(path, &error)))?;
        let source = SceneFile::decode(&shown, &bytes)?;
        let mut loader = Self::start(source.parse()?, Some(source), "").in_folder(folder_of(path));
        loader.disk.scene = Some(path.to_owned());
        Ok(loader)
    }

    /// Sets the folder that [`read_files`](Self::read_files) reads from. For a scene that was not
    /// [opened](Self::open), it is the current one.
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.disk.folder = folder.into();
        self
    }

    /// Answers every request from disk, and decodes the images. `on_progress` is called as each is
    /// done, by one thread at a time, and last of all with everything done.
    pub fn read_files(&mut self, on_progress: impl FnMut(Progress) + Send) {
        let mut listings: HashMap<PathBuf, Listing> = HashMap::new();
        self.answer_all(|loader, request| {
            let path = loader.disk.folder.join(&request.path);
            match read(&path, |length| loader.files.check_room(&request.path, length)) {
                Ok(bytes) => loader.provide(&request.path, bytes),
                Err(error) if means_missing(&error) => {
                    let listing = listings
                        .entry(folder_of(&path).to_owned())
                        .or_insert_with_key(|at| Listing::of(at));
                    let siblings = match loader.files.suggests() {
                        true => &listing.names,
                        false => listing.like(paths::file_name(&request.path)),
                    };
                    loader.missing_among(&request.path, siblings);
                }
                Err(error) => loader.fail(&request.path, &error.to_string()),
            }
        });

        let total = self.files.total();
        let listener = Mutex::new((None, on_progress));
        let report = |left: usize| {
            let Ok(mut listener) = listener.lock() else { return };
            let (reported, on_progress) = &mut *listener;
            // Threads may arrive out of turn.
            let done = total - left;
            if Some(done) > *reported {
                *reported = Some(done);
                on_progress(Progress { done, total });
            }
        };
        self.files.decode_images(&report);
        report(0);
    }

    /// The scene file and all of [`files`](Self::files), as they are found on disk.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = self.files().map(|file| self.disk.folder.join(file));
        self.disk.scene.iter().cloned().chain(files).collect()
    }
}

fn read(path: &Path, check_room: impl Fn(u64) -> Result<(), String>) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else if !metadata.is_file() {
        Err(io::Error::other("it is not a regular file"))
    } else if let Err(why) = check_room(metadata.len()) {
        Err(io::Error::other(format!("it {why}")))
    } else {
        fs::read(path)
    }
}

/// A folder counts, because a misspelt sprite may share the name of one.
fn means_missing(error: &io::Error) -> bool {
    use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename)
}

fn unreadable_scene(path: &Path, error: &io::Error) -> String {
    if error.kind() != ErrorKind::NotFound {
        return format!("the scene could not be read: {error}");
    }
    let (name, siblings) =
        (path.file_name().unwrap_or_default(), Listing::of(folder_of(path)).names);
    match nearest(&name.to_string_lossy(), siblings.iter().map(String::as_str)) {
        Some(meant) => format!("there is no such file; did you mean `{meant}`?"),
        None => "there is no such file".to_owned(),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The files in a folder.
struct Listing {
    /// In the order of their folded forms, so that a suggestion is the same on every system.
    names: Vec<String>,
    folded: Vec<String>,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        let mut pairs: Vec<_> = names.map(|name| (paths::folded(&name), name)).collect();
        pairs.sort_unstable();
        let (folded, names) = pairs.into_iter().unzip();
        Self { names, folded }
    }

    /// The names that differ from `name` at most in letter case or Unicode form.
    fn like(&self, name: &str) -> &[String] {
        let wanted = paths::folded(name);
        let start = self.folded.partition_point(|other| *other < wanted);
        &self.names[start..self.folded.partition_point(|other| *other <= wanted)]
    }
}

//! Output that appears whole or not at all.
//!
//! Files are written in a hidden folder beside their destination, and renamed into place at the
//! end. An error or Ctrl-C before that removes the folder and leaves existing files untouched.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crankie_tools::paths::folder_of;

use crate::cleanup::{Cleanup, uninterrupted};

/// Files that appear in an existing folder together.
pub struct OutputFolder {
    destination: PathBuf,
    staging: PathBuf,
    _removal: Cleanup,
}

impl OutputFolder {
    /// Prepares to write into `destination`, and fails at once if that cannot be done.
    pub fn new(destination: &Path) -> Result<Self> {
        ensure!(
            destination.is_dir(),
            "there is no folder {}; make it first",
            destination.display()
        );
        let staging = tempfile::Builder::new()
            .prefix(".crankie-")
            .tempdir_in(destination)
            .with_context(|| format!("cannot write in {}", destination.display()))?
            .keep();
        let doomed = staging.clone();
        // On an interrupt, other threads may still be adding files.
        let _removal =
            Cleanup::new(move || _ = (0..100).any(|_| fs::remove_dir_all(&doomed).is_ok()));
        Ok(Self { destination: destination.to_owned(), staging, _removal })
    }

    /// Where to write the file that will be called `name`.
    pub fn draft(&self, name: impl AsRef<Path>) -> PathBuf {
        self.staging.join(name)
    }

    /// Moves every draft into place, over any file of its name.
    pub fn commit(self) -> Result<()> {
        let names =
            || anyhow::Ok(fs::read_dir(&self.staging)?.map(|entry| entry.map(|e| e.file_name())));
        for name in names()? {
            refuse_folder(&self.destination.join(name?))?;
        }
        uninterrupted(|| {
            // Some file systems skip entries of a folder that changes while it is being listed.
            while names()?.next().is_some() {
                for name in names()? {
                    let name = name?;
                    let path = self.destination.join(&name);
                    replace(&self.draft(&name), &path).with_context(|| cannot_write(&path))?;
                }
            }
            Ok(())
        })
    }
}

/// One file. A symbolic link is written through.
pub struct OutputFile {
    path: PathBuf,
    draft: PathBuf,
    /// A named pipe or a device, which must be written to and not replaced.
    special: bool,
    _folder: OutputFolder,
}

impl OutputFile {
    /// Prepares to write `path`, and fails at once if that cannot be done.
    pub fn new(path: &Path) -> Result<Self> {
        refuse_folder(path)?;
        let special = path.exists() && !path.is_file();
        let path = if path.is_file() && path.is_symlink() {
            path.canonicalize()?
        } else {
            path.to_owned()
        };
        let beside = if special { std::env::temp_dir() } else { folder_of(&path).to_owned() };
        let folder = OutputFolder::new(&beside)?;
        Ok(Self { draft: folder.draft("draft"), path, special, _folder: folder })
    }

    /// Where to write the contents.
    pub fn draft(&self) -> &Path {
        &self.draft
    }

    /// Whether both would become one file, where letter case does not count.
    pub fn collides_with(&self, other: &Self) -> bool {
        let folders = same_file::is_same_file(folder_of(&self.path), folder_of(&other.path));
        let name =
            |file: &Self| file.path.file_name().map(|name| name.to_string_lossy().to_lowercase());
        name(self) == name(other) && folders.unwrap_or(false)
    }

    /// Makes `bytes` the contents.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        fs::write(&self.draft, bytes).with_context(|| cannot_write(&self.path))
    }

    /// Moves the draft into place, over any earlier file.
    pub fn commit(self) -> Result<()> {
        let publish = || {
            let mut draft = File::options().read(true).write(true).open(&self.draft)?;
            if self.special {
                return io::copy(&mut draft, &mut File::create(&self.path)?).map(drop);
            }
            // Some file systems report a full disk only now.
            draft.sync_all()?;
            drop(draft);
            replace(&self.draft, &self.path)
        };
        publish().with_context(|| cannot_write(&self.path))
    }
}

/// The start of the message for any failure to write `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn refuse_folder(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
    Ok(())
}

fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    if let Ok(earlier) = fs::metadata(path) {
        fs::set_permissions(draft, earlier.permissions())?;
    }
    fs::rename(draft, path)
}

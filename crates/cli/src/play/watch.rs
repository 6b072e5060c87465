//! Notices when any of a scene's files is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// A save is often several writes. It counts as finished after this long without one.
const QUIET: Duration = Duration::from_millis(60);

/// Watches the folders that hold the files, since many editors save by replacing a file.
pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Watch {
    /// Watches nothing yet.
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender)?;
        Ok(Self { watcher, events, folders: BTreeSet::new(), files: BTreeSet::new() })
    }

    /// Watches `files` from now on, and no others. They and their folders need not exist yet.
    /// Tells whether any was not watched before.
    pub fn follow(&mut self, files: &[PathBuf]) -> notify::Result<bool> {
        // A link may be pointed elsewhere, and what it points to may be saved.
        let both_ends = |file: &PathBuf| [first_missing_step(file), file.canonicalize().ok()];
        let before = std::mem::replace(
            &mut self.files,
            files.iter().flat_map(both_ends).flatten().collect(),
        );
        let folders: BTreeSet<PathBuf> =
            self.files.iter().filter_map(|file| file.parent()).map(Into::into).collect();
        for gone in self.folders.difference(&folders) {
            // This fails for a folder that was deleted, which is then not watched either.
            _ = self.watcher.unwatch(gone);
        }
        self.folders = folders;
        // A folder may have been replaced by another of its name, so each is watched anew.
        self.folders
            .iter()
            .try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))?;
        Ok(!self.files.is_subset(&before))
    }

    /// Blocks until a file has changed and the writing has stopped.
    pub fn wait(&self) {
        if !self.events.iter().any(|event| self.concerns_us(&event)) {
            return;
        }
        let mut last_write = Instant::now();
        while let Some(left) = QUIET.checked_sub(last_write.elapsed()) {
            if self.events.recv_timeout(left).is_ok_and(|event| self.concerns_us(&event)) {
                last_write = Instant::now();
            }
        }
    }

    fn concerns_us(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return false };
        let only_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        let ours = |path: &PathBuf| self.files.contains(path) || self.folders.contains(path);
        event.need_rescan() || (!only_read && event.paths.iter().any(ours))
    }
}

/// `file` as events name it; or, if its folder does not exist, the first folder on the way that does not.
fn first_missing_step(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    file.ancestors()
        .find_map(|step| Some(step.parent()?.canonicalize().ok()?.join(step.file_name()?)))
}

//! A scene that is got ready while another plays.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crankie_core::Scene;

use crate::files::{Decoded, Watch, report, resolved};

/// It is decoded on a thread of its own, and then drawing makes its textures in turn.
pub struct Preload {
    path: String,
    watch: Watch,
    decoding: Option<JoinHandle<Decoded>>,
    scene: Option<Arc<Scene>>,
    /// Whether the last frame has made any of its textures, so that more may be to come.
    pub is_uploading: bool,
}

impl Preload {
    pub fn start(path: &str) -> Option<Self> {
        let mut watch = Watch::default();
        let loader = watch.read(path)?;
        let decoding = Some(thread::spawn(|| loader.finish_with_warnings()));
        Some(Self { path: resolved(path), watch, decoding, scene: None, is_uploading: true })
    }

    pub fn is_of(&self, path: &str) -> bool {
        self.path == resolved(path)
    }

    /// The scene, if it has been decoded by now.
    pub fn poll(&mut self) -> Option<Arc<Scene>> {
        if self.decoding.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait().0
        } else {
            None
        }
    }

    /// The scene, unless it is broken, and the files that it was read from.
    pub fn wait(&mut self) -> (Option<Arc<Scene>>, &Watch) {
        if let Some(decoding) = self.decoding.take() {
            self.scene = decoding.join().ok().and_then(report);
        }
        (self.scene.clone(), &self.watch)
    }

    /// Whether nothing is left to do, if only because the scene is broken.
    pub fn is_done(&self) -> bool {
        self.decoding.is_none() && !(self.scene.is_some() && self.is_uploading)
    }
}

impl Drop for Preload {
    // Godot may unload the library next.
    fn drop(&mut self) {
        self.decoding.take().map(JoinHandle::join);
    }
}

//! Loads a scene through macroquad's files: the disk, the web server or the Android package.

use std::io::ErrorKind;

use crankie_assets::{LoadError, Loader, Problem, Progress};
use crankie_core::Backdrop;
use macroquad::file::load_file;
use macroquad::logging::warn;
use macroquad::miniquad::fs;

/// Loads the scene file at `path`, and the files that it names. Every missing one is reported.
pub async fn load(path: &str) -> Result<Backdrop, LoadError> {
    load_with_progress(path, async |_| {}).await
}

/// Like [`load`], but awaits `progress` at the start and after each file, so that it can draw a frame.
pub async fn load_with_progress(
    path: &str,
    mut progress: impl AsyncFnMut(Progress),
) -> Result<Backdrop, LoadError> {
    let bytes = read(path).await.map_err(|reason| {
        let reason = reason.as_deref().unwrap_or("it was not found");
        Problem::new(format!("could not be read: {reason}"), Some(path.to_owned()))
    })?;
    let mut loader = Loader::new(path, &bytes)?;
    progress(loader.progress()).await;
    while !loader.is_ready() {
        for request in loader.requests() {
            match read(&request.path).await {
                Ok(bytes) => loader.provide(&request.path, bytes),
                Err(Some(reason)) => loader.fail(&request.path, &reason),
                Err(None) => loader.missing(&request.path),
            }
            progress(loader.progress()).await;
        }
    }
    let (scene, warnings) = loader.finish_with_warnings()?;
    warnings.iter().for_each(|warning| warn!("warning: {}", warning));
    Ok(Backdrop::new(scene))
}

/// A file's bytes, or why it is unreadable. A missing file has no reason.
async fn read(path: &str) -> Result<Vec<u8>, Option<String>> {
    load_file(path).await.map_err(|error| match error {
        macroquad::Error::FileError { kind: fs::Error::IOError(error), .. } => {
            (error.kind() != ErrorKind::NotFound).then(|| error.to_string())
        }
        // A failed download or asset lookup gives no cause.
        _ => None,
    })
}

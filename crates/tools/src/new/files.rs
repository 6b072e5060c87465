//! Finds the images of a pack, and names them as a scene file must.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::paths::{IMAGE_EXTENSIONS, folder_of, has_extension};

/// The most images that are looked at.
const MOST_IMAGES: usize = 4096;

/// The images among `inputs`, and in and below those that are folders.
pub fn images(inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_clutter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let mut images = Vec::new();
    for input in inputs {
        ensure!(input.exists(), "there is no file or folder {}", input.display());
        let walk = WalkDir::new(input).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_clutter(entry)) {
            let path = entry?.into_path();
            if has_extension(&path, &IMAGE_EXTENSIONS) && !path.is_dir() {
                images.push(path);
            }
            ensure!(
                images.len() <= MOST_IMAGES,
                "there are over {MOST_IMAGES} images; name the folder that holds the layers"
            );
        }
    }
    ensure!(
        !images.is_empty(),
        "there are no images in {}; name a folder of layers, images ({}) or a Tiled map",
        inputs[0].display(),
        IMAGE_EXTENSIONS.join(", ")
    );
    Ok(images)
}

/// How a scene file in `folder` names `file`.
pub fn written(file: &Path, folder: &Path) -> Result<String> {
    // Behind a link, `..` leads elsewhere than it seems to, so only real paths can be compared.
    let real = dunce::canonicalize(folder_of(file))?.join(file.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&real, dunce::canonicalize(folder)?).unwrap_or(real);
    let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    text.filter(|text| !text.contains('\\')).with_context(|| {
        format!("a scene cannot name {}: it is not Unicode, or has a backslash", file.display())
    })
}

//! Where a scene comes from: a scene file, loose images, or the command itself.

mod loose;

use std::path::{Path, PathBuf};

use anyhow::Result;
use crankie::{Loader, Scene};
use include_dir::{Dir, include_dir};

use crate::message::require;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/builtin");
const BUILT_IN_SCENE: &str = "scene.toml";

const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga"];

/// What the user named on the command line.
#[derive(Clone)]
pub enum Source {
    /// Nothing.
    BuiltIn,
    /// A scene file.
    File(PathBuf),
    /// Images, each of which is a layer.
    Images(Vec<PathBuf>),
}

/// The outcome of loading.
pub struct Loaded {
    /// The scene, or all that is wrong with it.
    pub scene: Result<Scene>,
    /// The files that it depends on, whether or not they exist.
    pub files: Vec<PathBuf>,
}

impl Source {
    /// Tells a scene file from images.
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        if let Some(folder) = paths.iter().find(|path| path.is_dir()) {
            let folder = folder.display();
            require!(false, "{folder} is a folder; name a scene file, or the images in it");
        }
        let Some(scene) = paths.iter().find(|path| !is_image(path)) else {
            return Ok(if paths.is_empty() { Self::BuiltIn } else { Self::Images(paths.to_vec()) });
        };
        require!(
            paths.len() == 1,
            "{} is not an image; name one scene file, or only images",
            scene.display()
        );
        Ok(Self::File(scene.clone()))
    }

    /// Reads the scene as it is now.
    pub fn load(&self) -> Loaded {
        match self {
            Self::BuiltIn => Loaded { scene: built_in(), files: Vec::new() },
            Self::Images(paths) => Loaded { scene: loose::scene(paths), files: paths.clone() },
            Self::File(path) => match Loader::open(path) {
                Ok(mut loader) => {
                    loader.read_files(|_| {});
                    Loaded { files: loader.paths(), scene: loader.finish().map_err(Into::into) }
                }
                Err(error) => Loaded { scene: Err(error.into()), files: vec![path.clone()] },
            },
        }
    }

    /// A few words for a window's title.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn => "built-in scene".into(),
            Self::Images(paths) if paths.len() > 1 => format!("{} images", paths.len()),
            Self::Images(paths) => file_name(&paths[0]),
            Self::File(path) => file_name(path),
        }
    }
}

fn built_in() -> Result<Scene> {
    let read = |path: &str| BUILT_IN.get_file(path).map(include_dir::File::contents);
    let mut loader = Loader::new(BUILT_IN_SCENE, read(BUILT_IN_SCENE).unwrap_or_default())?;
    loader.read_from(read);
    Ok(loader.finish()?)
}

fn is_image(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        IMAGE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

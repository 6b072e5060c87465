//! Where a scene comes from: a scene file, loose images, or the command itself.

use std::path::{Path, PathBuf};

use anyhow::Result;
use crankie::{Assets, Loader, Scene};
use crankie_tools::new::is_art;
use include_dir::{Dir, include_dir};

use crate::inputs::expand;
use crate::message::{require, say};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/builtin");
const BUILT_IN_SCENE: &str = "scene.toml";

/// What the user named on the command line.
#[derive(Clone)]
pub enum Source {
    /// Nothing.
    BuiltIn,
    /// A scene file.
    File(PathBuf),
    /// Images, folders of them, a layered file or a map, which are stacked as `crankie new` would.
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
        let paths = expand(paths);
        let Some(scene) = paths.iter().find(|path| is_scene(path)) else {
            return Ok(if paths.is_empty() { Self::BuiltIn } else { Self::Images(paths) });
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
            Self::Images(paths) => loose(paths),
            Self::File(path) => match open(path) {
                Ok(mut loader) => {
                    Loaded { files: loader.paths(), scene: build(&mut loader).map(|built| built.1) }
                }
                Err(error) => Loaded { scene: Err(error), files: vec![path.clone()] },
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

/// Reads a scene file and all that it names.
pub fn open(path: &Path) -> Result<Loader> {
    require!(
        is_scene(path),
        "{0} is no scene file; `crankie new {0} -o scene.toml` writes one",
        path.display()
    );
    let mut loader = Loader::open(path)?;
    loader.read_files(|_| {});
    Ok(loader)
}

/// The art and the scene of a loader that has its files. Prints its warnings.
pub fn build(loader: &mut Loader) -> Result<(Assets, Scene)> {
    let assets = loader.assets()?;
    loader.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
    let scene =
        Scene::new(loader.spec(), assets.clone()).map_err(|error| loader.explain(&error))?;
    Ok((assets, scene))
}

fn is_scene(path: &Path) -> bool {
    !is_art(path) && !path.is_dir()
}

fn built_in() -> Result<Scene> {
    let read = |path: &str| BUILT_IN.get_file(path).map(include_dir::File::contents);
    let mut loader = Loader::new(BUILT_IN_SCENE, read(BUILT_IN_SCENE).unwrap_or_default())?;
    loader.read_from(read);
    Ok(loader.finish()?)
}

fn loose(paths: &[PathBuf]) -> Loaded {
    let mut loader = match crate::new::unsaved(paths) {
        Ok(spec) => Loader::from_spec(spec),
        Err(error) => return Loaded { scene: Err(error), files: paths.to_vec() },
    };
    loader.read_files(|_| {});
    let files = [paths, &loader.paths()].concat();
    Loaded { files, scene: build(&mut loader).map(|built| built.1) }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

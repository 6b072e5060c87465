//! From dropped files to a scene: a saved one, or the guess of `crankie new`.

use std::path::{Path, PathBuf};

use crankie::Error;
use crankie::assets::{is_layered_file, is_map_file, parse_scene};
use crankie::limits::SCENE_BYTES;
use crankie_tools::new::{Draft, LeftOut, Options, art_among, guess};
use crankie_tools::paths::{IMAGE_EXTENSIONS, has_extension};
use serde::{Deserialize, Serialize};

use crate::project::Project;

/// What a scene is started from.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Origin {
    /// A scene file.
    Scene { path: String },
    /// Pictures, or one layered file or map. With `level`, that level of an LDtk project.
    Art { paths: Vec<PathBuf>, level: Option<String> },
}

/// A scene's first text.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Started {
    pub text: String,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<String>,
}

impl Started {
    /// Writes the pictures that the guess has made. `text` is the scene that took it in.
    pub fn new(project: &Project, draft: Draft, text: String) -> Self {
        for (path, picture) in draft.pictures {
            project.host.write(&path.to_string_lossy(), &picture.into_png());
        }
        Self { text, left_out: draft.left_out, warnings: draft.warnings }
    }
}

/// Each saved scene among the files or, if there is none, each way to guess one.
pub fn choices(project: &Project) -> Result<Vec<Origin>, Error> {
    let paths = || project.paths.iter().map(PathBuf::from);
    let scenes = project.paths.iter().filter(|path| is_scene(project, path));
    let scenes: Vec<Origin> = scenes.map(|path| Origin::Scene { path: path.clone() }).collect();
    if !scenes.is_empty() {
        return Ok(scenes);
    }
    let mut art = art_among(paths())?;
    art.sort();
    let is_source = |path: &PathBuf| is_layered_file(&text(path)) || is_map_file(&text(path));
    let mut sources: Vec<PathBuf> = art.iter().filter(|path| is_source(path)).cloned().collect();
    sources.extend(paths().filter(|path| is_json_map(project, path)));
    let pictures = art.iter().filter(|path| has_extension(path, &IMAGE_EXTENSIONS)).count();
    let vectors = art.iter().filter(|path| has_extension(path, &["svg"])).count();

    // One picture beside a source is its tileset or its export, and several SVG files are a pack.
    let are_vectors = pictures == 0 && vectors > 1;
    let is_pack = pictures > usize::from(!sources.is_empty()) || are_vectors;
    // A layered file can be dropped alone, but a map cannot come without its pictures.
    sources.retain(|path| !(is_pack && is_layered_file(&text(path))));
    let lists = sources.into_iter().map(|source| vec![source]).chain(is_pack.then_some(art));
    Ok(lists.map(|paths| Origin::Art { paths, level: None }).collect())
}

pub fn start(project: &Project, origin: &Origin) -> Result<Started, Error> {
    match origin {
        Origin::Scene { path } => {
            let bytes = project.host.read(path).unwrap_or_default();
            Ok(Started { text: decoded(path, &bytes)?, ..Started::default() })
        }
        Origin::Art { paths, level } => {
            let mut options = Options::default();
            options.named = paths.iter().all(|path| path.parent() == Some(Path::new("")));
            (options.output, options.level) = (Some(project.scene.clone().into()), level.clone());
            let draft = guess(paths, project, &options)?;
            let text = draft.toml()?;
            Ok(Started::new(project, draft, text))
        }
    }
}

/// The text of a scene file. Its mistakes can be put right in the studio, but not its encoding.
fn decoded(path: &str, bytes: &[u8]) -> Result<String, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || bytes.len() > SCENE_BYTES {
        parse_scene(path, bytes).map_err(crate::failed)?;
    }
    // The loader takes a carriage return alone for a line's end, and the editors do not.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// A scene with a mistake counts too, so that the mistake is shown.
fn is_scene(project: &Project, path: &str) -> bool {
    if !has_extension(path.as_ref(), &["toml", "json"]) {
        return false;
    }
    let bytes = project.host.read(path).unwrap_or_default();
    parse_scene(path, &bytes).map_or_else(
        |_| {
            let text = without_spaces(&bytes);
            text.contains("[[layer]]") || text.contains("\"layer\":[")
        },
        |spec| !spec.layers.is_empty() || project.paths.len() == 1,
    )
}

/// Tiled also saves its maps as `.json`.
fn is_json_map(project: &Project, path: &Path) -> bool {
    let read = || project.host.read(&text(path)).unwrap_or_default();
    has_extension(path, &["json"]) && without_spaces(&read()).contains("\"tilesets\":[")
}

fn without_spaces(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.split_whitespace().collect()
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

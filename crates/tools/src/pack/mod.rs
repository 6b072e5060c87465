//! A scene as JSON and PNG pages, which every host loads.

mod cuts;
mod earlier;
mod maps;
mod names;
mod pages;
mod rewrite;

use std::collections::BTreeSet;

use crankie::limits::{MIN_PAGE_SIDE, SIDE};
use crankie::spec::SceneSpec;
use crankie::{Assets, Error, Loader, Scene, nearest};
use wildmatch::WildMatch;

use crate::parallel;
use cuts::Cuts;
pub use earlier::files_of_pack;
use maps::Maps;
use pages::Pages;

/// The name of a pack's scene file.
pub const SCENE_FILE: &str = "scene.json";

/// What may be set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Atlas frames and animations whose names match are kept though no layer uses them. `*` is any
    /// text and `?` one character.
    pub keep: Vec<String>,
    /// The longest side of a page, in pixels.
    pub texture_limit: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { keep: Vec::new(), texture_limit: 2048 }
    }
}

/// One file of a pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Its name within the pack's folder.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// The files of a pack, [`SCENE_FILE`] first, for a scene as written and its art.
pub fn pack(source: &SceneSpec, assets: Assets, options: &Options) -> Result<Vec<File>, Error> {
    if !(MIN_PAGE_SIDE..=SIDE).contains(&options.texture_limit) {
        return Err(Error::new(format!("a page's side is from {MIN_PAGE_SIDE} to {SIDE}")));
    }
    let files = encode(source, assets, options)?;

    // Resolving atlases and splitting pictures can take a scene past a limit.
    let loaded = Loader::new(SCENE_FILE, &files[0].bytes).and_then(|mut loader| {
        let find = |name: &str| files.iter().find(|file| file.name == name);
        loader.read_from(|name| find(name).map(|file| &file.bytes[..]));
        loader.finish()
    });
    match loaded {
        Ok(_) => Ok(files),
        Err(error) => Err(Error::new(format!(
            "the pack would not load: {}; keep less, or raise the texture limit",
            error.problems[0].message
        ))),
    }
}

fn encode(source: &SceneSpec, assets: Assets, options: &Options) -> Result<Vec<File>, Error> {
    // A pack holds the art sharp, and keeps the key that blurs it.
    let mut sharp = source.clone();
    sharp.layers.iter_mut().for_each(|layer| layer.blur = None);
    let scene = &Scene::new(&sharp, assets.clone())?;
    let (mut spec, sprites) =
        rewrite::self_contained(source, scene, &assets, kept(&options.keep, scene)?)?;
    let mut cuts = Cuts::new(sprites.values(), options.texture_limit)?;
    let maps = Maps::new(&mut spec, &assets, &mut cuts)?;
    let pages = Pages::new(&cuts.pictures, options.texture_limit);
    let names = rewrite::define_sprites(&mut spec, &sprites, &cuts, &pages);

    let text = serde_json::to_string(&spec).map_err(|error| Error::new(error.to_string()))? + "\n";
    let mut files = vec![File { name: SCENE_FILE.into(), bytes: text.into_bytes() }];
    files.extend(maps.files(&pages, &names));
    files.extend(parallel::map(names.into_iter().enumerate(), |(page, name)| File {
        name,
        bytes: pages.draw(page, &cuts.pictures).into_png(),
    }));
    Ok(files)
}

/// The names that match any of the `patterns`.
fn kept<'a>(patterns: &[String], scene: &'a Scene) -> Result<BTreeSet<&'a str>, Error> {
    let names = || scene.sprites().keys().map(String::as_str);
    let mut kept = BTreeSet::new();
    for pattern in patterns {
        let matcher = WildMatch::new(pattern);
        let mut matches = names().filter(|name| matcher.matches(name)).peekable();
        if matches.peek().is_none() {
            let hint = nearest(pattern, names()).map(|name| format!("; one is called `{name}`"));
            let hint = hint.unwrap_or_default();
            return Err(Error::new(format!("`{pattern}` matches no frame to keep{hint}")));
        }
        kept.extend(matches);
    }
    Ok(kept)
}

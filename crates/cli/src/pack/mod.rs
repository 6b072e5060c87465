//! `crankie pack`: a scene as JSON and PNG pages, which every host loads.

mod cuts;
mod pages;
mod rewrite;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bytesize::ByteSize;
use crankie::limits::SIDE;
use crankie::{Loader, Scene, nearest};
use rayon::prelude::*;
use wildmatch::WildMatch;

use crate::inputs::{is_input, protect};
use crate::message::{counted, say};
use crate::output::{OutputFolder, cannot_write};
use cuts::Cuts;
use pages::Pages;

const SCENE_FILE: &str = "scene.json";

/// The arguments of `crankie pack`.
#[derive(clap::Args)]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// The folder for scene.json and the pages; it is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also keep the atlas frames and animations whose names match, such as 'enemy_*' (repeatable)
    #[arg(long, value_name = "PATTERN")]
    keep: Vec<String>,
    /// The longest side of a page, in pixels
    #[arg(long, value_name = "N", default_value_t = 2048,
          value_parser = clap::value_parser!(u32).range(64..=i64::from(SIDE)))]
    texture_limit: u32,
}

/// Writes the pack.
pub fn run(args: Args) -> Result<()> {
    let mut loader = Loader::open(&args.scene)?;
    loader.read_files(|_| {});
    let (source, inputs) = (loader.spec().clone(), loader.paths());
    let scene = loader.finish()?;

    let (mut spec, sprites) = rewrite::self_contained(&source, &scene, kept(&args.keep, &scene)?);
    let cuts = Cuts::new(sprites.values(), args.texture_limit)?;
    let pages = Pages::new(&cuts.pictures, args.texture_limit);
    let names = rewrite::define_sprites(&mut spec, &sprites, &cuts, &pages);

    let folder = &args.output;
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let files = || names.iter().map(String::as_str).chain([SCENE_FILE]);
    files().try_for_each(|name| protect(&folder.join(name), &inputs))?;
    let mut stale = pages_of_pack(folder);
    stale.retain(|page| !names.contains(page) && !is_input(&folder.join(page), &inputs));

    let output = OutputFolder::new(folder)?;
    fs::write(output.draft(SCENE_FILE), serde_json::to_string(&spec)? + "\n")
        .with_context(|| cannot_write(&folder.join(SCENE_FILE)))?;
    names.par_iter().enumerate().try_for_each(|(page, name)| {
        let saved = pages.draw(page, &cuts.pictures).save(&output.draft(name));
        saved.with_context(|| cannot_write(&folder.join(name)))
    })?;
    drop((scene, sprites, cuts));
    // Resolving atlases and splitting pictures can take a scene past a limit.
    if let Err(error) = crankie::load(output.draft(SCENE_FILE)) {
        let cause = &error.problems[0].message;
        return Err(anyhow!(
            "the pack would not load: {cause}; keep less, or raise --texture-limit"
        ));
    }
    let sizes = files().map(|name| Ok(fs::metadata(output.draft(name))?.len()));
    let bytes = ByteSize(sizes.sum::<Result<u64>>()?).display().si();
    output.commit()?;
    stale.iter().for_each(|page| _ = fs::remove_file(folder.join(page)));

    let (written, pages) = (folder.join(SCENE_FILE), counted(names.len(), "page"));
    say(format_args!("Wrote {} and {pages}, {bytes} in all.", written.display()));
    Ok(())
}

/// The names that `--keep` asks for.
fn kept<'a>(patterns: &[String], scene: &'a Scene) -> Result<BTreeSet<&'a str>> {
    let names = || scene.sprites().keys().map(String::as_str);
    let mut kept = BTreeSet::new();
    for pattern in patterns {
        let matcher = WildMatch::new(pattern);
        let mut matches = names().filter(|name| matcher.matches(name)).peekable();
        let hint = || nearest(pattern, names()).map(|name| format!("; one is called `{name}`"));
        ensure!(
            matches.peek().is_some(),
            "--keep `{pattern}` matches no frame{}",
            hint().unwrap_or_default()
        );
        kept.extend(matches);
    }
    Ok(kept)
}

/// The pages of an earlier pack in `folder`, which would be shipped for nothing if they stayed.
fn pages_of_pack(folder: &Path) -> BTreeSet<String> {
    let Ok(earlier) = Loader::open(folder.join(SCENE_FILE)) else { return BTreeSet::new() };
    let pieces = earlier.spec().sprites.values().flat_map(|sprite| sprite.pieces.iter().flatten());
    pieces.map(|piece| piece.image.clone()).filter(|name| rewrite::is_page_name(name)).collect()
}

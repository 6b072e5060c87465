//! `crankie new`: a first scene, from a pack of layers or a Tiled map.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crankie::spec::SceneSpec;
use crankie_tools::new::{map, stack, text};
use crankie_tools::paths::{folder_of, has_extension};
use crankie_tools::wording::counted;

use crate::inputs::protect;
use crate::message::{require, say};
use crate::output::{OutputFile, cannot_write};

/// How many of the things left out for one reason are named.
const NAMED: usize = 12;

/// The arguments of `crankie new`.
#[derive(clap::Args)]
pub struct Args {
    /// A folder of layers, images, or a Tiled map (.tmx, .tmj)
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The scene file to write: .toml, or .json
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Give the layers no speeds, for a game whose camera does the moving
    #[arg(long)]
    still: bool,
    /// Replace the scene file if it exists
    #[arg(short, long)]
    force: bool,
}

/// Writes the scene.
pub fn run(args: Args) -> Result<()> {
    let path = &args.output;
    let is_json = has_extension(path, &["json"]);
    require!(is_json || has_extension(path, &["toml"]), "a scene file ends in .toml or .json");
    let claim = |path: &Path| {
        let exists = path.symlink_metadata().is_ok();
        ensure!(args.force || !exists, "{} exists; add --force to replace it", path.display());
        OutputFile::new(path)
    };
    let output = claim(path)?;

    let is_map = |input: &&PathBuf| has_extension(input, &["tmx", "tmj", "json", "xml"]);
    let draft = match &args.inputs[..] {
        [map] if is_map(&map) && !map.is_dir() => map::draft(map, path)?,
        inputs => stack::draft(inputs, folder_of(path), args.still)?,
    };

    protect(path, &draft.inputs)?;
    let mut outputs = Vec::new();
    for (path, picture) in draft.pictures {
        protect(&path, &draft.inputs)?;
        let output = claim(&path)?;
        fs::write(output.draft(), picture.into_png()).with_context(|| cannot_write(&path))?;
        outputs.push((path, output));
    }
    let text =
        if is_json { text::json(&draft.spec) } else { text::toml(&draft.spec, &draft.remark) };
    fs::write(output.draft(), text?).with_context(|| cannot_write(path))?;
    for (path, output) in outputs {
        output.commit()?;
        say(format_args!("Wrote {}.", path.display()));
    }
    output.commit()?;

    let layers = &draft.spec.layers;
    say(format_args!(
        "Wrote {} with {}, back to front:",
        path.display(),
        counted(layers.len(), "layer")
    ));
    layers.iter().flat_map(|layer| &layer.image).for_each(|image| say(format_args!("  {image}")));
    report(draft.left_out);
    say(draft.remark);
    Ok(())
}

/// The scene that `new` would write for these images or folders in the current folder.
pub fn unsaved(inputs: &[PathBuf]) -> Result<SceneSpec> {
    let draft = stack::draft(inputs, Path::new("."), false)?;
    report(draft.left_out);
    Ok(draft.spec)
}

fn report(mut left_out: Vec<(&str, String)>) {
    left_out.sort_by_key(|&(reason, _)| reason);
    for group in left_out.chunk_by(|a, b| a.0 == b.0) {
        say(format_args!("Left out, {}:", group[0].0));
        group.iter().take(NAMED).for_each(|(_, what)| say(format_args!("  {what}")));
        if group.len() > NAMED {
            say(format_args!("  and {} more", group.len() - NAMED));
        }
    }
}

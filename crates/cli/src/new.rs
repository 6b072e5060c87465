//! `crankie new`: a first scene, from a pack of layers, a layered file, a map or one picture.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use crankie::Error;
use crankie::spec::SceneSpec;
use crankie_tools::new::{Draft, Files, Options, art_among, guess, is_clutter};
use crankie_tools::paths::{IMAGE_EXTENSIONS, folder_of, has_extension};
use crankie_tools::wording::counted;
use walkdir::{DirEntry, WalkDir};

use crate::inputs::{expand, protect, read_art};
use crate::message::{require, say};
use crate::output::OutputFile;

/// How many of the things left out for one reason are named.
const NAMED: usize = 12;

/// The arguments of `crankie new`.
#[derive(clap::Args)]
pub struct Args {
    /// A folder of layers, images, a layered file (.psd, .aseprite, .ora, .svg) or a map (.tmx, .tmj,
    /// .ldtk)
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The scene file to write: .toml, or .json
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Give the layers no speeds, for a game whose camera does the moving
    #[arg(long)]
    still: bool,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Replace the scene file if it exists
    #[arg(short, long)]
    force: bool,
}

/// Writes the scene.
pub fn run(args: Args) -> Result<()> {
    let path = &args.output;
    let is_json = has_extension(path, &["json"]);
    require!(is_json || has_extension(path, &["toml"]), "a scene file ends in .toml or .json");
    let named = expand(&args.inputs);
    let is_project = matches!(&named[..], [input] if has_extension(input, &["ldtk"]));
    require!(is_project || args.level.is_none(), "--level is for an LDtk project");
    let claim = |path: &Path| {
        let exists = path.symlink_metadata().is_ok();
        ensure!(args.force || !exists, "{} exists; add --force to replace it", path.display());
        OutputFile::new(path)
    };
    let output = claim(path)?;

    let mut options = Options::default();
    (options.still, options.output) = (args.still, Some(path.clone()));
    options.level = args.level;
    let (mut draft, inputs) = draft(&named, options)?;

    protect(path, &inputs)?;
    let mut outputs = Vec::new();
    for (path, picture) in draft.pictures.drain(..) {
        protect(&path, &inputs)?;
        let output = claim(&path)?;
        output.write(picture.into_png())?;
        outputs.push((path, output));
    }
    let text = if is_json { draft.json() } else { draft.toml() };
    output.write(text?)?;
    for (path, output) in outputs {
        output.commit()?;
        say(format_args!("Wrote {}.", path.display()));
    }
    output.commit()?;

    let count = counted(draft.layers.len(), "layer");
    say(format_args!("Wrote {} with {count}, back to front:", path.display()));
    draft.layers.iter().for_each(|layer| say(format_args!("  {layer}")));
    report(&draft);
    say(draft.remark);
    Ok(())
}

/// The scene that `new` would write for this art in the current folder, if it could make no pictures.
pub fn unsaved(inputs: &[PathBuf]) -> Result<SceneSpec> {
    let (draft, _) = draft(inputs, Options::default())?;
    report(&draft);
    Ok(draft.spec)
}

/// The guess, and the files that were read for it.
fn draft(inputs: &[PathBuf], mut options: Options) -> Result<(Draft, Vec<PathBuf>)> {
    let paths = match inputs {
        [map] if has_extension(map, &["json", "xml"]) && map.is_file() => inputs.to_vec(),
        _ => art_in(inputs)?,
    };
    options.named = !inputs.iter().any(|input| input.is_dir());
    let folder = dunce::canonicalize(options.output.as_deref().map_or(Path::new("."), folder_of))?;
    let disk = Disk { folder, read: Mutex::default() };
    let draft = guess(&paths, &disk, &options)?;
    Ok((draft, disk.read.into_inner()?))
}

/// The art among `inputs`, and in and below those that are folders.
fn art_in(inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if let Some(input) = inputs.iter().find(|input| !input.exists()) {
        bail!("there is no file or folder {}", input.display());
    }
    let mut failure = None;
    let walks = inputs.iter().flat_map(|input| {
        let walk = WalkDir::new(input).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()))
    });
    let entries = walks.map_while(|entry| entry.map_err(|error| failure = Some(error)).ok());
    let found = art_among(entries.map(DirEntry::into_path).filter(|path| !path.is_dir()))?;
    failure.map_or(Ok(()), Err)?;
    ensure!(
        !found.is_empty(),
        "there are no images in {}; name a folder of layers, images ({}), a layered file or a map",
        inputs[0].display(),
        IMAGE_EXTENSIONS.join(", ")
    );
    Ok(found)
}

/// The files on disk, as a scene in `folder` sees them.
struct Disk {
    folder: PathBuf,
    read: Mutex<Vec<PathBuf>>,
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.read.lock().map_err(|error| error.to_string())?.push(path.to_owned());
        read_art(path).map_err(|error| error.to_string())
    }

    fn written(&self, path: &Path) -> Result<String, Error> {
        // Behind a link, `..` leads elsewhere than it seems to, so only real paths can be compared.
        let folder = dunce::canonicalize(folder_of(path));
        let folder = folder.map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        let real = folder.join(path.file_name().unwrap_or_default());
        let relative = pathdiff::diff_paths(&real, &self.folder).unwrap_or(real);
        let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
        text.filter(|text| !text.contains('\\')).ok_or_else(|| {
            let file = path.display();
            Error::new(format!("a scene cannot name {file}: it is not Unicode, or has a backslash"))
        })
    }

    fn siblings(&self, path: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

fn report(draft: &Draft) {
    for group in draft.left_out.chunk_by(|a, b| a.reason == b.reason) {
        say(format_args!("Left out, {}:", group[0].reason));
        group.iter().take(NAMED).for_each(|left_out| say(format_args!("  {}", left_out.what)));
        if group.len() > NAMED {
            say(format_args!("  and {} more", group.len() - NAMED));
        }
    }
    draft.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
}

//! `crankie pack`: a scene as JSON and PNG pages, which every host loads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use crankie::limits::{FILE_BYTES, MIN_PAGE_SIDE, SIDE};
use crankie_tools::pack::{Options, SCENE_FILE, files_of_pack, pack};
use crankie_tools::wording::counted;

use crate::inputs::{is_input, protect};
use crate::message::say;
use crate::output::{OutputFolder, cannot_write};
use crate::source;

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
    #[arg(long, value_name = "N", default_value_t = Options::default().texture_limit,
          value_parser = clap::value_parser!(u32).range(i64::from(MIN_PAGE_SIDE)..=i64::from(SIDE)))]
    texture_limit: u32,
}

/// Writes the pack.
pub fn run(args: Args) -> Result<()> {
    let mut loader = source::open(&args.scene)?;
    let (inputs, (assets, _)) = (loader.paths(), source::build(&mut loader)?);
    let spec = loader.spec().clone();
    drop(loader);
    let mut options = Options::default();
    (options.keep, options.texture_limit) = (args.keep, args.texture_limit);
    let files = pack(&spec, assets, &options)?;

    let folder = &args.output;
    let mut earlier = files_of_pack(|name| read_plain_file(&folder.join(name)));
    for file in &files {
        let path = folder.join(&file.name);
        protect(&path, &inputs)?;
        ensure!(
            earlier.remove(&file.name) || path.symlink_metadata().is_err(),
            "{}: it exists, and is not as a pack wrote it; move it away, or give the pack a folder \
             of its own, such as {}",
            cannot_write(&path),
            folder.join("background").display()
        );
    }

    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let output = OutputFolder::new(folder)?;
    for file in &files {
        fs::write(output.draft(&file.name), &file.bytes)
            .with_context(|| cannot_write(&folder.join(&file.name)))?;
    }
    output.commit()?;
    // The earlier pack's other files would be shipped for nothing.
    let stale = earlier.iter().map(|page| folder.join(page));
    stale.filter(|page| !is_input(page, &inputs)).for_each(|page| _ = fs::remove_file(page));

    let pages = files.iter().filter(|file| file.name.ends_with(".png")).count();
    let maps = match files.len() - 1 - pages {
        0 => String::new(),
        maps => format!(", {}", counted(maps, "map")),
    };
    say(format_args!(
        "Wrote {}{maps} and {}, {} in all.",
        folder.join(SCENE_FILE).display(),
        counted(pages, "page"),
        ByteSize(files.iter().map(|file| file.bytes.len() as u64).sum()).display().si()
    ));
    Ok(())
}

/// A pack writes no link, pipe or device.
fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().ok().filter(|file| file.is_file() && file.len() <= FILE_BYTES)?;
    fs::read(path).ok()
}

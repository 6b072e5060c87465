//! Writes a film to where `-o` says.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crankie_tools::encode::{Footage, apng, png};
use crankie_tools::export::{Film, write_gif};
use crankie_tools::paths::folder_of;
use crankie_tools::wording::counted;

use super::args::Args;
use super::ffmpeg;
use super::format::{Format, Numbering};
use super::raw;
use crate::inputs::is_input;
use crate::message::{require, say};
use crate::output::{OutputFile, OutputFolder, cannot_write};

const DEFAULT_QUALITY: u8 = 80;

/// Keeps an export from destroying the art that it is made of.
pub fn refuse_to_replace(
    inputs: &[PathBuf],
    output: &Path,
    format: &Format,
    film: &Film,
) -> Result<()> {
    let written_at = |input: &PathBuf| match format {
        Format::Raw => None,
        Format::Numbered(numbering) => {
            let name = input.canonicalize().ok()?.file_name()?.to_owned();
            let number = numbering.number(name.to_str()?)?;
            film.numbers().contains(&number).then(|| output.with_file_name(name))
        }
        _ => Some(output.to_owned()),
    };
    for input in inputs {
        let replaced =
            written_at(input).is_some_and(|path| is_input(&path, std::slice::from_ref(input)));
        require!(
            !replaced,
            "the output would replace {}, which the scene is made of",
            input.display()
        );
    }
    Ok(())
}

/// Writes every frame.
pub fn write(film: &mut Film, format: &Format, args: &Args) -> Result<()> {
    let path = &args.output;
    let to_file = |encode: &mut dyn FnMut(&Path) -> Result<()>| {
        let file = OutputFile::new(path)?;
        encode(file.draft()).with_context(|| cannot_write(path))?;
        file.commit()
    };
    match format {
        Format::Raw => {
            raw::write(film, &mut raw::unbuffered_stdout()?).context("cannot write the frames")
        }
        Format::Png => to_file(&mut |draft| Ok(png::write_still(film, create(draft)?)?)),
        Format::Numbered(numbering) => {
            let folder = OutputFolder::new(folder_of(path))?;
            png::write_numbered(film, |number| create(&folder.draft(numbering.name(number))))
                .with_context(|| cannot_write(path))?;
            folder.commit()?;
            name_older_frames(folder_of(path), numbering, film.numbers().end);
            Ok(())
        }
        Format::Apng => to_file(&mut |draft| Ok(apng::write(film, create(draft)?)?)),
        Format::Gif => {
            let max_bytes = args.max_size.map(|size| size.as_u64());
            to_file(&mut |draft| Ok(write_gif(film, max_bytes, || create(draft), &mut say)?))
        }
        &Format::Ffmpeg(codec) => {
            if codec.size(film.size()) != film.size() {
                let [width, height] = codec.size(film.size());
                say(format_args!(
                    "Players need an MP4's sides even, so the edge is repeated to make {width}x{height}."
                ));
            }
            let settings = ffmpeg::Settings {
                quality: args.quality.unwrap_or(DEFAULT_QUALITY),
                threads: args.threads,
            };
            to_file(&mut |draft| ffmpeg::write(film, codec, settings, draft))
        }
    }
}

fn create(path: &Path) -> io::Result<BufWriter<File>> {
    File::create(path).map(BufWriter::new)
}

/// A video editor would import the tail of an earlier, longer export along with the new frames.
fn name_older_frames(folder: &Path, numbering: &Numbering, end: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| numbering.number(entry.file_name().to_str()?));
    let older: Vec<u64> = numbers.filter(|&number| number >= end).collect();
    let Some((&first, &last)) = older.iter().min().zip(older.iter().max()) else { return };
    let to = if last > first { format!(" to {}", numbering.name(last)) } else { String::new() };
    say(format_args!(
        "warning: {} also holds {} with this name: {}{to}. Unless they are a later part of this \
         export, remove them, or they will be imported with it.",
        folder.display(),
        counted(older.len(), "older file"),
        numbering.name(first),
    ));
}

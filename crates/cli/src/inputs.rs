//! The files that a command reads, and never replaces.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use crankie::limits::FILE_BYTES;
use crankie_tools::new::is_clutter;
use crankie_tools::paths::folder_of;
use wildmatch::WildMatch;

use crate::output::cannot_write;

/// `paths`, with the files that a name with `*` or `?` matches in its place. Windows' shells leave that
/// to the command.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| matching(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

fn matching(pattern: &Path) -> Option<Vec<PathBuf>> {
    let name = pattern.file_name()?.to_str().filter(|name| name.contains(['*', '?']))?;
    let matcher = (!pattern.exists()).then(|| WildMatch::new_case_insensitive(name))?;
    let names = fs::read_dir(folder_of(pattern)).ok()?.flatten().map(|entry| entry.file_name());
    let names = names.filter(|name| !is_clutter(name) && matcher.matches(&name.to_string_lossy()));
    let mut found: Vec<PathBuf> = names.map(|name| pattern.with_file_name(name)).collect();
    found.sort();
    (!found.is_empty()).then_some(found)
}

/// The contents of a file that is within the limits, and that reading will not hang on.
pub fn read_art(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(metadata.len() <= FILE_BYTES, "it is over {} GB", FILE_BYTES >> 30);
    Ok(fs::read(path)?)
}

/// Whether `path` is one of `inputs` under any name: through links, `..` or another letter case.
pub fn is_input(path: &Path, inputs: &[PathBuf]) -> bool {
    path.is_file()
        && inputs.iter().any(|input| same_file::is_same_file(path, input).unwrap_or(false))
}

/// Fails if writing `output` would replace one of `inputs`.
pub fn protect(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let refusal = "it is one of the inputs; write somewhere else";
    ensure!(!is_input(output, inputs), "{}: {refusal}", cannot_write(output));
    Ok(())
}

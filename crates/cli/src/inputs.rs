//! The files that a command reads, and never replaces.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use crankie::limits::FILE_BYTES;

use crate::output::cannot_write;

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

//! A command never replaces a file that it reads.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::output::cannot_write;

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

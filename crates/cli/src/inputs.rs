//! The files that a command reads: telling their kinds apart, and never replacing one.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::output::cannot_write;

/// The kinds of image that crankie reads.
pub const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga"];

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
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

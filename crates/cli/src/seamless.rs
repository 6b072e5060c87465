//! `crankie seamless`: makes a picture tile.

use anyhow::{Result, bail};

/// The arguments of `crankie seamless`.
#[derive(clap::Args)]
pub struct Args {}

/// Writes the picture.
pub fn run(_: Args) -> Result<()> {
    bail!("this build cannot make a picture tile")
}

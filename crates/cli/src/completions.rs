//! `crankie completions`: a script that teaches a shell the commands and options.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// The arguments of `crankie completions`.
#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

/// Writes the script to standard output.
pub fn run(args: Args) -> Result<()> {
    // The generator panics if it cannot write, so it is not handed a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "crankie", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

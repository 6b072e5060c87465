//! The `crankie` command. Each subcommand is a module with its own `Args` and `run`.

mod check;
mod cleanup;
mod completions;
mod controls;
mod inputs;
mod message;
mod new;
mod output;
mod pack;
mod play;
mod progress;
mod render;
mod schema;
mod seamless;
mod source;
mod values;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::message::{WrongCall, say};

/// Endless scrolling and parallax backgrounds
#[derive(Parser)]
#[command(name = "crankie", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show a scene in a window, and reload it when it is saved
    Play(play::Args),
    /// Export a picture, frames, a looping animation or a video
    Render(render::Args),
    /// Write a first scene from a pack of layers, a layered file, a map or one picture
    New(new::Args),
    /// Make a picture tile, without mirroring or ghosting
    Seamless(seamless::Args),
    /// Find seams, gaps and layers that never show, and count the cost
    Check(check::Args),
    /// Write a scene as JSON and PNG pages, which every host loads
    Pack(pack::Args),
    /// Print the JSON Schema of scene files, for editors
    Schema,
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
}

fn run(command: Command) -> Result<()> {
    cleanup::on_interrupt()?;
    match command {
        Command::Play(args) => play::run(args),
        Command::Render(args) => render::run(args),
        Command::New(args) => new::run(args),
        Command::Seamless(args) => seamless::run(args),
        Command::Check(args) => check::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Schema => schema::run(),
        Command::Completions(args) => completions::run(args),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse().command) else { return ExitCode::SUCCESS };
    // The reader has all that it wants, as `head` does.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error:#}"));
    if error.is::<WrongCall>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

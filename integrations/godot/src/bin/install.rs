//! Builds the add-on's folder in a Godot project: `cargo run --release -- PROJECT`.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let project = env::args_os().nth(1).map(PathBuf::from);
    let Some(project) = project.filter(|folder| folder.join("project.godot").is_file()) else {
        eprintln!("name the folder that holds your project.godot: cargo run --release -- FOLDER");
        return ExitCode::from(2);
    };
    let addon = project.join("addons").join("crankie");
    match install(&addon) {
        Ok(()) => {
            println!("wrote {}", addon.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{}: {error}", addon.display());
            ExitCode::FAILURE
        }
    }
}

fn install(addon: &Path) -> io::Result<()> {
    let name = format!("{DLL_PREFIX}crankie_godot{DLL_SUFFIX}");
    let built = env::current_exe()?.with_file_name("deps").join(&name);
    let folder = addon.join("bin").join(format!("{OS}-{ARCH}"));
    fs::create_dir_all(&folder)?;
    // A running editor has the old library mapped, and would crash if its bytes changed.
    fs::copy(built, folder.join("new"))?;
    fs::rename(folder.join("new"), folder.join(name))?;
    fs::write(addon.join("crankie.gdextension"), include_str!("../../crankie.gdextension"))
}

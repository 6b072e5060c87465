//! Runs the `crankie` command as a user would.

mod calls;
mod frames;
mod gif;
mod loops;
#[cfg(target_os = "linux")]
mod play;
#[cfg(unix)]
mod safety;
mod studio;
mod video;

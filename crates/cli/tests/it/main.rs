//! Runs the `crankie` command as a user would.

mod calls;
mod check;
mod frames;
mod gif;
mod living;
mod loops;
mod manual;
mod new;
mod new_packs;
mod new_sources;
mod pack;
#[cfg(target_os = "linux")]
mod play;
#[cfg(unix)]
mod safety;
mod sandbox;
mod schema;
mod seamless;
mod video;
mod workloads;

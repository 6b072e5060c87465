//! What the `crankie` command does, as a library: bytes and scenes in, data out.
//!
//! It has no file system, terminal or threads of its own, so it builds for WebAssembly. With the
//! `parallel` feature it works on the threads of the current rayon pool.

pub mod canvas;
pub mod check;
pub mod controls;
pub mod edit;
pub mod encode;
pub mod export;
pub mod hairlines;
pub mod new;
pub mod pack;
mod parallel;
pub mod paths;
mod pixel_art;
pub mod seamless;
pub mod seams;
mod texel;
pub mod wording;

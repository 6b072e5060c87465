//! Checks on scenes, run-time control and scatter: all that needs no renderer.

mod blur;
mod control;
mod looping;
mod maps;
mod refusals;
mod scatter;
mod tracks;
mod turning;
mod weather;

//! Checks on scenes, run-time control and scatter: all that needs no renderer.

mod control;
mod looping;
mod refusals;
mod scatter;

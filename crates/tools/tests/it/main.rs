//! The library on scenes in memory. The command's tests cover the rest.

mod check;
mod edit;
mod export;
mod hairlines;
mod new;
mod scenes;

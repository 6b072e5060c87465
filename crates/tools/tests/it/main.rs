//! The library on scenes in memory. The command's tests cover the rest.

mod check;
mod hairlines;
mod scenes;

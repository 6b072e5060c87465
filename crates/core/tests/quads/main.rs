//! The draw list, drawn by the plainest hosts.

mod budgets;
mod host;
mod lifetimes;
mod living;
mod maps;
mod random;
mod raster;
mod refusals;
mod seams;
mod turned;

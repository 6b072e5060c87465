//! The quad list, drawn by the plainest sprite batcher.

mod batcher;
mod budgets;
mod lifetimes;
mod random;
mod refusals;
mod seams;

//! A progress bar, shown only when standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts `frames` and disappears when dropped.
pub fn frames(task: &'static str, frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(frames)
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear)
}

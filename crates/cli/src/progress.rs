//! A progress bar, shown only when standard error is a terminal.

use crankie_tools::encode::Pass;
use crankie_tools::export::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shows a bar for each pass through the frames. It disappears when the pass ends, or when dropped.
pub fn bars() -> impl FnMut(Progress) {
    let mut shown: Option<ProgressBar> = None;
    move |Progress { pass, done, total, .. }| {
        shown.get_or_insert_with(|| bar(pass, total)).set_position(done);
        shown.take_if(|_| done == total);
    }
}

fn bar(pass: Pass, frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(frames)
        .with_style(style)
        .with_message(if pass == Pass::Survey { "Reading colours" } else { "Rendering" })
        .with_finish(ProgressFinish::AndClear)
}

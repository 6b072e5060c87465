//! Plays the scene on screens of common shapes, and watches for gaps and for layers that never show.

use anyhow::Result;
use crankie::View;
use crankie::spec::SceneSpec;

use super::gaps::{Gap, Gaps};
use super::unseen::Unseen;
use super::{Finding, Subject};

/// Shapes from a tall phone to a wide monitor, each at a usual size in logical pixels.
const SCREENS: [(&str, [u32; 2]); 8] = [
    ("9:21", [360, 840]),
    ("9:16", [360, 640]),
    ("3:4", [768, 1024]),
    ("1:1", [800, 800]),
    ("4:3", [1024, 768]),
    ("16:9", [1920, 1080]),
    ("21:9", [2520, 1080]),
    ("32:9", [3840, 1080]),
];

/// Seconds at which the scene is looked at. They fall on no common period.
const MOMENTS: [f64; 6] = [0.0, 0.73, 3.19, 11.37, 47.9, 601.3];

pub(super) fn inspect(
    subject: &mut Subject,
    spec: &SceneSpec,
) -> Result<(Vec<Finding<Gap>>, Vec<Finding>)> {
    let [width, height] = subject.backdrop.scene().default_output();
    let shrink = width.max(height).div_ceil(4096);
    let own = View::new(width.div_ceil(shrink), height.div_ceil(shrink))?;
    let (mut gaps, mut unseen) = (Gaps::new(&subject.backdrop, &own), Unseen::new(spec));
    // Telling the layers apart takes two frames for each, so many are first told on a small screen.
    let smaller = (spec.layers.len() as u32 / 8).isqrt();
    let small = (smaller > 1).then(|| own.size().map(|side| side.div_ceil(smaller)));
    for [width, height] in small.into_iter().chain([own.size()]) {
        let first = subject.frame(View::new(width, height)?, &[])?;
        unseen.look(subject, &first)?;
    }
    for (shape, [width, height]) in SCREENS {
        for moment in MOMENTS {
            subject.backdrop.seek(moment)?;
            let frame = subject.frame(View::new(width, height)?, &[])?;
            gaps.look(subject, &frame, shape);
            unseen.look(subject, &frame)?;
        }
    }
    Ok((gaps.findings(spec), unseen.findings(spec, subject.backdrop.scene())))
}

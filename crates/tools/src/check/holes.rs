//! Gaps where the scene can be seen through.

use crankie::spec::SceneSpec;
use crankie::{Error, Frame};

use super::finding::{Finding, Gap, label};
use super::samples::Sample;
use super::subject::{Subject, pixels};

/// An alpha that hides what lies behind, allowing for a brush that fell just short.
const OPAQUE: u8 = 250;

/// The first hole that was seen, and the layer that leaves it open.
#[derive(Default)]
pub(super) struct Holes(Option<(Gap, Option<usize>)>);

impl Holes {
    /// Looks at one `frame` on a screen of this `shape`.
    pub fn look(
        &mut self,
        subject: &mut Subject,
        sample: &Sample,
        frame: &Frame,
        shape: &'static str,
    ) -> Result<(), Error> {
        if self.0.as_ref().is_some_and(|(gap, _)| gap.shapes.contains(&shape)) {
            return Ok(());
        }
        let Some(rect) = largest_hole(frame) else { return Ok(()) };
        match &mut self.0 {
            Some((gap, _)) => gap.shapes.push(shape),
            None => {
                let place = sample.place(*frame.view(), rect);
                let layer = bordering_layer(subject, sample, frame, rect)?;
                self.0 = Some((Gap { side: None, shapes: vec![shape], place }, layer));
            }
        }
        Ok(())
    }

    pub fn finding(self, spec: &SceneSpec) -> Option<Finding<Gap>> {
        let (gap, layer) = self.0?;
        let name = layer.map(|layer| label(spec, layer));
        Some(Finding {
            layer,
            message: format!(
                "the scene can be seen through at {}: {}{}",
                gap.shapes.join(", "),
                name.as_ref().map_or(String::new(), |name| format!("{name} leaves it open ")),
                gap.place
            ),
            fix: format!(
                "Unless it goes over something else, give it a `background`, or make {} opaque \
                 and let it `repeat` or `extend`.",
                name.as_deref().unwrap_or("a back layer")
            ),
            edits: Vec::new(),
            details: gap,
        })
    }
}

fn is_open(pixel: &[u8; 4]) -> bool {
    pixel[3] < OPAQUE
}

/// The longest run of rows with a hole, and within those the longest run of columns.
fn largest_hole(frame: &Frame) -> Option<[u32; 4]> {
    let width = frame.view().size()[0] as usize;
    let rows = || pixels(frame).chunks(width);
    // The least of whole words vectorises, and alpha is their top byte.
    let least = |row: &[[u8; 4]]| row.iter().map(|&it| u32::from_le_bytes(it)).fold(!0, u32::min);
    let open_rows: Vec<bool> = rows().map(|row| is_open(&least(row).to_le_bytes())).collect();
    let [y, height] = longest_run(&open_rows)?;
    let mut open_columns = vec![false; width];
    for row in rows().skip(y).take(height) {
        open_columns.iter_mut().zip(row).for_each(|(open, pixel)| *open |= is_open(pixel));
    }
    let [x, width] = longest_run(&open_columns)?;
    Some([x, y, width, height].map(|side| side as u32))
}

/// The start and the length of the first of the longest runs of `true`.
fn longest_run(flags: &[bool]) -> Option<[usize; 2]> {
    let (mut start, mut best) = (0, [0, 0]);
    for run in flags.chunk_by(|a, b| a == b) {
        if run[0] && run.len() > best[1] {
            best = [start, run.len()];
        }
        start += run.len();
    }
    (best[1] > 0).then_some(best)
}

/// The backmost layer that draws a good part of the rim of the hole within `rect`: it is the one
/// that runs out. A scene that is translucent all over has no rim, and there the hole itself counts.
fn bordering_layer(
    subject: &mut Subject,
    sample: &Sample,
    frame: &Frame,
    rect: [u32; 4],
) -> Result<Option<usize>, Error> {
    let (view, [x, y, width, height]) = (*frame.view(), rect.map(|side| side as usize));
    let (all, stride) = (pixels(frame), view.size()[0] as usize);
    let inside = (y..y + height).flat_map(|y| y * stride + x..y * stride + x + width);
    let hole = inside.filter(|&at| is_open(&all[at]));
    let around = |at: usize| {
        let (left, right) = (!at.is_multiple_of(stride), at % stride + 1 < stride);
        [left.then(|| at - 1), right.then_some(at + 1), at.checked_sub(stride), Some(at + stride)]
    };
    let rim = hole.clone().flat_map(around).flatten();
    let mut rim: Vec<usize> =
        rim.filter(|&at| all.get(at).is_some_and(|it| !is_open(it))).collect();
    if rim.is_empty() {
        rim = hole.collect();
    }

    let backdrop = sample.of(&subject.backdrop)?;
    let mut best = (0, None);
    for layer in subject.reaches(sample, view)?.into_keys() {
        let alone = subject.layers(&backdrop, layer..layer + 1, view);
        let drawn: usize = rim.iter().map(|&at| usize::from(pixels(&alone)[at][3])).sum();
        if 4 * drawn >= 255 * rim.len() {
            return Ok(Some(layer));
        }
        best = if drawn > best.0 { (drawn, Some(layer)) } else { best };
    }
    Ok(best.1)
}

//! Finds where a change to one layer shows, in time that grows no faster than the number of layers.
//!
//! Alpha adds up to the same in any order. So the layers can be drawn from front to back into one
//! *cover*, which then tells, at each of them, what those in front hide.

use std::ops::Range;

use crankie::{Backdrop, Renderer, Target, View};

use crate::seams::difference;
use crate::texel::{Texel, min_alpha};

/// A difference of up to this many levels does not count as showing.
const UNNOTICED: u32 = 8;

/// A renderer, with buffers of one size that are used again and again.
#[derive(Default)]
pub(super) struct Probe {
    renderer: Renderer,
    /// Only its alpha means anything.
    cover: Vec<Texel>,
    /// The layers from this one on are in the cover.
    covered_from: Option<usize>,
    /// Two pictures to compare.
    pub frames: [Vec<Texel>; 2],
}

impl Probe {
    /// Replaces one of the `frames` with some layers. From layer 0 on, the `background` comes too.
    pub fn draw(&mut self, frame: usize, backdrop: &Backdrop, layers: Range<usize>, view: View) {
        clear(&mut self.frames[frame], view);
        self.draw_over(frame, backdrop, layers, view);
    }

    /// Adds some layers to one of the `frames`.
    pub fn draw_over(
        &mut self,
        frame: usize,
        backdrop: &Backdrop,
        layers: Range<usize>,
        view: View,
    ) {
        if !layers.is_empty() {
            draw(&mut self.renderer, backdrop, layers, &mut self.frames[frame], view);
        }
    }

    /// Empties the cover, for a new walk from the front.
    pub fn uncover(&mut self) {
        self.covered_from = None;
    }

    /// Completes the cover with all that is in front of `layer`, and says whether any pixel is
    /// left open. `covering` has only the layers that can hide others.
    pub fn cover(&mut self, covering: &Backdrop, layer: usize, view: View) -> bool {
        let end = self.covered_from.replace(layer + 1).unwrap_or_else(|| {
            clear(&mut self.cover, view);
            covering.scene().layers().len()
        });
        if layer + 1 < end {
            draw(&mut self.renderer, covering, layer + 1..end, &mut self.cover, view);
        }
        self.cover.chunks(1024).any(|pixels| min_alpha(pixels) < u8::MAX)
    }

    /// For each pixel, whether the cover leaves it open.
    pub fn openings(&self) -> impl Iterator<Item = bool> {
        self.cover.iter().map(|pixel| pixel[3] < u8::MAX)
    }

    /// `[x, y, width, height]` around the pixels in which the two frames differ noticeably under
    /// the cover, if any do.
    pub fn difference(&self, view: View) -> Option<[u32; 4]> {
        let width = view.size()[0] as usize;
        let shows = |((a, b), cover): ((&Texel, &Texel), &Texel)| {
            a != b && u32::from(difference(*a, *b)) * u32::from(!cover[3]) > UNNOTICED * 255
        };
        let [a, b] = self.frames.each_ref().map(|frame| frame.chunks(width));
        let rows = a.zip(b).zip(self.cover.chunks(width)).enumerate();
        let rows = rows.filter(|(_, ((a, b), cover))| a != b && min_alpha(cover) < u8::MAX);
        let boxes = rows.filter_map(|(y, ((a, b), cover))| {
            let pixels = || a.iter().zip(b).zip(cover);
            Some([pixels().position(shows)?, y, pixels().rposition(shows)?, y])
        });
        let [left, top, right, bottom] =
            boxes.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])?;
        Some([left, top, right + 1 - left, bottom + 1 - top].map(|side| side as u32))
    }
}

pub(super) fn clear(pixels: &mut Vec<Texel>, view: View) {
    pixels.clear();
    pixels.resize(view.size().iter().map(|&side| side as usize).product(), [0; 4]);
}

/// Draws exactly, as pictures that are compared must be.
fn draw(
    renderer: &mut Renderer,
    backdrop: &Backdrop,
    layers: Range<usize>,
    pixels: &mut [Texel],
    view: View,
) {
    let target = Target::new(pixels.as_flattened_mut(), view);
    renderer.settle();
    renderer.draw(backdrop, layers, &mut target.expect("it was cleared for this view"));
}

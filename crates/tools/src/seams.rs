//! Whether the edges of pictures meet, judged against the pictures' own texture.
//!
//! A *line* lies between two neighbouring columns, or rows. Its *contrast* is that of its worst
//! stretch: the largest sum of steps in one direction, in one channel. Noise steps both ways and
//! cancels out, and an outline crosses a line only briefly, while a cut runs along it. A seam is a
//! line with much more contrast than the lines within the picture.

use crankie::{Picture, Rect};

use crate::canvas::{Canvas, Texel};

/// A step of up to this many levels goes unnoticed.
const UNNOTICED: i32 = 3;
/// The contrast that a seam has at least: that of two texels, black beside white.
const FAINTEST: i32 = 2 * 255;
/// The share of a picture's lines that count as its texture. The others are its rare hard edges.
const USUAL: f64 = 0.97;

#[derive(Clone, Copy, Default)]
struct Line {
    /// The best stretch that ends at the last step, for each channel and direction.
    running: [i32; 8],
    best: [i32; 8],
}

impl Line {
    fn step(&mut self, before: Texel, after: Texel) {
        for lane in 0..8 {
            let step = i32::from(after[lane % 4]) - i32::from(before[lane % 4]);
            let step = if lane < 4 { step } else { -step };
            self.running[lane] = (self.running[lane] + step - UNNOTICED).max(0);
            self.best[lane] = self.best[lane].max(self.running[lane]);
        }
    }

    fn between(before: &[Texel], after: &[Texel]) -> Self {
        let mut line = Self::default();
        before.iter().zip(after).for_each(|(&before, &after)| line.step(before, after));
        line
    }

    fn contrast(&self) -> i32 {
        self.best.into_iter().fold(0, i32::max)
    }

    /// Whether both are the same kind of edge, whichever way they step.
    fn resembles(&self, other: &Self) -> bool {
        let channel = |line: &Self, c: usize| line.best[c].max(line.best[c + 4]);
        (0..4).all(|c| (channel(self, c) - channel(other, c)).abs() <= self.contrast() / 16)
    }
}

/// What a picture is like along one axis.
pub struct Profile {
    /// The first and the last column, or row.
    pub edges: [Vec<Texel>; 2],
    lines: Vec<Line>,
    usual_contrast: i32,
}

/// Edges that do not meet.
#[derive(Clone, Copy)]
pub struct Seam {
    /// The first and the last texel along the edge where the step is large.
    pub span: [u32; 2],
    /// The largest step, in levels.
    pub step: u8,
    /// Larger is more visible.
    pub contrast: i32,
}

impl Profile {
    /// Measures the lines that are crossed when moving along `axis`.
    pub fn new(picture: &Picture, axis: usize) -> Self {
        let size = picture.size();
        let mut lines = vec![Line::default(); size[axis] as usize - 1];
        let (mut above, mut row) = (vec![[0; 4]; size[0] as usize], vec![[0; 4]; size[0] as usize]);
        for y in 0..size[1] {
            picture.read_row(y, &mut row);
            if axis == 0 {
                lines.iter_mut().zip(row.windows(2)).for_each(|(line, at)| line.step(at[0], at[1]));
            } else if y > 0 {
                lines[y as usize - 1] = Line::between(&above, &row);
            }
            std::mem::swap(&mut above, &mut row);
        }
        let edges = [0, size[axis] - 1].map(|position| {
            let mut edge = Rect { at: [0, 0], size };
            (edge.at[axis], edge.size[axis]) = (position, 1);
            Canvas::of(&picture.cropped(edge)).texels
        });

        let mut contrasts: Vec<i32> = lines.iter().map(Line::contrast).collect();
        // An outline that is steep beside the edge may be as steep across it.
        let beside = contrasts.iter().take(2).chain(contrasts.iter().rev().take(2)).max().copied();
        contrasts.sort_unstable();
        let usual = contrasts.get((contrasts.len() as f64 * USUAL) as usize).copied();
        Self { edges, lines, usual_contrast: usual.max(beside).unwrap_or(0) }
    }

    /// The seam, if any, where the picture follows itself.
    pub fn own_seam(&self) -> Option<Seam> {
        seam((self, 1), (self, 0))
    }
}

/// The seam, if any, where two edges meet. Each is given as a picture and one of its `edges`.
pub fn seam(before: (&Profile, usize), after: (&Profile, usize)) -> Option<Seam> {
    seam_outside(before, after, &[])
}

/// Like [`seam`], without the `hidden` spans of texels along the edge.
pub fn seam_outside(
    before: (&Profile, usize),
    after: (&Profile, usize),
    hidden: &[[u32; 2]],
) -> Option<Seam> {
    let (last, mut first) = (&before.0.edges[before.1], after.0.edges[after.1].clone());
    for &[from, to] in hidden {
        let pairs = first.iter_mut().zip(last).take(to as usize + 1).skip(from as usize);
        pairs.for_each(|(first, last)| *first = *last);
    }
    let first = &first;
    let line = Line::between(last, first);
    let (contrast, usual) = (line.contrast(), before.0.usual_contrast.max(after.0.usual_contrast));
    // Stripes and checks have the very same edge within the picture.
    let mut within = before.0.lines.iter().chain(&after.0.lines);
    if contrast <= usual * 3 / 2 + FAINTEST || within.any(|other| line.resembles(other)) {
        return None;
    }
    let steps: Vec<u8> = last.iter().zip(first).map(|(&a, &b)| difference(a, b)).collect();
    let step = *steps.iter().max()?;
    let large = |other: &u8| *other > step / 2;
    let span = [steps.iter().position(large)?, steps.iter().rposition(large)?];
    Some(Seam { span: span.map(|at| at as u32), step, contrast })
}

/// The largest difference in any channel.
pub fn difference(a: Texel, b: Texel) -> u8 {
    (0..4).map(|c| a[c].abs_diff(b[c])).fold(0, u8::max)
}

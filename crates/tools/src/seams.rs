//! Whether the edges of pictures meet, judged against the pictures' own texture.
//!
//! A *line* lies between two neighbouring columns, or rows. Its *contrast* is that of its worst
//! stretch: the largest sum of steps in one direction, in one channel. Noise steps both ways and
//! cancels out, and an outline crosses a line only briefly, while a cut runs along it. A seam is a
//! line with much more contrast than the lines within the picture.

use std::sync::OnceLock;

use crankie::Picture;

use crate::canvas::Canvas;
use crate::texel::Texel;
pub use crate::texel::difference;

/// A step of up to this many levels goes unnoticed.
const UNNOTICED: f32 = 3.0;
/// The contrast that a seam has at least: that of two texels, black beside white.
const MIN_CONTRAST: i32 = 2 * 255;
/// The share of a picture's lines that count as its texture. The others are its rare hard edges.
const USUAL: f64 = 0.97;

/// Its sums are whole numbers, held as floats because every processor has vectors of those.
#[derive(Clone, Copy, Default)]
struct Line {
    /// The best stretch that ends at the last step, for each direction and channel.
    running: [[f32; 4]; 2],
    best: [[f32; 4]; 2],
}

impl Line {
    fn step(&mut self, before: Texel, after: Texel) {
        // `f32::max` would spend time on NaN.
        let max = |a: f32, b: f32| if a > b { a } else { b };
        let step: [f32; 4] = std::array::from_fn(|c| f32::from(after[c]) - f32::from(before[c]));
        for ((running, best), sign) in self.running.iter_mut().zip(&mut self.best).zip([1.0, -1.0])
        {
            for c in 0..4 {
                running[c] = max(running[c] + sign * step[c] - UNNOTICED, 0.0);
                best[c] = max(best[c], running[c]);
            }
        }
    }

    fn between(before: &[Texel], after: &[Texel]) -> Self {
        let mut line = Self::default();
        before.iter().zip(after).for_each(|(&before, &after)| line.step(before, after));
        line
    }

    fn contrast(&self) -> i32 {
        self.best.into_iter().flatten().fold(0.0, f32::max) as i32
    }

    /// Whether both are the same kind of edge, whichever way they step.
    fn resembles(&self, other: &Self) -> bool {
        let channel = |line: &Self, c: usize| line.best[0][c].max(line.best[1][c]) as i32;
        (0..4).all(|c| (channel(self, c) - channel(other, c)).abs() <= self.contrast() / 16)
    }
}

/// What a picture is like along one axis.
pub struct Profile {
    /// The first and the last column, or row.
    pub edges: [Vec<Texel>; 2],
    picture: Picture,
    axis: usize,
    /// It takes a walk through every texel, which edges that plainly meet never need.
    texture: OnceLock<Texture>,
}

/// The lines that are crossed when moving along an axis.
struct Texture {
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

impl Texture {
    fn new(picture: &Picture, axis: usize) -> Self {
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
        let mut contrasts: Vec<i32> = lines.iter().map(Line::contrast).collect();
        // An outline that is steep beside the edge may be as steep across it.
        let beside = contrasts.iter().take(2).chain(contrasts.iter().rev().take(2)).max().copied();
        contrasts.sort_unstable();
        let usual = contrasts.get((contrasts.len() as f64 * USUAL) as usize).copied();
        Self { lines, usual_contrast: usual.max(beside).unwrap_or(0) }
    }
}

impl Profile {
    /// What `picture` is like along `axis`.
    pub fn new(picture: &Picture, axis: usize) -> Self {
        let edges = [0, picture.size()[axis] - 1]
            .map(|at| Canvas::of_strip(picture, axis, at..at + 1).texels);
        Self { edges, picture: picture.clone(), axis, texture: OnceLock::new() }
    }

    fn texture(&self) -> &Texture {
        self.texture.get_or_init(|| Texture::new(&self.picture, self.axis))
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
    let contrast = Some(line.contrast()).filter(|&contrast| contrast > MIN_CONTRAST)?;
    let textures = [before.0.texture(), after.0.texture()];
    let usual = textures[0].usual_contrast.max(textures[1].usual_contrast);
    // Stripes and checks have the very same edge within the picture.
    let mut within = textures.iter().flat_map(|texture| &texture.lines);
    if contrast <= usual * 3 / 2 + MIN_CONTRAST || within.any(|other| line.resembles(other)) {
        return None;
    }
    let steps: Vec<u8> = last.iter().zip(first).map(|(&a, &b)| difference(a, b)).collect();
    let step = *steps.iter().max()?;
    let large = |other: &u8| *other > step / 2;
    let span = [steps.iter().position(large)?, steps.iter().rposition(large)?];
    Some(Seam { span: span.map(|at| at as u32), step, contrast })
}

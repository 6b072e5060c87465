//! Hairlines: a few clear, faint or off-colour lines at a picture's edge, as a slip in an export
//! or a resize leaves them. Where the picture repeats, they cut through the art.
//!
//! A *line* is a column or a row. A hairline ends in a *step*: nearly all that is drawn on one line
//! differs from the next in the same way, and the picture is steady from there on.

use std::ops::Range;

use crankie::limits::HAIRLINE;
use crankie::{Picture, Rect};
use serde::Serialize;

use crate::canvas::Canvas;
use crate::texel::Texel;

const ALPHA: usize = 3;
/// A step of up to this many levels goes unnoticed.
const UNNOTICED: i32 = 3;
/// The share of what is drawn on a line that must take part in a step.
const MIN_SHARE: f64 = 0.85;
/// How far behind a hairline the picture is looked at, to tell it from a round thing's margin.
const DEPTH: usize = 4;
/// A tile up to this size with lines of colour on both axes is a grid.
const MAX_GRID_TILE: u32 = 256;

/// What is wrong with the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flaw {
    /// Nothing is drawn on them.
    Clear,
    /// They are less opaque than the art beside them.
    Faint,
    /// They have another colour.
    OffColor,
}

/// The hairlines at the two ends of one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hairline {
    /// How many lines to crop at the left, or top, and at the opposite edge.
    pub lines: [u32; 2],
    /// What is wrong with them.
    pub flaw: Flaw,
    /// The first and the last texel along the edge at which they show.
    pub span: [u32; 2],
    /// Their largest difference from the art beside them, in levels.
    pub step: u8,
}

impl Hairline {
    /// What is left of `rect` without these lines, which lie across `axis`.
    pub fn crop(&self, mut rect: Rect, axis: usize) -> Rect {
        rect.at[axis] += self.lines[0];
        rect.size[axis] -= self.lines[0] + self.lines[1];
        rect
    }
}

/// The hairlines that show where `picture` repeats along `axis`, if it has any.
pub fn find(picture: &Picture, axis: usize) -> Option<Hairline> {
    let found = along(picture, axis)?;
    let is_grid = found.flaw == Flaw::OffColor
        && picture.size().iter().all(|&side| side <= MAX_GRID_TILE)
        && along(picture, 1 - axis).is_some();
    (!is_grid).then_some(found)
}

fn along(picture: &Picture, axis: usize) -> Option<Hairline> {
    let length = picture.size()[axis] as usize;
    let widest = (HAIRLINE as usize).min(length / 6);
    let read = widest + DEPTH + 1;
    if length < 2 * read {
        return None;
    }
    let mut far = lines(picture, axis, length - read..length);
    far.reverse();
    let edges = [lines(picture, axis, 0..read), far].map(|lines| Edge::new(lines, widest, length));
    let (flawed, step) = edges.iter().find_map(|edge| Some((edge, edge.step?)))?;

    let [start, end] = edges.each_ref().map(Edge::inner);
    let overlap: f64 = start.iter().zip(end).map(|(a, b)| f64::from(a[ALPHA].min(b[ALPHA]))).sum();
    let runs_across = 3.0 * overlap >= coverage(start).max(coverage(end));
    let is_round = edges.iter().all(Edge::tapers);
    // A trunk or a post at the edge is art, and what lies on its two sides need not match.
    let heals = step.fades() || 3.0 * step.mean_between(start, end).abs() <= step.mean;
    let is_slip = runs_across && !is_round && (heals || flawed.is_ruled());
    let steps = || flawed.lines[0].iter().zip(flawed.inner()).map(|(a, b)| step.between(a, b));
    let shows: Vec<bool> = steps().map(|step| step > UNNOTICED).collect();
    let inside = edges[0].width..length - edges[1].width;
    if !is_slip || recurs(picture, axis, inside, step, &shows) {
        return None;
    }

    let span = [shows.iter().position(|&it| it)?, shows.iter().rposition(|&it| it)?];
    let flaw = match step.fades() {
        true if coverage(&flawed.lines[0]) == 0.0 => Flaw::Clear,
        true => Flaw::Faint,
        false => Flaw::OffColor,
    };
    Some(Hairline {
        lines: edges.each_ref().map(|edge| edge.width as u32),
        flaw,
        span: span.map(|at| at as u32),
        step: steps().max()? as u8,
    })
}

/// The outermost lines at one edge, from the outside in.
struct Edge {
    lines: Vec<Vec<Texel>>,
    /// How many are a hairline, and the step that ends it.
    width: usize,
    step: Option<Step>,
}

impl Edge {
    fn new(lines: Vec<Vec<Texel>>, widest: usize, length: usize) -> Self {
        let step_at = |width: usize| {
            let (outer, inner) = (&lines[..width], &lines[width]);
            Step::all(&outer[width - 1], inner, &lines[width + 1])
                // A broad stripe of colour on a small tile is a pattern.
                .filter(|step| step.fades() || 32 * width <= length)
                // A house with a margin still has its pavement.
                .filter(|step| {
                    !step.fades() || outer[width - 1].iter().all(|it| it[ALPHA] < u8::MAX)
                })
                .find(|step| outer.iter().all(|line| step.share(line, inner) >= MIN_SHARE))
        };
        let found = (1..=widest).rev().find_map(|width| Some((width, step_at(width)?)));
        Self { width: found.map_or(0, |found| found.0), step: found.map(|found| found.1), lines }
    }

    /// The first line that is art.
    fn inner(&self) -> &[Texel] {
        &self.lines[self.width]
    }

    /// Whether the art narrows toward this edge, as a disc does.
    fn tapers(&self) -> bool {
        let ends = |line: &[Texel]| {
            let is_drawn = |texel: &Texel| texel[ALPHA] > 0;
            Some([line.iter().position(is_drawn)?, line.iter().rposition(is_drawn)?])
        };
        let deeper = &self.lines[self.width + DEPTH];
        let widens = ends(self.inner()).zip(ends(deeper)).is_some_and(|(near, far)| {
            let step = (far[1] + 1 - far[0]).div_ceil(7);
            far[0] + step <= near[0] && near[1] + step <= far[1]
        });
        widens || coverage(self.inner()) < 0.5 * coverage(deeper)
    }

    /// Whether it is a thin line of one colour, whatever the art beside it does.
    fn is_ruled(&self) -> bool {
        let is_plain = |line: &[Texel]| line.iter().all(|texel| *texel == line[0]);
        self.width <= 2 && is_plain(&self.lines[0]) && !is_plain(self.inner())
    }
}

/// A change in one channel and one direction, from a line to its neighbour further in.
#[derive(Clone, Copy)]
struct Step {
    channel: usize,
    /// 1 if the channel rises inward, and -1 if it falls.
    sign: i32,
    /// In levels, over what is drawn.
    mean: f64,
}

impl Step {
    /// The steps from `outer` to `inner` that do not go on to `next`, those of alpha first.
    fn all(outer: &[Texel], inner: &[Texel], next: &[Texel]) -> impl Iterator<Item = Self> {
        let lanes = [ALPHA, 0, 1, 2].into_iter().flat_map(|channel| [(channel, 1), (channel, -1)]);
        let drawn: f64 = outer.iter().zip(inner).map(|(a, b)| weight(a, b)).sum();
        lanes.filter_map(move |(channel, sign)| {
            let mut step = Self { channel, sign, mean: 0.0 };
            step.mean = step.mean_between(outer, inner);
            let (min_mean, min_drawn) = if step.fades() { (6.0, 2.0) } else { (8.0, 8.0) };
            let is_step = step.mean >= min_mean
                && drawn >= min_drawn
                && step.share(outer, inner) >= MIN_SHARE
                && step.mean >= 3.0 * step.mean_between(inner, next).abs();
            is_step.then_some(step)
        })
    }

    /// Whether the outer line is the less opaque.
    fn fades(&self) -> bool {
        (self.channel, self.sign) == (ALPHA, 1)
    }

    fn between(&self, outer: &Texel, inner: &Texel) -> i32 {
        self.sign * (i32::from(inner[self.channel]) - i32::from(outer[self.channel]))
    }

    fn mean_between(&self, outer: &[Texel], inner: &[Texel]) -> f64 {
        weighted_mean(outer, inner, |a, b| self.between(a, b).into())
    }

    /// The share of what is drawn that steps this way.
    fn share(&self, outer: &[Texel], inner: &[Texel]) -> f64 {
        weighted_mean(outer, inner, |a, b| u8::from(self.between(a, b) > UNNOTICED).into())
    }
}

/// Whether the lines `inside` have such a step too, where this one `shows`, as a fence or bricks have.
fn recurs(
    picture: &Picture,
    axis: usize,
    inside: Range<usize>,
    step: Step,
    shows: &[bool],
) -> bool {
    const STRIP: usize = 64;
    let length = shows.iter().filter(|&&shows| shows).count();
    let is_alike = |outer: &[Texel], inner: &[Texel]| {
        let places = outer.iter().zip(inner).zip(shows);
        let shared = places.filter(|&((a, b), &shows)| shows && step.between(a, b) > UNNOTICED);
        4 * shared.count() >= 3 * length
            && 2.0 * step.mean_between(outer, inner) >= step.mean
            && step.share(outer, inner) >= 0.9 * MIN_SHARE
    };
    inside.clone().step_by(STRIP).any(|start| {
        let strip = lines(picture, axis, start..inside.end.min(start + STRIP + 1));
        strip.windows(2).any(|pair| is_alike(&pair[0], &pair[1]) || is_alike(&pair[1], &pair[0]))
    })
}

fn weight(a: &Texel, b: &Texel) -> f64 {
    f64::from(a[ALPHA].max(b[ALPHA])) / 255.0
}

/// The mean over what is drawn. Where the two lines mostly have one outline, the texels at which it
/// shifts are left out, as they would drown a slight step.
fn weighted_mean(outer: &[Texel], inner: &[Texel], value: impl Fn(&Texel, &Texel) -> f64) -> f64 {
    let (mut all, mut shared) = ([0.0; 2], [0.0; 2]);
    for (a, b) in outer.iter().zip(inner) {
        let add = |[sum, total]: [f64; 2]| [sum + weight(a, b) * value(a, b), total + weight(a, b)];
        all = add(all);
        if a[ALPHA].min(b[ALPHA]) > 0 {
            shared = add(shared);
        }
    }
    let [sum, total] = if 2.0 * shared[1] >= all[1] { shared } else { all };
    if total > 0.0 { sum / total } else { 0.0 }
}

fn coverage(line: &[Texel]) -> f64 {
    line.iter().map(|texel| f64::from(texel[ALPHA])).sum()
}

/// The lines at these positions along `axis`.
fn lines(picture: &Picture, axis: usize, positions: Range<usize>) -> Vec<Vec<Texel>> {
    let strip = Canvas::of_strip(picture, axis, positions.start as u32..positions.end as u32);
    let rows = if axis == 0 { strip.transposed() } else { strip };
    rows.texels.chunks(rows.size[0] as usize).map(<[Texel]>::to_vec).collect()
}

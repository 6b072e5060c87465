//! Writes the blits that turn a picture into the texels of a plan.
//!
//! Level 0 is the picture, level 1 the stretched picture, and each further level halves the one
//! before. A part of a level is made from passes of the level below that fit the texture limit.

use std::ops::Range;

use super::layout::{Edge, Layout};
use super::plan::Plan;
use super::texture::{Blit, BlitSource, Texture};
use crate::{Color, Picture, Rect, per_axis};

/// Beyond this many copies of a tile, one row of them is made and then stacked.
const MAX_COPIES: usize = 36;
/// The copies that one picture and the gutter around it take.
const COPIES_WITH_GUTTER: usize = 9;

/// A run of texels along one axis, and where it goes.
#[derive(Clone, Copy)]
struct BlitRange {
    from: [u32; 2],
    to: [u32; 2],
    flip: bool,
}

impl BlitRange {
    /// `length` texels, copied as they are.
    fn plain(from: u32, to: u32, length: u32) -> Self {
        Self { from: [from, length], to: [to, length], flip: false }
    }

    /// The same as runs that keep their length: one for each time that it repeats a texel.
    fn unrolled(self) -> impl Iterator<Item = Self> {
        let ([start, length], own) = (self.to, self.from[1]);
        (0..length / own).map(move |index| Self { to: [start + index * own, own], ..self })
    }
}

/// The passes that one picture needs on its way into a texture.
pub struct BlitList<'a> {
    pub picture: &'a Picture,
    /// Whether the picture is one column that the core has painted, which no host has an image of.
    pub painted: bool,
    pub plan: &'a Plan,
    pub max_texture_size: u32,
    pub texture: &'a mut Texture,
}

impl BlitList<'_> {
    /// Adds the blits that put `window` of the endless picture at `at`.
    pub fn write(&mut self, window: &[Range<i32>; 2], at: [u32; 2], blits: &mut Vec<Blit>) {
        let axes = self.plan.axes;
        if let Some(a) = axes.iter().position(|layout| layout.extends) {
            return self.write_extended(a, window, at, blits);
        }
        let halvings = axes[0].halvings.max(axes[1].halvings);
        let level = if halvings > 0 || self.stretches() { halvings + 1 } else { 0 };
        self.lay(level, per_axis(|a| runs(&axes[a], &window[a], at[a])), blits);
    }

    /// The same in three parts along axis `a`: the picture, and its outermost texels on each side.
    fn write_extended(
        &mut self,
        a: usize,
        window: &[Range<i32>; 2],
        at: [u32; 2],
        blits: &mut Vec<Blit>,
    ) {
        let (size, texels) = (self.plan.axes[a].size as i32, self.picture.size());
        for (part, outermost) in
            [(i32::MIN..0, Some(0)), (0..size, None), (size..i32::MAX, Some(texels[a] - 1))]
        {
            let (mut plan, mut own, mut at) = (*self.plan, window.clone(), at);
            let mut rect = Rect { at: [0; 2], size: texels };
            own[a] = part.start.max(window[a].start)..part.end.min(window[a].end);
            if own[a].is_empty() {
                continue;
            }
            at[a] += (own[a].start - window[a].start) as u32;
            plan.axes[a].extends = false;
            if let Some(texel) = outermost {
                (rect.at[a], rect.size[a], plan.axes[a]) =
                    (texel, 1, Layout::plain(1, Edge::Clamp));
            }
            let (picture, plan) = (&self.picture.cropped(rect), &plan);
            BlitList { picture, plan, texture: self.texture, ..*self }.write(&own, at, blits);
        }
    }

    fn stretches(&self) -> bool {
        (0..2).any(|a| {
            let layout = &self.plan.axes[a];
            layout.tent
                || layout.stretched != self.picture.size()[a]
                || layout.stretched != layout.size << layout.halvings
        })
    }

    /// Copies every pairing of a run along x with a run along y from `level`.
    fn lay(&mut self, level: u32, mut runs: [Vec<BlitRange>; 2], blits: &mut Vec<Blit>) {
        let count = runs[0].len() * runs[1].len();
        if count == 0 {
            return;
        }
        let read = per_axis(|a| hull(runs[a].iter().map(|run| run.from)));
        let shares = (level > 0 || count > MAX_COPIES)
            && read[0][1].max(read[1][1]) <= self.max_texture_size;
        let mut shared = shares.then(|| self.pass_of(level, read));
        if let Some(pass) = &mut shared {
            (0..2).for_each(|a| runs[a].iter_mut().for_each(|run| run.from[0] -= read[a][0]));
            if count <= COPIES_WITH_GUTTER
                && let Some(whole) = self.texture.take_shrinking_pass()
            {
                return shrink_in_place(whole, &runs, blits);
            }
            if count > MAX_COPIES {
                let [left, width] = hull(runs[0].iter().map(|run| run.to));
                let row = runs[0].iter().map(|&run| {
                    let run = BlitRange { to: [run.to[0] - left, run.to[1]], ..run };
                    blit((BlitSource::Pass, *pass), [run, BlitRange::plain(0, 0, read[1][1])])
                });
                *pass = self.texture.add_pass([width, read[1][1]], row.collect());
                runs[0] = vec![BlitRange::plain(0, left, width)];
            }
        }
        for &down in &runs[1] {
            for &across in &runs[0] {
                let pair = [across, down];
                if let Some(pass) = shared {
                    blits.push(blit((BlitSource::Pass, pass), pair));
                } else if level == 0 {
                    self.copy_pieces(pair, blits);
                } else {
                    let pass = self.pass_of(level, pair.map(|run| run.from));
                    let pair = pair.map(|run| BlitRange { from: [0, run.from[1]], ..run });
                    blits.push(blit((BlitSource::Pass, pass), pair));
                }
            }
        }
    }

    /// Makes a pass of the texels of `level` within `[start, length]` along each axis.
    fn pass_of(&mut self, level: u32, part: [[u32; 2]; 2]) -> u32 {
        let mut blits = Vec::new();
        if level == 0 || (level == 1 && !self.stretches()) {
            self.copy_pieces(
                part.map(|[start, length]| BlitRange::plain(start, 0, length)),
                &mut blits,
            );
            return self.texture.add_pass(part.map(|side| side[1]), blits);
        }
        let [columns, rows] = per_axis(|a| self.steps(level, a, part[a]));
        for &down in &rows {
            for &across in &columns {
                let to = [across[0] - part[0][0], down[0] - part[1][0], across[1], down[1]];
                blits.push(match level {
                    1 => self.stretch([across, down], to),
                    _ => self.halve(level, [across, down], to),
                });
            }
        }
        self.texture.add_pass(part.map(|side| side[1]), blits)
    }

    /// Cuts the art in `[start, length]` of `level` into steps whose source fits on a pass.
    fn steps(&self, level: u32, a: usize, [start, length]: [u32; 2]) -> Vec<[u32; 2]> {
        let layout = &self.plan.axes[a];
        let (before, halved) = (margin(layout), (level - 1).min(layout.halvings));
        let end = (start + length)
            .min((before + layout.stretched + layout.overhang()).div_ceil(1 << halved));
        // A source is at most twice as long, with a few texels around it for the filter.
        let max = (self.max_texture_size - 4) / 2;
        let starts = (start.max(before >> halved)..end).step_by(max as usize);
        starts.map(|start| [start, max.min(end - start)]).collect()
    }

    fn halve(&mut self, level: u32, part: [[u32; 2]; 2], to: [u32; 4]) -> Blit {
        let halves = |a: usize| u32::from(level - 1 <= self.plan.axes[a].halvings);
        let below = per_axis(|a| part[a].map(|texels| texels << halves(a)));
        let axes = self.plan.axes;
        let tent = axes.map(|layout| u32::from(layout.tent && level - 1 == layout.halvings));
        let mut pass = self.pass_of(level - 1, per_axis(|a| [below[a][0], below[a][1] + tent[a]]));
        if tent != [0; 2] {
            // Sampling between texels mixes each with the next, which makes the halving a tent.
            let ([left, top], size) = (tent.map(|on| on as f32 / 2.0), below.map(|side| side[1]));
            let from = [left, top, size[0] as f32, size[1] as f32];
            let mixed = scaled(pass, from, [0, 0, size[0], size[1]], true);
            pass = self.texture.add_pass(size, vec![mixed]);
        }
        let from = [0.0, 0.0, below[0][1] as f32, below[1][1] as f32];
        scaled(pass, from, to, true)
    }

    fn stretch(&mut self, part: [[u32; 2]; 2], to: [u32; 4]) -> Blit {
        let (mut from, mut size) = ([0.0; 4], [0; 2]);
        let runs = per_axis(|a| {
            let (layout, texels) = (&self.plan.axes[a], self.picture.size()[a]);
            let ratio = f64::from(texels) / f64::from(layout.stretched);
            let first = f64::from(part[a][0] - margin(layout)) - f64::from(layout.overhang()) / 2.0;
            let [start, length] = [first, part[a][1].into()].map(|texels| texels * ratio);
            let window = start.floor() as i32 - 1..(start + length) as i32 + 2;
            (from[a], from[a + 2]) = ((start - f64::from(window.start)) as f32, length as f32);
            size[a] = window.len() as u32;
            let touches =
                layout.edge == Edge::Wrap && margin(layout) == 0 && layout.pitch == layout.size;
            runs(&Layout::plain(texels, if touches { Edge::Wrap } else { Edge::Clamp }), &window, 0)
        });
        let mut blits = Vec::new();
        self.lay(0, runs, &mut blits);
        scaled(self.texture.add_pass(size, blits), from, to, self.plan.smooth_stretch)
    }

    /// Copies from the picture's own images. A run either keeps its length or repeats one texel.
    fn copy_pieces(&mut self, runs: [BlitRange; 2], blits: &mut Vec<Blit>) {
        let read = Rect { at: runs.map(|run| run.from[0]), size: runs.map(|run| run.from[1]) };
        for piece in self.picture.pieces().iter().filter_map(|piece| piece.cropped(read)) {
            let source = piece.source_rect([0, 0], piece.place.size);
            let placed = per_axis(|a| {
                let (run, at, size) = (runs[a], piece.place.at[a], piece.place.size[a]);
                let at = if run.flip { run.from[1] - at - size } else { at };
                let to = [run.to[0] + at, size * (run.to[1] / run.from[1])];
                BlitRange {
                    from: [source.at[a], source.size[a]],
                    to,
                    flip: run.flip ^ piece.flip[a],
                }
            });
            if !self.painted {
                let source = self.texture.source_of(piece.image);
                blits.push(Blit { transposed: piece.transposed, ..blit(source, placed) });
                continue;
            }
            let [across, BlitRange { from: [first, count], to: [mut top, height], .. }] = placed;
            for same in
                piece.image.texels()[first as usize..][..count as usize].chunk_by(|a, b| a == b)
            {
                let down = BlitRange::plain(0, top, same.len() as u32 * (height / count));
                let color = Color::from_premultiplied(same[0]).0;
                blits.push(Blit { color, ..blit((BlitSource::Color, 0), [across, down]) });
                top += down.to[1];
            }
        }
    }
}

/// Adds the parts of the blit `whole` that `runs` would copy from its pass, which saves that pass.
fn shrink_in_place(whole: Blit, runs: &[Vec<BlitRange>; 2], blits: &mut Vec<Blit>) {
    for down in runs[1].iter().flat_map(|run| run.unrolled()) {
        for across in runs[0].iter().flat_map(|run| run.unrolled()) {
            let mut part = blit((whole.source, whole.index), [across, down]);
            for a in 0..2 {
                let ratio = whole.from[a + 2] / whole.to[a + 2] as f32;
                let end = whole.from[a] + whole.from[a + 2];
                part.from[a] = whole.from[a] + part.from[a] * ratio;
                part.from[a + 2] = (part.from[a + 2] * ratio).min(end - part.from[a]);
            }
            blits.push(Blit { smooth: true, ..part });
        }
    }
}

/// The clear texels before the stretched picture.
fn margin(layout: &Layout) -> u32 {
    ((layout.size << layout.halvings) - layout.stretched) / 2
}

/// The runs of one copy that make up `window` of the endless picture, put at `at`.
fn runs(layout: &Layout, window: &Range<i32>, at: u32) -> Vec<BlitRange> {
    let (size, pitch) = (layout.size as i32, layout.pitch as i32);
    let mut runs = Vec::new();
    let mut add = |start: i32, end: i32, repeated: Option<i32>, flip: bool| {
        let (first, last) = (start.max(window.start), end.min(window.end));
        if first < last {
            let within =
                [if flip { end - last } else { first.saturating_sub(start) }, last - first];
            let from = repeated.map_or(within, |texel| [texel, 1]).map(|n| n as u32);
            let to = [at + (first - window.start) as u32, (last - first) as u32];
            runs.push(BlitRange { from, to, flip });
        }
    };
    if layout.repeats() {
        for copy in window.start.div_euclid(pitch)..=window.end.div_euclid(pitch) {
            add(
                copy * pitch,
                copy * pitch + size,
                None,
                layout.edge == Edge::Mirror && copy & 1 == 1,
            );
        }
        return runs;
    }
    add(0, size, None, false);
    if layout.edge == Edge::Clamp {
        add(i32::MIN, 0, Some(0), false);
        add(size, i32::MAX, Some(size - 1), false);
    }
    runs
}

/// The `[start, length]` that holds all of `parts`.
fn hull(parts: impl Iterator<Item = [u32; 2]>) -> [u32; 2] {
    let (start, end) = parts
        .fold((u32::MAX, 0), |(start, end), [at, length]| (start.min(at), end.max(at + length)));
    [start, end - start]
}

fn scaled(pass: u32, from: [f32; 4], to: [u32; 4], smooth: bool) -> Blit {
    Blit { from, to, smooth, ..blit((BlitSource::Pass, pass), [BlitRange::plain(0, 0, 0); 2]) }
}

fn blit((source, index): (BlitSource, u32), [x, y]: [BlitRange; 2]) -> Blit {
    Blit {
        source,
        index,
        color: [0; 4],
        from: [x.from[0], y.from[0], x.from[1], y.from[1]].map(|texels| texels as f32),
        to: [x.to[0], y.to[0], x.to[1], y.to[1]],
        flip: [x.flip, y.flip],
        transposed: false,
        smooth: false,
    }
}

//! Which texels a pixel is made of.

use crankie_core::backend::{Axis, Tiling};
use crankie_core::{Filter, Picture};

pub struct Texels {
    pub size: [u32; 2],
    pub rows: Vec<Vec<[u8; 4]>>,
}

impl Texels {
    pub fn of(picture: &Picture) -> Self {
        let size = picture.size();
        let mut rows = vec![vec![[0; 4]; size[0] as usize]; size[1] as usize];
        (0..).zip(&mut rows).for_each(|(y, row)| picture.read_row(y, row));
        Self { size, rows }
    }

    pub fn joined(parts: &[Self], axis: usize) -> Self {
        let rows: Vec<Vec<_>> = match axis {
            0 => (0..parts[0].rows.len())
                .map(|y| parts.iter().flat_map(|part| part.rows[y].clone()).collect())
                .collect(),
            _ => parts.iter().flat_map(|part| part.rows.clone()).collect(),
        };
        Self { size: [rows[0].len() as u32, rows.len() as u32], rows }
    }
}

/// The texels that the pixel around `at` is made of along one axis, each once and with its weight.
/// It is averaged over `footprint` pixels.
pub fn weights(axis: &Axis, filter: Filter, at: f64, footprint: f64) -> Vec<(usize, f64)> {
    let mut terms = terms(axis, filter, at, footprint);
    terms.sort_by_key(|term| term.0);
    terms
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()))
        .collect()
}

fn terms(axis: &Axis, filter: Filter, at: f64, footprint: f64) -> Vec<(usize, f64)> {
    let (count, step) = (i64::from(axis.texels), 1.0 / axis.texel);
    let tie = if filter == Filter::Nearest { Axis::TIE } else { 0.0 };
    let centre = (at + tie - axis.start) * step;
    // A filter over many whole copies gives their mean.
    let spread = (step * footprint).min(16.0 * count as f64);
    let texel = |copy: i64, within: i64| {
        let mirrored = matches!(axis.tiling, Tiling::Repeat { mirror: true, .. }) && copy % 2 != 0;
        (if axis.flip ^ mirrored { count - 1 - within } else { within }) as usize
    };
    // One copy on its own: clamped, and weighted by how much of the pixel it covers.
    let alone = |copy: i64, centre: f64, extend: [bool; 2]| {
        let start = if extend[0] { f64::NEG_INFINITY } else { 0.0 };
        let end = if extend[1] { f64::INFINITY } else { count as f64 };
        let covered = match filter {
            Filter::Nearest => f64::from(u8::from((start..end).contains(&centre))),
            _ => overlap([centre - step / 2.0, centre + step / 2.0], [start, end]) / step,
        };
        let terms = if covered > 0.0 { kernel(filter, centre, spread) } else { Vec::new() };
        terms
            .into_iter()
            .map(move |(at, weight)| (texel(copy, at.clamp(0, count - 1)), weight * covered))
    };
    match axis.tiling {
        Tiling::Once { extend } => alone(0, centre, extend).collect(),
        Tiling::Repeat { gap: 0.0, .. } => {
            let wrapped = |(at, weight): (i64, f64)| {
                (texel(at.div_euclid(count), at.rem_euclid(count)), weight)
            };
            kernel(filter, centre, spread).into_iter().map(wrapped).collect()
        }
        Tiling::Repeat { gap, .. } => {
            let period = count as f64 + gap;
            let copies = ((centre - step) / period).floor() as i64
                ..=((centre + step) / period).floor() as i64;
            copies.flat_map(|copy| alone(copy, centre - copy as f64 * period, [false; 2])).collect()
        }
    }
}

/// A filter's weights on an endless row of texels, for a pixel `step` texels wide.
fn kernel(filter: Filter, centre: f64, step: f64) -> Vec<(i64, f64)> {
    let radius = step.max(1.0);
    let weight = |texel: f64| match filter {
        Filter::Nearest => f64::from(u8::from(texel == centre.floor())),
        Filter::Linear => (1.0 - (texel + 0.5 - centre).abs() / radius).max(0.0),
        Filter::Sharp => overlap([centre - step / 2.0, centre + step / 2.0], [texel, texel + 1.0]),
    };
    let near = (centre - radius).floor() as i64..=(centre + radius).floor() as i64;
    let total: f64 = near.clone().map(|texel| weight(texel as f64)).sum();
    near.map(|texel| (texel, weight(texel as f64) / total))
        .filter(|&(_, weight)| weight > 0.0)
        .collect()
}

fn overlap(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[1].min(b[1]) - a[0].max(b[0])).max(0.0)
}

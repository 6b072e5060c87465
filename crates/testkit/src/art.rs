//! Made-up pictures. Each is the same for the same arguments.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::Shot;

/// One colour, given with straight alpha.
pub fn plain(size: [u32; 2], color: [u8; 4]) -> Shot {
    Shot::paint(size, |_, _| color)
}

/// Opaque, with the column in red and the row in green, so that a pixel tells which texel it shows.
pub fn ruler(size: [u32; 2]) -> Shot {
    Shot::paint(size, |x, y| [x as u8, y as u8, (x >> 8) as u8, 255])
}

/// An opaque random colour in each texel.
pub fn noise(size: [u32; 2], seed: u64) -> Shot {
    let mut rng = Rng::with_seed(seed);
    Shot::paint(size, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255])
}

/// Rectangles that are clear, solid or translucent, and flat or noisy: the worst case for filters,
/// and every case for culling.
pub fn patches(size: [u32; 2], seed: u64) -> Shot {
    let mut rng = Rng::with_seed(seed);
    let patch = size.map(|side| rng.u32(side / 8 + 1..=side));
    Shot::paint(size, |x, y| {
        let mut own = Rng::with_seed(seed << 16 ^ u64::from(x / patch[0] * 251 + y / patch[1]));
        let (kind, flat) = (own.u8(..6), [own.u8(..), own.u8(..), own.u8(..), 255]);
        match kind {
            0 | 1 => [0; 4],
            2 => flat,
            3 | 4 => [rng.u8(..), rng.u8(..), rng.u8(..), 255],
            _ => [rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..)],
        }
    })
}

/// Opaque, smooth colours that tile both ways.
pub fn waves(size: [u32; 2], seed: u64) -> Shot {
    let mut rng = Rng::with_seed(seed);
    let channels = [(); 3].map(|()| [rng.f64() * 120.0 + 65.0, rng.f64(), rng.f64()]);
    let [across, down] = [0, 1].map(|a| {
        let sines = |at: u32| {
            let share = f64::from(at) / f64::from(size[a]);
            channels.map(|channel| (TAU * (share + channel[1 + a])).sin())
        };
        (0..size[a]).map(sines).collect::<Vec<_>>()
    });
    Shot::paint(size, |x, y| {
        let [red, green, blue] = [0, 1, 2].map(|c| {
            (channels[c][0] + 30.0 * across[x as usize][c] + 20.0 * down[y as usize][c]) as u8
        });
        [red, green, blue, 255]
    })
}

/// Smooth ground under a clear sky, like a real layer. It tiles along x.
pub fn ridge(size: [u32; 2], seed: u64) -> Shot {
    let phase = Rng::with_seed(seed).f64();
    let crest = |column: u32| {
        let turn = TAU * ((f64::from(column) + 0.5) / f64::from(size[0]) + phase);
        f64::from(size[1]) * (0.4 + 0.15 * turn.sin() + 0.05 * (3.0 * turn).sin())
    };
    let crests: Vec<f64> = (0..size[0]).map(crest).collect();
    cut_out(size, seed, |x, y| y - crests[x as usize])
}

/// A smooth oval on a clear ground, like a real sprite.
pub fn oval(size: [u32; 2], seed: u64) -> Shot {
    let [a, b] = size.map(|side| f64::from(side) / 2.0);
    cut_out(size, seed, |x, y| (0.9 - (x / a - 1.0).hypot(y / b - 1.0)) * a.min(b))
}

/// Waves, kept where `depth` in texels is positive, with a soft edge.
fn cut_out(size: [u32; 2], seed: u64, depth: impl Fn(f64, f64) -> f64) -> Shot {
    let colors = waves(size, seed);
    Shot::paint(size, |x, y| {
        let [red, green, blue, _] = colors.at(x, y);
        [red, green, blue, (depth(f64::from(x) + 0.5, f64::from(y) + 0.5) * 100.0) as u8]
    })
}

/// A map of `grid` cells of 16 texels, as a pack holds it. Its four tiles are cut from the top-left
/// of `image`; the upper third is empty, and an object that is turned stands there.
pub fn packed_map(grid: [u32; 2], image: &str) -> String {
    let mut rng = Rng::with_seed(1);
    let cells = (0..grid[0] * grid[1])
        .map(|index| [1, if index < grid[0] * grid[1] / 3 { 0 } else { rng.u32(1..=4) }]);
    let map = serde_json::json!({
        "crankie_map": 1,
        "size": grid.map(|cells| 16 * cells),
        "grid": grid,
        "cell": [16, 16],
        "reversed": [false, false],
        "images": [image],
        "sprites": ([0, 16, 32, 48].map(|x| [(0, [x, 0, 16, 16], 1)])),
        "tiles": ([0, 1, 2, 3].map(|sprite| (sprite, [0, 0]))),
        "cells": cells.collect::<Vec<_>>(),
        "objects": [[0, [100, 40], [48, 32], 20, 1]],
    });
    map.to_string()
}

//! Seeded chance: dice, and noise that tiles.

use super::{TAU, lerp};

/// A seeded stream of random numbers.
pub struct Dice(fastrand::Rng);

impl Dice {
    /// The same seed gives the same stream.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Anything from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.0.f32())
    }

    /// Anything within `reach` of zero.
    pub fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }
}

/// Gradient noise, roughly from -1 to 1, that repeats with its tile.
#[derive(Clone, Copy)]
pub struct Noise {
    seed: u32,
    tile: [f32; 2],
    cells: [i32; 2],
}

impl Noise {
    /// Noise that repeats every `width` in x, with features of about `size`.
    pub fn new(seed: u32, width: f32, size: f32) -> Self {
        Self::tiled(seed, [width, size * 256.0], size)
    }

    /// Noise that repeats in both directions.
    pub fn tiled(seed: u32, tile: [f32; 2], size: f32) -> Self {
        Self { seed, tile, cells: tile.map(|side| (side / size).round().max(1.0) as i32) }
    }

    /// One smooth octave.
    pub fn at(self, x: f32, y: f32) -> f32 {
        let (u, v) = self.in_cells(x, y);
        let (column, row) = (u.floor(), v.floor());
        let corner = |right: f32, down: f32| {
            let (sin, cos) =
                self.dice((column + right) as i32, (row + down) as i32).between(0.0, TAU).sin_cos();
            cos * (u - column - right) + sin * (v - row - down)
        };
        let blend = |t: f32| t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let across = |down| lerp(corner(0.0, down), corner(1.0, down), blend(u - column));
        1.6 * lerp(across(0.0), across(1.0), blend(v - row))
    }

    /// Several octaves, each half the size and strength of the last.
    pub fn rough(self, x: f32, y: f32, octaves: u32) -> f32 {
        (0..octaves).map(|n| self.octave(n).at(x, y) / (1 << n) as f32).sum()
    }

    /// One octave of flat triangular facets, which meet in straight creases.
    pub fn faceted(self, x: f32, y: f32) -> f32 {
        let (u, v) = self.in_cells(x, y);
        let u = u + 0.5 * v;
        let (column, row) = (u.floor(), v.floor());
        let (du, dv) = (u - column, v - row);
        let corner =
            |right: i32, down: i32| self.dice(column as i32 + right, row as i32 + down).within(1.0);
        let between = if du > dv { corner(1, 0) } else { corner(0, 1) };
        corner(0, 0) * (1.0 - du.max(dv)) + between * (du - dv).abs() + corner(1, 1) * du.min(dv)
    }

    fn in_cells(self, x: f32, y: f32) -> (f32, f32) {
        (
            x / self.tile[0] * self.cells[0] as f32 + 0.37,
            y / self.tile[1] * self.cells[1] as f32 + 0.61,
        )
    }

    fn octave(self, n: u32) -> Self {
        Self { seed: self.seed + 1000 * n, cells: self.cells.map(|count| count << n), ..self }
    }

    fn dice(self, column: i32, row: i32) -> Dice {
        let cell =
            column.rem_euclid(self.cells[0]) as u64 | (row.rem_euclid(self.cells[1]) as u64) << 20;
        let seed = (cell | u64::from(self.seed) << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Dice::new(seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_varies_and_repeats_with_its_tile() {
        let noise = Noise::tiled(7, [300.0, 170.0], 45.0);
        let here = noise.rough(12.0, 34.0, 3);
        assert!((here - noise.rough(312.0, -136.0, 3)).abs() < 1e-4);
        assert!((here - noise.rough(40.0, 34.0, 3)).abs() > 1e-2);
    }
}

//! A smooth field over the picture, from values that are known only along the cut.

use super::lerp;

/// The most cells of the finest grid along either axis.
const MAX_CELLS: usize = 640;
/// How much a cell heeds the coarser grid, where a cut straight through it weighs 1.
const SMOOTHING: f32 = 0.5;

/// A known value for each channel, and how much each counts.
pub struct Sample {
    /// In texels.
    pub at: [f32; 2],
    pub value: [f32; 4],
    pub weight: [f32; 4],
}

/// A grid of values over a picture.
pub struct Field {
    size: [usize; 2],
    cells: [usize; 2],
    /// Whether its last row lies above its first.
    wraps: bool,
    values: Vec<[f32; 4]>,
}

impl Field {
    /// Fills ever finer grids, each from the samples and from the one before. So detail stays by
    /// the cut, and only what is broad reaches far.
    pub fn new(size: [usize; 2], wraps: bool, samples: &[Sample]) -> Self {
        let longest = size[0].max(size[1]);
        let finest = longest.div_ceil(MAX_CELLS);
        let mut field = Self { size, cells: [1; 2], wraps, values: vec![[0.0; 4]] };
        for level in (0..=(longest / finest).ilog2()).rev() {
            field = field.refined(finest << level, samples);
        }
        field
    }

    /// The values along row `y`, to be read with [`Self::neighbours`].
    pub fn row(&self, y: f32) -> Vec<[f32; 4]> {
        let ([upper, lower], share) = self.neighbours(1, y);
        let row = |y: usize| &self.values[y * self.cells[0]..][..self.cells[0]];
        row(upper).iter().zip(row(lower)).map(|(&a, &b)| lerp(a, b, share)).collect()
    }

    /// The cells on either side of a position along `axis`, and the share of the second.
    pub fn neighbours(&self, axis: usize, position: f32) -> ([usize; 2], f32) {
        let count = self.cells[axis] as isize;
        let at = (position + 0.5) * count as f32 / self.size[axis] as f32 - 0.5;
        let cell = |index: isize| match self.wraps && axis == 1 {
            true => index.rem_euclid(count) as usize,
            false => index.clamp(0, count - 1) as usize,
        };
        ([0, 1].map(|by| cell(at.floor() as isize + by)), at - at.floor())
    }

    fn refined(&self, side: usize, samples: &[Sample]) -> Self {
        let cells = self.size.map(|length| length.div_ceil(side));
        let mut finer = Self { cells, values: Vec::new(), ..*self };
        let centre = |a: usize, cell: usize| {
            (cell as f32 + 0.5) * self.size[a] as f32 / cells[a] as f32 - 0.5
        };
        let columns: Vec<_> = (0..cells[0]).map(|x| self.neighbours(0, centre(0, x))).collect();
        for y in 0..cells[1] {
            let row = self.row(centre(1, y));
            finer.values.extend(columns.iter().map(|&([a, b], share)| lerp(row[a], row[b], share)));
        }
        let mut weights = vec![[SMOOTHING * side as f32; 4]; finer.values.len()];
        for Sample { at, value, weight } in samples {
            let [across, down] = [0, 1].map(|a| {
                let ([first, second], share) = finer.neighbours(a, at[a]);
                [(first, 1.0 - share), (second, share)]
            });
            for ((x, x_share), (y, y_share)) in
                across.into_iter().flat_map(|x| down.map(|y| (x, y)))
            {
                let cell = y * cells[0] + x;
                for c in 0..4 {
                    let (added, mean) = (weight[c] * x_share * y_share, &mut finer.values[cell][c]);
                    weights[cell][c] += added;
                    *mean += (value[c] - *mean) * added / weights[cell][c];
                }
            }
        }
        finer
    }
}

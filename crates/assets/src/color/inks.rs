//! The table of a printer's profile. `moxcms` resamples it, and ends up to 15 levels from Chromium, so it
//! is read here as it is. Chromium uses no black: its decoder has folded that into the other three inks.

use moxcms::{ColorProfile, DataColorSpace, LutStore, LutWarehouse};

/// From XYZ under D50 to linear sRGB.
const TO_SRGB: [[f32; 3]; 3] = [
    [3.134_112, -1.617_392, -0.490_633],
    [-0.978_787, 1.916_28, 0.033_455],
    [0.071_983, -0.228_986, 1.405_385],
];

pub(super) struct InkTable {
    points: usize,
    /// Four curves, a grid of Lab colours, and three curves. All run from 0 to 1.
    inputs: Vec<f32>,
    grid: Vec<f32>,
    outputs: Vec<f32>,
}

impl InkTable {
    /// There is none for the rare profiles that are built otherwise.
    pub fn of(profile: &ColorProfile) -> Option<Self> {
        let Some(LutWarehouse::Lut(table)) = &profile.lut_a_to_b_perceptual else { return None };
        let [inputs, grid, outputs] = [&table.input_table, &table.clut_table, &table.output_table]
            .map(|store| match store {
                LutStore::Store8(levels) => {
                    levels.iter().map(|&level| f32::from(level) / 255.0).collect::<Vec<_>>()
                }
                LutStore::Store16(levels) => {
                    levels.iter().map(|&level| f32::from(level) / 65535.0).collect()
                }
            });
        let points = usize::from(table.num_clut_grid_points);
        let is_sound = (profile.color_space, profile.pcs)
            == (DataColorSpace::Cmyk, DataColorSpace::Lab)
            && points >= 2
            && grid.len() as u64 == 3 * (points as u64).pow(4)
            && inputs.len() >= 8
            && outputs.len() >= 6;
        is_sound.then_some(Self { points, inputs, grid, outputs })
    }

    /// The sRGB of the inks that are the inverse of `rgb`.
    pub fn convert(&self, [red, green, blue]: [u8; 3]) -> [u8; 3] {
        let inks = [!red, !green, !blue, 0];
        let at: [_; 4] = std::array::from_fn(|ink| {
            between(curve(&self.inputs, 4, ink, f32::from(inks[ink]) / 255.0), self.points)
        });
        let mut lab = [0.0; 3];
        for corner in 0..16 {
            let (index, weight) = (0..4).fold((0, 1.0), |(index, weight), ink| {
                let ((low, share), step) = (at[ink], corner >> ink & 1);
                (
                    index * self.points + low + step,
                    weight * if step == 1 { share } else { 1.0 - share },
                )
            });
            (0..3).for_each(|c| lab[c] += weight * self.grid[3 * index + c]);
        }
        let [l, a, b] = [0, 1, 2].map(|c| curve(&self.outputs, 3, c, lab[c]));
        let xyz = lab_to_xyz(100.0 * l, 255.0 * a - 128.0, 255.0 * b - 128.0);
        TO_SRGB.map(|[x, y, z]| {
            let level = match x * xyz[0] + y * xyz[1] + z * xyz[2] {
                light @ ..=0.003_130_8 => 12.92 * light,
                light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
            };
            (255.0 * level + 0.5) as u8
        })
    }
}

fn lab_to_xyz(l: f32, a: f32, b: f32) -> [f32; 3] {
    let light =
        |root: f32| if root > 6.0 / 29.0 { root.powi(3) } else { (root - 4.0 / 29.0) / 7.787 };
    let y = (l + 16.0) / 116.0;
    [0.9642 * light(y + a / 500.0), light(y), 0.8249 * light(y - b / 200.0)]
}

/// The value at `x` of one of `count` curves that lie end to end.
fn curve(curves: &[f32], count: usize, index: usize, x: f32) -> f32 {
    let length = curves.len() / count;
    let (low, share) = between(x, length);
    let points = &curves[index * length + low..];
    points[0] + (points[1] - points[0]) * share
}

/// The one of `points` even steps that is at or before `x`, and how far `x` is on to the next.
fn between(x: f32, points: usize) -> (usize, f32) {
    let at = x.clamp(0.0, 1.0) * (points - 1) as f32;
    let low = (at as usize).min(points - 2);
    (low, at - low as f32)
}

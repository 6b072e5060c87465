//! How far two pictures differ.

use crate::Shot;

/// Differences between two pictures, in levels of 255.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    /// The largest in any channel of any pixel.
    pub most: u8,
    /// The mean over all channels and pixels.
    pub mean: f64,
    /// The mean of the worst column or row. A seam shows here.
    pub line: f64,
}

/// The largest [`Difference`] that passes.
pub type Tolerance = Difference;

impl Difference {
    /// For renderers at scale 1.
    pub const AT_SCALE_ONE: Self = Self { most: 6, mean: 1.0, line: 6.0 };
    /// For renderers and hosts at any scale: a mean of one level, and no seam.
    pub const AT_ANY_SCALE: Self = Self { most: 255, mean: 1.0, line: 8.0 };
    /// For the host scenes, whose art is smooth: also no crack, which a slanted line would spread
    /// over many rows.
    pub const FOR_HOST_SCENES: Self = Self { most: 40, ..Self::AT_ANY_SCALE };
    /// The same bytes.
    pub const NONE: Self = Self { most: 0, mean: 0.0, line: 0.0 };

    /// Compares two pictures of one size.
    #[track_caller]
    pub fn between(expected: &Shot, actual: &Shot) -> Self {
        assert_eq!(expected.size, actual.size, "the pictures differ in size");
        let [width, height] = expected.size.map(|side| side as usize);
        let (mut columns, mut rows, mut most) = (vec![0.0; width], vec![0.0; height], 0);
        for (index, levels) in levels(expected, actual).enumerate() {
            let mean = levels.map(f64::from).iter().sum::<f64>() / 4.0;
            columns[index % width] += mean / height as f64;
            rows[index / width] += mean / width as f64;
            most = levels.into_iter().fold(most, u8::max);
        }
        let line = columns.iter().chain(&rows).copied().fold(0.0, f64::max);
        Self { most, mean: rows.iter().sum::<f64>() / height as f64, line }
    }
}

/// Fails unless the pictures agree. A failure leaves both, and their difference, as PNG files.
#[track_caller]
pub fn assert_close(name: &str, expected: &Shot, actual: &Shot, tolerance: Tolerance) {
    let found = Difference::between(expected, actual);
    if found.most <= tolerance.most && found.mean <= tolerance.mean && found.line <= tolerance.line
    {
        return;
    }
    let magnified = levels(expected, actual).map(|levels| {
        let level = levels.into_iter().fold(0, u8::max).saturating_mul(8);
        [level, level, level, 255]
    });
    let difference = Shot { size: expected.size, pixels: magnified.collect() };
    let stem: String =
        name.chars().take_while(|&c| c != '\n').filter(|c| c.is_alphanumeric()).take(60).collect();
    let folder = std::env::temp_dir().join("crankie-failures").join(stem);
    std::fs::create_dir_all(&folder).expect("a folder for the pictures");
    for (file, shot) in
        [("expected.png", expected), ("actual.png", actual), ("difference.png", &difference)]
    {
        shot.save(&folder.join(file)).expect("the picture is written");
    }
    panic!("{name}\nfound {found:?}\nallowed {tolerance:?}\nsee {}", folder.display());
}

fn levels<'a>(a: &'a Shot, b: &'a Shot) -> impl Iterator<Item = [u8; 4]> + 'a {
    a.pixels
        .iter()
        .zip(&b.pixels)
        .map(|(a, b)| std::array::from_fn(|channel| a[channel].abs_diff(b[channel])))
}

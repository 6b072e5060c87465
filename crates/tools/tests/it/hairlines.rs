//! The hairline finder.

use crankie_tools::hairlines::{Flaw, find};

use crate::scenes::{Pixel, hills, noise, paint};

#[test]
fn clear_faint_and_off_colour_lines_are_counted_at_either_edge_of_either_axis() {
    type Spoil = fn(Pixel) -> Pixel;
    let spoils: [(Flaw, Spoil); 5] = [
        (Flaw::Clear, |_| [0; 4]),
        (Flaw::Faint, |[r, g, b, a]| [r, g, b, a / 2]),
        (Flaw::Faint, |[r, g, b, a]| [r, g, b, a.min(238)]),
        (Flaw::OffColor, |[r, g, b, a]| [r / 2, g / 2, b / 2, a]),
        (Flaw::OffColor, |_| [255; 4]),
    ];
    for (flaw, spoil) in spoils {
        for lines in [[0, 1], [1, 0], [1, 1], [0, 3], [2, 5], [8, 0], [8, 8]] {
            let length = lines[0] + 320 + lines[1];
            let pixel = |along: u32, across: u32| {
                let art = hills(along + 320 - lines[0], across);
                if (lines[0]..lines[0] + 320).contains(&along) { art } else { spoil(art) }
            };
            let pictures = [paint([length, 100], pixel), paint([100, length], |x, y| pixel(y, x))];
            for (axis, picture) in pictures.iter().enumerate() {
                let found = find(picture, axis).map(|found| (found.flaw, found.lines));
                assert_eq!(found, Some((flaw, lines)), "along axis {axis}");
            }
        }
    }
}

#[test]
fn a_feathered_edge_is_cropped_to_where_it_is_solid() {
    let feathered = |x: u32, y| hills(x, y).map(|part| part.min((64 * (320 - x)).min(255) as u8));
    assert_eq!(find(&paint([320, 100], feathered), 0).unwrap().lines, [0, 3]);
}

#[test]
fn what_is_drawn_on_purpose_is_no_hairline() {
    const INK: Pixel = [40, 40, 40, 255];
    const WALL: Pixel = [180, 120, 90, 255];
    type Paint = fn(u32, u32) -> Pixel;
    let cases: [(&str, [u32; 2], Paint); 9] =
        [
            ("hills", [320, 100], hills),
            ("noise", [320, 100], |x, y| [noise(x, y), noise(y, x), 0, noise(x + 7, y)]),
            ("bricks", [320, 100], |x, y| if x % 40 < 2 || y % 20 < 2 { INK } else { WALL }),
            ("grid", [64, 64], |x, y| if x == 0 || y == 0 { INK } else { WALL }),
            ("stripe", [64, 64], |x, _| if x < 8 { INK } else { WALL }),
            ("fence", [320, 100], |x, _| {
                if x % 16 < 12 { [noise(x / 16, 0), 90, 0, 255] } else { [0; 4] }
            }),
            ("disc", [104, 104], |x, y| {
                if (f64::from(x) - 51.5).hypot(f64::from(y) - 51.5) < 50.0 { WALL } else { [0; 4] }
            }),
            ("glow", [64, 64], |x, _| [255, 255, 255, (8 * x.min(63 - x)) as u8]),
            ("tower", [320, 100], |x, _| if (250..317).contains(&x) { WALL } else { [0; 4] }),
        ];
    for (name, size, pixel) in cases {
        assert_eq!([0, 1].map(|axis| find(&paint(size, pixel), axis)), [None; 2], "{name}");
    }
}

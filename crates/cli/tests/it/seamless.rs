//! `crankie seamless`.

use std::collections::BTreeSet;

use image::RgbaImage;

use crate::sandbox::{Pixel, Sandbox, fails, said, succeed};

/// From 0 to 255, with no pattern.
fn noise(x: u32, y: u32) -> u32 {
    let mixed = (x * 7919 + y * 104_729 + 1).wrapping_mul(2_654_435_761);
    (mixed ^ mixed >> 15).wrapping_mul(2_246_822_519) >> 24
}

/// A grainy scene that grows lighter to the right and downward.
fn photo(x: u32, y: u32) -> Pixel {
    let grain = noise(x, y) / 64;
    [30 + x / 2 + y / 4 + grain, 60 + x / 3 + grain, 200 - y + grain, 255].map(|c| c as u8)
}

fn made(size: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel, axis: &str) -> RgbaImage {
    let sandbox = Sandbox::new("");
    sandbox.paint("in.png", size, pixel);
    succeed(&mut sandbox.crankie(&format!("seamless in.png -o out.png --axis {axis}")));
    let result = sandbox.picture("out.png");
    for (own, before, is_kept) in
        [(result.width(), size[0], axis == "y"), (result.height(), size[1], axis == "x")]
    {
        assert!(own <= before && 4 * own >= 3 * before && (own == before || !is_kept), "{own}");
    }
    result
}

/// The largest step between two neighbours along `axis`, round the edge too.
fn largest_step(picture: &RgbaImage, axis: u32) -> u8 {
    let step = |(x, y, own): (u32, u32, &image::Rgba<u8>)| {
        let next = picture[((x + 1 - axis) % picture.width(), (y + axis) % picture.height())];
        (0..4).map(|c| own[c].abs_diff(next[c])).max().unwrap()
    };
    picture.enumerate_pixels().map(step).max().unwrap()
}

#[test]
fn a_difference_in_light_is_spread_along_either_axis_or_both() {
    // The ends differ by 120 and by 160 levels, and the grain by 3.
    for (axis, joined) in [("x", &[0][..]), ("y", &[1]), ("both", &[0, 1])] {
        let result = made([240, 160], photo, axis);
        for &along in joined {
            let step = largest_step(&result, along);
            assert!(step <= 10, "{axis}: a step of {step}");
        }
    }
}

#[test]
fn fog_thins_out_smoothly() {
    let result = made([200, 60], |x, _| [255, 255, 255, 20 + x as u8], "x");
    assert!(largest_step(&result, 0) <= 6, "{}", largest_step(&result, 0));
}

#[test]
fn a_slope_is_bent_to_meet_itself_and_leaves_no_ghost() {
    let hill = |x: u32, y: u32| {
        let cover = (f64::from(y) - 60.0 - f64::from(x) / 12.0).clamp(0.0, 1.0);
        [30, 90, 40, (255.0 * cover) as u8]
    };
    let result = made([300, 160], hill, "x");
    let alphas = |x: u32| (0..160).map(move |y| (x, y)).map(|at| result[at][3]);
    let height = |x: u32| alphas(x % result.width()).map(u32::from).sum::<u32>();
    for x in 0..result.width() {
        assert!(height(x).abs_diff(height(x + 1)) <= 2 * 255, "a cliff at {x}");
        assert!(alphas(x).filter(|alpha| (8..248).contains(alpha)).count() <= 4, "a ghost at {x}");
    }
}

#[test]
fn things_are_kept_whole_or_not_at_all() {
    // Dark posts, 6 wide, at uneven distances on a grainy wall.
    let is_post =
        |x: u32| [0, 31, 77, 140, 186, 231, 290].iter().any(|left| (*left..left + 6).contains(&x));
    let wall = |x, y| {
        if is_post(x) {
            [10, 10, 10, 255]
        } else {
            [150 + (x / 6) as u8, 200, 200 + (noise(x, y) / 8) as u8, 255]
        }
    };
    let result = made([300, 80], wall, "x");
    assert!(result.pixels().all(|pixel| pixel[1] < 40 || pixel[1] > 170), "a post is ghosted");
    let row: Vec<bool> =
        (0..2 * result.width()).map(|x| result[(x % result.width(), 40)][1] < 40).collect();
    let runs: Vec<&[bool]> = row.chunk_by(|a, b| a == b).collect();
    assert!(runs[1..runs.len() - 1].iter().all(|run| !run[0] || run.len() == 6));
}

#[test]
fn pixel_art_gains_no_colours_and_keeps_its_grid() {
    let art = |x: u32, y: u32| match y > 14 + x / 8 + noise(x / 3, 0) / 100 {
        true => [40, 80 + 30 * (noise(x, y) / 128) as u8, 30, 255],
        false => [90, 150, 250, 255],
    };
    let result = made([320, 160], |x, y| art(x / 4, y / 4), "x");
    let colors: BTreeSet<Pixel> = result.pixels().map(|pixel| pixel.0).collect();
    assert_eq!(colors, [[40, 80, 30, 255], [40, 110, 30, 255], [90, 150, 250, 255]].into());
    assert!(result.enumerate_pixels().all(|(x, y, own)| *own == result[(x / 4 * 4, y / 4 * 4)]));
    let sky = |x: u32| (0..160).filter(|&y| result[(x % result.width(), y)][2] == 250).count();
    assert!((0..result.width()).all(|x| sky(x).abs_diff(sky(x + 1)) <= 12));
}

#[test]
fn a_pattern_is_cut_at_its_own_period() {
    let pattern = |x: u32, y: u32| {
        [noise(x % 113, y) as u8, noise(y, x % 113) as u8, 2 * (x % 113) as u8, 255]
    };
    let result = made([1100, 24], pattern, "x");
    assert_eq!(result.width() % 113, 0);
    assert!(result.enumerate_pixels().all(|(x, y, own)| *own == result[(x % 113, y)]));
}

#[test]
fn a_picture_that_tiles_is_left_as_it_is() {
    let sandbox = Sandbox::new("");
    let output = succeed(&mut sandbox.crankie("seamless rainbow.png -o out.webp"));
    assert!(said(&output).contains("already tiled along x"));
    assert_eq!(sandbox.picture("out.webp"), sandbox.picture("rainbow.png"));
}

#[test]
fn any_small_size_works_or_is_refused() {
    for size in [[8, 1], [9, 2], [8, 8], [11, 300], [15, 9], [700, 1]] {
        made(size, |x, y| [(255 * x / size[0]) as u8, noise(0, y) as u8, 9, 255], "x");
    }
    let sandbox = Sandbox::new("");
    sandbox.paint("in.png", [7, 90], |x, _| [30 * x as u8, 0, 0, 255]);
    fails(&mut sandbox.crankie("seamless in.png -o out.png"), 1, "under 8 pixels");
}

#[test]
fn the_input_is_never_replaced_and_nothing_is_half_written() {
    let sandbox = Sandbox::new("");
    let before = sandbox.read("posts.png");
    std::fs::hard_link(sandbox.path("posts.png"), sandbox.path("link.png")).unwrap();
    for output in ["posts.png", "./posts.png", "link.png"] {
        fails(
            &mut sandbox.crankie(&format!("seamless posts.png -o {output}")),
            1,
            "one of the inputs",
        );
    }
    fails(&mut sandbox.crankie("seamless posts.png -o out.jpg"), 1, "clear parts");
    fails(&mut sandbox.crankie("seamless posts.png -o out.tif"), 2, ".png, .jpg or .webp");
    fails(&mut sandbox.crankie("seamless scene.toml -o out.png"), 1, "cannot use scene.toml");
    assert_eq!((sandbox.read("posts.png"), sandbox.new_files()), (before, vec!["link.png".into()]));
}

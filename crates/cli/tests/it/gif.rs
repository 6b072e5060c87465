//! GIF: colours, dithering, delays and `--max-size`.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::sandbox::{POSTS, RAINBOW, Sandbox, assert_same, fails, mean_difference};

/// `a.gif` as a browser would show it.
struct Played {
    pixels: Vec<u8>,
    /// In hundredths of a second.
    delays: Vec<u32>,
    size: (u32, u32),
}

fn play(sandbox: &Sandbox) -> Played {
    let frames = GifDecoder::new(Cursor::new(sandbox.read("a.gif")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    Played {
        size: frames[0].buffer().dimensions(),
        delays: frames.iter().map(|frame| frame.delay().numer_denom_ms().0 / 10).collect(),
        pixels: frames.into_iter().flat_map(|frame| frame.into_buffer().into_raw()).collect(),
    }
}

#[test]
fn few_colours_are_exact_and_delays_add_up() {
    let sandbox = Sandbox::new(POSTS);
    sandbox.render("--duration 3 -o a.gif");
    let played = play(&sandbox);
    assert_same(played.pixels, sandbox.raw("--duration 3"));
    assert_eq!(played.delays.iter().sum::<u32>(), 300);
    assert!(played.delays.iter().all(|delay| [3, 4].contains(delay)));
}

#[test]
fn all_of_256_colours_are_exact_even_if_they_show_one_at_a_time() {
    let sandbox = Sandbox::new(
        "size = [1, 1]\nfilter = 'nearest'\n[[layer]]\nimage = 'all.png'\nvelocity = [-30, 0]",
    );
    sandbox.paint("all.png", [256, 1], |x, _| [x as u8, 7, 9, 255]);
    sandbox.render("--frames 256 -o a.gif");
    assert_same(play(&sandbox).pixels, sandbox.raw("--frames 256"));
}

#[test]
fn clear_pixels_stay_clear_and_leave_no_trail() {
    let sandbox = Sandbox::new(&POSTS.replace("#204080", "transparent"));
    sandbox.render("--frames 20 -o a.gif");
    assert_same(play(&sandbox).pixels, sandbox.raw("--frames 20"));
    sandbox.write("scene.toml", "size = [2, 2]");
    sandbox.render("--frames 2 -o a.gif");
    assert_same(play(&sandbox).pixels, [0; 32]);
}

#[test]
fn many_colours_share_one_palette_on_any_number_of_threads() {
    let sandbox = Sandbox::new(RAINBOW);
    sandbox.render("--frames 40 --threads 1 -o b.gif");
    sandbox.render("--frames 40 --threads 3 -o a.gif");
    assert_same(sandbox.read("a.gif"), sandbox.read("b.gif"));
    assert!(mean_difference(&play(&sandbox).pixels, &sandbox.raw("--frames 40")) < 1.6);
    let mut decoder = gif::Decoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
    }
}

#[test]
fn dithering_does_not_crawl() {
    let sandbox = Sandbox::new(&POSTS.replace("color = \"#204080\"", "image = 'rainbow.png'"));
    sandbox.render("--frames 20 -o a.gif");
    let (played, raw) = (play(&sandbox).pixels, sandbox.raw("--frames 20"));
    assert!(played != raw);
    let kept = |frames: &[u8], at: usize| frames[at..][..4] == frames[at - 64 * 32 * 4..][..4];
    assert!((64 * 32 * 4..raw.len()).step_by(4).all(|at| !kept(&raw, at) || kept(&played, at)));
}

#[test]
fn a_frame_rate_that_browsers_would_slow_down_is_lowered() {
    let sandbox = Sandbox::new(POSTS);
    assert!(sandbox.render("--fps 60 --frames 120 -o a.gif").contains("50 fps"));
    assert_eq!(play(&sandbox).delays, [2; 100]);
}

#[test]
fn max_size_gives_up_frame_rate_and_then_size() {
    let sandbox = Sandbox::new(RAINBOW);
    sandbox.render("--loop 8 -o a.gif");
    let full = sandbox.read("a.gif").len();
    for (limit, fewer_frames, smaller) in
        [(full, false, false), (full * 2 / 3, true, false), (full / 8, true, true)]
    {
        let said = sandbox.render(&format!("--loop 8 --max-size {limit} -o a.gif"));
        let played = play(&sandbox);
        assert!(sandbox.read("a.gif").len() <= limit);
        assert_eq!(played.delays.iter().sum::<u32>(), 800);
        assert_eq!(
            [played.delays.len() < 240, said.contains("the frame rate from 30")],
            [fewer_frames; 2]
        );
        assert_eq!([played.size != (64, 32), said.contains("the size from 64x32")], [smaller; 2]);
    }
    let earlier = sandbox.read("a.gif");
    fails(
        &mut sandbox.crankie("render scene.toml --loop 8 --max-size 1kB -o a.gif"),
        1,
        "does not fit",
    );
    assert_same(sandbox.read("a.gif"), earlier);
}

#[test]
fn a_gif_that_would_be_blank_is_refused_and_one_that_loses_much_is_warned_of() {
    let veil =
        |opacity| format!("size = [64, 32]\n[[layer]]\nimage = 'posts.png'\nopacity = {opacity}");
    let sandbox = Sandbox::new(&veil(0.4));
    for options in ["", "--max-size 1MB"] {
        let call = format!("render scene.toml --frames 2 -o a.gif {options}");
        crate::sandbox::fails(&mut sandbox.crankie(&call), 1, ".apng, .webp, .webm");
    }
    assert_eq!(sandbox.new_files(), [""; 0]);
    sandbox.write("scene.toml", &veil(0.6));
    assert!(sandbox.render("--frames 2 -o a.gif").contains("translucent"));
    sandbox.write("scene.toml", &veil(1.0));
    assert_eq!(sandbox.render("--frames 2 -o a.gif"), "");
}

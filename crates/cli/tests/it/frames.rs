//! Pictures, numbered pictures, raw frames and APNG.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use crate::sandbox::{POSTS, RAINBOW, Sandbox, assert_same, succeed};

const SKY: [u8; 4] = [0x20, 0x40, 0x80, 255];
const POST_EDGE: [u8; 4] = [250, 200, 0, 255];

#[test]
fn time_camera_and_zoom_put_the_art_where_the_geometry_says() {
    let sandbox = Sandbox::new(POSTS);
    for (options, edge) in
        [("--time 0.5", 30), ("--time -0.25", 5), ("--camera -3,0", 3), ("--zoom 2", 48)]
    {
        assert_eq!(sandbox.render(&format!("{options} -o a.PNG")), "");
        let picture = sandbox.picture("a.PNG");
        assert_eq!(picture.dimensions(), (64, 32));
        assert_eq!([edge - 1, edge].map(|x| picture[(x, 20)].0), [SKY, POST_EDGE], "{options}");
    }
}

#[test]
fn the_pixel_ratio_scales_a_scene_that_has_no_size() {
    let sandbox = Sandbox::new(&POSTS.replace("size = [64, 32]", ""));
    assert_eq!(sandbox.raw("").len(), 1280 * 720 * 4);
    assert_same(
        sandbox.raw("--size 128x64 --pixel-ratio 2"),
        sandbox.raw("--size 64x32 --enlarge 2"),
    );
}

#[test]
fn alpha_is_straight() {
    let sandbox = Sandbox::new("[[layer]]\ncolor = '#ff000080'");
    assert_same(sandbox.raw("--size 1x1"), [255, 0, 0, 128]);
}

#[test]
fn an_export_can_be_split_and_threaded_without_changing_a_byte() {
    let sandbox = Sandbox::new(RAINBOW);
    let whole = sandbox.raw("--fps 24 --duration 1 --threads 1");
    assert_eq!(whole.len(), 24 * 64 * 32 * 4);
    assert_same(
        whole,
        [
            sandbox.raw("--fps 24 --frames 6"),
            sandbox.raw("--fps 24 --time 0.25 --frames 18 --threads 3"),
        ]
        .concat(),
    );
    let parts =
        [sandbox.raw("--loop 1 --frames 26"), sandbox.raw("--loop 1 --first-frame 26 --frames 4")];
    assert_same(sandbox.raw("--loop 1"), parts.concat());
}

#[test]
fn numbered_pictures_are_the_raw_frames() {
    let sandbox = Sandbox::new(RAINBOW);
    sandbox.render("--frames 3 --first-frame 9 -o 夜_%03d.png");
    assert_eq!(sandbox.new_files(), ["夜_009.png", "夜_010.png", "夜_011.png"]);
    let pictures: Vec<u8> =
        sandbox.new_files().iter().flat_map(|name| sandbox.picture(name).into_raw()).collect();
    assert_same(pictures, sandbox.raw("--frames 3 --first-frame 9"));
}

#[test]
fn an_apng_holds_the_raw_frames_with_their_alpha_and_timing() {
    let sandbox =
        Sandbox::new("size = [64, 32]\n[[layer]]\nimage = 'posts.png'\nvelocity = [-7, 0]");
    sandbox.render("--frames 20 --fps 25 -o a.apng");
    let decoder = PngDecoder::new(Cursor::new(sandbox.read("a.apng"))).unwrap();
    let frames = decoder.apng().unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.iter().all(|frame| frame.delay().numer_denom_ms() == (40, 1)));
    let pixels: Vec<u8> =
        frames.into_iter().flat_map(|frame| frame.into_buffer().into_raw()).collect();
    assert_same(pixels, sandbox.raw("--frames 20 --fps 25"));
}

#[test]
fn enlarging_keeps_pixels_on_one_grid() {
    let sandbox = Sandbox::new(RAINBOW);
    sandbox.render("--time 0.3 -o small.png");
    sandbox.render("--time 0.3 --enlarge 7 -o large.png");
    let (small, large) = (sandbox.picture("small.png"), sandbox.picture("large.png"));
    assert_eq!(large.dimensions(), (448, 224));
    assert!(large.enumerate_pixels().all(|(x, y, pixel)| *pixel == small[(x / 7, y / 7)]));
}

#[test]
fn loose_images_stack_with_the_solid_one_at_the_back() {
    let sandbox = Sandbox::new(POSTS);
    for images in ["rainbow.png posts.png", "posts.png rainbow.png"] {
        succeed(&mut sandbox.crankie(&format!("render {images} -o a.png")));
        let picture = sandbox.picture("a.png");
        assert_eq!([picture[(0, 20)].0, picture[(32, 20)].0], [POST_EDGE, [0, 80, 200, 255]]);
    }
}

#[test]
fn the_built_in_scene_is_solid_and_moves() {
    let frames =
        succeed(&mut Sandbox::new("").crankie("render --size 160x90 --fps 1 --frames 2 -o -"))
            .stdout;
    let (first, second) = frames.split_at(160 * 90 * 4);
    assert!(frames.chunks(4).all(|pixel| pixel[3] == 255));
    assert!(first != second);
}

#[test]
fn the_tail_of_an_older_set_of_frames_is_named_and_kept() {
    let sandbox = Sandbox::new(POSTS);
    assert_eq!(sandbox.render("--frames 6 -o a_%02d.png"), "");
    let said = sandbox.render("--frames 3 -o a_%02d.png");
    assert!(said.contains("3 older files") && said.contains("a_03.png to a_05.png"), "{said}");
    assert_eq!(sandbox.new_files().len(), 6);
    assert_eq!(sandbox.render("--first-frame 3 --frames 3 -o a_%02d.png"), "");
}

//! Pictures, numbered pictures, raw frames and APNG.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use crate::studio::{POSTS, RAINBOW, Studio, assert_same, succeed};

const SKY: [u8; 4] = [0x20, 0x40, 0x80, 255];
const POST_EDGE: [u8; 4] = [250, 200, 0, 255];

#[test]
fn time_camera_and_zoom_put_the_art_where_the_geometry_says() {
    let studio = Studio::new(POSTS);
    for (options, edge) in
        [("--time 0.5", 30), ("--time -0.25", 5), ("--camera -3,0", 3), ("--zoom 2", 48)]
    {
        assert_eq!(studio.render(&format!("{options} -o a.PNG")), "");
        let picture = studio.picture("a.PNG");
        assert_eq!(picture.dimensions(), (64, 32));
        assert_eq!([edge - 1, edge].map(|x| picture[(x, 20)].0), [SKY, POST_EDGE], "{options}");
    }
}

#[test]
fn the_pixel_ratio_scales_a_scene_that_has_no_size() {
    let studio = Studio::new(&POSTS.replace("size = [64, 32]", ""));
    assert_eq!(studio.raw("").len(), 1280 * 720 * 4);
    assert_same(
        studio.raw("--size 128x64 --pixel-ratio 2"),
        studio.raw("--size 64x32 --enlarge 2"),
    );
}

#[test]
fn alpha_is_straight() {
    let studio = Studio::new("[[layer]]\ncolor = '#ff000080'");
    assert_same(studio.raw("--size 1x1"), [255, 0, 0, 128]);
}

#[test]
fn an_export_can_be_split_and_threaded_without_changing_a_byte() {
    let studio = Studio::new(RAINBOW);
    let whole = studio.raw("--fps 24 --duration 1 --threads 1");
    assert_eq!(whole.len(), 24 * 64 * 32 * 4);
    assert_same(
        whole,
        [
            studio.raw("--fps 24 --frames 6"),
            studio.raw("--fps 24 --time 0.25 --frames 18 --threads 3"),
        ]
        .concat(),
    );
    let parts =
        [studio.raw("--loop 1 --frames 26"), studio.raw("--loop 1 --first-frame 26 --frames 4")];
    assert_same(studio.raw("--loop 1"), parts.concat());
}

#[test]
fn numbered_pictures_are_the_raw_frames() {
    let studio = Studio::new(RAINBOW);
    studio.render("--frames 3 --first-frame 9 -o 夜_%03d.png");
    assert_eq!(studio.new_files(), ["夜_009.png", "夜_010.png", "夜_011.png"]);
    let pictures: Vec<u8> =
        studio.new_files().iter().flat_map(|name| studio.picture(name).into_raw()).collect();
    assert_same(pictures, studio.raw("--frames 3 --first-frame 9"));
}

#[test]
fn an_apng_holds_the_raw_frames_with_their_alpha_and_timing() {
    let studio = Studio::new("size = [64, 32]\n[[layer]]\nimage = 'posts.png'\nvelocity = [-7, 0]");
    studio.render("--frames 20 --fps 25 -o a.apng");
    let decoder = PngDecoder::new(Cursor::new(studio.read("a.apng"))).unwrap();
    let frames = decoder.apng().unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.iter().all(|frame| frame.delay().numer_denom_ms() == (40, 1)));
    let pixels: Vec<u8> =
        frames.into_iter().flat_map(|frame| frame.into_buffer().into_raw()).collect();
    assert_same(pixels, studio.raw("--frames 20 --fps 25"));
}

#[test]
fn enlarging_keeps_pixels_on_one_grid() {
    let studio = Studio::new(RAINBOW);
    studio.render("--time 0.3 -o small.png");
    studio.render("--time 0.3 --enlarge 7 -o large.png");
    let (small, large) = (studio.picture("small.png"), studio.picture("large.png"));
    assert_eq!(large.dimensions(), (448, 224));
    assert!(large.enumerate_pixels().all(|(x, y, pixel)| *pixel == small[(x / 7, y / 7)]));
}

#[test]
fn loose_images_stack_with_the_solid_one_at_the_back() {
    let studio = Studio::new(POSTS);
    for images in ["rainbow.png posts.png", "posts.png rainbow.png"] {
        succeed(&mut studio.crankie(&format!("render {images} -o a.png")));
        let picture = studio.picture("a.png");
        assert_eq!([picture[(0, 20)].0, picture[(32, 20)].0], [POST_EDGE, [0, 80, 200, 255]]);
    }
}

#[test]
fn the_built_in_scene_is_solid_and_moves() {
    let frames =
        succeed(&mut Studio::new("").crankie("render --size 160x90 --fps 1 --frames 2 -o -"))
            .stdout;
    let (first, second) = frames.split_at(160 * 90 * 4);
    assert!(frames.chunks(4).all(|pixel| pixel[3] == 255));
    assert!(first != second);
}

#[test]
fn the_tail_of_an_older_set_of_frames_is_named_and_kept() {
    let studio = Studio::new(POSTS);
    assert_eq!(studio.render("--frames 6 -o a_%02d.png"), "");
    let said = studio.render("--frames 3 -o a_%02d.png");
    assert!(said.contains("3 older files") && said.contains("a_03.png to a_05.png"), "{said}");
    assert_eq!(studio.new_files().len(), 6);
    assert_eq!(studio.render("--first-frame 3 --frames 3 -o a_%02d.png"), "");
}

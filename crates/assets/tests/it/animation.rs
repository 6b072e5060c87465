//! Animated GIF, APNG and WebP files.

use std::sync::Arc;

use crankie_assets::{Loader, decode_image, decode_sprite, is_animated};
use crankie_core::{Image, Scene};
use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, ImageFormat};
use png::{BlendOp, DisposeOp};

use crate::fixtures::*;

const SCENE: (&str, &[u8]) = ("s.toml", b"[[layer]]\nimage = 'a'");

fn gif(frames: &[(&str, u32)]) -> Vec<u8> {
    let frame = |&(rows, delay): &(&str, u32)| {
        Frame::from_parts(drawing(rows), 0, 0, Delay::from_numer_denom_ms(delay, 1))
    };
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(frames.iter().map(frame)).unwrap();
    file
}

/// Each frame is one row, with the x that it starts at. The first sets the size.
fn apng(frames: &[(&str, u32, u16, BlendOp, DisposeOp)]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, frames[0].0.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for &(row, x, delay, blend, dispose) in frames {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(row.len() as u32, 1).unwrap();
        writer.set_frame_position(x, 0).unwrap();
        writer.set_frame_delay(delay, 1000).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&drawing(row)).unwrap();
    }
    writer.finish().unwrap();
    file
}

/// Frames of two pixels, each of which replaces the last.
fn webp(frames: &[(&str, u32)]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let mut body =
        [chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 0, 0, 0]), chunk(b"ANIM", &[0; 6])].concat();
    for &(rows, delay) in frames {
        let (place, still) =
            ([0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], encode(drawing(rows), ImageFormat::WebP));
        body.extend(chunk(
            b"ANMF",
            &[&place, &(delay | 2 << 24).to_le_bytes()[..], &still[12..]].concat(),
        ));
    }
    chunk(b"RIFF", &[b"WEBP", &body[..]].concat())
}

fn files() -> [Vec<u8>; 3] {
    let frames = [("ab", 50), (".c", 300), ("d.", 0)];
    let whole = frames.map(|(row, delay)| (row, 0, delay as u16, BlendOp::Source, DisposeOp::None));
    [gif(&frames), apng(&whole), webp(&frames)]
}

fn milliseconds(scene: &Scene) -> Vec<f64> {
    scene.sprite("a").unwrap().durations().map(|seconds| (seconds * 1e3).round()).collect()
}

#[test]
fn each_format_plays_with_its_own_timing() {
    for file in files() {
        assert!(is_animated(&file));
        let scene = load(&[SCENE, ("a", &file)]).unwrap();
        assert_eq!(letters(&scene, "a"), "ab .c d.");
        assert_eq!(milliseconds(&scene), [50.0, 300.0, 100.0]);
        assert_eq!(decode_image(&file).unwrap().texels()[0][0], b'a');
    }
    for format in [ImageFormat::Gif, ImageFormat::Png, ImageFormat::WebP] {
        assert!(!is_animated(&encode(drawing("ab"), format)));
    }
}

#[test]
fn apng_frames_are_blended_and_disposed_of() {
    let file = apng(&[
        ("abc", 0, 50, BlendOp::Source, DisposeOp::None),
        ("d.", 0, 50, BlendOp::Over, DisposeOp::Background),
        ("ef", 1, 50, BlendOp::Source, DisposeOp::Previous),
        ("g", 0, 50, BlendOp::Over, DisposeOp::None),
    ]);
    assert_eq!(letters(&load(&[SCENE, ("a", &file)]).unwrap(), "a"), "abc dbc .ef g.c");
}

#[test]
fn an_animation_that_is_cut_off_in_its_last_frame_is_refused() {
    for (file, cut) in files().into_iter().zip([4, 24, 8]) {
        assert_says(&decode_sprite(&file[..file.len() - cut]).unwrap_err().message, "cut off");
    }
    let [gif, ..] = files();
    let without_trailer = decode_sprite(&gif[..gif.len() - 1]).unwrap();
    assert_eq!(without_trailer.frames().len(), 3);
}

#[test]
fn too_many_frames_or_pixels_are_refused_from_the_headers() {
    assert_says(&refusal(&[SCENE, ("a", &gif(&[("a", 20); 4097]))]), "`a` has 4097 frames");
    let mut vast = gif(&[("a", 20); 20]);
    vast[6..10].copy_from_slice(&[0, 16, 0, 16]);
    assert_says(
        &refusal(&[SCENE, ("a", &vast)]),
        "20 frames of 4096×4096, which take more than 1 GB",
    );
}

#[test]
fn a_host_that_decodes_hands_over_frames_or_gets_a_warning() {
    let hosted = |id| Arc::new(Image::hosted(4, 4, id, None).unwrap());
    let mut loader = Loader::new(SCENE.0, SCENE.1).unwrap();
    loader.provide_frames("a", vec![(hosted(1), 0.25), (hosted(2), 0.0)]);
    let (scene, warnings) = loader.finish_with_warnings().unwrap();
    assert_eq!((milliseconds(&scene), warnings), (vec![250.0, 100.0], vec![]));

    let mut loader = Loader::new(SCENE.0, SCENE.1).unwrap();
    loader.provide_first_frame("a", hosted(1));
    let (_, warnings) = loader.finish_with_warnings().unwrap();
    assert_says(&warnings[0].to_string(), "s.toml:2:9: `a`: this host shows only the first frame");
    assert_says(&warnings[0].message, "crankie pack");
}

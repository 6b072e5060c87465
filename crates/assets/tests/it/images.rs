//! Image files as people save them.

use std::process::Command;

use crankie_assets::decode_image;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayAlphaImage, ImageBuffer, ImageEncoder, ImageFormat, RgbImage, Rgba};

use crate::fixtures::*;

fn noise(format: ImageFormat) -> Vec<u8> {
    let shade = |x: u32, y: u32| [(x * 37 + y * 11) as u8, (x * y) as u8, (y * 53) as u8].into();
    encode(RgbImage::from_fn(64, 64, shade), format)
}

#[test]
fn formats_are_told_by_content() {
    use ImageFormat::{Bmp, Gif, Png, Tga, WebP};
    for format in [Png, WebP, Gif, Bmp, Tga] {
        let file = encode(drawing("ab./cde"), format);
        let scene = load(&[("s.toml", b"[[layer]]\nimage = 'a.jpg'"), ("a.jpg", &file)]).unwrap();
        assert_eq!(letters(&scene, "a.jpg"), "ab./cde", "{format:?}");
    }
    let jpeg = encode(RgbImage::from_pixel(8, 8, [90; 3].into()), ImageFormat::Jpeg);
    assert_eq!(decode_image(&jpeg).unwrap().texels()[9], [90, 90, 90, 255]);
}

#[test]
fn grey_and_sixteen_bit_images_become_premultiplied_rgba() {
    let grey = GrayAlphaImage::from_pixel(1, 1, [200, 51].into());
    let deep =
        ImageBuffer::from_pixel(1, 1, Rgba([200_u16, 200, 200, 51].map(|level| level * 257)));
    for image in [DynamicImage::from(grey), deep.into()] {
        let decoded = decode_image(&encode(image, ImageFormat::Png)).unwrap();
        assert_eq!(decoded.texels(), [[40, 40, 40, 51]]);
    }
}

#[test]
fn the_exif_tag_turns_an_image_upright() {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    let turn_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    drawing("abc/def").write_with_encoder(encoder).unwrap();
    let scene = load(&[("s.toml", b"[[layer]]\nimage = 'a.png'"), ("a.png", &file)]).unwrap();
    assert_eq!(letters(&scene, "a.png"), "da/eb/fc");
}

#[test]
fn a_cut_off_file_is_an_error() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    for format in [Png, Jpeg, WebP, Gif, Bmp, Tga] {
        let file = noise(format);
        decode_image(&file).unwrap();
        for tenths in 1..10 {
            let error = decode_image(&file[..file.len() * tenths / 10]).unwrap_err();
            assert_says(&error.message, "cut off");
        }
    }
}

#[test]
fn a_jpeg_is_whole_by_its_own_end_marker() {
    let file = noise(ImageFormat::Jpeg);
    let thumbnail = b"\xff\xe5\x00\x06\xff\xd8\xff\xd9";
    let with_thumbnail = [&file[..2], thumbnail, &file[2..]].concat();
    assert!(decode_image(&with_thumbnail[..file.len() / 2]).is_err());
    decode_image(&[&with_thumbnail[..], b"\xff\xda appended video"].concat()).unwrap();
}

/// A TGA header with no pixels after it.
fn claiming(width: u16, height: u16) -> Vec<u8> {
    [&[0, 0, 2][..], &[0; 9], &width.to_le_bytes(), &height.to_le_bytes(), &[32, 8]].concat()
}

#[test]
fn sizes_are_refused_from_the_header() {
    assert_says(&decode_image(&claiming(16_385, 1)).unwrap_err().message, "1 to 16384 pixels");
    let huge = claiming(12_000, 12_000);
    let scene = b"[[layer]]\nimages = ['a.tga', 'b.tga']";
    let error = load(&[("s.toml", scene), ("a.tga", &huge), ("b.tga", &huge)]).unwrap_err();
    // Had the first been decoded, it would be reported as cut off.
    assert_eq!(error.problems.len(), 1);
    assert_says(&error.to_string(), "`b.tga` takes the scene past 1 GB");
}

#[test]
fn what_is_no_image_is_named() {
    for (bytes, expected) in [
        (&b""[..], "is empty"),
        (b"<!doctype html><title>Not found</title>", "is not a PNG, JPEG"),
        (b"PKM 10", "is a GPU texture"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ] {
        assert_says(&decode_image(bytes).unwrap_err().message, expected);
    }
}

#[test]
#[ignore = "needs ImageMagick"]
fn other_encoders_variants_keep_their_colours() {
    for options in [
        "png8:-",
        "-depth 16 png48:-",
        "-interlace PNG png:-",
        "-colorspace CMYK -quality 100 jpg:-",
        "-interlace JPEG -quality 100 jpg:-",
        "-quality 100 webp:-",
        "-type Palette bmp3:-",
        "-compress RLE tga:-",
        "-interlace GIF gif:-",
    ] {
        let arguments = format!("-size 32x32 xc:#c86432 -strip {options}");
        let file = Command::new("convert").args(arguments.split(' ')).output().unwrap().stdout;
        let texel = decode_image(&file).unwrap().texels()[500];
        let near = texel.iter().zip([200, 100, 50, 255]).all(|(a, b)| a.abs_diff(b) <= 2);
        assert!(near, "{options}: {texel:?}");
    }
}

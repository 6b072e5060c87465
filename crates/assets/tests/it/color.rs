//! Colour profiles. The expected values are what Chromium 156 shows for such files in an `<img>`.

use crankie_assets::decode_image;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ImageEncoder, RgbImage};
use moxcms::ColorProfile;

const BROWN: [u8; 3] = [76, 43, 20];
const ADOBE: [u32; 8] = [31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000];

#[track_caller]
fn assert_shows(file: &[u8], expected: [u8; 3]) {
    let texel = decode_image(file).unwrap().texels()[0];
    let is_near = texel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_near, "{texel:?} is not {expected:?}");
}

fn tagged(image: &RgbImage, profile: &[u8], mut encoder: impl ImageEncoder) {
    encoder.set_icc_profile(profile.to_vec()).unwrap();
    image.write_with_encoder(encoder).unwrap();
}

/// A PNG of one pixel, whose kind follows from the number of its bytes.
fn with_chunks(pixel: &[u8], chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    use png::{BitDepth, ColorType};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(match pixel.len() {
        1 => ColorType::Grayscale,
        4 => ColorType::Rgba,
        _ => ColorType::Rgb,
    });
    encoder.set_depth(if pixel.len() == 6 { BitDepth::Sixteen } else { BitDepth::Eight });
    let mut writer = encoder.write_header().unwrap();
    for (name, data) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap();
    }
    writer.write_image_data(pixel).unwrap();
    writer.finish().unwrap();
    file
}

fn gamma(encoded: u32) -> (&'static [u8; 4], Vec<u8>) {
    (b"gAMA", encoded.to_be_bytes().into())
}

#[test]
fn display_p3_is_converted_in_every_format() {
    let image = RgbImage::from_pixel(8, 8, [90, 197, 95].into());
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    let [mut png, mut jpeg, mut webp] = [const { Vec::new() }; 3];
    tagged(&image, &profile, PngEncoder::new(&mut png));
    tagged(&image, &profile, JpegEncoder::new_with_quality(&mut jpeg, 100));
    tagged(&image, &profile, WebPEncoder::new_lossless(&mut webp));
    assert_shows(&png, [0, 200, 80]);
    assert_shows(&webp, [0, 200, 80]);
    // Red is on the edge of sRGB, where the JPEG's own rounding counts for many levels.
    let [red, green, blue, _] = decode_image(&jpeg).unwrap().texels()[0];
    assert!(red < 20 && green.abs_diff(200) <= 2 && blue.abs_diff(80) <= 2);
}

#[test]
fn srgb_and_unusable_profiles_change_no_byte() {
    let image = RgbImage::from_fn(256, 64, |x, y| [x as u8, (y * 4) as u8, (x * y) as u8].into());
    let expected: Vec<_> =
        image.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
    let profiles = [ColorProfile::new_srgb(), ColorProfile::new_gray_with_gamma(1.0)];
    for profile in profiles.iter().map(|it| it.encode().unwrap()).chain([b"damaged".to_vec()]) {
        let mut file = Vec::new();
        tagged(&image, &profile, PngEncoder::new(&mut file));
        assert!(decode_image(&file).unwrap().texels() == expected);
    }
    let file = with_chunks(&[5, 14, 20], &[gamma(45_455)]);
    assert_eq!(decode_image(&file).unwrap().texels(), [[5, 14, 20, 255]]);
}

#[test]
fn png_chunks_rank_as_in_chromium() {
    let adobe = (b"cHRM", ADOBE.map(u32::to_be_bytes).concat());
    let points = |primaries, transfer| (b"cICP", vec![primaries, transfer, 0, 1]);
    for (chunks, expected) in [
        (vec![gamma(100_000)], [148, 114, 79]),
        (vec![gamma(55_556)], [94, 57, 26]),
        (vec![gamma(0)], BROWN),
        (vec![gamma(45_455), adobe.clone()], [84, 39, 10]),
        (vec![adobe], BROWN),
        (vec![(b"sRGB", vec![0]), gamma(100_000)], BROWN),
        (vec![points(12, 13), gamma(100_000)], [81, 41, 14]),
        (vec![points(9, 1)], [81, 24, 0]),
        (vec![points(2, 2)], BROWN),
    ] {
        assert_shows(&with_chunks(&BROWN, &chunks), expected);
    }
    assert_shows(&with_chunks(&[50], &[gamma(100_000)]), [122; 3]);
}

#[test]
fn colours_are_converted_before_they_are_premultiplied_or_lose_bits() {
    assert_shows(&with_chunks(&[76, 43, 20, 128], &[gamma(100_000)]), [74, 57, 40]);
    // 100/65535 of the light is level 5 of sRGB, and level 0 of 8 linear bits.
    assert_shows(&with_chunks(&[0, 100].repeat(3), &[gamma(100_000)]), [5; 3]);
}

#[test]
#[ignore = "needs ../shared"]
fn real_display_p3_files_show_as_they_were_seen() {
    let read =
        |name| decode_image(&crate::fixtures::shared(&format!("cases/colour/{name}"))).unwrap();
    let seen = read("as-seen.png");
    // The JPEG is three levels off in Chromium too, by its own rounding.
    for (name, levels) in [("display-p3.png", 2), ("display-p3.jpg", 3)] {
        let image = read(name);
        let pairs = image.texels().as_flattened().iter().zip(seen.texels().as_flattened());
        assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max() <= Some(levels), "{name}");
    }
}

#[test]
fn a_cmyk_jpeg_goes_through_its_profiles_table() {
    use moxcms::{
        DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass,
    };
    // Bare paper is white, and full cyan a grey of half the lightness.
    let grid = (0..16).flat_map(|corner| [if corner < 8 { 65535 } else { 32768 }, 32896, 32896]);
    let mut profile = ColorProfile::default();
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: LutStore::Store16([0, 65535].repeat(4)),
        clut_table: LutStore::Store16(grid.collect()),
        output_table: LutStore::Store16([0, 65535].repeat(3)),
        lut_type: LutType::Lut16,
    }));
    let segment = |marker: u8, body: &[&[u8]]| {
        let body = body.concat();
        [&[0xff, marker][..], &(body.len() as u16 + 2).to_be_bytes(), &body].concat()
    };
    // One block in which every ink is at 128. Each Huffman table has the one code `0`, for nothing.
    let file = [
        vec![0xff, 0xd8],
        segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", &profile.encode().unwrap()]),
        segment(0xee, &[b"Adobe\0\x64\0\0\0\0\0"]),
        segment(0xdb, &[&[0], &[1; 64]]),
        segment(0xc0, &[&[8, 0, 8, 0, 8, 4, 1, 17, 0, 2, 17, 0, 3, 17, 0, 4, 17, 0]]),
        segment(0xc4, &[&[0, 1], &[0; 16], &[16, 1], &[0; 16]]),
        segment(0xda, &[&[4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0]]),
        vec![0, 0xff, 0xd9],
    ];
    // With black folded in, cyan is three quarters, so the lightness is 62.5.
    assert_shows(&file.concat(), [151; 3]);
}

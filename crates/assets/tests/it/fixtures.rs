//! Files in memory, and pictures written as letters.

use std::io::Cursor;

use crankie_assets::{LoadError, Loader};
use crankie_core::{Picture, Scene};
use image::{DynamicImage, ImageFormat, RgbaImage};

/// Loads the first file as a scene, with the others beside it.
pub fn load(files: &[(&str, &[u8])]) -> Result<Scene, LoadError> {
    let mut loader = Loader::new(files[0].0, files[0].1)?;
    loader.read_from(|path| files.iter().find(|file| file.0 == path).map(|file| file.1));
    loader.finish()
}

pub fn refusal(files: &[(&str, &[u8])]) -> String {
    load(files).expect_err("the scene should be refused").to_string()
}

#[track_caller]
pub fn assert_says(message: &str, expected: &str) {
    assert!(message.contains(expected), "expected `{expected}` in:\n{message}");
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Rows of letters with `/` between them. A letter is a solid colour, and `.` is clear.
pub fn drawing(rows: &str) -> RgbaImage {
    let rows: Vec<&[u8]> = rows.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = rows[y as usize][x as usize];
        if letter == b'.' { [0; 4] } else { [letter, 7, 200, 255] }.into()
    })
}

pub fn png(rows: &str) -> Vec<u8> {
    encode(drawing(rows), ImageFormat::Png)
}

pub fn texels(picture: &Picture) -> Vec<[u8; 4]> {
    let [width, height] = picture.size();
    let mut texels = vec![[0; 4]; (width * height) as usize];
    (0..).zip(texels.chunks_mut(width as usize)).for_each(|(y, row)| picture.read_row(y, row));
    texels
}

/// A sprite in the notation of [`drawing`], with spaces between its frames.
pub fn letters(scene: &Scene, name: &str) -> String {
    let frames = scene.sprite(name).unwrap().frames().iter().map(|frame| {
        let letter = |texel: &[u8; 4]| if texel[3] == 0 { '.' } else { texel[0] as char };
        let texels = texels(frame);
        let rows = texels.chunks(frame.size()[0] as usize);
        rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join("/")
    });
    frames.collect::<Vec<_>>().join(" ")
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect()
}

/// A TexturePacker file whose frames are the single texels of the page's first row.
pub fn row_atlas(names: &[&str], meta: &str) -> Vec<u8> {
    let frames = names.iter().enumerate().map(|(x, name)| {
        let duration = 100 * (x + 1);
        format!(
            r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {duration}}}"#
        )
    });
    format!(r#"{{"frames": {{{}}}, "meta": {{{meta}}}}}"#, frames.collect::<Vec<_>>().join(","))
        .into()
}

/// A file of the folder of other people's art.
pub fn shared(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../../shared/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

//! Art and scenes that are made on the spot.

use std::sync::Arc;

use crankie::spec::SceneSpec;
use crankie::{Assets, Image, Picture, Sprite};

pub type Pixel = [u8; 4];

pub fn paint([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel) -> Picture {
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    Picture::whole(Arc::new(Image::from_straight(width, height, rgba).unwrap()))
}

pub fn noise(x: u32, y: u32) -> u8 {
    let mixed = (x * 7919 + y * 104_729).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as u8
}

/// Grainy hills that repeat every 320 columns, in 100 rows.
pub fn hills(x: u32, y: u32) -> Pixel {
    let top = 40.0 + 25.0 * (f64::from(x) * std::f64::consts::TAU / 160.0).sin();
    if f64::from(y) > top { [60, 90 + noise(x % 320, y) / 8, 70, 255] } else { [0; 4] }
}

pub fn scene<const N: usize>(toml: &str, art: [(&str, Picture); N]) -> (SceneSpec, Assets) {
    let mut assets = Assets::default();
    assets.sprites.extend(art.map(|(name, picture)| (name.into(), Sprite::still(picture))));
    (crankie::assets::parse_scene("scene.toml", toml.as_bytes()).unwrap(), assets)
}

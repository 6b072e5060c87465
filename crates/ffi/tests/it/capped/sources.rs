//! Layered files, animations and maps that are past a limit.

use std::fs;

use crankie_testkit::snippets::in_checkout;

use super::{Folder, layer, layers, list};

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A file, a frame or a chunk of Aseprite's, each of which starts with its length and its kind.
fn sized(kind: u16, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), body].concat()
}

/// An Aseprite file in which every layer has a cel as large as the canvas, with no pixels in it.
fn aseprite(side: u16, layers: u16, frames: u16) -> Vec<u8> {
    let layer = sized(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let cel = |index: u16| {
        let place = [words(&[index, 0, 0]), vec![255], words(&[2, 0]), vec![0; 5]].concat();
        sized(0x2005, &[place, words(&[side, side])].concat())
    };
    let cels: Vec<u8> = (0..layers).flat_map(cel).collect();
    let frame = |chunks: &[u8]| sized(0xf1fa, &[&words(&[0, 100, 0, 0, 0]), chunks].concat());
    let mut header = words(&[frames, side, side, 32, 1]);
    header.resize(122, 0);
    let first = frame(&[layer.repeat(layers.into()), cels.clone()].concat());
    sized(0xa5e0, &[header, first, frame(&cels).repeat(usize::from(frames) - 1)].concat())
}

fn svg(elements: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>{elements}</svg>")
}

/// A Tiled map of `side` cells each way, whose tiles are the texels of `sheet.gif`.
fn tmx(side: u32, layers: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='1' tileheight='1'>\
         <tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='262144' columns='512'>\
         <image source='sheet.gif' width='512' height='512'/></tileset>{layers}</map>"
    )
}

/// A map in the form that a pack holds, of `side` cells each way and with one tile.
fn packed_map(side: u32, tile_offset: u32) -> String {
    format!(
        r#"{{"crankie_map": 1, "size": [{side}, {side}], "grid": [{side}, {side}], "cell": [1, 1],
            "reversed": [false, false], "images": ["a.png"], "sprites": [[[0, [0, 0, 1, 1], 1]]],
            "tiles": [[0, [{tile_offset}, 0]]], "cells": [[{}, 1]], "objects": []}}"#,
        side * side
    )
}

fn nested(tag: &str, depth: usize) -> String {
    format!("<{tag}>").repeat(depth) + &format!("</{tag}>").repeat(depth)
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_layered_files_refuses() {
    let folder = Folder::new();
    let refuses = |name: &str, bytes: &[u8], cause| {
        folder.write(name, bytes);
        folder.refuses(&layer(&format!("image = '{name}'")), cause);
    };
    refuses("a.aseprite", &aseprite(1, 8193, 1), "8192 layers");
    refuses("a.aseprite", &aseprite(1, 1, 4097), "4096");
    refuses("a.aseprite", &aseprite(1, 62, 4096), "250000 cels");
    refuses("a.aseprite", &aseprite(16_384, 2, 2), "1 GB");
    refuses("a.aseprite", &aseprite(4096, 300, 1), "too much to flatten");
    refuses("a.svg", svg(&"<g/>".repeat(500_001)).as_bytes(), "500000 elements");
    refuses("a.svg", svg(&nested("g", 66)).as_bytes(), "64 deep");
    refuses("a.svg", svg(&nested("g", 100_000)).as_bytes(), "a.svg");

    // Each entry of the archive's directory says that its file unzips to 2 GB.
    let mut ora = fs::read(in_checkout("fuzz/seeds/layered/hills.ora")).unwrap();
    for at in 0..ora.len() {
        if ora[at..].starts_with(b"PK\x01\x02") {
            ora[at + 27] = 0x7f;
        }
    }
    refuses("a.ora", &ora, "unzipped");

    folder.write_sparse("a.psd", b"8BPS", (512 << 20) + 1);
    folder.refuses(&layer("image = 'a.psd'"), "512 MB");
    folder.write_sparse("b.svg", svg("").as_bytes(), (64 << 20) + 1);
    folder.refuses(&layer("image = 'b.svg'"), "64 MB");
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_animated_images_refuses() {
    let folder = Folder::new();
    for (side, frames, cause) in [(1_u16, 4097, "4096"), (4096, 17, "1 GB")] {
        let header = [&b"GIF89a"[..], &words(&[side, side]), b"\x80\0\0\0\0\0\0\0\0"].concat();
        let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0";
        folder.write("a.gif", [header, frame.repeat(frames), b";".to_vec()].concat());
        folder.refuses(&layer("image = 'a.gif'"), cause);
    }
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_maps_refuses() {
    let folder = Folder::new();
    folder.write_square("sheet.gif", 512);
    let refuses = |name: &str, map: String, cause| {
        folder.write(name, map);
        folder.refuses(&layer(&format!("map = {{ file = '{name}' }}")), cause);
    };
    let tiles = |side, csv: &str| {
        let size = format!("width='{side}' height='{side}'");
        tmx(side, &format!("<layer name='a' {size}><data encoding='csv'>{csv}</data></layer>"))
    };
    refuses("a.tmx", tiles(4097, "1"), "16777216");
    refuses("a.tmx", tiles(512, &list(512 * 512, |index| (index + 1).to_string())), "250000");
    let objects = "<object gid='1' x='0' y='1' width='1' height='1'/>".repeat(100_001);
    refuses("a.tmx", tmx(1, &format!("<objectgroup>{objects}</objectgroup>")), "100000 objects");
    refuses("a.tmx", tmx(1, &"<objectgroup/>".repeat(8193)), "8192 layers");
    refuses("a.tmx", tmx(1, &nested("group", 100_000)), "64 deep");
    refuses("a.tmx", tmx(1, &"<a/>".repeat(2_000_000)), "2000000 elements");
    refuses("a.tmx", tmx(1, &" ".repeat(64 << 20)), "64 MB");
    let object = |n| format!("<object template='{n}.tx' x='0' y='1'/>");
    let objects: String = (0..1025).map(object).collect();
    refuses("a.tmx", tmx(1, &format!("<objectgroup>{objects}</objectgroup>")), "1024 maps");
    refuses("a.json", packed_map(4097, 0), "16777216");
    refuses("a.json", packed_map(1, 257), "256 cells");

    (0..8).for_each(|index| folder.write(&format!("{index}.json"), packed_map(4096, 0)));
    let largest = layers(8, |index| format!("map = {{ file = '{index}.json' }}"));
    folder.refuses(&largest, "16777216");
}

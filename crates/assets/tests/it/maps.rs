//! Tile and object layers of Tiled maps and LDtk projects, and their packed form.

use std::io::Write;
use std::sync::Arc;

use crankie_assets::{FileKind, LoadError, Loader, import_level, write_map};
use crankie_core::TileMap;
use crankie_core::scene::Content;
use crankie_core::spec::Pair;

use crate::fixtures::*;

/// Tiles 1 and 2 of the sheet are `ab/cd` and `ef/gh`.
const SHEET: &str = "....../.ab.ef/.cd.gh";
const TILESET: &str =
    r#"tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="sheet.png"/>"#;

fn tmx(body: &str) -> String {
    format!(
        r#"<map width="2" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" {TILESET}</tileset>{body}</map>"#
    )
}

fn try_open(keys: &str, files: &[(&str, &str)]) -> Result<Arc<TileMap>, LoadError> {
    let scene = format!("[[layer]]\nmap = {{ file = '{}'{keys} }}", files[0].0);
    let (sheet, tall) = (png(SHEET), png("t/u/v"));
    let mut all =
        vec![("s.toml", scene.as_bytes()), ("sheet.png", &sheet), ("art/tall.png", &tall)];
    all.extend(files.iter().map(|(name, text)| (*name, text.as_bytes())));
    match &load(&all)?.layers()[0].content {
        Content::Map(map) => Ok(map.clone()),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn open(text: &str) -> Arc<TileMap> {
    try_open("", &[("m.tmx", text)]).unwrap()
}

/// The grid's tiles painted in order, in the notation of `drawing`.
fn painted(map: &TileMap) -> String {
    let ([width, height], [columns, rows]) = (map.size(), map.grid());
    let mut canvas = vec![vec!['.'; width as usize]; height as usize];
    for (index, &cell) in (0..).zip(map.cells()).filter(|(_, cell)| **cell > 0) {
        let (tile, place) =
            (&map.tiles()[cell as usize - 1], [index % columns, index / columns % rows]);
        let across = tile.sprite.texels()[0] as i32;
        for (n, texel) in
            (0..).zip(texels(&tile.sprite.frames()[0])).filter(|(_, texel)| texel[3] > 0)
        {
            let [x, y] = [0, 1].map(|a| {
                (place[a] * map.cell()[a]) as i32 + tile.offset[a] + [n % across, n / across][a]
            });
            if let Some(letter) = canvas.get_mut(y as usize).and_then(|row| row.get_mut(x as usize))
            {
                *letter = texel[0] as char;
            }
        }
    }
    canvas.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn base64(bytes: &[u8]) -> String {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bit = |n: usize| bytes.get(n / 8).map_or(0, |byte| usize::from(byte >> (7 - n % 8) & 1));
    let digit = |n: usize| digits[(0..6).fold(0, |sum, k| sum * 2 + bit(6 * n + k))] as char;
    (0..(bytes.len() * 8).div_ceil(6)).map(digit).collect()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    use flate2::write::{GzEncoder, ZlibEncoder};
    let raw = [2, 0, 0, 0, 1, 0, 0, 0];
    let (mut gzip, mut zlib) = (
        GzEncoder::new(Vec::new(), Default::default()),
        ZlibEncoder::new(Vec::new(), Default::default()),
    );
    gzip.write_all(&raw).and(zlib.write_all(&raw)).unwrap();
    let zstd = [&b"\x28\xb5\x2f\xfd\x20\x08\x41\0\0"[..], &raw].concat();
    let mut forms = vec![
        r#"encoding="csv">
        2,1"#
            .to_owned(),
        r#"><tile gid="2"/><tile gid="1"/>"#.into(),
    ];
    for (compression, bytes) in [
        ("", raw.into()),
        ("gzip", gzip.finish().unwrap()),
        ("zlib", zlib.finish().unwrap()),
        ("zstd", zstd),
    ] {
        forms.push(format!(
            "encoding='base64' compression='{compression}'>\n  {}\n",
            base64(&bytes)
        ));
    }
    for form in forms {
        let map = open(&tmx(&format!("<layer width='2' height='1'><data {form}</data></layer>")));
        assert_eq!(painted(&map), "efab/ghcd", "{form}");
    }
    for data in ["[2, 1]".into(), format!("{:?}", base64(&raw))] {
        let map = format!(
            r#"{{"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{{"firstgid": 1, "source": "art/t.tsj"}}],
            "layers": [{{"type": "tilelayer", "width": 2, "height": 1, "data": {data}}}]}}"#
        );
        let tileset = r#"{"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "../sheet.png"}"#;
        assert_eq!(
            painted(&try_open("", &[("m.tmj", &map), ("art/t.tsj", tileset)]).unwrap()),
            "efab/ghcd"
        );
    }
}

fn csv(name: &str, cells: &str) -> String {
    format!("<layer name='{name}' width='2' height='1'><data encoding='csv'>{cells}</data></layer>")
}

#[test]
fn a_tile_is_flipped_about_its_diagonal_first() {
    let flipped = |bits: u32| painted(&open(&tmx(&csv("a", &format!("{},0", bits << 29 | 1)))));
    assert_eq!([4, 2, 1, 5].map(flipped), ["ba../dc..", "cd../ab..", "ac../bd..", "ca../db.."]);
}

const COLLECTION: &str = r#"<tileset><tileoffset x="1" y="0"/>
    <tile id="3"><image source="tall.png"/></tile>
    <tile id="4" x="0" y="1" width="1" height="1"><image source="tall.png"/>
    <animation><frame tileid="4" duration="250"/><frame tileid="5" duration="500"/></animation></tile>
    <tile id="5" x="0" y="0" width="1" height="1"><image source="tall.png"/></tile></tileset>"#;

fn with_collection(body: &str) -> Arc<TileMap> {
    let unused = r#"<tileset firstgid="90" source="gone.tsx"/>"#;
    let map = tmx(&format!(r#"<tileset firstgid="10" source="art/c.tsx"/>{unused}{body}"#));
    let template = r#"<template><tileset firstgid="1" source="c.tsx"/><object gid="4" width="2" height="6"/></template>"#;
    try_open("", &[("m.tmx", &map), ("art/c.tsx", COLLECTION), ("art/o.tx", template)]).unwrap()
}

#[test]
fn tiles_of_a_collection_stand_on_their_cells_and_play() {
    let map = with_collection(&csv("a", "13,14"));
    assert_eq!(painted(&map), ".u../.v.u");
    assert_eq!(map.tiles()[1].sprite.durations().collect::<Vec<_>>(), [0.25, 0.5]);
}

const OBJECTS: &str = r#"<objectgroup><object gid="1" x="10" y="20" width="4" height="8" rotation="90"/>
    <object template="art/o.tx" x="0" y="6"/><object x="1" y="1" width="5" height="5"/>
    <object gid="2" x="0" y="0" visible="0"/></objectgroup>"#;

#[test]
fn objects_turn_about_their_bottom_left_and_are_drawn_from_the_top_down() {
    let map = with_collection(OBJECTS);
    let placed: Vec<_> =
        map.objects().iter().map(|it| (it.center.map(f64::round), it.size, it.angle)).collect();
    assert_eq!(placed, [([3.0, 3.0], [2.0, 6.0], 0.0), ([14.0, 22.0], [4.0, 8.0], 90.0)]);
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_chunks() {
    let chunk = |x, gid| format!("<chunk x='{x}' y='-1' width='1' height='1'>{gid}</chunk>");
    let layer = format!(
        "<layer name='a'><data encoding='csv'>{}{}</data></layer>",
        chunk(-2, 1),
        chunk(0, 2)
    );
    let text = tmx(&layer).replace("<map", "<map infinite='1'");
    assert_eq!(painted(&open(&text)), "ab..ef/cd..gh");
    let imported = import_level("art/m.tmx", text.as_bytes(), None, |_| None).unwrap();
    let layer = &imported.scene.layers[0];
    assert_eq!(
        (&layer.offset, &*layer.map.as_ref().unwrap().file),
        (&Some([-4.0, -2.0].into()), "m.tmx")
    );
}

#[test]
fn a_tilesets_transparent_colour_is_cleared() {
    assert_eq!(
        painted(&open(&tmx(&csv("a", "1,0")).replace("<image", "<image trans='6207c8'"))),
        "a.../cd.."
    );
}

const PROJECT: &str = r#"{"defs": {
    "layers": [{"uid": 1, "parallaxFactorX": 0.25, "parallaxScaling": false}],
    "tilesets": [{"uid": 2, "relPath": "sheet.png", "tileGridSize": 2}]},
  "levels": [{"identifier": "Cave", "pxWid": 4, "pxHei": 2, "layerInstances": null, "externalRelPath": "p/Cave.ldtkl"},
    {"identifier": "Sky", "pxWid": 2, "pxHei": 2, "layerInstances": []}]}"#;

const LEVEL: &str = r#"{"identifier": "Cave", "pxWid": 4, "pxHei": 2, "layerInstances": [
  {"__identifier": "Rock", "__gridSize": 2, "__opacity": 0.5, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": 0,
   "__tilesetDefUid": 2, "layerDefUid": 1, "autoLayerTiles": [
    {"px": [2, 0], "src": [1, 1], "f": 1}, {"px": [1, 0], "src": [4, 1], "f": 0},
    {"px": [0, 0], "src": [4, 1], "f": 2, "a": 0.5}]}]}"#;

#[test]
fn ldtk_tiles_stack_in_their_order() {
    let files = [("p.ldtk", PROJECT), ("p/Cave.ldtkl", LEVEL)];
    let map = try_open(", layer = 'Rock', level = 'Cave'", &files).unwrap();
    assert_eq!((painted(&map), map.objects()[0].opacity), (".efa/.ghc".into(), 0.5));
    assert_says(
        &try_open(", level = 'Skie'", &files).unwrap_err().to_string(),
        "did you mean `Sky`?",
    );

    let imported =
        import_level("p.ldtk", PROJECT.as_bytes(), None, |_| Some(LEVEL.into())).unwrap();
    let layer = &imported.scene.layers[0];
    assert_eq!(imported.levels, ["Cave", "Sky"]);
    assert_eq!(
        (layer.parallax, &layer.offset),
        (Some(Pair([0.75, 1.0])), &Some([3.0, 0.0].into()))
    );
}

#[test]
fn a_written_map_reads_back_the_same() {
    for map in [with_collection(&csv("a", "2147483649,14")), with_collection(OBJECTS)] {
        let mut pages = Vec::new();
        let json = write_map(&map, |picture| {
            let [width, height] = picture.size();
            let image =
                image::RgbaImage::from_raw(width, height, texels(picture).concat()).unwrap();
            pages.push((
                format!("pack/{}.png", pages.len()),
                encode(image, image::ImageFormat::Png),
            ));
            (format!("{}.png", pages.len() - 1), [0, 0])
        });
        let mut files = vec![
            ("s.toml", &b"[[layer]]\nmap.file = 'pack/m.json'"[..]),
            ("pack/m.json", json.as_bytes()),
        ];
        files.extend(pages.iter().map(|(name, bytes)| (&**name, &bytes[..])));
        let scene = load(&files).unwrap();
        let Content::Map(read) = &scene.layers()[0].content else { panic!() };
        let facts = |map: &TileMap| {
            let objects = map
                .objects()
                .iter()
                .map(|it| (it.center, it.size, it.angle, texels(&it.sprite.frames()[0])));
            (
                painted(map),
                objects.collect::<Vec<_>>(),
                map.tiles().iter().map(|tile| tile.sprite.period()).collect::<Vec<_>>(),
            )
        };
        assert_eq!(facts(read), facts(&map));
    }
}

/// Packs that have been written hold this form, so it never gets new values.
#[test]
fn the_first_packed_form_still_opens() {
    let json = r#"{"crankie_map": 1, "size": [4, 2], "grid": [2, 1], "cell": [2, 2], "reversed": [false, false],
        "images": ["sheet.png"], "sprites": [[[0, [4, 1, 2, 2], 1]]], "tiles": [[0, [0, 0]]],
        "cells": [[2, 1]], "objects": [[0, [1, 1], [2, 2], 45, 1]]}"#;
    let map = try_open("", &[("m.json", json)]).unwrap();
    assert_eq!((painted(&map), map.objects()[0].angle), ("efef/ghgh".into(), 45.0));
}

#[test]
fn a_map_is_asked_for_before_its_images() {
    let mut loader = Loader::new("a/s.toml", b"[[layer]]\nmap.file = 'm.tmx'").unwrap();
    let mut next = |answer: &[u8]| {
        let request = loader.requests().remove(0);
        loader.provide(&request.path, answer);
        (request.path, request.kind, loader.progress().done)
    };
    assert_eq!(next(tmx(&csv("a", "1,1")).as_bytes()), ("a/m.tmx".into(), FileKind::Data, 1));
    assert_eq!(next(&png(SHEET)), ("a/sheet.png".into(), FileKind::Image, 2));
}

#[test]
fn faults_are_named() {
    let (one, two) =
        (tmx(&csv("Ground", "1,1")), tmx(&(csv("Ground", "1,1") + &csv("Sky", "1,1"))));
    let external = tmx(&format!("<tileset firstgid='9' source='t.tsx'/>{}", csv("a", "9,0")));
    for (keys, text, expected) in [
        (
            ", layer = 'Grond'",
            one.clone(),
            "s.toml:2:7: `m.tmx` has no layer `Grond`; did you mean `Ground`?",
        ),
        ("", two, "give `layer` as one of `Ground`, `Sky`"),
        (", level = 'a'", one.clone(), "has no levels"),
        ("", one.replace("<map", "<map orientation='isometric'"), "is isometric"),
        ("", one.replace("1,1", "1"), "damaged cells in layer `Ground`"),
        ("", one.replace("1,1", "1,77"), "a tile of `sheet.png`"),
        ("", one.replace("sheet.png", "gone.png"), "`m.tmx`: there is no image `gone.png`"),
        ("", one.replace(r#""2" height="1""#, r#""90000" height="90000""#), "may have 16777216"),
        ("", one[..one.len() - 6].into(), "m.tmx:1:"),
        ("", external, "there is no tileset `t.tsx`"),
    ] {
        assert_says(&try_open(keys, &[("m.tmx", &text)]).unwrap_err().to_string(), expected);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_editors_own_examples_load() {
    for (path, layers) in
        [("sources/tiled-forest/forest.tmx", 5), ("sources/ldtk/platformer.ldtk", 3)]
    {
        let imported = crankie_assets::import_map(path, &shared(path)).unwrap();
        let mut loader = Loader::from_spec(imported.scene);
        loader.read_from(|name| Some(shared(&crankie_assets::resolve(path, name))));
        let scene = loader.finish().unwrap();
        let shows = |layer: &&crankie_core::scene::Layer| matches!(&layer.content, Content::Map(map) if map.tiles().len() + map.objects().len() > 0);
        assert_eq!(scene.layers().iter().filter(shows).count(), layers);
    }
}

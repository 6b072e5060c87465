//! PowerVR textures of plain pixels.

use std::io::Write;

use crankie_assets::{FileKind, Loader, decode_image};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::fixtures::*;

fn version_2(kind: u32, side: u32, pixels: &[u8]) -> Vec<u8> {
    let header =
        [52, side, side, 0, kind | 0x8000, 0, 0, 0, 0, 0, 0, u32::from_le_bytes(*b"PVR!"), 1];
    [&header.map(u32::to_le_bytes).concat(), pixels].concat()
}

fn version_3(format: &[u8; 8], flags: u32, pixels: &[u8]) -> Vec<u8> {
    let rest = [0, 0, 1, 1, 1, 1, 1, 1, 4].map(u32::to_le_bytes).concat();
    [b"PVR\x03", &flags.to_le_bytes()[..], format, &rest, b"meta", pixels].concat()
}

fn zipped(file: &[u8]) -> [Vec<u8>; 2] {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let mut ccz = ZlibEncoder::new([&b"CCZ!"[..], &[0; 12]].concat(), Compression::fast());
    gzip.write_all(file).and(ccz.write_all(file)).unwrap();
    [gzip.finish().unwrap(), ccz.finish().unwrap()]
}

#[test]
fn plain_layouts_are_read_zipped_or_not() {
    for (file, expected) in [
        (version_2(0x10, 1, &[0x3f, 0x12]), [17, 34, 51, 255]),
        (version_2(0x11, 1, &[0x01, 0xf8]), [255, 0, 0, 255]),
        (version_2(0x12, 1, &[200, 100, 0, 51]), [40, 20, 0, 51]),
        (version_2(0x13, 1, &[0xe0, 0x07]), [0, 255, 0, 255]),
        (version_2(0x17, 1, &[200, 51]), [40, 40, 40, 51]),
        (version_2(0x1a, 1, &[1, 2, 3, 255]), [3, 2, 1, 255]),
        (version_3(b"rgb\0\x08\x08\x08\0", 0, &[1, 2, 3]), [1, 2, 3, 255]),
        (version_3(b"rgba\x08\x08\x08\x08", 2, &[40, 20, 0, 51]), [40, 20, 0, 51]),
    ] {
        for file in zipped(&file).into_iter().chain([file]) {
            assert_eq!(decode_image(&file).unwrap().texels(), [expected]);
        }
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    for (file, expected) in [
        (version_2(0x19, 8, &[0; 32]), "export it as a PNG"),
        (version_3(b"\x03\0\0\0\0\0\0\0", 0, &[0; 32]), "export it as a PNG"),
        (b"CCZp, and so on".to_vec(), "is encrypted"),
        (version_2(0x12, 2, &[0; 15]), "cut off"),
        (version_2(0x12, 70_000, &[]), "1 to 16384 pixels"),
    ] {
        assert_says(&decode_image(&file).unwrap_err().message, expected);
    }
}

#[test]
fn a_page_is_asked_for_as_bytes() {
    let mut loader = Loader::new("s.toml", b"atlases = ['a.json']").unwrap();
    loader.provide("a.json", row_atlas(&["dot"], r#""image": "a.pvr.ccz""#));
    let request = loader.requests().remove(0);
    assert_eq!((&*request.path, request.kind), ("a.pvr.ccz", FileKind::Data));
    loader.provide("a.pvr.ccz", &zipped(&version_2(0x12, 1, b"q\0\0\xff"))[1][..]);
    assert_eq!(letters(&loader.finish().unwrap(), "dot"), "q");
}

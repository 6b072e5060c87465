//! Small Photoshop, Aseprite and OpenRaster files, written from the formats' descriptions.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::fixtures::drawing;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// One record of a Photoshop file, a row high.
#[derive(Clone)]
pub struct PsdLayer {
    pub name: &'static str,
    pub left: i32,
    pub texels: Vec<[u8; 4]>,
    pub mode: &'static [u8; 4],
    pub opacity: u8,
    pub clipped: bool,
    pub hidden: bool,
    /// From x = 0. Beyond its end, all shows.
    pub mask: Vec<u8>,
    pub blocks: Vec<(&'static [u8; 4], Vec<u8>)>,
}

pub fn layer(name: &'static str, left: i32, row: &str) -> PsdLayer {
    let texels = if row.is_empty() { Vec::new() } else { drawing(row).as_chunks().0.to_vec() };
    let (mask, blocks) = Default::default();
    PsdLayer {
        name,
        left,
        texels,
        mode: b"norm",
        opacity: 255,
        clipped: false,
        hidden: false,
        mask,
        blocks,
    }
}

/// The records of a group, whose own is `head`.
pub fn group(head: PsdLayer, members: &[PsdLayer]) -> Vec<PsdLayer> {
    let divider =
        |kind: u8, layer| PsdLayer { blocks: vec![(b"lsct", vec![0, 0, 0, kind])], ..layer };
    [&[divider(3, layer("</Layer group>", 0, ""))], members, &[divider(1, head)]].concat()
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

/// Runs for 8 bits, and zipped steps for 16, as Photoshop writes them.
fn channel(levels: &[u8], bits: u16) -> Vec<u8> {
    if bits == 16 {
        let before = [0].iter().chain(levels);
        let steps = levels
            .iter()
            .zip(before)
            .map(|(&a, &b)| (u16::from(a) * 257).wrapping_sub(u16::from(b) * 257));
        return [vec![0, 3], zlib(&steps.flat_map(u16::to_be_bytes).collect::<Vec<_>>())].concat();
    }
    let runs =
        levels.chunk_by(|a, b| a == b).flat_map(|run| [1_u8.wrapping_sub(run.len() as u8), run[0]]);
    let runs: Vec<u8> = runs.collect();
    [&[0, 1, 0, runs.len() as u8][..], &runs].concat()
}

/// A file of one row, whose merged picture is all `m`.
pub fn psd(width: u32, bits: u16, layers: &[PsdLayer]) -> Vec<u8> {
    let (mut records, mut data) = ((layers.len() as u16).to_be_bytes().to_vec(), Vec::new());
    for layer in layers {
        let bounds = |left: i32, width: usize| {
            [0, left, 1, left + width as i32].map(i32::to_be_bytes).concat()
        };
        let plane = |c: usize| layer.texels.iter().map(|texel| texel[c]).collect::<Vec<_>>();
        let mut planes = vec![(-1_i16, plane(3)), (0, plane(0)), (1, plane(1)), (2, plane(2))];
        let mut mask = Vec::new();
        if !layer.mask.is_empty() {
            planes.push((-2, layer.mask.clone()));
            mask = [bounds(0, layer.mask.len()), vec![255, 0, 0, 0]].concat();
        }
        records.extend(bounds(layer.left, layer.texels.len()));
        records.extend([0, planes.len() as u8]);
        for (id, levels) in planes {
            let channel = channel(&levels, bits);
            records.extend([&id.to_be_bytes()[..], &(channel.len() as u32).to_be_bytes()].concat());
            data.extend(channel);
        }
        records.extend(
            [
                *b"8BIM",
                *layer.mode,
                [layer.opacity, layer.clipped.into(), 2 * u8::from(layer.hidden), 0],
            ]
            .concat(),
        );
        let units: Vec<u8> = layer.name.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let name = (b"luni", [&(units.len() as u32 / 2).to_be_bytes(), &units[..]].concat());
        let mut extra = [sized(&mask), sized(&[]), vec![0; 4]].concat();
        for (key, block) in layer.blocks.iter().chain([&name]) {
            extra.extend([b"8BIM", *key, &sized(block)[..]].concat());
        }
        records.extend(sized(&extra));
    }
    let list = sized(&[records, data].concat());
    let section = if bits == 16 {
        [&[0; 8][..], b"8BIMLr16", &list].concat()
    } else {
        [list, vec![0; 4]].concat()
    };
    let header = [
        &b"8BPS\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x01"[..],
        &width.to_be_bytes(),
        &bits.to_be_bytes(),
        &[0, 3],
    ];
    let merged = vec![b'm'; 3 * width as usize * usize::from(bits / 8)];
    [header.concat(), vec![0; 8], sized(&section), vec![0, 0], merged].concat()
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn chunk(kind: i32, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [words(&[body.len() as i32 + 6, 0, kind]), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

/// `kind` is 0 for images, 1 for a group and 2 for tiles.
pub fn ase_layer(name: &str, kind: i32, depth: i32, visible: bool) -> Vec<u8> {
    chunk(
        0x2004,
        &[words(&[visible.into(), kind, depth, 0, 0, 0, 255, 0]), string(name), vec![0; 4]],
    )
}

/// A cel of one row.
pub fn ase_cel(layer: i32, x: i32, width: i32, samples: &[u8]) -> Vec<u8> {
    chunk(
        0x2005,
        &[
            words(&[layer, x, 0]),
            vec![255],
            words(&[2]),
            vec![0; 7],
            words(&[width, 1]),
            zlib(samples),
        ],
    )
}

pub fn ase_link(layer: i32, frame: i32) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255], words(&[1]), vec![0; 7], words(&[frame])])
}

pub fn ase_tag(name: &str, from: i32, to: i32, direction: u8) -> Vec<u8> {
    chunk(0x2018, &[words(&[1, 0, 0, 0, 0, from, to]), vec![direction], vec![0; 12], string(name)])
}

pub fn ase_palette(letters: &str) -> Vec<u8> {
    let entries = letters.bytes().flat_map(|letter| [0, 0, letter, 7, 200, 255]).collect();
    let count = letters.len() as i32;
    chunk(0x2019, &[words(&[count, 0, 0, 0, count - 1, 0, 0, 0, 0, 0]), entries])
}

/// A file of one row, whose frame `n` lasts `100·(n + 1)` ms.
pub fn aseprite(width: i32, bits: i32, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as i32, width, 1, bits, 1, 0]);
    file.resize(128, 0);
    for (n, chunks) in (1..).zip(frames) {
        file.extend(chunk(
            0xf1fa,
            &[words(&[chunks.len() as i32, 100 * n, 0, 0, 0]), chunks.concat()],
        ));
    }
    file
}

/// A zip of files that are stored as they are.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let (mut crc, length) = (flate2::Crc::new(), (bytes.len() as u32).to_le_bytes());
        crc.update(bytes);
        let sums = [crc.sum().to_le_bytes(), length, length].concat();
        let fields = [words(&[20, 0, 0, 0, 33]), sums, words(&[name.len() as i32, 0])].concat();
        let offset = (body.len() as u32).to_le_bytes();
        directory.extend(
            [b"PK\x01\x02\x14\0", &fields[..], &[0; 10], &offset, name.as_bytes()].concat(),
        );
        body.extend([b"PK\x03\x04", &fields[..], name.as_bytes(), bytes].concat());
    }
    let count = files.len() as i32;
    let end = words(&[0, 0, count, count, directory.len() as i32, 0, body.len() as i32, 0, 0]);
    [body, directory, b"PK\x05\x06".into(), end].concat()
}

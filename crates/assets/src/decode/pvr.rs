//! PowerVR textures of plain pixels, as cocos2d games keep their atlas pages.

use std::io::{self, Read};

use flate2::read::{GzDecoder, ZlibDecoder};
use image::RgbaImage;

use crate::error::{GPU_TEXTURE, damaged};

const HEADER_BYTES: usize = 52;

/// A pixel's channels, each a letter of `rgbal` (luminance) and a number of bits.
#[derive(Clone, Copy)]
struct Layout {
    names: [u8; 4],
    bits: [u8; 4],
}

struct Header {
    size: [u32; 2],
    layout: Layout,
    premultiplied: bool,
    /// Bytes between the header and the pixels.
    metadata: u32,
}

pub(super) fn size(bytes: &[u8]) -> Result<[u32; 2], String> {
    Ok(header(&mut unzipped(bytes)?)?.size)
}

/// The largest level of the texture, and whether it says that it is premultiplied.
pub(super) fn decode(bytes: &[u8]) -> Result<(RgbaImage, bool), String> {
    let mut stream = unzipped(bytes)?;
    let Header { size: [width, height], layout, premultiplied, metadata } = header(&mut stream)?;
    io::copy(&mut (&mut stream).take(metadata.into()), &mut io::sink()).map_err(damaged)?;
    let mut row = vec![0; width as usize * layout.bytes()];
    let mut image = RgbaImage::new(width, height);
    for texels in image.chunks_mut(width as usize * 4) {
        stream.read_exact(&mut row).map_err(damaged)?;
        for (texel, packed) in texels.as_chunks_mut().0.iter_mut().zip(row.chunks(layout.bytes())) {
            *texel = layout.unpack(packed);
        }
    }
    Ok((image, premultiplied))
}

fn unzipped(bytes: &[u8]) -> Result<Box<dyn Read + '_>, String> {
    Ok(match bytes {
        [b'C', b'C', b'Z', b'p', ..] => {
            return Err("is encrypted; export it as a PNG, or without content protection".into());
        }
        [b'C', b'C', b'Z', ..] => Box::new(ZlibDecoder::new(bytes.get(16..).unwrap_or_default())),
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(bytes)),
        _ => Box::new(bytes),
    })
}

fn header(stream: &mut dyn Read) -> Result<Header, String> {
    let mut bytes = [0; HEADER_BYTES];
    stream.read_exact(&mut bytes).map_err(damaged)?;
    let fields: &[[u8; 4]] = bytes.as_chunks().0;
    let number = |index: usize| u32::from_le_bytes(fields[index]);
    if &fields[0] == b"PVR\x03" {
        let layout = Layout { names: fields[2], bits: fields[3] };
        // The other channel types are signed, or floating point.
        let is_plain = matches!(number(5), 0 | 2 | 4 | 6 | 8 | 10) && layout.is_plain();
        let (size, premultiplied) = ([number(7), number(6)], number(1) & 2 != 0);
        let header = Header { size, layout, premultiplied, metadata: number(12) };
        return is_plain.then_some(header).ok_or(GPU_TEXTURE.into());
    }
    if &fields[11] != b"PVR!" {
        return Err("is zipped, but holds no PVR texture; unzip it".into());
    }
    let (names, bits) = match number(4) & 0xff {
        0x10 => (b"rgba", [4, 4, 4, 4]),
        0x11 => (b"rgba", [5, 5, 5, 1]),
        0x12 => (b"rgba", [8, 8, 8, 8]),
        0x13 => (b"rgb\0", [5, 6, 5, 0]),
        0x15 => (b"rgb\0", [8, 8, 8, 0]),
        0x16 => (b"l\0\0\0", [8, 0, 0, 0]),
        0x17 => (b"la\0\0", [8, 8, 0, 0]),
        0x1a => (b"bgra", [8, 8, 8, 8]),
        0x1b => (b"a\0\0\0", [8, 0, 0, 0]),
        _ => return Err(GPU_TEXTURE.into()),
    };
    let layout = Layout { names: *names, bits };
    Ok(Header { size: [number(2), number(1)], layout, premultiplied: false, metadata: 0 })
}

impl Layout {
    fn bytes(self) -> usize {
        self.bits.iter().map(|&bits| usize::from(bits)).sum::<usize>() / 8
    }

    fn is_bytewise(self) -> bool {
        self.bits.iter().all(|&bits| bits == 0 || bits == 8)
    }

    fn is_plain(self) -> bool {
        let bits: u32 = self.bits.iter().map(|&bits| u32::from(bits)).sum();
        let is_packed = bits == 16 && self.bits.iter().all(|&bits| bits <= 8);
        bits > 0 && (self.is_bytewise() || is_packed)
    }

    /// Whole bytes lie in the order of their names. Smaller channels fill a word from its top.
    fn unpack(self, packed: &[u8]) -> [u8; 4] {
        let push = |word: u32, &byte: &u8| word << 8 | u32::from(byte);
        let word = match self.is_bytewise() {
            true => packed.iter().fold(0, push),
            false => packed.iter().rev().fold(0, push),
        };
        let (mut texel, mut left) = ([255; 4], 8 * packed.len() as u32);
        for (name, bits) in self.names.into_iter().zip(self.bits).filter(|&(_, bits)| bits > 0) {
            left -= u32::from(bits);
            let max = (1 << bits) - 1;
            let level = (((word >> left & max) * 255 + max / 2) / max) as u8;
            match b"rgba".iter().position(|&channel| channel == name) {
                Some(channel) => texel[channel] = level,
                None if name == b'l' => texel[..3].fill(level),
                None => {}
            }
        }
        texel
    }
}

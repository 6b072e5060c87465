//! Reading big-endian fields, within the section that holds them.

use std::ops::Range;

use crate::error::DAMAGED;
use crate::layered::raster::Bounds;

/// What is left of a section.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    file: &'a [u8],
    pub left: Range<usize>,
    /// Whether this is a PSB file, in which some lengths have twice the bytes.
    pub large: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8], left: Range<usize>) -> Self {
        Self { file, left, large: file.get(5) == Some(&2) }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.left.clone()]
    }

    pub fn take(&mut self, length: u64) -> Result<Self, String> {
        if length > self.left.len() as u64 {
            return Err(DAMAGED.into());
        }
        let start = self.left.start;
        self.left.start += length as usize;
        Ok(Self { left: start..self.left.start, ..*self })
    }

    /// Steps over the bytes that round `length` up to a multiple, which the last block may lack.
    pub fn pad(&mut self, length: usize, multiple: usize) {
        self.left.start += (length.next_multiple_of(multiple) - length).min(self.left.len());
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.take(N as u64)?.rest().try_into().map_err(|_| DAMAGED.into())
    }

    pub fn u8(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn length(&mut self, is_wide: bool) -> Result<u64, String> {
        if is_wide { self.array().map(u64::from_be_bytes) } else { self.u32().map(u64::from) }
    }

    /// A section that starts with its length.
    pub fn section(&mut self, is_wide: bool) -> Result<Self, String> {
        let length = self.length(is_wide)?;
        self.take(length)
    }

    /// A string that starts with its length, and is padded to a multiple.
    pub fn pascal(&mut self, multiple: usize) -> Result<&'a [u8], String> {
        let length = self.u8()?;
        let text = self.take(length.into())?.rest();
        self.pad(1 + text.len(), multiple);
        Ok(text)
    }

    pub fn bounds(&mut self) -> Result<Bounds, String> {
        let mut edge = || self.array().map(|bytes| i64::from(i32::from_be_bytes(bytes)));
        let [top, left, bottom, right] = [edge()?, edge()?, edge()?, edge()?];
        let bounds = Bounds { min: [left, top], max: [right, bottom] };
        // Photoshop's own limit.
        if bounds.size().iter().any(|&side| side > 300_000) {
            return Err(DAMAGED.into());
        }
        Ok(if bounds.area() == 0 { Bounds::default() } else { bounds })
    }

    /// The tagged blocks that fill the rest of a section, each with its key.
    pub fn blocks(mut self) -> Result<Vec<([u8; 4], Self)>, String> {
        const WIDE: [&[u8; 4]; 21] = [
            b"LMsk", b"Lr16", b"Lr32", b"Layr", b"Mt16", b"Mt32", b"Mtrn", b"Alph", b"FMsk",
            b"lnk2", b"lnk3", b"lnkE", b"FEid", b"FXid", b"FELS", b"PxSD", b"pths", b"extd",
            b"extn", b"cinf", b"artd",
        ];
        let mut blocks = Vec::new();
        // Writers differ in their padding.
        let is_signature = |four: &[u8]| four == b"8BIM" || four == b"8B64";
        while let Some(padding) = self.rest().windows(4).take(4).position(is_signature) {
            self.take(padding as u64)?;
            let (signature, key) = (self.array::<4>()?, self.array()?);
            let block =
                self.section(&signature == b"8B64" || self.large && WIDE.contains(&&key))?;
            if blocks.len() < 1024 {
                blocks.push((key, block));
            }
        }
        Ok(blocks)
    }
}

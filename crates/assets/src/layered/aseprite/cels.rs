//! The pixels of Aseprite's cels: in RGBA, grey or a palette, and as images or tile maps.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::header::Header;
use crankie_core::limits::DESCRIPTION_BYTES;
use flate2::bufread::ZlibDecoder;

use crate::error::DAMAGED;
use crate::layered::document::{Cel, Decode};
use crate::layered::raster::Bounds;

type Palette = [[u8; 4]; 256];

/// What a layer says about its cels' pixels.
#[derive(Clone, Copy)]
pub(super) struct LayerPixels {
    /// A background shows the palette's transparent colour too.
    pub is_background: bool,
    pub tileset: Option<u32>,
}

struct Tileset {
    tile: [usize; 2],
    /// The tiles, one below the other.
    samples: Vec<u8>,
}

/// What the chunks so far mean for the cels that follow.
pub(super) struct CelReader {
    file: Arc<Vec<u8>>,
    /// Bytes in a pixel.
    depth: usize,
    transparent: u8,
    palette: Arc<Palette>,
    /// Aseprite writes the old kind of palette, which has no alpha, after the new.
    has_new_palette: bool,
    tilesets: BTreeMap<u32, Arc<Tileset>>,
    tileset_bytes: u64,
}

impl CelReader {
    pub fn new(file: &Arc<Vec<u8>>, header: &Header) -> Result<Self, String> {
        Ok(Self {
            file: file.clone(),
            depth: header.color_depth.pixel_size().ok_or(DAMAGED)?,
            transparent: header.transparent_index,
            palette: Arc::new([[0; 4]; 256]),
            has_new_palette: false,
            tilesets: BTreeMap::new(),
            tileset_bytes: 0,
        })
    }

    pub fn is_indexed(&self) -> bool {
        self.depth == 1
    }

    /// Notes a palette or a tileset.
    pub fn take_in(&mut self, chunk: &Chunk) -> Result<(), String> {
        match chunk {
            Chunk::Palette(chunk) => {
                self.has_new_palette = true;
                for (index, entry) in chunk.indices.clone().zip(&chunk.entries) {
                    let color = entry.color;
                    Arc::make_mut(&mut self.palette)[usize::from(index)] =
                        [color.red, color.green, color.blue, color.alpha];
                }
            }
            Chunk::Palette0004(chunk) if !self.has_new_palette => self.old_palette(chunk, 255),
            Chunk::Palette0011(chunk) if !self.has_new_palette => self.old_palette(chunk, 63),
            Chunk::Tileset(chunk) => {
                let tiles =
                    chunk.tiles.as_ref().ok_or("keeps a tileset in another file; embed it")?;
                let tile = [chunk.width, chunk.height].map(usize::from);
                let pixels = (tile[0] * tile[1]) as u64 * u64::from(chunk.number_of_tiles);
                let length = pixels.saturating_mul(self.depth as u64);
                self.tileset_bytes = self.tileset_bytes.saturating_add(length).saturating_add(256);
                if self.tileset_bytes > DESCRIPTION_BYTES as u64 {
                    return Err(format!("has more than {} MB of tiles", DESCRIPTION_BYTES >> 20));
                }
                let samples = samples(tiles.data, true, length as usize)?;
                self.tilesets.insert(chunk.id, Arc::new(Tileset { tile, samples }));
            }
            _ => {}
        }
        Ok(())
    }

    fn old_palette(&mut self, chunk: &OldPaletteChunk, max: u32) {
        let mut entries = Arc::make_mut(&mut self.palette).iter_mut();
        let level = |level: u8| (u32::from(level) * 255 / max).min(255) as u8;
        for packet in &chunk.packets {
            let entries = entries.by_ref().skip(packet.entries_to_skip.into());
            for (color, entry) in packet.colors.iter().zip(entries) {
                *entry = [level(color.red), level(color.green), level(color.blue), 255];
            }
        }
    }

    /// `earlier` is the layer's cels in the frames before.
    pub fn read(
        &self,
        chunk: &CelChunk,
        layer: LayerPixels,
        earlier: &BTreeMap<usize, Cel>,
    ) -> Result<Option<Cel>, String> {
        let (file, depth, colors) = (self.file.clone(), self.depth, self.colors(layer));
        let (size, decode): ([usize; 2], Arc<Decode>) = match chunk.content {
            CelContent::LinkedCel { frame_position } => {
                let linked = earlier.get(&frame_position.into()).cloned();
                return Ok(linked.map(|cel| Cel { z_index: chunk.z_index, ..cel }));
            }
            CelContent::Image(ref image) => {
                let (data, is_zipped) = (self.range_of(image.data), image.compressed);
                let [width, height] = [image.width, image.height].map(usize::from);
                let decode = move || {
                    let samples = samples(&file[data.clone()], is_zipped, width * height * depth)?;
                    Ok(samples.chunks(depth).map(&colors).collect())
                };
                ([width, height], Arc::new(decode))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                let tileset =
                    layer.tileset.and_then(|id| self.tilesets.get(&id)).ok_or(DAMAGED)?.clone();
                let (data, grid) = (self.range_of(data), [width, height].map(usize::from));
                let size = [0, 1].map(|a| grid[a] * tileset.tile[a]);
                let decode = move || {
                    let cells = samples(&file[data.clone()], true, grid[0] * grid[1] * 4)?;
                    let cells: &[[u8; 4]] = cells.as_chunks().0;
                    let [width, height] = tileset.tile;
                    let texel = |index: usize| {
                        let (x, y) = (index % size[0], index / size[0]);
                        let cell = u32::from_le_bytes(cells[y / height * grid[0] + x / width]);
                        tileset.sample(cell, [x % width, y % height], depth).map_or([0; 4], &colors)
                    };
                    Ok((0..size[0] * size[1]).map(texel).collect())
                };
                (size, Arc::new(decode))
            }
            _ => {
                return Err(
                    "has a kind of cel that crankie does not know; export it as a sheet".into()
                );
            }
        };
        let bounds = Bounds::new([chunk.x.into(), chunk.y.into()], size.map(|side| side as u32));
        Ok(Some(Cel { bounds, opacity: chunk.opacity, z_index: chunk.z_index, decode }))
    }

    fn colors(&self, layer: LayerPixels) -> impl Fn(&[u8]) -> [u8; 4] + use<> {
        let (palette, clear) =
            (self.palette.clone(), (!layer.is_background).then_some(self.transparent));
        move |pixel| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [gray, alpha] => [gray, gray, gray, alpha],
            [index] if Some(index) != clear => palette[usize::from(index)],
            _ => [0; 4],
        }
    }

    fn range_of(&self, part: &[u8]) -> Range<usize> {
        let start = part.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + part.len()
    }
}

impl Tileset {
    /// A cell is a tile's number, under bits that flip it in x, in y and about its diagonal.
    fn sample(&self, cell: u32, at: [usize; 2], depth: usize) -> Option<&[u8]> {
        let [x, y] =
            [0, 1].map(|a| if cell << a >> 31 == 1 { self.tile[a] - 1 - at[a] } else { at[a] });
        let [x, y] = if cell & 1 << 29 == 0 { [x, y] } else { [y, x] };
        let row = ((cell << 3 >> 3) as usize).checked_mul(self.tile[1])?.checked_add(y)?;
        let start = row.checked_mul(self.tile[0])?.checked_add(x)?.checked_mul(depth)?;
        self.samples.get(start..)?.get(..depth).filter(|_| x < self.tile[0] && y < self.tile[1])
    }
}

fn samples(mut data: &[u8], is_zipped: bool, length: usize) -> Result<Vec<u8>, String> {
    let mut samples = vec![0; length];
    let read = match is_zipped {
        true => ZlibDecoder::new(data).read_exact(&mut samples),
        false => data.read_exact(&mut samples),
    };
    read.map(|()| samples).map_err(|_| DAMAGED.into())
}

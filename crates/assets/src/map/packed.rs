//! The JSON form of one layer of a map, which every build reads. `docs/sources.md` describes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::{Picture, Sprite, TileMap};
use serde::{Deserialize, Serialize};

use super::blueprint::{
    Blueprint, BlueprintError, Crop, Object, Oriented, Tile, TileFrame, too_many_tiles,
};
use crate::paths;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedMap {
    crankie_map: u32,
    size: [u32; 2],
    grid: [u32; 2],
    cell: [u32; 2],
    reversed: [bool; 2],
    images: Vec<String>,
    /// For each frame of each: an index of `images`, a rectangle there, and seconds.
    sprites: Vec<Vec<(usize, [u32; 4], f64)>>,
    /// An index of `sprites`, and its offset from a cell's top-left.
    tiles: Vec<(usize, [i32; 2])>,
    /// Runs of a count and then a cell.
    cells: Vec<[u32; 2]>,
    objects: Vec<PackedObject>,
}

/// An index of `sprites`, a centre, a size, an angle and an opacity.
type PackedObject = (usize, [f64; 2], [f64; 2], f64, f64);

/// Writes a map as a JSON file that a scene's `map` can name, and that every build of the loader reads.
///
/// `place` is called once for each different frame of a tile. It answers with the PNG file, relative to
/// the JSON file, and the top-left at which the caller puts that picture there, whole.
pub fn write_map(
    map: &TileMap,
    mut place: impl FnMut(&Arc<Picture>) -> (String, [u32; 2]),
) -> String {
    let (mut images, mut sprites) = (Vec::new(), Vec::new());
    let (mut image_numbers, mut placed, mut sprite_numbers) =
        (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let mut number = |sprite: &Sprite| {
        *sprite_numbers.entry(sprite.frames().as_ptr()).or_insert_with(|| {
            let frames = sprite.frames().iter().zip(sprite.durations()).map(|(frame, seconds)| {
                let (image, [x, y]) = *placed.entry(Arc::as_ptr(frame)).or_insert_with(|| {
                    let (name, at) = place(frame);
                    let image = image_numbers.entry(name).or_insert_with_key(|name: &String| {
                        images.push(name.clone());
                        images.len() - 1
                    });
                    (*image, at)
                });
                (image, [x, y, frame.size()[0], frame.size()[1]], seconds)
            });
            sprites.push(frames.collect());
            sprites.len() - 1
        })
    };
    let tiles = map.tiles().iter().map(|tile| (number(&tile.sprite), tile.offset)).collect();
    let objects = map
        .objects()
        .iter()
        .map(|it| (number(&it.sprite), it.center, it.size, it.angle, it.opacity));
    let objects = objects.collect();
    let packed = PackedMap {
        crankie_map: VERSION,
        size: map.size(),
        grid: map.grid(),
        cell: map.cell(),
        reversed: map.reversed_order(),
        images,
        sprites,
        tiles,
        cells: map.cells().chunk_by(|a, b| a == b).map(|run| [run.len() as u32, run[0]]).collect(),
        objects,
    };
    serde_json::to_string(&packed).unwrap_or_default()
}

impl PackedMap {
    pub(super) fn blueprint(&self, path: &str) -> Result<Blueprint, BlueprintError> {
        let max = crankie_core::limits::MAP_CELLS;
        if self.cells.iter().map(|&[count, _]| u64::from(count)).sum::<u64>() > max as u64 {
            return Err(format!("has too many cells; a scene's maps may have {max}").into());
        }
        if self.sprites.iter().map(Vec::len).sum::<usize>() > crankie_core::limits::MAP_TILES {
            return Err(too_many_tiles().into());
        }
        let mut used =
            self.tiles.iter().map(|tile| tile.0).chain(self.objects.iter().map(|object| object.0));
        if used.any(|sprite| sprite >= self.sprites.len())
            || self.sprites.iter().flatten().any(|frame| frame.0 >= self.images.len())
        {
            return Err(BlueprintError::Invalid(
                "is damaged: it uses a sprite or an image that it does not list".into(),
            ));
        }
        let frame =
            |&(image, rect, seconds): &_| TileFrame { image, crop: Crop::Rect(rect), seconds };
        let art = |sprite| Oriented { sprite, ..Oriented::default() };
        let tile = |&(sprite, offset): &_| Tile { art: art(sprite), offset, stands: false };
        let object = |&(sprite, center, size, angle, opacity): &_| Object {
            size: Some(size),
            angle,
            opacity,
            ..Object::new(art(sprite), center, [0.5; 2])
        };
        let run = |&[count, cell]: &[u32; 2]| std::iter::repeat_n(cell, count as usize);
        Ok(Blueprint {
            size: self.size,
            grid: self.grid,
            cell: self.cell,
            reversed: self.reversed,
            images: self.images.iter().map(|name| (paths::resolve(path, name), None)).collect(),
            sprites: self.sprites.iter().map(|frames| frames.iter().map(frame).collect()).collect(),
            tiles: self.tiles.iter().map(tile).collect(),
            cells: self.cells.iter().flat_map(run).collect(),
            objects: self.objects.iter().map(object).collect(),
            differences: Vec::new(),
        })
    }
}

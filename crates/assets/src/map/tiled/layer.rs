//! From a tile or object layer of a Tiled map to a blueprint.

use std::collections::{BTreeMap, BTreeSet};

use crankie_core::limits::{MAP_OBJECTS, MAP_TILES};

use super::model::{Kind, Layer, Map, MapObject, TiledFile};
use super::tileset::Tileset;
use crate::map::blueprint::{
    Blueprint, BlueprintError, Object, Oriented, Tile, TileFrame, too_many_tiles,
};
use crate::paths;
use crate::selector::shown;

/// The bits of a global tile id that are not flips.
const ID: u32 = 0x0fff_ffff;

type Lookup<'a> = &'a dyn Fn(&str) -> Option<&'a TiledFile>;

/// A tile as a map or a template refers to it.
#[derive(Clone, Copy)]
struct Reference<'a> {
    gid: u32,
    tilesets: &'a [Tileset],
    /// The path of the file that refers to it.
    from: &'a str,
}

pub(crate) fn blueprint<'a>(
    map: &'a Map,
    path: &'a str,
    wanted: Option<&str>,
    lookup: Lookup<'a>,
) -> Result<Blueprint, BlueprintError> {
    let has_tiles = |index: usize| matches!(map.layers[index].kind, Kind::Tiles | Kind::Objects);
    let layer = &map.layers[map.names().choose(wanted, has_tiles)?];
    if !map.is_orthogonal() {
        let orientation = shown(&map.orientation);
        return Err(format!(
            "is {orientation}, and only orthogonal maps are read; export the layer as an image"
        )
        .into());
    }
    let (origin, grid) = map.extent();
    let blueprint = Blueprint::new(grid, map.tile_size.map(|side| side as u32))?;
    let (images, sprites) = Default::default();
    let mut reader = Reader { map, path, lookup, origin, blueprint, images, sprites, frames: 0 };
    match layer.kind {
        Kind::Tiles => reader.read_cells(layer)?,
        _ => reader.read_objects(layer)?,
    }
    Ok(reader.blueprint)
}

struct Reader<'a> {
    map: &'a Map,
    path: &'a str,
    lookup: Lookup<'a>,
    /// The map's top-left cell.
    origin: [i64; 2],
    blueprint: Blueprint,
    images: BTreeMap<(String, Option<[u8; 4]>), usize>,
    sprites: BTreeMap<(*const Tileset, u32), usize>,
    frames: usize,
}

impl<'a> Reader<'a> {
    fn read_cells(&mut self, layer: &Layer) -> Result<(), BlueprintError> {
        let mut cells = self.global_ids(layer)?;
        let mut numbers = BTreeMap::new();
        for run in cells.chunk_by(|a, b| a == b).filter(|run| run[0] & ID != 0) {
            numbers.insert(run[0], 0);
            if numbers.len() > MAP_TILES {
                return Err(too_many_tiles().into());
            }
        }
        let (tilesets, from) = (&self.map.tilesets[..], self.path);
        self.require_tilesets(numbers.keys().map(|&gid| Reference { gid, tilesets, from }))?;
        // For each tile, whether it is stretched to its cell, and if so whether it keeps its shape.
        let mut fits = Vec::new();
        for (&gid, number) in &mut numbers {
            let (art, tileset) = self.art(Reference { gid, tilesets, from })?;
            let offset = [tileset.tileoffset.x, tileset.tileoffset.y];
            self.blueprint.tiles.push(Tile { art, offset, stands: true });
            fits.push(
                (tileset.tilerendersize == "grid")
                    .then(|| tileset.fillmode == "preserve-aspect-fit"),
            );
            *number = fits.len() as u32;
        }
        for run in cells.chunk_by_mut(|a, b| a == b) {
            run.fill(numbers.get(&run[0]).copied().unwrap_or(0));
        }
        let order = &self.map.render_order;
        self.blueprint.reversed = [order.starts_with("left"), order.ends_with("up")];

        // A grid cannot scale its tiles, so those become objects.
        let (columns, size) = (self.blueprint.grid[0] as usize, self.map.tile_size);
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell > 0) {
            let Some(keeps_shape) = fits[*cell as usize - 1] else { continue };
            let Tile { art, offset, .. } = self.blueprint.tiles[std::mem::take(cell) as usize - 1];
            let at = [(index % columns) as f64 * size[0], (index / columns) as f64 * size[1]];
            let (size, shift) = (Some(size), offset.map(f64::from));
            self.add(Object { size, keeps_shape, shift, ..Object::new(art, at, [0.0; 2]) })?;
        }
        self.blueprint.cells = cells;
        Ok(())
    }

    fn global_ids(&self, layer: &Layer) -> Result<Vec<u32>, String> {
        let (area, grid) = (self.blueprint.area()?, self.blueprint.grid.map(i64::from));
        let stored =
            layer.chunks.iter().map(|chunk| u64::from(chunk.width) * u64::from(chunk.height));
        if stored.fold(0, u64::saturating_add) > area as u64 {
            return Err(format!(
                "has more cells in layer `{}` than in the whole map",
                shown(&layer.name)
            ));
        }
        let mut cells = vec![0; area];
        for chunk in &layer.chunks {
            let damaged =
                |why| format!("has damaged cells in layer `{}`: {why}", shown(&layer.name));
            let gids = chunk.decode(&layer.compression).map_err(damaged)?;
            let [left, top] =
                [i64::from(chunk.x) - self.origin[0], i64::from(chunk.y) - self.origin[1]];
            for (y, row) in (top..grid[1]).zip(gids.chunks(chunk.width.max(1) as usize)) {
                for (x, &gid) in (left..grid[0]).zip(row).filter(|&(x, _)| x >= 0 && y >= 0) {
                    cells[(y * grid[0] + x) as usize] = gid;
                }
            }
        }
        Ok(cells)
    }

    fn read_objects(&mut self, layer: &'a Layer) -> Result<(), BlueprintError> {
        let template =
            |object: &MapObject| Some(paths::resolve(self.path, object.template.as_deref()?));
        let templates: Vec<_> = layer.objects.iter().map(template).collect();
        self.require("template", templates.iter().flatten().cloned())?;
        let mut tiles = Vec::new();
        for (own, path) in layer.objects.iter().zip(&templates) {
            let mut tile =
                own.gid.map(|gid| Reference { gid, tilesets: &self.map.tilesets, from: self.path });
            let mut object = own.clone();
            if let Some(from) = path {
                let Some(TiledFile::Template(tilesets, base)) = (self.lookup)(from) else {
                    return Err(format!("uses `{from}`, which is no template").into());
                };
                tile = tile.or(base.gid.map(|gid| Reference { gid, tilesets, from }));
                object = object.based_on(base);
            }
            if object.visible == Some(false) {
                continue;
            }
            if object.text.is_some() && self.blueprint.differences.is_empty() {
                self.blueprint
                    .differences
                    .push("its text objects are not drawn; make text layers of them".into());
            }
            tiles.extend(tile.filter(|tile| tile.gid & ID != 0).map(|tile| (tile, object)));
        }
        self.require_tilesets(tiles.iter().map(|&(tile, _)| tile))?;
        if layer.draw_order != "index" {
            tiles.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y));
        }
        for (tile, MapObject { x, y, width, height, rotation, opacity, .. }) in tiles {
            let (art, tileset) = self.art(tile)?;
            let at = [0, 1].map(|a| [x, y][a] - self.origin[a] as f64 * self.map.tile_size[a]);
            self.add(Object {
                size: width
                    .zip(height)
                    .map(<[f64; 2]>::from)
                    .filter(|size| size[0] > 0.0 && size[1] > 0.0),
                keeps_shape: tileset.fillmode == "preserve-aspect-fit",
                shift: [tileset.tileoffset.x, tileset.tileoffset.y].map(f64::from),
                angle: rotation.unwrap_or(0.0),
                opacity: opacity.unwrap_or(1.0),
                ..Object::new(art, at, tileset.anchor())
            })?;
        }
        Ok(())
    }

    fn add(&mut self, object: Object) -> Result<(), String> {
        if self.blueprint.objects.len() == MAP_OBJECTS {
            return Err(format!("has more than {MAP_OBJECTS} objects or scaled tiles in a layer"));
        }
        self.blueprint.objects.push(object);
        Ok(())
    }

    /// Only the tilesets that the layer uses are read.
    fn require_tilesets<'b>(
        &self,
        tiles: impl Iterator<Item = Reference<'b>>,
    ) -> Result<(), BlueprintError> {
        let file =
            |tile: Reference| Some(paths::resolve(tile.from, tile.entry()?.source.as_deref()?));
        self.require("tileset", tiles.filter_map(file))
    }

    fn require(
        &self,
        what: &'static str,
        paths: impl Iterator<Item = String>,
    ) -> Result<(), BlueprintError> {
        let unread: BTreeSet<String> = paths.filter(|path| (self.lookup)(path).is_none()).collect();
        if unread.is_empty() {
            Ok(())
        } else {
            Err(BlueprintError::Needs(what, unread.into_iter().collect()))
        }
    }

    fn art<'b>(&mut self, tile: Reference<'b>) -> Result<(Oriented, &'b Tileset), String>
    where
        'a: 'b,
    {
        let absent = || format!("uses tile {}, which none of its tilesets has", tile.gid & ID);
        let entry = tile.entry().ok_or_else(absent)?;
        let path = entry
            .source
            .as_deref()
            .map_or(tile.from.into(), |file| paths::resolve(tile.from, file));
        let tileset = match entry.source.as_ref().map(|_| (self.lookup)(&path)) {
            None => entry,
            Some(Some(TiledFile::Tileset(tileset))) => tileset,
            Some(_) => return Err(format!("uses `{path}`, which is no tileset")),
        };
        let (id, count) = ((tile.gid & ID) - entry.firstgid, self.sprites.len());
        let sprite = *self.sprites.entry((tileset, id)).or_insert(count);
        if sprite == count {
            let mut frames = Vec::new();
            for (id, seconds) in tileset.frames(id) {
                let (image, crop) = tileset.find(id).ok_or_else(absent)?;
                let key =
                    (paths::resolve(&path, image), tileset.transparentcolor.map(|color| color.0.0));
                let images = &mut self.blueprint.images;
                let image = *self.images.entry(key).or_insert_with_key(|(path, _)| {
                    images.push((path.clone(), tileset.transparentcolor.map(|color| color.0)));
                    images.len() - 1
                });
                frames.push(TileFrame { image, crop, seconds });
            }
            self.frames += frames.len();
            self.blueprint.sprites.push(frames);
        }
        let is_set = |bit: u32| tile.gid >> bit & 1 == 1;
        let art = Oriented { sprite, transposed: is_set(29), flip: [is_set(31), is_set(30)] };
        if self.frames > MAP_TILES { Err(too_many_tiles()) } else { Ok((art, tileset)) }
    }
}

impl<'a> Reference<'a> {
    /// The tilesets are in the order of their first ids.
    fn entry(self) -> Option<&'a Tileset> {
        let after = self.tilesets.partition_point(|tileset| tileset.firstgid <= self.gid & ID);
        self.tilesets[..after].last().filter(|tileset| tileset.firstgid <= self.gid & ID)
    }
}

//! LDtk projects. The editor saves the tiles that its rules have chosen, so no rule is run here.

use std::collections::BTreeMap;

use crankie_core::Color;
use crankie_core::limits::MAP_CELLS;
use crankie_core::spec::MapSpec;
use serde::Deserialize;

use super::blueprint::{Blueprint, BlueprintError, Crop, Object, Oriented, Tile, TileFrame};
use crate::paths;
use crate::selector::{LayerNames, absent};

/// How many whole grids stacked tiles may take. Those above them become objects.
const MAX_STACK: usize = 16;

#[derive(Deserialize)]
pub(crate) struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    uid: i64,
    /// 0 moves with the level, and 1 stays with the view.
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: bool,
    tile_pivot_x: f64,
    tile_pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    rel_path: Option<String>,
    tile_grid_size: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Level {
    pub(super) identifier: String,
    px_wid: u32,
    px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub(super) background: Option<Color>,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) background_place: Option<BackgroundPlace>,
    external_rel_path: Option<String>,
    /// Front to back.
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    auto_layer_tiles: Vec<PlacedTile>,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [i32; 2],
    src: [u32; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    f: u8,
    a: Option<f64>,
}

impl Level {
    pub(super) fn size(&self) -> [u32; 2] {
        [self.px_wid, self.px_hei]
    }

    /// Back to front.
    pub(super) fn layers(&self) -> Vec<&Layer> {
        self.layer_instances.iter().flatten().rev().collect()
    }
}

impl Layer {
    pub fn has_tiles(&self) -> bool {
        self.tiles().next().is_some()
    }

    /// Back to front.
    fn tiles(&self) -> impl Iterator<Item = &PlacedTile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }
}

impl Project {
    fn levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().chain(self.worlds.iter().flat_map(|world| &world.levels))
    }

    pub(super) fn level_names(&self) -> Vec<String> {
        self.levels().map(|level| level.identifier.clone()).collect()
    }

    /// The level of that name or else the first, and the path of its own file if it has one.
    pub(super) fn level(
        &self,
        path: &str,
        name: Option<&str>,
    ) -> Result<(&Level, Option<String>), String> {
        let level = self.levels().find(|level| name.is_none_or(|name| level.identifier == name));
        let level =
            level.ok_or_else(|| absent("level", name.unwrap_or_default(), &self.level_names()))?;
        let file = level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none());
        Ok((level, file.map(|file| paths::resolve(path, file))))
    }

    pub(super) fn definition(&self, layer: &Layer) -> LayerDefinition {
        self.defs
            .layers
            .iter()
            .find(|it| it.uid == layer.layer_def_uid)
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn blueprint<'a>(
        &'a self,
        path: &str,
        wanted: &MapSpec,
        lookup: &dyn Fn(&str) -> Option<&'a Level>,
    ) -> Result<Blueprint, BlueprintError> {
        let level = match self.level(path, wanted.level.as_deref())? {
            (_, Some(file)) => lookup(&file).ok_or(BlueprintError::Needs("level", vec![file]))?,
            (level, None) => level,
        };
        let layers = level.layers();
        let names = LayerNames(layers.iter().map(|layer| (&*layer.name, 0)).collect());
        let layer = layers
            [names.choose(wanted.layer.as_deref(), |index| layers[index].tileset.is_some())?];
        let grid = level.size().map(|side| side.div_ceil(layer.grid_size.max(1)).max(1));
        let mut blueprint =
            Blueprint { size: level.size(), ..Blueprint::new(grid, [layer.grid_size; 2])? };
        let tileset = self.defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
        let Some(Tileset { rel_path: Some(image), tile_grid_size: side, .. }) = tileset else {
            return Err(BlueprintError::Invalid(
                "gives this layer a tileset that has no image file".into(),
            ));
        };
        blueprint.images.push((paths::resolve(path, image), None));
        let LayerDefinition { tile_pivot_x, tile_pivot_y, .. } = self.definition(layer);
        let slack = f64::from(layer.grid_size) - f64::from(*side);
        let shift = [tile_pivot_x, tile_pivot_y].map(|pivot| (pivot * slack).round() as i32);
        stack(layer, *side, shift, &mut blueprint)?;
        Ok(blueprint)
    }
}

/// Puts each tile in the lowest grid that is above all that it covers, since tiles may lie off their cells.
fn stack(
    layer: &Layer,
    side: u32,
    shift: [i32; 2],
    blueprint: &mut Blueprint,
) -> Result<(), String> {
    let (area, grid, cell) =
        (blueprint.area()?, blueprint.grid.map(i64::from), i64::from(layer.grid_size));
    let max_height = MAX_STACK.min(MAP_CELLS / area) as u8;
    if i64::from(side) > 64 * cell {
        return Err("has tiles that are more than 64 cells wide".into());
    }
    let mut heights = vec![0_u8; area];
    let (mut sprites, mut tiles) = (BTreeMap::new(), BTreeMap::new());
    for &PlacedTile { px, src: [x, y], f, a } in layer.tiles() {
        let sprite = *sprites.entry([x, y]).or_insert_with(|| {
            blueprint.sprites.push(vec![TileFrame {
                image: 0,
                crop: Crop::Rect([x, y, side, side]),
                seconds: 1.0,
            }]);
            blueprint.sprites.len() - 1
        });
        let art = Oriented { sprite, transposed: false, flip: [f & 1 != 0, f & 2 != 0] };
        let at = [0, 1].map(|a| i64::from(px[a]) + i64::from(shift[a]));
        let cell_at =
            |reach: i64| [0, 1].map(|a| (at[a] + reach).div_euclid(cell).clamp(0, grid[a] - 1));
        let (first, last) = (cell_at(0), cell_at(i64::from(side.max(1)) - 1));
        let covered = (first[1]..=last[1])
            .flat_map(|y| (first[0]..=last[0]).map(move |x| (y * grid[0] + x) as usize));
        let height = covered.clone().map(|index| heights[index]).max().unwrap_or(0);
        let opacity = a.unwrap_or(1.0);
        if opacity < 1.0 || height == max_height {
            covered.for_each(|index| heights[index] = max_height);
            blueprint
                .objects
                .push(Object { opacity, ..Object::new(art, at.map(|at| at as f64), [0.0; 2]) });
            continue;
        }
        covered.for_each(|index| heights[index] = height + 1);
        let tile =
            Tile { art, offset: [0, 1].map(|a| (at[a] - first[a] * cell) as i32), stands: false };
        let number = *tiles.entry(tile).or_insert_with(|| {
            blueprint.tiles.push(tile);
            blueprint.tiles.len() as u32
        });
        let start = usize::from(height) * area;
        blueprint.cells.resize(blueprint.cells.len().max(start + area), 0);
        blueprint.cells[start + (first[1] * grid[0] + first[0]) as usize] = number;
    }
    Ok(())
}

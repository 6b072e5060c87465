//! One layer of a map, whatever its format, before its images are there.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::limits::{MAP_CELLS, MAP_TILES};
use crankie_core::{Color, Error, MapObject, MapTile, Picture, Rect, Sprite, TileMap};

/// Why there is no blueprint.
pub(crate) enum BlueprintError {
    /// These files, each a tileset, template or level as the word says, have to be read first.
    Needs(&'static str, Vec<String>),
    /// It goes on from the map's name.
    Invalid(String),
}

impl From<String> for BlueprintError {
    fn from(why: String) -> Self {
        Self::Invalid(why)
    }
}

#[derive(Default)]
pub(crate) struct Blueprint {
    pub(super) size: [u32; 2],
    pub(super) grid: [u32; 2],
    pub(super) cell: [u32; 2],
    pub(super) reversed: [bool; 2],
    /// The path of each, and the colour that stands for clear in it.
    pub images: Vec<(String, Option<Color>)>,
    pub(super) sprites: Vec<Vec<TileFrame>>,
    pub(super) tiles: Vec<Tile>,
    /// As [`TileMap::with_grid`] takes them.
    pub cells: Vec<u32>,
    pub(super) objects: Vec<Object>,
    /// What is not drawn, each with what to do.
    pub differences: Vec<String>,
}

pub(super) struct TileFrame {
    pub image: usize,
    pub crop: Crop,
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Crop {
    Whole,
    Rect([u32; 4]),
    /// How many columns a sheet has follows from its image, as in Tiled.
    Sheet {
        index: u32,
        tile: [u32; 2],
        margin: u32,
        spacing: u32,
    },
}

/// A sprite, transposed first and then flipped.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Oriented {
    pub sprite: usize,
    pub transposed: bool,
    pub flip: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    pub art: Oriented,
    pub offset: [i32; 2],
    /// Whether it stands on its cell's bottom edge, and does not hang from the top one.
    pub stands: bool,
}

pub(super) struct Object {
    pub art: Oriented,
    /// The point that it is placed by, and turned about.
    pub at: [f64; 2],
    /// Which point of it that is, in shares of its size.
    pub anchor: [f64; 2],
    /// With none, that of its sprite.
    pub size: Option<[f64; 2]>,
    /// Whether its sprite keeps its shape within that size.
    pub keeps_shape: bool,
    /// How far its sprite is moved, in the sprite's texels.
    pub shift: [f64; 2],
    pub angle: f64,
    pub opacity: f64,
}

impl Object {
    pub fn new(art: Oriented, at: [f64; 2], anchor: [f64; 2]) -> Self {
        Self {
            art,
            at,
            anchor,
            size: None,
            keeps_shape: false,
            shift: [0.0; 2],
            angle: 0.0,
            opacity: 1.0,
        }
    }

    fn place(&self, sprite: Sprite) -> MapObject {
        let (own, size) = (sprite.size(), self.size.unwrap_or(sprite.size()));
        let mut scale = [0, 1].map(|a| size[a] / own[a]);
        if self.keeps_shape {
            scale = [scale[0].min(scale[1]); 2];
        }
        let [x, y] = [0, 1].map(|a| (0.5 - self.anchor[a]) * size[a] + self.shift[a] * scale[a]);
        let (sin, cos) = self.angle.to_radians().sin_cos();
        let center = [self.at[0] + x * cos - y * sin, self.at[1] + x * sin + y * cos];
        let size = if self.keeps_shape { [0, 1].map(|a| own[a] * scale[a]) } else { size };
        let mut object = MapObject::new(sprite, center, size);
        (object.angle, object.opacity) = (self.angle, self.opacity.clamp(0.0, 1.0));
        object
    }
}

impl Blueprint {
    /// A map of `grid` cells with nothing in them yet, and no memory taken for them.
    pub(super) fn new(grid: [u32; 2], cell: [u32; 2]) -> Result<Self, String> {
        if cell.contains(&0) {
            return Err("has tiles of no size".into());
        }
        let size = [0, 1].map(|a| grid[a].saturating_mul(cell[a]).max(1));
        Ok(Self { size, grid, cell, ..Self::default() })
    }

    /// The cells in one grid, if it is within the limit.
    pub(super) fn area(&self) -> Result<usize, String> {
        let [columns, rows] = self.grid;
        let area = (columns as usize).checked_mul(rows as usize).filter(|&area| area <= MAP_CELLS);
        area.ok_or(format!("has {columns}×{rows} cells, and a scene's maps may have {MAP_CELLS}"))
    }

    /// `pictures` are those of [`images`](Self::images).
    pub fn build(&self, pictures: &[Arc<Picture>]) -> Result<TileMap, Error> {
        let frame = |frame: &TileFrame| {
            let (path, picture) = (&self.images[frame.image].0, &pictures[frame.image]);
            let blame =
                |error| Error::new(format!("a tile of `{}`: {error}", crate::shown_path(path)));
            Ok((frame.crop.of(picture).map_err(blame)?, frame.seconds))
        };
        let sprite = |frames: &Vec<TileFrame>| {
            Sprite::animated(frames.iter().map(frame).collect::<Result<_, _>>()?)
        };
        let sprites = self.sprites.iter().map(sprite).collect::<Result<Vec<_>, Error>>()?;

        let (mut known, mut frames) = (BTreeMap::<Oriented, Sprite>::new(), 0);
        let mut oriented = |art: Oriented| {
            let sprite = known.entry(art).or_insert_with(|| {
                frames += sprites[art.sprite].frames().len();
                sprites[art.sprite].oriented(art.transposed, art.flip)
            });
            if frames > MAP_TILES {
                Err(Error::new(format!("the map {}", too_many_tiles())))
            } else {
                Ok(sprite.clone())
            }
        };
        let mut tiles = Vec::new();
        for &Tile { art, offset: [x, y], stands } in &self.tiles {
            let sprite = oriented(art)?;
            let drop = if stands {
                (self.cell[1] as i32).saturating_sub(sprite.texels()[1] as i32)
            } else {
                0
            };
            tiles.push(MapTile::new(sprite, [x, y.saturating_add(drop)]));
        }
        let objects = self.objects.iter().map(|object| Ok(object.place(oriented(object.art)?)));
        let mut map =
            TileMap::new(self.size)?.with_objects(objects.collect::<Result<_, Error>>()?)?;
        if !tiles.is_empty() {
            map = map.with_grid(self.grid, self.cell, tiles, self.cells.clone())?;
        }
        Ok(map.with_reversed_order(self.reversed))
    }
}

pub(super) fn too_many_tiles() -> String {
    format!("has more than {MAP_TILES} different tiles in a layer, with their frames and flips")
}

impl Crop {
    fn of(self, picture: &Arc<Picture>) -> Result<Arc<Picture>, Error> {
        let rect = match self {
            Self::Whole => return Ok(picture.clone()),
            Self::Rect(rect) => Rect::from(rect),
            Self::Sheet { index, tile, margin, spacing } => {
                let step = tile.map(|side| side.saturating_add(spacing).max(1));
                let columns = (picture.size()[0].saturating_add(spacing).saturating_sub(margin)
                    / step[0])
                    .max(1);
                let place = [index % columns, index / columns];
                Rect {
                    at: [0, 1].map(|a| place[a].saturating_mul(step[a]).saturating_add(margin)),
                    size: tile,
                }
            }
        };
        Ok(Arc::new(picture.cropped(rect.check_within(picture.size())?)))
    }
}

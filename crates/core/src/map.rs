//! One layer of a tile map: a grid of tiles, and objects that stand anywhere.

use crate::blur::Blur;
use crate::number::{Bounds, DISTANCE, FRACTION};
use crate::{Error, Image, Sprite, limits, per_axis};

/// One layer of a tile map. A texel of a tile is a scene unit.
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(crate) grid: [u32; 2],
    pub(crate) cell: [u32; 2],
    pub(crate) tiles: Vec<MapTile>,
    pub(crate) cells: Vec<u32>,
    pub(crate) reversed: [bool; 2],
    pub(crate) objects: Vec<MapObject>,
    /// How far tiles reach out of their cells: `[[left, right], [top, bottom]]`.
    pub(crate) overhang: [[i64; 2]; 2],
    pub(crate) blur: Option<Blur>,
    size: [u32; 2],
}

/// What a cell can hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapTile {
    /// The picture or animation, [flipped](Sprite::oriented) as it shows. It may be of any size.
    pub sprite: Sprite,
    /// From the cell's top-left to the sprite's.
    pub offset: [i32; 2],
}

impl MapTile {
    /// A tile that shows `sprite` at `offset` from its cell's top-left.
    pub fn new(sprite: Sprite, offset: [i32; 2]) -> Self {
        Self { sprite, offset }
    }
}

/// A picture that stands anywhere on a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// The picture or animation, [flipped](Sprite::oriented) as it shows.
    pub sprite: Sprite,
    /// Where its middle lies, from the map's top-left.
    pub center: [f64; 2],
    /// The width and height that it is stretched to.
    pub size: [f64; 2],
    /// How it is turned about its middle, in degrees clockwise.
    pub angle: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// The sides on which another object starts where it ends: `[[left, right], [top, bottom]]`.
    pub(crate) abuts: [[bool; 2]; 2],
}

impl MapObject {
    /// An upright, opaque object.
    pub fn new(sprite: Sprite, center: [f64; 2], size: [f64; 2]) -> Self {
        Self { sprite, center, size, angle: 0.0, opacity: 1.0, abuts: Default::default() }
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.angle % 360.0 == 0.0
    }

    pub(crate) fn edges(&self, a: usize) -> [f64; 2] {
        [-0.5, 0.5].map(|side| self.center[a] + side * self.size[a])
    }
}

impl TileMap {
    /// An empty map of `size` texels, which is the tile of a layer that shows it.
    pub fn new(size: [u32; 2]) -> Result<Self, Error> {
        Bounds(1.0, f64::from(i32::MAX)).check_pair("map size", size.map(f64::from))?;
        let (tiles, cells, objects) = Default::default();
        let (reversed, overhang) = Default::default();
        Ok(Self {
            grid: [0; 2],
            cell: [1; 2],
            tiles,
            cells,
            reversed,
            objects,
            overhang,
            blur: None,
            size,
        })
    }

    /// The same map with `grid` columns and rows of `cell` texels, from its top-left.
    ///
    /// `cells` holds them row by row: 0 for an empty one, or 1 more than an index of `tiles`. Where
    /// tiles are stacked, it goes on with the whole grid again for each one that lies on top.
    pub fn with_grid(
        self,
        grid: [u32; 2],
        cell: [u32; 2],
        tiles: Vec<MapTile>,
        cells: Vec<u32>,
    ) -> Result<Self, Error> {
        Image::check_size(cell)
            .map_err(|error| Error::new(format!("the size of a cell: {error}")))?;
        let (area, max) = (u64::from(grid[0]) * u64::from(grid[1]), limits::MAP_CELLS);
        if cells.len() > max {
            return Err(Error::new(format!("a map may have {max} cells, not {}", cells.len())));
        }
        if !(cells.len() as u64).is_multiple_of(area) {
            return Err(Error::new(format!("{} cells do not fill a grid of {area}", cells.len())));
        }
        if let Some(number) = cells.iter().find(|&&number| number as usize > tiles.len()) {
            return Err(Error::new(format!("a cell holds tile {number} of {}", tiles.len())));
        }
        let overhang = per_axis(|a| {
            tiles.iter().fold([0; 2], |[before, after], tile| {
                let start = i64::from(tile.offset[a]);
                let end = start + i64::from(tile.sprite.texels()[a]) - i64::from(cell[a]);
                [before.max(-start), after.max(end)]
            })
        });
        let reach = |a: usize| (overhang[a][0] + overhang[a][1]) / i64::from(cell[a]);
        if reach(0).max(reach(1)) > limits::MAP_OVERHANG.into() {
            let max = limits::MAP_OVERHANG;
            return Err(Error::new(format!("a tile may reach {max} cells beyond its own")));
        }
        Ok(Self { grid, cell, tiles, cells, overhang, ..self })
    }

    /// The same map with its cells drawn from the right, or from the bottom. It shows where tiles overlap.
    pub fn with_reversed_order(self, reversed: [bool; 2]) -> Self {
        Self { reversed, ..self }
    }

    /// The same map with `objects` over its grid, back to front.
    pub fn with_objects(self, mut objects: Vec<MapObject>) -> Result<Self, Error> {
        if objects.len() > limits::MAP_OBJECTS {
            let (max, count) = (limits::MAP_OBJECTS, objects.len());
            return Err(Error::new(format!("a layer may have {max} objects, not {count}")));
        }
        for object in &objects {
            DISTANCE.check_pair("position", object.center)?;
            Bounds(1e-3, 1e9).check_pair("size", object.size)?;
            DISTANCE.check("rotation", object.angle)?;
            FRACTION.check("opacity", object.opacity)?;
        }
        for (a, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            // In hundredths of a texel, and round the map, since it may repeat.
            let line =
                |at: f64| ((100.0 * at).round() as i64).rem_euclid(100 * i64::from(self.size[a]));
            let upright = objects.iter().filter(|object| object.is_upright());
            let mut facing: Vec<_> =
                upright.map(|object| line(object.edges(a)[1 - side])).collect();
            facing.sort_unstable();
            for object in &mut objects {
                object.abuts[a][side] = facing.binary_search(&line(object.edges(a)[side])).is_ok();
            }
        }
        Ok(Self { objects, ..self })
    }

    /// The width and height, in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The columns and rows of its grid.
    pub fn grid(&self) -> [u32; 2] {
        self.grid
    }

    /// The size of a cell, in texels.
    pub fn cell(&self) -> [u32; 2] {
        self.cell
    }

    /// What its cells can hold.
    pub fn tiles(&self) -> &[MapTile] {
        &self.tiles
    }

    /// Its cells, as [`TileMap::with_grid`] took them.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// Whether its cells are drawn from the right, and from the bottom.
    pub fn reversed_order(&self) -> [bool; 2] {
        self.reversed
    }

    /// Its objects, back to front.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects
    }
}

//! A scene's sprites and maps as a list of numbers, in which the reader module hands them to the
//! player. The pixels stay in *pages*, which both know by number.
//!
//! [`read`] defines the form, and `Writer` in `resolved.rs` mirrors it. A list is its length, and
//! then its items.

use std::sync::Arc;

use crankie_core::{Assets, Error, Image, MapObject, MapTile, Picture, Rect, Sprite, TileMap};

struct Reader<'a> {
    numbers: std::slice::Iter<'a, f64>,
    /// A frame goes by several names, and must stay one picture with one set of textures.
    pictures: Vec<Arc<Picture>>,
}

/// Adds the art that `numbers` describe to `assets`.
pub(super) fn read(
    numbers: &[f64],
    pages: &[Arc<Image>],
    assets: &mut Assets,
) -> Result<(), Error> {
    let mut reader = Reader { numbers: numbers.iter(), pictures: Vec::new() };
    for _ in 0..reader.whole() {
        let picture = reader.picture(pages);
        reader.pictures.push(Arc::new(picture));
    }
    for _ in 0..reader.whole() {
        let mut name = String::new();
        for _ in 0..reader.whole() {
            name.push(char::from_u32(reader.whole()).unwrap_or_default());
        }
        assets.sprites.insert(name, reader.sprite()?);
    }
    for _ in 0..reader.whole() {
        assets.maps.insert(reader.whole() as usize, Arc::new(reader.map()?));
    }
    Ok(())
}

impl Reader<'_> {
    fn number(&mut self) -> f64 {
        self.numbers.next().copied().unwrap_or_default()
    }

    fn whole(&mut self) -> u32 {
        self.number() as u32
    }

    fn pair(&mut self) -> [u32; 2] {
        [self.whole(), self.whole()]
    }

    fn flags(&mut self) -> [bool; 2] {
        [self.whole() == 1, self.whole() == 1]
    }

    fn picture(&mut self, pages: &[Arc<Image>]) -> Picture {
        let (size, mut parts) = (self.pair(), Vec::new());
        for _ in 0..self.whole() {
            let page = Picture::whole(pages[self.whole() as usize].clone());
            let part = page.cropped(Rect { at: self.pair(), size: self.pair() });
            let part = if self.whole() == 1 { part.transposed() } else { part };
            parts.push((part.flipped(self.flags()), self.pair()));
        }
        Picture::joined(size, parts)
    }

    fn sprite(&mut self) -> Result<Sprite, Error> {
        let mut frames = Vec::new();
        for _ in 0..self.whole() {
            let picture = self.whole() as usize;
            frames.push((self.pictures[picture].clone(), self.number()));
        }
        Sprite::animated(frames)?.with_density(self.number())
    }

    fn map(&mut self) -> Result<TileMap, Error> {
        let map = TileMap::new(self.pair())?.with_reversed_order(self.flags());
        let (mut tiles, mut cells, mut objects) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..self.whole() {
            tiles.push(MapTile::new(self.sprite()?, [self.number() as i32, self.number() as i32]));
        }
        for _ in 0..self.whole() {
            cells.push(self.whole());
        }
        for _ in 0..self.whole() {
            let (sprite, center) = (self.sprite()?, [self.number(), self.number()]);
            let mut object = MapObject::new(sprite, center, [self.number(), self.number()]);
            (object.angle, object.opacity) = (self.number(), self.number());
            objects.push(object);
        }
        map.with_grid(self.pair(), self.pair(), tiles, cells)?.with_objects(objects)
    }
}

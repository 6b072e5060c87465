//! Turns the `sprites` table into sprites, and names into pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Keys;
use crate::number::POSITIVE;
use crate::spec::{Frames, PieceSpec, SpriteSpec};
use crate::{Error, Image, KeyPath, Picture, Rect, Sprite, limits};

/// How many sprites may be cut one from the other. It bounds the recursion.
const DEEPEST: usize = 32;

pub(super) fn find<'a>(
    known: &'a BTreeMap<String, Sprite>,
    name: &str,
) -> Result<&'a Sprite, Error> {
    known.get(name).ok_or_else(|| Error::unknown("sprite", name, known.keys().map(String::as_str)))
}

pub(super) fn wrong_length(key: &KeyPath, count: usize) -> Error {
    key.error(format!("the list takes 1 to {} pictures, not {count}", limits::FRAMES))
}

/// Every picture that a scene can name.
pub(super) struct Library<'a> {
    known: BTreeMap<String, Sprite>,
    /// In the order of their names. A sprite's keys are taken when its building starts.
    unbuilt: Vec<(&'a str, Option<&'a SpriteSpec>)>,
    /// The sprites being built, each waiting for the next.
    building: Vec<&'a str>,
    /// Frames and pieces handed out so far, since a short file can multiply them.
    spent: usize,
}

impl<'a> Library<'a> {
    pub fn new(
        specs: &'a BTreeMap<String, SpriteSpec>,
        supplied: BTreeMap<String, Sprite>,
    ) -> Result<Self, Error> {
        let mut library =
            Self { known: supplied, unbuilt: Vec::new(), building: Vec::new(), spent: 0 };
        for (name, spec) in specs {
            library.unbuilt.push((name, Some(spec)));
        }
        for name in specs.keys() {
            library.build(name)?;
        }
        Ok(library)
    }

    pub fn into_sprites(self) -> BTreeMap<String, Sprite> {
        self.known
    }

    /// The picture called `name`, which the scene uses at `key`.
    pub fn get(&mut self, name: &str, key: &KeyPath) -> Result<Sprite, Error> {
        // Within a sprite, its own name means the frame or file that it stands in for.
        let replaces = self.building.last() == Some(&name) && self.known.contains_key(name);
        if self.building.contains(&name) && !replaces {
            let circle = self.building.join("` → `");
            return Err(key.error(format!("sprites refer to each other: `{circle}` → `{name}`")));
        }
        self.build(name)?;
        let sprite = find(&self.known, name).map_err(|error| error.at(key))?.clone();
        self.spend(sprite.frames().iter().map(|frame| frame.pieces().len().max(1)).sum(), key)?;
        Ok(sprite)
    }

    /// The pictures of the list at `key`, which may not be empty.
    pub fn list(&mut self, names: &[String], key: &KeyPath) -> Result<Vec<Sprite>, Error> {
        if names.is_empty() {
            return Err(wrong_length(key, 0));
        }
        names.iter().enumerate().map(|(index, name)| self.get(name, &key.index(index))).collect()
    }

    fn spend(&mut self, frames: usize, key: &KeyPath) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(frames);
        if self.spent > limits::SCENE_FRAMES {
            let most = limits::SCENE_FRAMES;
            return Err(key.error(format!("the scene uses more than {most} frames in all")));
        }
        Ok(())
    }

    fn build(&mut self, name: &str) -> Result<(), Error> {
        let Ok(at) = self.unbuilt.binary_search_by(|(own, _)| (*own).cmp(name)) else {
            return Ok(());
        };
        let (name, Some(spec)) = (self.unbuilt[at].0, self.unbuilt[at].1.take()) else {
            return Ok(());
        };
        let key = KeyPath::of("sprites").key(name);
        if self.building.len() == DEEPEST {
            return Err(key.error(format!("sprites may be cut from one another {DEEPEST} deep")));
        }
        self.building.push(name);
        let sprite = self.frames(spec, &key)?;
        let density = spec.density.unwrap_or(sprite.density());
        let margin = spec.margin.map(|margin| margin.map(|side| side.0));
        let margin = margin.unwrap_or(if spec.rect.is_some() { [0; 2] } else { sprite.margin() });
        let sprite = retimed(sprite, spec, &key)?.with_margin(margin);
        let sprite = sprite.map_err(|error| error.at(&key.key("margin")))?.with_density(density);
        self.known.insert(name.to_owned(), sprite.map_err(|error| error.at(&key.key("density")))?);
        self.building.pop();
        Ok(())
    }

    fn frames(&mut self, spec: &SpriteSpec, key: &KeyPath) -> Result<Sprite, Error> {
        let rect = spec.rect.map(|rect| Rect::from(rect.map(|side| side.0)));
        let frames_key = key.key("frames");
        let sprite = match (&spec.image, &spec.frames, &spec.pieces, spec.size) {
            (Some(image), Some(Frames::Count(count)), None, None) => {
                let sheet = self.get(image, &key.key("image"))?;
                let pieces = sheet.frames()[0].pieces().len().max(1);
                self.spend(pieces.saturating_mul(*count as usize), &frames_key)?;
                return strip(&sheet, rect, *count).map_err(|error| error.at(&frames_key));
            }
            (Some(image), None, None, None) => self.get(image, &key.key("image"))?,
            (None, Some(Frames::List(names)), None, None) => {
                let sprites = self.list(names, &frames_key)?;
                let frames = sprites.iter().flat_map(Sprite::frames).cloned();
                played(frames, sprites[0].density()).map_err(|error| error.at(&frames_key))?
            }
            (None, None, Some(pieces), Some(size)) => {
                self.pieced(pieces, size.map(|side| side.0), key)?
            }
            _ => {
                return Err(key.error(
                    "a sprite takes `image` (with a count of `frames` if it is a strip), \
                     or a list of `frames`, or `pieces` with a `size`",
                ));
            }
        };
        let Some(rect) = rect else { return Ok(sprite) };
        rect.check_within(sprite.texels()).map_err(|error| error.at(&key.key("rect")))?;
        Ok(sprite.map_frames(|frame| Arc::new(frame.cropped(rect))))
    }

    fn pieced(
        &mut self,
        pieces: &[PieceSpec],
        size: [u32; 2],
        key: &KeyPath,
    ) -> Result<Sprite, Error> {
        Image::check_size(size).map_err(|error| error.at(&key.key("size")))?;
        let mut parts: Vec<(Picture, [u32; 2])> = Vec::new();
        let mut count = 0;
        for (index, piece) in pieces.iter().enumerate() {
            let key = key.key("pieces").index(index);
            let source = self.get(&piece.image, &key.key("image"))?;
            let (rect, at) =
                (Rect::from(piece.rect.map(|side| side.0)), piece.at.map(|side| side.0));
            rect.check_within(source.texels()).map_err(|error| error.at(&key.key("rect")))?;
            Rect { at, size: rect.size }
                .check_within(size)
                .map_err(|error| error.at(&key.key("at")))?;
            let overlaps = |(other, start): &(Picture, [u32; 2])| {
                (0..2)
                    .all(|a| at[a] < start[a] + other.size()[a] && start[a] < at[a] + rect.size[a])
            };
            if parts.iter().any(overlaps) {
                return Err(key.error("this piece overlaps an earlier one"));
            }
            let part = source.frames()[0].cropped(rect);
            count += part.pieces().len().max(1);
            if count > limits::PIECES {
                return Err(key.error(format!("a sprite may have {} pieces", limits::PIECES)));
            }
            parts.push((part, at));
        }
        Ok(Sprite::still(Picture::joined(size, parts)))
    }
}

/// `count` frames running right from `first`, or filling the sheet's width.
fn strip(sheet: &Sprite, first: Option<Rect>, count: u32) -> Result<Sprite, Error> {
    let [width, height] = sheet.texels();
    let first = match first {
        Some(rect) => rect.check_within([width, height])?,
        None if width.is_multiple_of(count) => Rect { at: [0, 0], size: [width / count, height] },
        None => {
            return Err(Error::new(format!(
                "a width of {width} does not divide into {count} frames; give the first as `rect`"
            )));
        }
    };
    let room = (width - first.at[0]) / first.size[0];
    if count > room {
        return Err(Error::new(format!(
            "{count} frames run outside the {width}×{height} picture, which has room for {room}"
        )));
    }
    let frames = (0..count).map(|index| {
        let at = [first.at[0] + index * first.size[0], first.at[1]];
        Arc::new(sheet.frames()[0].cropped(Rect { at, ..first }))
    });
    played(frames, sheet.density())
}

fn played(frames: impl Iterator<Item = Arc<Picture>>, density: f64) -> Result<Sprite, Error> {
    let timed = frames.map(|frame| (frame, 1.0 / Sprite::DEFAULT_FPS));
    Sprite::animated(timed.collect())?.with_density(density)
}

fn retimed(sprite: Sprite, spec: &SpriteSpec, key: &KeyPath) -> Result<Sprite, Error> {
    let count = sprite.frames().len();
    let durations = match (spec.fps, &spec.durations) {
        (None, None) => return Ok(sprite),
        (Some(fps), None) => vec![1.0 / Keys(key).number("fps", fps, POSITIVE)?; count],
        (None, Some(durations)) if durations.len() == count => durations.clone(),
        _ => {
            let message = format!("give either `fps` or {count} `durations`, one for each frame");
            return Err(key.key("durations").error(message));
        }
    };
    Sprite::animated(sprite.frames().iter().cloned().zip(durations).collect())
        .map_err(|error| error.at(&key.key("durations")))
}

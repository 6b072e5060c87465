//! Turns the `sprites` table into sprites, and names into pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::counts::check_list;
use crate::checker::Checker;
use crate::number::POSITIVE;
use crate::spec::{Frames, PieceSpec, SpriteSpec, Whole};
use crate::{Error, Image, Picture, Rect, Sprite, limits};

/// How many sprites may be cut one from the other. It bounds the recursion.
const MAX_DEPTH: usize = 32;

pub(super) fn find<'a>(
    known: &'a BTreeMap<String, Sprite>,
    name: &str,
) -> Result<&'a Sprite, Error> {
    known.get(name).ok_or_else(|| Error::unknown("sprite", name, known.keys().map(String::as_str)))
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
        check: &mut Checker,
    ) -> Option<Self> {
        let mut library =
            Self { known: supplied, unbuilt: Vec::new(), building: Vec::new(), spent: 0 };
        for (name, spec) in specs {
            library.unbuilt.push((name, Some(spec)));
        }
        for name in specs.keys() {
            library.build(name, check)?;
        }
        Some(library)
    }

    pub fn into_sprites(self) -> BTreeMap<String, Sprite> {
        self.known
    }

    /// The picture that a table names as its `image`.
    pub fn image(&mut self, name: &str, check: &mut Checker) -> Option<Sprite> {
        check.key("image", |check| self.get(name, check))
    }

    /// The pictures of the list at `key`, which may not be empty.
    pub fn list(
        &mut self,
        key: &str,
        names: &[String],
        check: &mut Checker,
    ) -> Option<Vec<Sprite>> {
        check_list(key, names, 1, check)?;
        let mut sprites = Vec::new();
        for (index, name) in names.iter().enumerate() {
            sprites.push(check.key(key, |check| check.item(index, |check| self.get(name, check)))?);
        }
        Some(sprites)
    }

    fn get(&mut self, name: &str, check: &mut Checker) -> Option<Sprite> {
        // Within a sprite, its own name means the frame or file that it stands in for.
        let replaces = self.building.last() == Some(&name) && self.known.contains_key(name);
        if self.building.contains(&name) && !replaces {
            let circle = self.building.join("` → `");
            return check.fail(format_args!("sprites refer to each other: `{circle}` → `{name}`"));
        }
        self.build(name, check)?;
        let sprite = check.take(find(&self.known, name))?.clone();
        self.spend(sprite.frames().iter().map(|frame| frame.pieces().len().max(1)).sum(), check)?;
        Some(sprite)
    }

    fn spend(&mut self, frames: usize, check: &mut Checker) -> Option<()> {
        let max = limits::SCENE_FRAMES;
        self.spent = self.spent.saturating_add(frames);
        if self.spent > max {
            return check.fail(format_args!("the scene uses more than {max} frames in all"));
        }
        Some(())
    }

    /// Builds the sprite called `name`, if the table has one that is not built yet.
    fn build(&mut self, name: &str, check: &mut Checker) -> Option<()> {
        let Ok(at) = self.unbuilt.binary_search_by(|(own, _)| (*own).cmp(name)) else {
            return Some(());
        };
        let (name, Some(spec)) = (self.unbuilt[at].0, self.unbuilt[at].1.take()) else {
            return Some(());
        };
        self.building.push(name);
        let read = |check: &mut Checker| check.key(name, |check| self.sprite(spec, check));
        let sprite = check.top(|check| check.key("sprites", read))?;
        self.known.insert(name.to_owned(), sprite);
        self.building.pop();
        Some(())
    }

    fn sprite(&mut self, spec: &SpriteSpec, check: &mut Checker) -> Option<Sprite> {
        if self.building.len() > MAX_DEPTH {
            return check
                .fail(format_args!("sprites may be cut from one another {MAX_DEPTH} deep"));
        }
        let sprite = self.frames(spec, check)?;
        let density = spec.density.unwrap_or(sprite.density());
        let inherited = if spec.rect.is_some() { [0; 2] } else { sprite.margin() };
        let sprite =
            retimed(sprite, spec, check)?.with_margin(spec.margin.map_or(inherited, texels));
        let sprite = check.take_at("margin", sprite)?;
        check.take_at("density", sprite.with_density(density))
    }

    fn frames(&mut self, spec: &SpriteSpec, check: &mut Checker) -> Option<Sprite> {
        let rect = spec.rect.map(|rect| Rect::from(texels(rect)));
        let sprite = match (&spec.image, &spec.frames, &spec.pieces, spec.size) {
            (Some(image), Some(Frames::Count(count)), None, None) => {
                let sheet = self.image(image, check)?;
                let pieces = sheet.frames()[0].pieces().len().max(1);
                return check.key("frames", |check| {
                    self.spend(pieces.saturating_mul(*count as usize), check)?;
                    strip(&sheet, rect, *count, check)
                });
            }
            (Some(image), None, None, None) => self.image(image, check)?,
            (None, Some(Frames::List(names)), None, None) => {
                let sprites = self.list("frames", names, check)?;
                let frames = sprites.iter().flat_map(Sprite::frames).cloned();
                check.take_at("frames", played(frames, sprites[0].density()))?
            }
            (None, None, Some(pieces), Some(size)) => self.pieced(pieces, texels(size), check)?,
            _ => {
                return check.fail(
                    "a sprite takes `image` (with a count of `frames` if it is a strip), \
                     or a list of `frames`, or `pieces` with a `size`",
                );
            }
        };
        let Some(rect) = rect else { return Some(sprite) };
        check.take_at("rect", rect.check_within(sprite.texels()))?;
        Some(sprite.map_frames(|frame| Arc::new(frame.cropped(rect))))
    }

    fn pieced(
        &mut self,
        pieces: &[PieceSpec],
        size: [u32; 2],
        check: &mut Checker,
    ) -> Option<Sprite> {
        check.take_at("size", Image::check_size(size))?;
        let (mut parts, mut count) = (Vec::<(Picture, [u32; 2])>::new(), 0);
        for (index, piece) in pieces.iter().enumerate() {
            let read = |check: &mut Checker| {
                let source = self.image(&piece.image, check)?;
                let (rect, at) = (Rect::from(texels(piece.rect)), texels(piece.at));
                check.take_at("rect", rect.check_within(source.texels()))?;
                check.take_at("at", Rect { at, size: rect.size }.check_within(size))?;
                let overlaps = |(other, start): &(Picture, [u32; 2])| {
                    (0..2).all(|a| {
                        at[a] < start[a] + other.size()[a] && start[a] < at[a] + rect.size[a]
                    })
                };
                if parts.iter().any(overlaps) {
                    return check.fail("this piece overlaps an earlier one");
                }
                let part = source.frames()[0].cropped(rect);
                count += part.pieces().len().max(1);
                if count > limits::PIECES {
                    return check.fail(format_args!("a sprite may have {} pieces", limits::PIECES));
                }
                parts.push((part, at));
                Some(())
            };
            check.key("pieces", |check| check.item(index, read))?;
        }
        Some(Sprite::still(Picture::joined(size, parts)))
    }
}

fn texels<const N: usize>(numbers: [Whole; N]) -> [u32; N] {
    numbers.map(|number| number.0)
}

/// `count` frames running right from `first`, or filling the sheet's width.
fn strip(sheet: &Sprite, first: Option<Rect>, count: u32, check: &mut Checker) -> Option<Sprite> {
    let [width, height] = sheet.texels();
    let first = match first {
        Some(rect) => check.take(rect.check_within([width, height]))?,
        None if width.is_multiple_of(count) => Rect { at: [0, 0], size: [width / count, height] },
        None => {
            return check.fail(format_args!(
                "a width of {width} does not divide into {count} frames; give the first as `rect`"
            ));
        }
    };
    let room = (width - first.at[0]) / first.size[0];
    if count > room {
        return check.fail(format_args!(
            "{count} frames run outside the {width}×{height} picture, which has room for {room}"
        ));
    }
    let frames = (0..count).map(|index| {
        let at = [first.at[0] + index * first.size[0], first.at[1]];
        Arc::new(sheet.frames()[0].cropped(Rect { at, ..first }))
    });
    check.take(played(frames, sheet.density()))
}

fn played(frames: impl Iterator<Item = Arc<Picture>>, density: f64) -> Result<Sprite, Error> {
    let timed = frames.map(|frame| (frame, 1.0 / Sprite::DEFAULT_FPS));
    Sprite::animated(timed.collect())?.with_density(density)
}

fn retimed(sprite: Sprite, spec: &SpriteSpec, check: &mut Checker) -> Option<Sprite> {
    let count = sprite.frames().len();
    let durations = match (spec.fps, &spec.durations) {
        (None, None) => return Some(sprite),
        (Some(fps), None) => vec![1.0 / check.number("fps", fps, POSITIVE); count],
        (None, Some(durations)) if durations.len() == count => durations.clone(),
        _ => {
            let message =
                format_args!("give either `fps` or {count} `durations`, one for each frame");
            return check.fail_at("durations", message);
        }
    };
    let frames = sprite.frames().iter().cloned().zip(durations);
    check.take_at("durations", Sprite::animated(frames.collect()))
}

//! The small pictures of scatters, sorted into the bins of rows that they reach.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::Filter;
use crankie_core::backend::{Axis, Instance, Rotation, Scaling, Sprites};
use rustc_hash::FxHashMap;

use super::leave_room;
use crate::FULL;
use crate::prepare::cache::{Cache, max_step};
use crate::prepare::rle_sprite::{RleKey, RleSprite};
use crate::prepare::texture::{self, Texture};
use crate::simd::blocks::{BIN_HEIGHT, BLOCK};
use crate::target::Order;

/// A picture that is larger on the output is worth culling, and becomes an item of its own.
pub const MAX_SPRITE_SIDE: f64 = 512.0;
const MAX_SPRITE_AREA: f64 = 256.0 * 256.0;
/// A batch is drawn once it has this many sprites, which bounds its memory.
const MAX_SPRITES: usize = 1 << 16;
/// How many looks are kept at hand, as most scatters have few.
const RECENT_LOOKS: usize = 16;

/// The sprites of one placement.
pub struct SpriteList {
    /// Which of the batch's sprites they are.
    pub sprites: Range<u32>,
    /// The columns of the output that they may touch.
    pub columns: Range<u32>,
    pub filter: Filter,
    /// Whether all are only moved, and their solid parts could cover their rows, so it pays to cull them.
    pub is_crowd: bool,
}

pub struct PlacedSprite {
    /// The columns and rows that it touches.
    pub pixels: [Range<u16>; 2],
    /// Which of the batch's `encoded` or `textures` it shows, as its geometry says.
    pub image: u32,
    pub gain: u16,
    pub geometry: Geometry,
}

pub enum Geometry {
    /// Its top-left is at the pixel `corner`, and `fraction` 256ths past it.
    Shifted { corner: [i16; 2], fraction: [u8; 2] },
    /// As this one of the batch's `transforms` says.
    Transformed(u32),
}

/// How a sprite that is scaled or turned lies on the output.
pub struct Transform {
    pub center: [f64; 2],
    pub rotation: Rotation,
    /// Its width and height in pixels, before it is turned.
    pub size: [f64; 2],
    pub flip: [bool; 2],
    /// Along each of its own axes, from its middle: the pixel centres outside these show nothing.
    pub edges: [[f32; 2]; 2],
}

/// What sprites that are only moved have in common, if they show the same picture the same way.
#[derive(Clone)]
struct Look {
    key: u64,
    texel: [f64; 2],
    image: u32,
    half_size: [f64; 2],
    bounds: [Range<i32>; 2],
    /// The pixels in its solid vectors.
    solid_area: usize,
}

/// What [`SpriteBatch::add`] has done.
pub struct Added {
    /// How many instances it took.
    pub taken: usize,
    /// The rows that they touch.
    pub rows: Range<u32>,
    pub is_crowd: bool,
}

/// What is the same for all sprites of a placement.
pub struct Setting<'a> {
    pub sprites: &'a Sprites<'a>,
    /// The columns and rows that they may touch.
    pub clip: [Range<u32>; 2],
    /// The columns of the whole output.
    pub width: u32,
    pub order: Order,
    pub lanes: usize,
}

#[derive(Default)]
pub struct SpriteBatch {
    pub placed: Vec<PlacedSprite>,
    pub transforms: Vec<Transform>,
    pub encoded: Vec<Arc<RleSprite>>,
    pub textures: Vec<Arc<Texture>>,
    /// For each bin of rows, the sprites that reach it, back to front.
    bins: Vec<Vec<u32>>,
    /// The images that the present placement has looked up, by sprite, frame and variant.
    images: FxHashMap<u64, u32>,
}

impl SpriteBatch {
    pub fn clear(&mut self) {
        if !self.placed.is_empty() {
            self.bins.iter_mut().for_each(Vec::clear);
        }
        self.placed.clear();
        self.transforms.clear();
        self.encoded.clear();
        self.textures.clear();
    }

    pub fn leave_room(&mut self) {
        if !self.placed.is_empty() {
            leave_room(&mut self.placed);
            leave_room(&mut self.transforms);
            leave_room(&mut self.encoded);
            leave_room(&mut self.textures);
            self.bins.iter_mut().for_each(leave_room);
            self.images.reserve(self.images.len() + 64);
        }
    }

    pub fn is_full(&self) -> bool {
        self.placed.len() >= MAX_SPRITES
    }

    /// Those sprites of `list` that reach the bin with `row` in it, back to front.
    #[inline(always)]
    pub fn in_bin(&self, list: &SpriteList, row: u32) -> &[u32] {
        let bin = &self.bins[(row / BIN_HEIGHT) as usize];
        let before = |sprite: u32| bin.partition_point(|&other| other < sprite);
        &bin[before(list.sprites.start)..before(list.sprites.end)]
    }

    /// Takes `instances` until one is too large, or there is no more room.
    #[inline(always)]
    pub fn add(
        &mut self,
        instances: &[Instance],
        setting: &Setting<'_>,
        cache: &mut Cache,
    ) -> Added {
        let bins = setting.clip[1].end.div_ceil(BIN_HEIGHT) as usize;
        self.bins.resize_with(bins.max(self.bins.len()), Vec::new);
        self.images.clear();
        let (mut taken, mut top, mut bottom) = (0, u16::MAX, 0);
        let (mut solid_area, transforms) = (0, self.transforms.len());
        let mut recent: [Option<Look>; RECENT_LOOKS] = [const { None }; _];
        for instance in instances {
            let key =
                image_key(instance, u32::from(instance.flip[0]) | u32::from(instance.flip[1]) << 1);
            let recent = &mut recent
                [(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % RECENT_LOOKS];
            let sprite = match recent {
                Some(look)
                    if (look.key, look.texel, Rotation::IDENTITY)
                        == (key, instance.texel, instance.rotation) =>
                {
                    solid_area += look.solid_area as u64;
                    look.at(instance, setting)
                }
                _ => {
                    let texels = setting.sprites.picture(instance).size();
                    let size = [0, 1].map(|a| instance.texel[a] * f64::from(texels[a]));
                    if !is_small(instance.rotation.bounds(size), setting.width) {
                        break;
                    }
                    match whole_zoom(instance, setting.sprites) {
                        Some(zoom) => {
                            let look = recent.insert(self.look(
                                instance,
                                key,
                                (size, zoom),
                                setting,
                                cache,
                            ));
                            solid_area += look.solid_area as u64;
                            look.at(instance, setting)
                        }
                        None => self.transformed(instance, size, setting, cache),
                    }
                }
            };
            let [columns, rows] = sprite.pixels.clone();
            if !columns.is_empty() && !rows.is_empty() {
                (top, bottom) = (top.min(rows.start), bottom.max(rows.end));
                let bin = |row: u16| usize::from(row) / BIN_HEIGHT as usize;
                for bin in &mut self.bins[bin(rows.start)..bin(rows.end - 1) + 1] {
                    bin.push(self.placed.len() as u32);
                }
                self.placed.push(sprite);
            } else if let Geometry::Transformed(_) = sprite.geometry {
                self.transforms.pop();
            }
            taken += 1;
            if self.is_full() || cache.is_full() {
                break;
            }
        }
        let rows = u32::from(top)..bottom.into();
        let is_deep = solid_area >= rows.len() as u64 * setting.clip[0].len() as u64;
        Added { taken, rows, is_crowd: is_deep && self.transforms.len() == transforms }
    }

    fn look(
        &mut self,
        instance: &Instance,
        key: u64,
        (size, zoom): ([f64; 2], [u32; 2]),
        setting: &Setting<'_>,
        cache: &mut Cache,
    ) -> Look {
        let zoomed = key | image_key(instance, 1 << 31 | zoom[0] << 2 | zoom[1] << 16);
        let image = *self.images.entry(zoomed).or_insert_with(|| {
            let key = RleKey { zoom, flip: instance.flip, order: setting.order };
            self.encoded.push(cache.sprite(setting.sprites.picture(instance), key, setting.lanes));
            self.encoded.len() as u32 - 1
        });
        let sprite = &self.encoded[image as usize];
        let (bounds, solid_area) =
            (sprite.bounds.clone(), sprite.snapped.solid.len() * setting.lanes);
        Look {
            key,
            texel: instance.texel,
            image,
            half_size: size.map(|side| side / 2.0),
            bounds,
            solid_area,
        }
    }

    #[inline(always)]
    fn transformed(
        &mut self,
        instance: &Instance,
        size: [f64; 2],
        setting: &Setting<'_>,
        cache: &mut Cache,
    ) -> PlacedSprite {
        let Instance { center, texel, rotation, flip, .. } = *instance;
        let Sprites { filter, scaling, .. } = *setting.sprites;
        let picture = setting.sprites.picture(instance);
        let halvings = |a: usize| texture::halvings(picture.size()[a], size[a] * max_step(filter));
        let variant = halvings(0) << 8 | halvings(1);
        let image = *self.images.entry(image_key(instance, variant)).or_insert_with(|| {
            let axes = texture::lone_axes(picture.size(), center, texel, flip);
            self.textures.push(cache.fitted_texture(
                picture,
                &axes,
                (filter, scaling),
                setting.order,
            ));
            self.textures.len() as u32 - 1
        });
        let texture = &self.textures[image as usize];
        let edges = [0, 1].map(|a| {
            // A filter reaches half a cell past the last that shows, and an edge half a pixel.
            let (cells, bounds) = (texture.size[a], &texture.bounds[a]);
            let reach = |clear: u32| {
                let inset = (f64::from(clear) - 0.5) * size[a] / f64::from(cells);
                size[a] / 2.0 - if clear == 0 { -0.5 } else { inset }
            };
            let (before, after) = (reach(bounds.start), reach(cells - bounds.end));
            if flip[a] { [-after, before] } else { [-before, after] }
        });
        let middle = rotation.apply(edges.map(|[start, end]| (start + end) / 2.0));
        let extent = rotation.bounds(edges.map(|[start, end]| (end - start).max(0.0)));
        let mut pixels = [0..0, 0..0];
        for (a, pixels) in pixels.iter_mut().enumerate() {
            // What is rounded towards 0 and not down is clipped away.
            let edge = |side: f64| (center[a] + middle[a] + side * extent[a] + 0.5) as i32;
            *pixels = clipped(edge(-0.5), edge(0.5), &setting.clip[a]);
        }
        let geometry = Geometry::Transformed(self.transforms.len() as u32);
        let edges = edges.map(|edges| edges.map(|edge| edge as f32));
        self.transforms.push(Transform { center, rotation, size, flip, edges });
        PlacedSprite { pixels, image, gain: gain(instance), geometry }
    }
}

impl Look {
    #[inline(always)]
    fn at(&self, instance: &Instance, setting: &Setting<'_>) -> PlacedSprite {
        let (mut pixels, mut corner, mut fraction) = ([0..0, 0..0], [0; 2], [0; 2]);
        for a in 0..2 {
            let start = instance.center[a] - self.half_size[a];
            let fixed = match setting.sprites.filter {
                Filter::Nearest => (start - 0.5 - Axis::TIE).ceil() * 256.0,
                _ => (start * 256.0 + 0.5).floor(),
            };
            // A corner that is clamped lies far outside any output.
            let fixed = fixed.clamp(-256e3, 256.0 * 3e4) as i32;
            let (whole, Range { start, end }) = (fixed >> 8, &self.bounds[a]);
            (corner[a], fraction[a]) = (whole as i16, fixed as u8);
            pixels[a] =
                clipped(whole + start, whole + end + i32::from(fraction[a] != 0), &setting.clip[a]);
        }
        PlacedSprite {
            pixels,
            image: self.image,
            gain: gain(instance),
            geometry: Geometry::Shifted { corner, fraction },
        }
    }
}

/// Whether a picture with these `bounds` is drawn as a sprite on an output of `width`. Sprites are
/// drawn in whole vectors, which must fit into a row.
#[inline(always)]
fn is_small([across, down]: [f64; 2], width: u32) -> bool {
    across.max(down) <= MAX_SPRITE_SIDE
        && across * down <= MAX_SPRITE_AREA
        && across + BLOCK as f64 <= width.into()
}

/// The pixels to a texel, if a copy at that size shows just what sampling would.
#[inline(always)]
fn whole_zoom(instance: &Instance, sprites: &Sprites<'_>) -> Option<[u32; 2]> {
    let zoom = instance.texel.map(|pixels| pixels as u32);
    let repeats_texels = sprites.filter != Filter::Linear && sprites.scaling == Scaling::Fixed;
    (instance.rotation == Rotation::IDENTITY
        && zoom.map(f64::from) == instance.texel
        && (zoom == [1; 2] || repeats_texels))
        .then_some(zoom)
}

#[inline(always)]
fn image_key(instance: &Instance, variant: u32) -> u64 {
    u64::from(variant) << 32 | u64::from(instance.sprite) << 16 | u64::from(instance.frame)
}

#[inline(always)]
fn gain(instance: &Instance) -> u16 {
    (u16::from(instance.opacity) * FULL + 127) / 255
}

#[inline(always)]
fn clipped(start: i32, end: i32, clip: &Range<u32>) -> Range<u16> {
    let within = |pixel: i32| pixel.max(clip.start as i32).min(clip.end as i32) as u16;
    within(start)..within(end)
}

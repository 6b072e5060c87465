//! Placements made ready to be drawn row by row, for one panel of the output.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::backend::{
    Axis, Clip, Gradient, Instance, Paint, Placement, Plane, Scaling, Shape, Sprites, Stop,
    TiledImage, Tiling,
};
use crankie_core::{Blend, Filter};
use fearless_simd::{Level, Simd, dispatch};

use super::columns::Tables;
use super::copies;
use super::floor::Scanline;
use super::leave_room;
use super::pattern::Pattern;
use super::rotated::{Content, RAMP_BORDER, Rotated, RotatedAxis, Window};
use super::sprites::{Added, Setting, SpriteBatch, SpriteList};
use super::texture_axis::TextureAxis;
use crate::Pixel;
use crate::prepare::cache::Cache;
use crate::prepare::texture::Texture;
use crate::simd::kernels::lanes;
use crate::target::Order;

/// A batch is drawn once it has this many items, or table entries, which bounds its memory.
const MAX_ITEMS: usize = 4096;
const MAX_ENTRIES: usize = 1 << 16;

pub struct Item {
    pub rows: Range<u32>,
    /// Its colours are in the order of the target's channels, unless the item is a gradient.
    pub paint: Paint,
    pub shader: Shader,
    /// Whether it spans much of the panel, from its first row to its last.
    pub wide: bool,
}

/// Where an item's pixels come from.
#[expect(clippy::large_enum_variant, reason = "a box would allocate in every frame")]
pub enum Shader {
    /// These of the batch's `stops`.
    Gradient(Range<usize>),
    Picture(Pattern),
    /// This one of the batch's `rotated`.
    Rotated(usize),
    /// These of the batch's `scanlines`.
    Floor(Range<usize>),
    Sprites(SpriteList),
}

#[derive(Default)]
pub struct Batch {
    /// The width and height of the output.
    pub size: [u32; 2],
    /// The columns of it that are being drawn.
    pub panel: Range<u32>,
    pub order: Order,
    /// Back to front.
    pub items: Vec<Item>,
    pub stops: Vec<Stop>,
    pub rotated: Vec<Rotated>,
    pub ramps: Vec<Pixel>,
    pub scanlines: Vec<Scanline>,
    pub sprites: SpriteBatch,
    pub tables: Tables,
}

impl Batch {
    pub fn clear(&mut self) {
        self.items.clear();
        self.stops.clear();
        self.rotated.clear();
        self.ramps.clear();
        self.scanlines.clear();
        self.sprites.clear();
        self.tables.clear();
    }

    /// Whether the batch should be drawn before `next` is added.
    pub fn is_due(&self, next: &Placement<'_>) -> bool {
        let entries = self.tables.taps.len().max(self.tables.gains.len()).max(self.scanlines.len());
        // Most rows of a small tile are copies of earlier ones, unless sprites are drawn with them.
        let is_small_tile = |item: &Item| match &item.shader {
            Shader::Picture(pattern) => pattern.is_small_tile(self.size[1]),
            Shader::Gradient(stops) => stops.len() == 1,
            _ => false,
        };
        let sprites_follow =
            matches!(self.items.last(), Some(Item { shader: Shader::Picture(_), .. }))
                && (matches!(next.shape, Shape::Sprites(_)) || !self.is_wide(&next.clip.0[0]));
        self.items.len() >= MAX_ITEMS
            || entries >= MAX_ENTRIES
            || self.sprites.is_full()
            || sprites_follow && self.items.iter().all(|item| item.wide && is_small_tile(item))
    }

    pub fn leave_room(&mut self) {
        leave_room(&mut self.items);
        if !self.rotated.is_empty() {
            leave_room(&mut self.rotated);
        }
        if !self.scanlines.is_empty() {
            leave_room(&mut self.scanlines);
        }
        leave_room(&mut self.tables.shifts);
        leave_room(&mut self.tables.taps);
        leave_room(&mut self.tables.gains);
        leave_room(&mut self.tables.segments);
        self.sprites.leave_room();
    }

    /// Adds a gradient or a picture, as far as it lies within `bounds` of the output.
    pub fn add(
        &mut self,
        level: Level,
        placement: &Placement<'_>,
        bounds: &Clip,
        cache: &mut Cache,
    ) {
        let pixels =
            self.in_panel(if placement.plane.is_some() { bounds } else { &placement.clip });
        if pixels[0].is_empty() {
            return;
        }
        match (&placement.shape, &placement.plane) {
            (Shape::Gradient(gradient), Some(plane))
                if gradient.stops.len() > 1 || placement.clip != Clip::whole(plane.size) =>
            {
                self.add_ramp(gradient, plane, placement, pixels);
            }
            (Shape::Gradient(Gradient { stops, .. }), _) => {
                self.stops.extend_from_slice(stops);
                let shader = Shader::Gradient(self.stops.len() - stops.len()..self.stops.len());
                let ([columns, rows], paint) = (pixels, placement.paint);
                self.items.push(Item { rows, paint, shader, wide: self.is_wide(&columns) });
            }
            (Shape::Picture(image), Some(plane)) => {
                let TiledImage { picture, axes, filter, scaling } = image;
                let texture = cache.fitted_texture(picture, axes, (*filter, *scaling), self.order);
                texture.index();
                let axes =
                    [0, 1].map(|a| TextureAxis::new(&axes[a], texture.size[a], *filter, 1.0));
                let (window, paint) = (
                    Window::new(plane, &placement.clip),
                    self.order.arrange_paint(&placement.paint),
                );
                self.add_rotated(window, axes, Content::Texture(texture), paint, pixels);
            }
            (
                Shape::Picture(image @ TiledImage { scaling: Scaling::Scanline { footprint }, .. }),
                _,
            ) => {
                let [columns, rows] = pixels;
                for row in rows {
                    let (place, paint) = ((columns.clone(), row), &placement.paint);
                    self.add_scanline(Scanline::new(
                        image, *footprint, place, paint, self.order, cache,
                    ));
                }
            }
            (Shape::Picture(image), None) => {
                self.add_upright(level, image, &placement.paint, pixels, cache)
            }
            (Shape::Sprites(_), _) => unreachable!("sprites go through `add_sprites`"),
        }
    }

    /// Adds the first `instances` of a placement's `sprites`, and says how many. That is none if
    /// the first is too large to be drawn as a sprite.
    #[inline(always)]
    pub fn add_sprites<S: Simd>(
        &mut self,
        _: S,
        placement: &Placement<'_>,
        sprites: &Sprites<'_>,
        instances: &[Instance],
        cache: &mut Cache,
    ) -> usize {
        let (clip, first) = (self.in_panel(&placement.clip), self.sprites.placed.len() as u32);
        if clip[0].is_empty() {
            return instances.len();
        }
        let columns = clip[0].clone();
        let setting =
            Setting { sprites, clip, width: self.size[0], order: self.order, lanes: lanes::<S>() };
        let Added { taken, rows, is_crowd } = self.sprites.add(instances, &setting, cache);
        if !rows.is_empty() {
            let (filter, sprites) = (sprites.filter, first..self.sprites.placed.len() as u32);
            let shader = Shader::Sprites(SpriteList { sprites, columns, filter, is_crowd });
            let paint = self.order.arrange_paint(&placement.paint);
            self.items.push(Item { rows, paint, shader, wide: false });
        }
        taken
    }

    /// Adds `clip` of a `texture` that holds the pixels of a plane from `corner` on.
    pub fn add_plane(
        &mut self,
        texture: Arc<Texture>,
        corner: [u32; 2],
        window: Window,
        filter: Filter,
        blend: Blend,
    ) {
        let axes = [0, 1].map(|a| pixel_axis(corner[a], texture.size[a], filter));
        let pixels = [self.panel.clone(), 0..self.size[1]];
        self.add_rotated(window, axes, Content::Texture(texture), plain_paint(blend), pixels);
    }

    fn add_upright(
        &mut self,
        level: Level,
        image: &TiledImage<'_>,
        paint: &Paint,
        [columns, rows]: [Range<u32>; 2],
        cache: &mut Cache,
    ) {
        let (order, wide) = (self.order, self.is_wide(&columns));
        let mut add = |bitmap, image: &TiledImage<'_>, columns| {
            let (pixels, Self { panel, tables, items, .. }) = ([columns, rows.clone()], &mut *self);
            let found =
                dispatch!(level, simd => Pattern::new(simd, bitmap, image, pixels, panel, tables));
            if let Some((pattern, rows)) = found {
                let (paint, shader) = (order.arrange_paint(paint), Shader::Picture(pattern));
                items.push(Item { rows, paint, shader, wide });
            }
        };
        let Some(whole) = cache.bitmap(level, image, paint, order) else { return };
        let Some(copies) = copies::split(image, columns.clone()) else {
            return add(whole, image, columns);
        };
        // The copies that have no bitmap of their own are drawn together.
        let mut left = columns.start;
        for (axis, own) in copies {
            let copy = TiledImage { axes: [axis, image.axes[1]], ..*image };
            if let Some(bitmap) = cache.bitmap_of_copy(level, &copy, order) {
                if left < own.start {
                    add(whole.clone(), image, left..own.start);
                }
                left = own.end;
                add(bitmap, &copy, own);
            }
        }
        if left < columns.end {
            add(whole, image, left..columns.end);
        }
    }

    fn add_ramp(
        &mut self,
        gradient: &Gradient<'_>,
        plane: &Plane,
        Placement { clip, paint, .. }: &Placement<'_>,
        pixels: [Range<u32>; 2],
    ) {
        let (start, rows) = (self.ramps.len(), clip.0[1].clone());
        let count = rows.len() + 2 * RAMP_BORDER;
        // The plane's height changes as it turns.
        self.ramps.reserve(count.max((self.size[0] + self.size[1]) as usize + 3 * RAMP_BORDER));
        self.ramps.extend((0..count).map(|index| {
            let y = f64::from(rows.start) + index as f64 - RAMP_BORDER as f64 + 0.5;
            self.order.arrange(paint.apply(gradient.color_at(y)))
        }));
        let is_opaque = self.ramps[start..].iter().all(|color| color[3] == 255);
        let axes =
            clip.0.clone().map(|span| pixel_axis(span.start, span.len() as u32, Filter::Linear));
        let content = Content::Ramp { start, is_opaque };
        self.add_rotated(Window::new(plane, clip), axes, content, plain_paint(paint.blend), pixels);
    }

    fn add_rotated(
        &mut self,
        window: Window,
        axes: [TextureAxis; 2],
        content: Content,
        paint: Paint,
        [columns, rows]: [Range<u32>; 2],
    ) {
        let rows = window.rows(&rows);
        if !rows.is_empty() {
            let axes = [0, 1].map(|a| RotatedAxis::new(axes[a], &window, a));
            let shader = Shader::Rotated(self.rotated.len());
            self.rotated.push(Rotated { window, axes, content, columns });
            self.items.push(Item { rows, paint, shader, wide: false });
        }
    }

    /// Adds `line` to the floor that it carries on, or else begins one.
    fn add_scanline(&mut self, line: Scanline) {
        let (row, end) = (line.row, self.scanlines.len());
        if let Some(Item { rows, shader: Shader::Floor(lines), .. }) = self.items.last_mut()
            && let [first, last] = [lines.start, end - 1].map(|index| self.scanlines[index].row)
            && (first <= last && last <= row || row <= last && last <= first)
        {
            (*rows, lines.end) = (rows.start.min(row)..rows.end.max(row + 1), end + 1);
        } else {
            let shader = Shader::Floor(end..end + 1);
            self.items.push(Item { rows: row..row + 1, paint: line.paint, shader, wide: false });
        }
        self.scanlines.push(line);
    }

    fn in_panel(&self, Clip([columns, rows]): &Clip) -> [Range<u32>; 2] {
        [columns.start.max(self.panel.start)..columns.end.min(self.panel.end), rows.clone()]
    }

    fn is_wide(&self, columns: &Range<u32>) -> bool {
        3 * columns.len() > self.panel.len()
    }
}

/// The axis of so many `cells` that are a plane's own pixels, from `start` on.
fn pixel_axis(start: u32, cells: u32, filter: Filter) -> TextureAxis {
    let tiling = Tiling::Once { extend: [true; 2] };
    let axis = Axis { start: start.into(), texel: 1.0, texels: cells, flip: false, tiling };
    TextureAxis::new(&axis, cells, filter, 1.0)
}

/// The paint for pixels that have their tint, haze and opacity already.
pub fn plain_paint(blend: Blend) -> Paint {
    let mut paint = Paint::PLAIN;
    paint.blend = blend;
    paint
}

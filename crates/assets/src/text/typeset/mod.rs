//! Laying a text layer out on its tile, and drawing it.
//!
//! `fonts` and `installed` settle the fonts, `shape` makes lines of glyphs, `glyph` makes texels of each, and
//! `pieces` puts those together on a `canvas`.

mod canvas;
mod fonts;
mod glyph;
mod installed;
mod pieces;
mod shape;

use std::collections::HashMap;

use cosmic_text::{CacheKey, Command, SwashCache, SwashContent};
use crankie_core::limits::SIDE;
use crankie_core::spec::{TextAlign, TextSpec};
use crankie_core::{Color, Error, Sprite};

use self::fonts::FontSet;
pub(crate) use self::fonts::{Font, read_font};
use self::glyph::Bitmap;
pub(crate) use self::installed::SystemFonts;
use self::pieces::Placed;
use self::shape::Shaped;
use super::density;

/// How far from its origin a glyph may reach, in font sizes. A damaged font can say anything.
const MAX_GLYPH_REACH: f32 = 8.0;

/// The texels that the glyphs of one text may cover together, as piled-up marks could take hours.
const MAX_INK_TEXELS: f32 = 4e8;

/// How far made-up bold moves a letter's edges, in font sizes. It is what browsers do.
const SYNTHETIC_BOLD: f32 = 1.0 / 64.0;

struct Glyph {
    key: CacheKey,
    /// The texel of its origin, from the tile's top-left.
    origin: [i32; 2],
    /// How far its edges move out, in texels.
    embolden: f32,
}

/// Text that is shaped and measured, but not yet drawn.
pub(crate) struct Typeset {
    /// What was set in another font than the layer asks for.
    pub replacements: Vec<String>,
    fonts: FontSet,
    cache: SwashCache,
    glyphs: Vec<Glyph>,
    tile: [u32; 2],
    /// The texels on each side of the tile that the letters and their outline need.
    margin: [u32; 2],
    density: f64,
    color: Color,
    /// Its width is in texels.
    outline: Option<(f32, Color)>,
}

impl Typeset {
    pub fn new(text: &TextSpec, fonts: &[Font], installed: &SystemFonts) -> Result<Self, Error> {
        let shape = |installed| Shaped::new(text, FontSet::new(fonts, text.weight, installed));
        let Shaped { mut fonts, lines, used } = shape(None).or_else(|_| shape(Some(installed)))?;
        let width = f64::from(lines.iter().fold(0.0, |widest, line| line.width.max(widest)));
        let height = lines.len() as f64 * text.line_height;
        if width.max(height) > SIDE.into() {
            return Err(too_large([width, height]));
        }
        // The density bends a little, so that the height is whole in texels and exact in units.
        let rows = (height * density(text, [width, height])).floor().max(1.0);
        let density = rows / height;
        let columns = (width * density).ceil().max(1.0);

        let share = match text.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let mut glyphs = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            // A line that runs right to left starts at the far end of `max_width`.
            let start = line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
            let left = (columns - f64::from(line.width) * density) * share;
            let left = (left - f64::from(start) * density) as f32;
            let baseline = (index as f64 * text.line_height + f64::from(line.baseline)) * density;
            glyphs.extend(line.glyphs.iter().map(|glyph| {
                let placed = glyph.physical((left, baseline.round() as f32), density as f32);
                let embolden = match fonts.needs_synthetic_bold(glyph.font_id) {
                    true => SYNTHETIC_BOLD * (text.font_size * density) as f32,
                    false => 0.0,
                };
                Glyph { key: placed.cache_key, origin: [placed.x, placed.y], embolden }
            }));
        }
        let outline = text.outline.filter(|&(width, _)| width > 0.0);
        let mut typeset = Self {
            replacements: fonts.replacements(&used),
            fonts,
            cache: SwashCache::new(),
            glyphs,
            tile: [columns as u32, rows as u32],
            margin: [0; 2],
            density,
            color: text.color,
            outline: outline.map(|(width, color)| ((width * density) as f32, color)),
        };
        typeset.margin = typeset.measure_ink()?;
        match typeset.size() {
            size if size[0].max(size[1]) > SIDE => Err(too_large(size.map(f64::from))),
            _ => Ok(typeset),
        }
    }

    pub fn pixel_bytes(&self) -> u64 {
        self.size().map(u64::from).iter().product::<u64>() * 4
    }

    fn size(&self) -> [u32; 2] {
        [0, 1].map(|a| self.tile[a] + 2 * self.margin[a])
    }

    /// Refuses what would take too long to draw, and gives the margin that the rest needs.
    fn measure_ink(&mut self) -> Result<[u32; 2], Error> {
        let (mut ink, mut margin) = (0.0, [0.0_f32; 2]);
        for glyph in &self.glyphs {
            let font_size = f32::from_bits(glyph.key.font_size_bits);
            let system = &mut self.fonts.system;
            let path = self.cache.get_outline_commands(system, glyph.key).unwrap_or_default();
            let growth = glyph.embolden + self.outline.map_or(0.0, |(width, _)| width);
            let mut bounds = bounds(path);
            let reach = bounds.iter().flatten().flatten().fold(0.0, |max, at| at.abs().max(max));
            ink += (reach.max(font_size) + 2.0 * growth).powi(2);
            if reach > MAX_GLYPH_REACH * font_size + 1.0 {
                return Err(Error::new("a glyph is far larger than its font; the font is damaged"));
            }
            if ink > MAX_INK_TEXELS {
                return Err(Error::new("the text is too much to draw; use a smaller `font_size`"));
            }
            // Emoji are bitmaps, or layers of outlines that are not the glyph's own.
            if let (None, Some(image)) = (bounds, self.cache.get_image(system, glyph.key))
                && image.content == SwashContent::Color
            {
                let (left, top) = (image.placement.left as f32, -image.placement.top as f32);
                let (width, height) = (image.placement.width as f32, image.placement.height as f32);
                bounds = Some([[left, left + width], [top, top + height]]);
            }
            let fraction = [glyph.key.x_bin.as_float(), 0.0];
            for (a, [min, max]) in bounds.into_iter().flatten().enumerate() {
                let origin = glyph.origin[a] as f32 + fraction[a];
                let beyond = (-(origin + min)).max(origin + max - self.tile[a] as f32);
                margin[a] = margin[a].max(beyond + growth);
            }
        }
        // Less than a level of coverage needs no room.
        Ok(margin.map(|texels| (texels - 1.0 / 512.0).ceil().min(SIDE as f32) as u32))
    }

    pub fn draw(mut self) -> Result<Sprite, Error> {
        let (size, (width, outline)) = (self.size(), self.outline.unzip());
        let mut bitmaps = HashMap::new();
        for &Glyph { key, embolden, .. } in &self.glyphs {
            let new = || Bitmap::new(&mut self.cache, &mut self.fonts.system, key, embolden, width);
            bitmaps.entry(key).or_insert_with(new);
        }
        let placed = self.glyphs.iter().enumerate().filter_map(|(order, glyph)| {
            let origin = [0, 1].map(|a| glyph.origin[a] + self.margin[a] as i32);
            Placed::new(order, glyph.key, &bitmaps[&glyph.key], origin, size)
        });
        let picture = pieces::picture(size, placed.collect(), self.color, outline)?;
        Sprite::still(picture).with_density(self.density)?.with_margin(self.margin)
    }
}

/// The least and greatest x, and those of y, which runs down.
fn bounds(path: &[Command]) -> Option<[[f32; 2]; 2]> {
    let points = path.iter().flat_map(|command| match *command {
        Command::MoveTo(a) | Command::LineTo(a) => [Some(a), None, None],
        Command::QuadTo(a, b) => [Some(a), Some(b), None],
        Command::CurveTo(a, b, c) => [a, b, c].map(Some),
        Command::Close => [None; 3],
    });
    let each = points.flatten().map(|point| [[point.x; 2], [-point.y; 2]]);
    each.reduce(|all, one| [0, 1].map(|a| [all[a][0].min(one[a][0]), all[a][1].max(one[a][1])]))
}

fn too_large([width, height]: [f64; 2]) -> Error {
    Error::new(format!(
        "the text is {width:.0}×{height:.0}, and a side may be {SIDE}; \
         break its lines, or use a smaller `font_size` and a larger `scale`"
    ))
}

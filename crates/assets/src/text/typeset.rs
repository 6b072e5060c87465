//! Shaping a text layer, and drawing it into a picture.

use cosmic_text::{
    Align, Attrs, Buffer, CacheKey, CacheKeyFlags, Command, Family, Metrics, Shaping, SwashCache,
    SwashContent, SwashImage, Wrap,
};
use cosmic_text::{FontSystem, LayoutGlyph};
use crankie_core::limits::SIDE;
use crankie_core::spec::{TextAlign, TextSpec};
use crankie_core::{Color, Error, Image, Sprite};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{Font, FontSet, SystemFonts};
use super::text_density;

/// How far from its origin a glyph may reach, in font sizes. A damaged font can say anything.
const GLYPH_REACH: f32 = 8.0;

/// The texels that the glyphs of one text may cover together, as piled-up marks could take hours.
const INK_TEXELS: f32 = 4e8;

/// A line of glyphs, in scene units from its own top-left.
struct Line {
    glyphs: Vec<LayoutGlyph>,
    width: f32,
    baseline: f32,
}

/// Text that is shaped and measured, but not yet drawn.
pub(crate) struct Typeset {
    fonts: FontSystem,
    /// Each glyph with the texel of its origin.
    glyphs: Vec<(CacheKey, [i32; 2])>,
    size: [u32; 2],
    density: f64,
    color: Color,
}

impl Typeset {
    pub fn new(text: &TextSpec, fonts: &[Font], installed: &SystemFonts) -> Result<Self, Error> {
        let (fonts, lines) = shape(text, FontSet::new(fonts, None))
            .or_else(|_| shape(text, FontSet::new(fonts, Some(installed))))?;
        let width = f64::from(lines.iter().fold(0.0, |widest, line| line.width.max(widest)));
        let height = lines.len() as f64 * text.line_height;
        if width.max(height) > SIDE.into() {
            return Err(Error::new(format!(
                "the text is {width:.0}×{height:.0}, and a side may be {SIDE}; \
                 break its lines, or use a smaller `font_size` and a larger `scale`"
            )));
        }
        // The density bends a little, so that the height is whole in texels and exact in units.
        let wanted = text_density(text, width);
        let rows = (height * wanted).floor().max(1.0);
        let density = rows / height;
        let columns = (width * density).ceil().max(1.0);
        let size = [columns as u32, rows as u32];
        Image::check_size(size)?;

        let share = match text.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let mut glyphs = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let left = (columns - f64::from(line.width) * density) * share;
            let baseline = (index as f64 * text.line_height + f64::from(line.baseline)) * density;
            glyphs.extend(line.glyphs.iter().map(|glyph| {
                let placed = glyph.physical((left as f32, baseline.round() as f32), density as f32);
                (placed.cache_key, [placed.x, placed.y])
            }));
        }
        Ok(Self { fonts, glyphs, size, density, color: text.color })
    }

    pub fn pixel_bytes(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1]) * 4
    }

    pub fn draw(mut self) -> Result<Sprite, Error> {
        let mut cache = SwashCache::new();
        self.check_ink(&mut cache)?;
        let mut rgba = vec![0; self.pixel_bytes() as usize];
        for &(glyph, origin) in &self.glyphs {
            if let Some(image) = cache.get_image(&mut self.fonts, glyph) {
                paint(rgba.as_chunks_mut().0, self.size, image, origin, self.color);
            }
        }
        Sprite::from(Image::from_premultiplied(self.size[0], self.size[1], rgba)?)
            .with_density(self.density)
    }

    fn check_ink(&mut self, cache: &mut SwashCache) -> Result<(), Error> {
        let mut ink = 0.0;
        for &(glyph, _) in &self.glyphs {
            let font_size = f32::from_bits(glyph.font_size_bits);
            let outline = cache.get_outline_commands(&mut self.fonts, glyph).unwrap_or_default();
            let reach = outline.iter().fold(0.0, |most, command| reach(command).max(most));
            ink += reach.max(font_size).powi(2);
            if reach > GLYPH_REACH * font_size + 1.0 {
                return Err(Error::new("a glyph is far larger than its font; the font is damaged"));
            }
            if ink > INK_TEXELS {
                return Err(Error::new("the text is too much to draw; use a smaller `font_size`"));
            }
        }
        Ok(())
    }
}

fn reach(command: &Command) -> f32 {
    let points = match *command {
        Command::MoveTo(a) | Command::LineTo(a) => [a; 3],
        Command::QuadTo(a, b) => [a, b, b],
        Command::CurveTo(a, b, c) => [a, b, c],
        Command::Close => return 0.0,
    };
    points.iter().fold(0.0, |most, point| point.x.abs().max(point.y.abs()).max(most))
}

fn shape(text: &TextSpec, mut fonts: FontSet) -> Result<(FontSystem, Vec<Line>), Error> {
    if !fonts.is_usable() {
        return Err(Error::new("this system has no fonts; name a font file in `font`"));
    }
    let lines = text.lines.iter().map(|line| shape_line(text, line, &mut fonts));
    let lines = lines.collect::<Result<_, _>>()?;
    Ok((fonts.system, lines))
}

fn shape_line(text: &TextSpec, line: &str, fonts: &mut FontSet) -> Result<Line, Error> {
    // As on a canvas, tabs and other separators within a line are spaces.
    let line = line.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
    // The shaper takes one family for a span, so the list of fonts is walked here.
    let mut spans: Vec<(std::ops::Range<usize>, Option<String>)> = Vec::new();
    for (start, cluster) in line.grapheme_indices(true) {
        let family = cluster.chars().next().and_then(|first| fonts.family_with(first));
        match spans.last_mut() {
            Some((range, last)) if last.as_deref() == family => range.end = start + cluster.len(),
            _ => spans.push((start..start + cluster.len(), family.map(str::to_owned))),
        }
    }

    // No font has this family, which leaves the choice to the platform's own order.
    let plain =
        Attrs::new().family(Family::Name("")).cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
    let spans = spans.iter().map(|(range, family)| {
        let family = Family::Name(family.as_deref().unwrap_or_default());
        (&line[range.clone()], plain.clone().family(family))
    });
    let mut buffer =
        Buffer::new_empty(Metrics::new(text.font_size as f32, text.line_height as f32));
    buffer.set_wrap(Wrap::None);
    buffer.set_rich_text(spans, &plain, Shaping::Advanced, Some(Align::Left));
    buffer.shape_until_scroll(&mut fonts.system, false);

    let Some(run) = buffer.layout_runs().next() else {
        return Ok(Line { glyphs: Vec::new(), width: 0.0, baseline: 0.0 });
    };
    if let Some(glyph) = run.glyphs.iter().find(|glyph| glyph.glyph_id == 0) {
        let cluster = run.text.get(glyph.start..glyph.end).unwrap_or_default();
        let codes: Vec<String> = cluster.chars().map(|c| format!("U+{:04X}", c as u32)).collect();
        return Err(Error::new(format!(
            "no font has `{cluster}` ({}); add one that does to `font`",
            codes.join(" ")
        )));
    }
    Ok(Line { glyphs: run.glyphs.to_vec(), width: run.line_w, baseline: run.line_y })
}

/// Draws a glyph over premultiplied texels. What leaves the tile is cut off.
fn paint(
    texels: &mut [[u8; 4]],
    size: [u32; 2],
    glyph: &SwashImage,
    origin: [i32; 2],
    color: Color,
) {
    let scaled = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
    let left = i64::from(origin[0]) + i64::from(glyph.placement.left);
    let top = i64::from(origin[1]) - i64::from(glyph.placement.top);
    let [width, height] = size.map(i64::from);
    let depth = if glyph.content == SwashContent::Mask { 1 } else { 4 };
    let rows = glyph.data.chunks((glyph.placement.width as usize * depth).max(1));
    for (y, row) in (top..).zip(rows).filter(|(y, _)| (0..height).contains(y)) {
        for (x, source) in (left..).zip(row.chunks(depth)).filter(|(x, _)| (0..width).contains(x)) {
            // Emoji bring their own colours, and take only the layer's alpha.
            let ([red, green, blue, _], cover) = match *source {
                [red, green, blue, alpha] => ([red, green, blue, 255], alpha),
                _ => (color.0, source[0]),
            };
            let alpha = scaled(cover, color.0[3]);
            let under = &mut texels[(y * width + x) as usize];
            for (under, over) in under.iter_mut().zip([red, green, blue, 255]) {
                *under = scaled(over, alpha).saturating_add(scaled(*under, 255 - alpha));
            }
        }
    }
}

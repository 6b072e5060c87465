//! A text's picture as pieces. Letters recur, so most pieces share their texels, and the clear
//! space between them takes none.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use cosmic_text::CacheKey;
use crankie_core::{Color, Error, Image, Picture};

use super::canvas::Canvas;
use super::glyph::Bitmap;

/// Reading a row of a picture goes through all of its pieces. With more glyphs than this for each texel
/// of a row, that costs more than sharing saves, and a piece is a whole line.
const MAX_GLYPHS_PER_COLUMN: usize = 2;

/// A glyph in its place in the picture.
pub(super) struct Placed<'a> {
    /// Later glyphs are drawn over earlier ones.
    order: usize,
    key: CacheKey,
    bitmap: &'a Bitmap,
    origin: [i32; 2],
    /// The columns and rows that it touches.
    span: [Range<u32>; 2],
}

impl<'a> Placed<'a> {
    /// There is none for a glyph that touches no texel of a picture of `size`.
    pub fn new(
        order: usize,
        key: CacheKey,
        bitmap: &'a Bitmap,
        origin: [i32; 2],
        size: [u32; 2],
    ) -> Option<Self> {
        let bounds = bitmap.bounds()?;
        let span = [0, 1].map(|a| {
            let edge = |from: i32| origin[a].saturating_add(from).clamp(0, size[a] as i32) as u32;
            edge(bounds[a][0])..edge(bounds[a][1])
        });
        (!span.iter().any(Range::is_empty)).then_some(Self { order, key, bitmap, origin, span })
    }
}

/// The `glyphs` in `color`, with an outline if that has a colour, on a clear picture of `size`.
pub(super) fn picture(
    size: [u32; 2],
    mut glyphs: Vec<Placed>,
    color: Color,
    outline: Option<Color>,
) -> Result<Picture, Error> {
    let is_crowded = glyphs.len() > MAX_GLYPHS_PER_COLUMN * size[0] as usize;
    let lines = separated(&mut glyphs, 1);
    let clusters: Vec<_> = match is_crowded {
        true => lines.collect(),
        false => lines.flat_map(|line| separated(line, 0)).collect(),
    };
    let (mut images, mut pieces) = (HashMap::new(), Vec::new());
    for cluster in clusters {
        cluster.sort_unstable_by_key(|glyph| glyph.order);
        let [columns, rows] = [0, 1].map(|axis| hull(cluster, axis));
        let (at, own) = ([columns.start, rows.start], [columns.len() as u32, rows.len() as u32]);
        let origin = |glyph: &Placed| [0, 1].map(|a| glyph.origin[a] - at[a] as i32);
        let layout = Vec::from_iter(cluster.iter().map(|glyph| (glyph.key, origin(glyph))));
        let image = match images.entry((own, layout)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut canvas = Canvas::new(own);
                if let Some(outline) = outline {
                    cluster.iter().for_each(|it| canvas.cover(&it.bitmap.outline, origin(it)));
                    canvas.color_coverage(outline);
                }
                for glyph in &*cluster {
                    canvas.paint(&glyph.bitmap.fill, origin(glyph), color, outline.is_some());
                }
                new.insert(Arc::new(Image::from_premultiplied(own[0], own[1], canvas.into_rgba())?))
            }
        };
        pieces.push((Picture::whole(image.clone()), at));
    }
    Ok(Picture::joined(size, pieces))
}

/// The glyphs in groups that share no column or, if `axis` is 1, no row.
fn separated<'a, 'b>(
    glyphs: &'a mut [Placed<'b>],
    axis: usize,
) -> impl Iterator<Item = &'a mut [Placed<'b>]> {
    glyphs.sort_unstable_by_key(|glyph| glyph.span[axis].start);
    let mut end = 0;
    glyphs.chunk_by_mut(move |last, next| {
        end = end.max(last.span[axis].end);
        next.span[axis].start < end
    })
}

fn hull(glyphs: &[Placed], axis: usize) -> Range<u32> {
    let spans = glyphs.iter().map(|glyph| glyph.span[axis].clone());
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

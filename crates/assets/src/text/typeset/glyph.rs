//! One glyph as texels: its fill, and the outline around it.

use cosmic_text::{CacheKey, Command, FontSystem, SwashCache, SwashContent, SwashImage};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

pub(super) struct Bitmap {
    /// Coverage, or an emoji's own colours.
    pub fill: SwashImage,
    /// The coverage of the glyph and its outline together. It is empty if there is no outline.
    pub outline: SwashImage,
}

impl Bitmap {
    /// The glyph with its edges moved out by `embolden` texels, and its outline `width` further.
    pub fn new(
        cache: &mut SwashCache,
        system: &mut FontSystem,
        glyph: CacheKey,
        embolden: f32,
        width: Option<f32>,
    ) -> Self {
        let mut fill = cache.get_image_uncached(system, glyph).unwrap_or_default();
        let path = cache.get_outline_commands(system, glyph).unwrap_or_default();
        if embolden > 0.0 && fill.content == SwashContent::Mask {
            fill = dilated(path, glyph, embolden);
        }
        let outline = width.map(|width| dilated(path, glyph, embolden + width));
        Self { fill, outline: outline.unwrap_or_default() }
    }

    /// The least and the greatest x of its texels' edges, and those of y, from its origin.
    pub fn bounds(&self) -> Option<[[i32; 2]; 2]> {
        let drawn = [&self.fill, &self.outline].into_iter().filter(|image| !image.data.is_empty());
        let each = drawn.map(|SwashImage { placement: at, .. }| {
            [[at.left, at.left + at.width as i32], [-at.top, at.height as i32 - at.top]]
        });
        each.reduce(|a, b| [0, 1].map(|i| [a[i][0].min(b[i][0]), a[i][1].max(b[i][1])]))
    }
}

/// The coverage of a glyph whose edges have moved outward by `radius` texels, with round corners.
fn dilated(commands: &[Command], glyph: CacheKey, radius: f32) -> SwashImage {
    let draw = || {
        let path = flattened(commands)?;
        let bounds = path.bounds().outset(radius + 1.0, radius + 1.0)?.round_out()?;
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: 2.0 * radius, line_cap, line_join, ..Stroke::default() };
        let left = bounds.left() as f32 - glyph.x_bin.as_float();
        let into_mask = Transform::from_translate(-left, -bounds.top() as f32);
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        for shape in [&path.stroke(&stroke, 1.0)?, &path] {
            mask.fill_path(shape, FillRule::Winding, true, into_mask);
        }
        let mut image = SwashImage { data: mask.take(), ..SwashImage::default() };
        (image.placement.left, image.placement.top) = (bounds.left(), -bounds.top());
        (image.placement.width, image.placement.height) = (bounds.width(), bounds.height());
        Some(image)
    };
    draw().unwrap_or_default()
}

/// A glyph's curves as short lines, with y down. Stroking a curve that is tighter than the stroke is wide,
/// as the dot of an i is, would leave a hole.
fn flattened(commands: &[Command]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for command in commands {
        let controls = match *command {
            Command::MoveTo(a) => {
                path.move_to(a.x, -a.y);
                continue;
            }
            Command::Close => {
                path.close();
                continue;
            }
            Command::LineTo(a) => vec![a],
            Command::QuadTo(a, b) => vec![a, b],
            Command::CurveTo(a, b, c) => vec![a, b, c],
        };
        let start = path.last_point()?;
        let controls = controls.iter().map(|point| [point.x, -point.y]);
        let controls: Vec<_> = [[start.x, start.y]].into_iter().chain(controls).collect();
        let length: f32 = controls
            .windows(2)
            .map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1]))
            .sum();
        let steps = if controls.len() == 2 { 1.0 } else { (1.5 * length.sqrt()).ceil().max(2.0) };
        for step in 1..=steps as u32 {
            let (mut points, share) = (controls.clone(), step as f32 / steps);
            for index in (1..points.len()).rev().flat_map(|count| 0..count) {
                points[index] = [0, 1]
                    .map(|a| points[index][a] + (points[index + 1][a] - points[index][a]) * share);
            }
            path.line_to(points[0][0], points[0][1]);
        }
    }
    path.finish()
}

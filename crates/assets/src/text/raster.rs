//! Glyphs and their outlines, as texels.

use cosmic_text::{CacheKey, Command, SwashContent, SwashImage};
use crankie_core::Color;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use crate::texel::mul_div_255;

/// The coverage of a glyph whose edges have moved outward by `growth` texels, with round corners.
pub(super) fn grown(commands: &[Command], glyph: CacheKey, growth: f32) -> SwashImage {
    let draw = || {
        let path = polygon(commands)?;
        let bounds = path.bounds().outset(growth + 1.0, growth + 1.0)?.round_out()?;
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: 2.0 * growth, line_cap, line_join, ..Stroke::default() };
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
fn polygon(commands: &[Command]) -> Option<Path> {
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

/// Premultiplied texels.
pub(super) struct Canvas {
    size: [u32; 2],
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, texels: vec![[0; 4]; size[0] as usize * size[1] as usize] }
    }

    pub fn into_rgba(self) -> Vec<u8> {
        self.texels.into_flattened()
    }

    /// Adds a mask to the alpha. Outlines are joined before they are coloured, so that a translucent
    /// one is no darker where two letters are close.
    pub fn cover(&mut self, mask: &SwashImage, origin: [i32; 2]) {
        self.for_each(mask, origin, |[.., alpha], [coverage]| {
            *alpha = coverage + mul_div_255(*alpha, 255 - coverage);
        });
    }

    pub fn color_coverage(&mut self, Color([red, green, blue, alpha]): Color) {
        for texel in self.texels.iter_mut().filter(|texel| texel[3] > 0) {
            let alpha = mul_div_255(texel[3], alpha);
            *texel = [red, green, blue, 255].map(|channel| mul_div_255(channel, alpha));
        }
    }

    /// Draws a glyph. If it `knocks_out`, what is under it does not show through a translucent colour.
    pub fn paint(&mut self, glyph: &SwashImage, origin: [i32; 2], color: Color, knocks_out: bool) {
        let over = |under: &mut [u8; 4], [red, green, blue]: [u8; 3], coverage: u8| {
            let alpha = mul_div_255(coverage, color.0[3]);
            let kept = 255 - if knocks_out { coverage } else { alpha };
            for (under, over) in under.iter_mut().zip([red, green, blue, 255]) {
                *under = mul_div_255(over, alpha).saturating_add(mul_div_255(*under, kept));
            }
        };
        if glyph.content != SwashContent::Mask {
            // Emoji bring their own colours, and take only the layer's alpha.
            return self.for_each(glyph, origin, |under, [rgb @ .., alpha]: [u8; 4]| {
                over(under, rgb, alpha)
            });
        }
        let [rgb @ .., _] = color.0;
        let mut solid = [0; 4];
        over(&mut solid, rgb, u8::MAX);
        self.for_each(glyph, origin, |under, [coverage]| match coverage {
            0 => {}
            u8::MAX if knocks_out || solid[3] == u8::MAX => *under = solid,
            _ => over(under, rgb, coverage),
        });
    }

    /// Calls `mix` with each texel under a glyph, and the glyph's `N` bytes for it.
    fn for_each<const N: usize>(
        &mut self,
        glyph: &SwashImage,
        origin: [i32; 2],
        mix: impl Fn(&mut [u8; 4], [u8; N]),
    ) {
        let left = i64::from(origin[0]) + i64::from(glyph.placement.left);
        let top = i64::from(origin[1]) - i64::from(glyph.placement.top);
        let [width, height] = self.size.map(i64::from);
        let rows = glyph.data.as_chunks::<N>().0.chunks((glyph.placement.width as usize).max(1));
        for (y, row) in (top..).zip(rows).filter(|(y, _)| (0..height).contains(y)) {
            let start = y * width + left.clamp(0, width);
            let under = &mut self.texels[start as usize..((y + 1) * width) as usize];
            let row = row.get((-left).max(0) as usize..).unwrap_or_default();
            under.iter_mut().zip(row).for_each(|(under, &source)| mix(under, source));
        }
    }
}

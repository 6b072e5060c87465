//! Glyphs drawn over each other, in their colours.

use cosmic_text::{SwashContent, SwashImage};
use crankie_core::Color;

use crate::texel::mul_div_255;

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

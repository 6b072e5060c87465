//! Arithmetic on single texels.

/// Premultiplied RGBA.
pub type Texel = [u8; 4];

/// An alpha that hides what lies behind, allowing for a brush that fell just short.
pub(crate) const OPAQUE: u8 = 250;

/// Whether a texel hides what lies behind it.
pub(crate) fn is_opaque(texel: Texel) -> bool {
    texel[3] >= OPAQUE
}

/// The lowest alpha, or 255 if there are no texels.
pub(crate) fn min_alpha(texels: &[Texel]) -> u8 {
    // The least of whole words vectorises, and alpha is their top byte.
    texels.iter().map(|&texel| u32::from_le_bytes(texel)).fold(!0, u32::min).to_le_bytes()[3]
}

/// `front` laid over `behind`.
pub(crate) fn over(behind: Texel, front: Texel) -> Texel {
    let rest = u32::from(u8::MAX - front[3]);
    std::array::from_fn(|c| {
        front[c].saturating_add(((u32::from(behind[c]) * rest + 127) / 255) as u8)
    })
}

/// The largest difference in any channel.
pub fn difference(a: Texel, b: Texel) -> u8 {
    (0..4).map(|c| a[c].abs_diff(b[c])).fold(0, u8::max)
}

/// Whether two colours are the same, but for lossy saving.
pub(crate) fn alike(a: Texel, b: Texel) -> bool {
    difference(a, b) <= 8
}

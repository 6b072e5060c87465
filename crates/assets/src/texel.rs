//! Arithmetic on 8-bit channels, and on RGBA texels of straight alpha.

// Each reader needs only a part of it.
#![cfg_attr(not(feature = "layered"), allow(dead_code))]

/// The product of two levels, where 255 stands for 1.
#[inline]
pub(crate) fn mul_div_255(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// The 8-bit level nearest to a 16-bit one.
#[inline]
pub(crate) fn to_8_bits(level: u16) -> u8 {
    ((u32::from(level) + 128) / 257) as u8
}

/// One texel over another.
#[inline]
pub(crate) fn over(source: [u8; 4], backdrop: [u8; 4]) -> [u8; 4] {
    if source[3] == 255 || backdrop[3] == 0 {
        return source;
    }
    weighted_sum([source, backdrop], [255, 255 - source[3]])
}

/// `share` of the way from one texel to another.
#[inline]
pub(crate) fn lerp(from: [u8; 4], to: [u8; 4], share: u8) -> [u8; 4] {
    weighted_sum([from, to], [255 - share, share])
}

/// Each colour also counts by its alpha, so that a clear texel has no say.
#[inline]
fn weighted_sum([a, b]: [[u8; 4]; 2], weights: [u8; 2]) -> [u8; 4] {
    let of_a = u32::from(a[3]) * u32::from(weights[0]);
    let of_b = u32::from(b[3]) * u32::from(weights[1]);
    let alpha = (of_a + of_b).max(1);
    let mix =
        |c: usize| ((u32::from(a[c]) * of_a + u32::from(b[c]) * of_b + alpha / 2) / alpha) as u8;
    [mix(0), mix(1), mix(2), ((alpha + 127) / 255) as u8]
}

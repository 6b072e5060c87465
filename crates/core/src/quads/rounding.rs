//! Rounding with no library call, which [`f64::floor`] is on plain x86-64.

/// Exact up to 2⁵¹.
#[inline]
pub fn floor(value: f64) -> f64 {
    // A sum this large has no bits left for a fraction.
    const LARGE: f64 = (3_u64 << 51) as f64;
    let nearest = (value + LARGE) - LARGE;
    nearest - f64::from(u8::from(nearest > value))
}

#[inline]
pub fn ceil(value: f64) -> f64 {
    -floor(-value)
}

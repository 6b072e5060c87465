//! Rounding with no library call, which [`f64::floor`] is on plain x86-64.

/// To the nearest whole number, and a half to the even one. It is exact up to 2⁵¹.
#[inline]
pub fn round(value: f64) -> f64 {
    // A sum this large has no bits left for a fraction.
    const LARGE: f64 = (3_u64 << 51) as f64;
    (value + LARGE) - LARGE
}

#[inline]
pub fn floor(value: f64) -> f64 {
    let nearest = round(value);
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

#[inline]
pub fn ceil(value: f64) -> f64 {
    -floor(-value)
}

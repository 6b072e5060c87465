//! Numbers as messages give them.

/// A number with up to three decimals and no trailing zeros.
pub fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// `1 page`, `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

//! What the npm package's player module has in place of heavy code, since every page downloads it.
//!
//! The platform reads colours and prints numbers. A scene that the player refuses goes on to a
//! reader module, built without this file, which says what is wrong and where.

use std::fmt;

/// Leaves out the wording of messages, in the modules that are declared after this one.
macro_rules! format {
    ($($argument:tt)*) => {{
        let _ = || drop(std::format!($($argument)*));
        String::new()
    }};
}

/// A number in a message: the halves of its bits, which JavaScript replaces with its digits.
pub(crate) struct Digits(pub f64);

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.0.to_bits();
        write!(f, "‹{} {}›", (bits >> 32) as u32, bits as u32)
    }
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
pub(crate) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?.as_bytes();
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels = [255; 4];
    for (channel, digits) in channels.iter_mut().zip(digits.chunks(width)) {
        let digit = |at: usize| char::from(digits[at]).to_digit(16);
        *channel = (digit(0)? * 16 + digit(width - 1)?) as u8;
    }
    Some(channels)
}

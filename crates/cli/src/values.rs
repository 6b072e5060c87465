//! Parsers for option values that several commands share. Their errors say what is wanted.

use crankie::limits::SIDE;
use crankie::{Param, Time};

/// Any number but NaN and infinity.
pub fn finite(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("expected a number".into())
}

/// A number above 0, or a fraction such as `30000/1001`.
pub fn positive(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let number = finite(above)? / finite(below)?;
    if number > 0.0 && number.is_finite() {
        Ok(number)
    } else {
        Err("expected a number above 0".into())
    }
}

/// A moment, which may be negative.
pub fn seconds(text: &str) -> Result<Time, String> {
    Time::from_seconds(finite(text)?).map_err(|error| error.to_string())
}

/// `X,Y`.
pub fn point(text: &str) -> Result<[f64; 2], String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y, such as 120,-40")?;
    Ok([finite(x)?, finite(y)?])
}

/// `MIN..MAX`, or one number for both.
pub fn range(text: &str) -> Result<[f64; 2], String> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let wanted = |_| "expected a number, or a range such as -200..100".to_owned();
    Ok([finite(min).map_err(wanted)?, finite(max).map_err(wanted)?])
}

/// `X,Y`, each a [`range`].
pub fn area(text: &str) -> Result<[[f64; 2]; 2], String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y or ranges, such as 0..5000,-200..100")?;
    Ok([range(x)?, range(y)?])
}

/// `NAME=VALUE`, with a number or a colour.
pub fn param(text: &str) -> Result<(String, Param), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE, such as storm=0.5")?;
    let color = |_| value.trim().parse().map(Param::Color);
    let value = finite(value).map(Param::Number).or_else(color);
    let wanted = |_| "expected a number or a colour after =, such as 0.5, gold or '#446'";
    Ok((name.trim().to_owned(), value.map_err(wanted)?))
}

/// `WxH`, within the limit for an output.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let wanted = || format!("expected WxH, such as 1280x720, with each side from 1 to {SIDE}");
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=SIDE).contains(side));
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(wanted)?;
    side(width).zip(side(height)).map(Into::into).ok_or_else(wanted)
}

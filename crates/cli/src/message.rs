//! What the command tells its user.

use std::fmt::{self, Display};
use std::io::Write;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is reading.
pub fn say(line: impl Display) {
    // Standard error has no buffer, so each piece of a long report would be a write of its own.
    _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Arguments that are each valid but make no sense together. The exit status is 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Blames the arguments for a value that the library refuses.
pub fn wrong_call(error: crankie::Error) -> WrongCall {
    WrongCall(error.to_string())
}

/// Returns a [`WrongCall`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        anyhow::ensure!($condition, $crate::message::WrongCall(format!($($message)+)))
    };
}
pub(crate) use require;

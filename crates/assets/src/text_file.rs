//! The text of a scene, an atlas or a map, and problems that point into it.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeOwned;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::error::{Place, Problem};

/// How many characters of a line are shown on each side of a place. Minified JSON is one line.
const CONTEXT: usize = 60;

pub(crate) struct TextFile {
    pub path: String,
    pub text: String,
}

impl TextFile {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let (text, malformed) = decode(bytes);
        // Old Mac tools end their lines with a carriage return alone.
        let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        let source = Self { path: path.to_owned(), text };
        let flaw = if malformed { source.text.find('\u{fffd}') } else { source.text.find('\0') };
        match flaw {
            Some(at) => {
                Err(source.problem_at(at, "this is not UTF-8 text; save the file as UTF-8"))
            }
            None => Ok(source),
        }
    }

    pub fn parse_json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_json::from_str(&self.text).map_err(|error| {
            let full = error.to_string();
            let message = full.rsplit_once(" at line ").map_or(&*full, |(message, _)| message);
            let span = self.json_span(&error);
            let message = match message.strip_prefix("EOF while parsing") {
                Some(what) => format!("the file ends in the middle of{what}"),
                None if error.is_syntax() && self.text[span.start..].starts_with("//") => {
                    "JSON has no comments".to_owned()
                }
                None if message == "trailing characters" => "expected nothing more here".to_owned(),
                None => message.to_owned(),
            };
            self.problem_in(span, message)
        })
    }

    /// serde_json tells where it stopped reading, which is just after the token at fault.
    pub fn json_span(&self, error: &serde_json::Error) -> Range<usize> {
        let lines_before = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let stop = lines_before.map(str::len).sum::<usize>() + error.column();
        let read = &self.text[..self.text.ceil_char_boundary(stop)];
        if !error.is_data() {
            return read.floor_char_boundary(read.len().saturating_sub(1))..read.len();
        }
        let read = read.trim_end();
        // A list or an object of the wrong type is refused before its bracket is read.
        let ahead = self.text[read.len()..].trim_start();
        if ahead.starts_with(['[', '{']) {
            let bracket = self.text.len() - ahead.len();
            return bracket..bracket + 1;
        }
        let start = match read.strip_suffix('"') {
            Some(open) => open.rfind('"').unwrap_or(0),
            None => read.trim_end_matches(|c: char| c.is_alphanumeric() || ".+-".contains(c)).len(),
        };
        start.min(read.floor_char_boundary(read.len().saturating_sub(1)))..read.len()
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::in_file(&self.path, message)
    }

    /// `part` is a slice of this text.
    #[cfg(feature = "atlas")]
    pub fn problem_on(&self, part: &str, message: impl Into<String>) -> Problem {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.problem_in(start..start + part.len(), message)
    }

    pub fn problem_at(&self, byte: usize, message: impl Into<String>) -> Problem {
        self.problem_in(byte..byte, message)
    }

    pub fn problem_in(&self, bytes: Range<usize>, message: impl Into<String>) -> Problem {
        let place = Some(Box::new(self.place(bytes)));
        Problem { place, ..Problem::in_file(&self.path, message) }
    }

    fn place(&self, bytes: Range<usize>) -> Place {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(bytes.start));
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.lines().next().unwrap_or_default();
        let column = left.chars().count();

        // Control characters in a file must not reach the terminal.
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let left: String =
            left.chars().skip(column.saturating_sub(CONTEXT)).map(printable).collect();
        let shown: String = right.chars().take(CONTEXT).map(printable).collect();
        let marked = right.char_indices().take(CONTEXT).take_while(|&(at, _)| at < bytes.len());
        let marks: usize = marked.map(|(_, c)| printable(c).width().unwrap_or(0)).sum();
        Place {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            marker: " ".repeat(left.width()) + &"^".repeat(marks.max(1)),
            excerpt: left + &shown,
        }
    }
}

/// Naming an image in place of the text file that goes with it is a common slip.
pub(crate) fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8\xff")
}

#[cfg(feature = "utf16")]
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, malformed)
}

#[cfg(not(feature = "utf16"))]
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let text = String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let malformed = matches!(text, Cow::Owned(_));
    (text, malformed)
}

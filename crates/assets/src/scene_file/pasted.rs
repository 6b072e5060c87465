//! Characters that look like a scene's punctuation, and come in by pasting or from an input method.

use std::ops::Range;

/// The name of a look-alike, and what to type in its place.
fn look_alike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "a plain space"),
        '\u{3000}' => ("a full-width space", "a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{205f}' => ("a typographic space", "a plain space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", "")
        }
        '\u{2028}' | '\u{2029}' | '\u{85}' => ("a line separator", "a line break"),
        '，' => ("a full-width comma", "`,`"),
        '、' => ("an ideographic comma", "`,`"),
        '“' | '”' | '„' => ("a curly quotation mark", "`\"`"),
        '‘' | '’' => ("a curly quotation mark", "`\"`"),
        '＂' | '＇' | '「' | '」' => ("a full-width quotation mark", "`\"`"),
        '：' => ("a full-width colon", "`:`"),
        '＝' => ("a full-width equals sign", "`=`"),
        '。' | '．' => ("a full-width full stop", "`.`"),
        '【' | '［' => ("a full-width bracket", "`[`"),
        '】' | '］' => ("a full-width bracket", "`]`"),
        '｛' => ("a full-width brace", "`{`"),
        '｝' => ("a full-width brace", "`}`"),
        '−' | '–' | '—' | '－' => ("a typographic dash", "`-`"),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "its half-width form"),
        _ => return None,
    })
}

/// The first look-alike that stands for punctuation on or before `last_line`, and what to say of it.
/// Within strings and comments they are text, unless the string is left open by one.
pub(super) fn find(text: &str, last_line: usize) -> Option<(Range<usize>, String)> {
    let end: usize = text.split_inclusive('\n').take(last_line).map(str::len).sum();
    let mut at = 0;
    let (at, character) = loop {
        let rest = text.get(at..end)?;
        let character = rest.chars().next()?;
        at += match character {
            '#' => rest.find('\n')?,
            '"' | '\'' => match string_length(&text[at..]) {
                Some(length) => length,
                None => {
                    let line = rest.lines().next()?;
                    let (offset, mark) = line.char_indices().rfind(|&(_, mark)| {
                        look_alike(mark).is_some_and(|(_, plain)| plain == "`\"`")
                    })?;
                    break (at + offset, mark);
                }
            },
            _ if look_alike(character).is_some() => break (at, character),
            _ => character.len_utf8(),
        };
    };
    let (name, plain) = look_alike(character)?;
    let remedy = match plain {
        "" => "delete it".to_owned(),
        _ => format!("type {plain} in its place"),
    };
    let message = format!("this is {name} (U+{:04X}); {remedy}", u32::from(character));
    Some((at..at + character.len_utf8(), message))
}

/// The length of the string that `text` starts with, if it is closed.
fn string_length(text: &str) -> Option<usize> {
    let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (bytes, quote) = (text.as_bytes(), &text.as_bytes()[..if is_long { 3 } else { 1 }]);
    let mut at = quote.len();
    while !bytes.get(at..)?.starts_with(quote) {
        at += match bytes.get(at)? {
            b'\n' if !is_long => return None,
            b'\\' if quote[0] == b'"' => 2,
            _ => 1,
        };
    }
    Some(at + quote.len())
}

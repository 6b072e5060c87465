//! The parsers' messages about common slips, in a scene author's words.

use crankie_core::nearest;

/// serde's names for types, and ours.
const TERMS: [(&str, &str); 9] = [
    (
        "invalid type: map, expected a sequence",
        "expected a list; in TOML, a layer starts with [[layer]]",
    ),
    ("invalid type: map", "found a table"),
    ("invalid type: sequence", "found a list"),
    ("invalid type: ", "found "),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected a list"),
    ("expected an array of length", "expected a list of"),
    ("expected a boolean", "expected true or false"),
    ("missing field", "missing key"),
];

pub(super) fn reworded(message: String) -> String {
    let kind = match message.split_once(" `") {
        Some(("unknown field", _)) => "key",
        Some(("unknown variant", _)) => "value",
        None if message.contains("escape") || message.contains("unicode value") => {
            return format!("{message}; in a path, write / in place of \\");
        }
        Some((start, _)) if start.contains("escaped value") => {
            return "this \\ starts no escape; in a path, write / in place of \\".to_owned();
        }
        _ => return TERMS.iter().fold(message, |text, (theirs, ours)| text.replace(theirs, ours)),
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    let name = quoted.next().unwrap_or_default();
    let known: Vec<&str> = quoted.filter(|known| !known.starts_with('$')).collect();
    match nearest(name, known.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{name}`; did you mean `{meant}`?"),
        None => format!("unknown {kind} `{name}`; the {kind}s here are `{}`", known.join("`, `")),
    }
}

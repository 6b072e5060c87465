//! Writes a scene file for people to edit.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use crankie::spec::SceneSpec;
use toml_edit::Value;
use toml_edit::ser::to_document;

/// What stands beside a key, the first time that it is used.
const COMMENTS: [(&str, &str); 11] = [
    ("size", "the default output size; other sizes work too"),
    ("fit", "how that size is scaled to the screen"),
    ("filter", "pixel art; \"sharp\" also keeps it crisp, and moves more smoothly"),
    ("[[layer]]", "layers are listed back to front"),
    ("velocity", "units a second, as [x, y]"),
    ("parallax", "with a game's camera: 1 moves with the world, 0 stays on screen"),
    ("follow_zoom", "it zooms with the world"),
    ("offset", "where its top-left corner stands"),
    ("repeat", "\"x\", \"y\", \"both\" or \"none\""),
    ("extend", "its last row goes on downward"),
    ("mirror", "its edges do not meet, so every other copy is flipped"),
];

/// Indented JSON.
pub fn json(spec: &SceneSpec) -> Result<String> {
    Ok(serde_json::to_string_pretty(spec)? + "\n")
}

/// TOML with comments, the first of which is `remark`.
pub fn toml(spec: &SceneSpec, remark: &str) -> Result<String> {
    let mut text = format!("# A crankie scene. {remark}\n");
    let mut comments = BTreeMap::from(COMMENTS);
    let mut line = |key: &str, code: String| match comments.remove(key) {
        Some(comment) => writeln!(text, "{code:<24} # {comment}"),
        None => writeln!(text, "{code}"),
    };
    let mut tables = vec![to_document(&SceneSpec { layers: Vec::new(), ..spec.clone() })?];
    for layer in &spec.layers {
        tables.push(to_document(layer)?);
    }
    for (index, table) in tables.iter().enumerate() {
        if index > 0 {
            line("", String::new())?;
            line("[[layer]]", "[[layer]]".into())?;
        }
        for (key, item) in table.iter().filter(|&(key, _)| key != "layer") {
            item.as_value()
                .map_or(Ok(()), |value| line(key, format!("{key} = {}", plain(value))))?;
        }
    }
    Ok(text)
}

/// The value with `3` for `3.0`.
fn plain(value: &Value) -> Value {
    match (value.as_float(), value.as_array()) {
        (Some(number), _) if number as i64 as f64 == number => (number as i64).into(),
        (_, Some(items)) => items.iter().map(plain).collect(),
        _ => value.clone(),
    }
}

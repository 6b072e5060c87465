//! Writes a scene file for people to edit.

use std::collections::BTreeMap;

use crankie::Error;
use crankie::spec::SceneSpec;
use toml_edit::ser::to_document;
use toml_edit::{Key, Value};

use super::{Draft, failed};

/// What stands beside a key, the first time that it is used.
const COMMENTS: [(&str, &str); 15] = [
    ("size", "the default output size; other sizes work too"),
    ("fit", "how that size is scaled to the screen"),
    ("background", "it shows wherever the layers can be seen through"),
    ("filter", "pixel art; \"sharp\" also keeps it crisp, and moves more smoothly"),
    ("rect", "[x, y, width, height], without a hairline that would show as it repeats"),
    ("fps", "frames a second"),
    ("[[layer]]", "layers are listed back to front"),
    ("velocity", "units a second, as [x, y]"),
    ("parallax", "with a game's camera: 1 moves with the world, 0 stays on screen"),
    ("follow_zoom", "it zooms with the world"),
    ("offset", "where its top-left corner stands"),
    ("repeat", "\"x\", \"y\", \"both\" or \"none\""),
    ("spacing", "the gap before it comes again"),
    ("extend", "its last row goes on downward"),
    ("mirror", "its edges do not meet, so every other copy is flipped"),
];

impl Draft {
    /// The scene as JSON.
    pub fn json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string_pretty(&self.spec).map_err(failed)? + "\n")
    }

    /// The scene as TOML with comments, the first of which is the remark.
    pub fn toml(&self) -> Result<String, Error> {
        let head = SceneSpec { layers: Vec::new(), sprites: BTreeMap::new(), ..self.spec.clone() };
        let mut tables = vec![(None, to_document(&head))];
        for (name, sprite) in &self.spec.sprites {
            tables.push((Some(format!("[sprites.{}]", Key::new(name))), to_document(sprite)));
        }
        let layers = self.spec.layers.iter();
        tables.extend(layers.map(|layer| (Some("[[layer]]".to_owned()), to_document(layer))));

        let mut comments = BTreeMap::from(COMMENTS);
        let mut line = |key: &str, code: &str| match comments.remove(key) {
            Some(comment) => format!("{code:<24} # {comment}\n"),
            None => format!("{code}\n"),
        };
        let mut text = format!("# A crankie scene. {}\n", self.remark);
        for (header, table) in tables {
            if let Some(header) = header {
                text += &format!("\n{}", line(&header, &header));
            }
            for (key, item) in table.map_err(failed)?.iter().filter(|&(key, _)| key != "layer") {
                let code = item.as_value().map(|value| format!("{key} = {}", plain(value)));
                text.extend(code.map(|code| line(key, &code)));
            }
        }
        Ok(text)
    }
}

/// The value with `3` for `3.0`.
fn plain(value: &Value) -> Value {
    match value {
        Value::Float(number) if *number.value() as i64 as f64 == *number.value() => {
            (*number.value() as i64).into()
        }
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, value)| (key, plain(value))).collect(),
        _ => value.clone(),
    }
}

//! Changes to the text of a scene file, which leave the rest of it as it was typed.

use crankie::{Error, KeyPath, Step};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Edit, json, key_list, toml};

/// A change to a scene file. In JSON it is `{ "op": "move", "key": ["layer", 2], "to": 0 }`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Change {
    /// Gives a key a value, and makes the tables on the way to it. A null removes it.
    Set {
        #[serde(with = "key_list")]
        key: KeyPath,
        value: Value,
    },
    /// Removes a key, or an entry of a list, if it is there.
    Remove {
        #[serde(with = "key_list")]
        key: KeyPath,
    },
    /// Puts a value into a list, at the index that ends `key`. A list that is missing is made.
    Insert {
        #[serde(with = "key_list")]
        key: KeyPath,
        value: Value,
    },
    /// Moves an entry of a list, so that its index becomes `to`.
    Move {
        #[serde(with = "key_list")]
        key: KeyPath,
        to: usize,
    },
}

impl From<Edit> for Change {
    fn from(Edit { key, value }: Edit) -> Self {
        Self::Set { key, value }
    }
}

/// A parsed file. `parent` leads to a table or a list, and `None` means that there is no such place.
pub(super) trait Document {
    fn set(&mut self, parent: &[Step], last: &Step, value: &Value) -> Option<()>;
    fn remove(&mut self, parent: &[Step], last: &Step) -> Option<()>;
    fn insert(&mut self, parent: &[Step], index: usize, value: &Value) -> Option<()>;
    fn reorder(&mut self, parent: &[Step], from: usize, to: usize) -> Option<()>;
}

/// The `text` of a TOML or JSON scene with the `changes` made, in their order. Its comments and
/// layout stay, and a `[[layer]]` takes its own along. The result is not checked as a scene.
pub fn apply_to_text(text: &str, changes: &[Change]) -> Result<String, Error> {
    let body = text.trim_start_matches('\u{feff}');
    let mark = &text[..text.len() - body.len()];
    let edited = if body.trim_start().starts_with('{') {
        apply(json::File::parse(body)?, changes)?.to_string()
    } else {
        apply(toml::File::parse(body)?, changes)?.to_string()
    };
    Ok(format!("{mark}{edited}"))
}

fn apply<D: Document>(mut document: D, changes: &[Change]) -> Result<D, Error> {
    for change in changes {
        let (Change::Set { key, .. }
        | Change::Remove { key }
        | Change::Insert { key, .. }
        | Change::Move { key, .. }) = change;
        let made = key.0.split_last().and_then(|(last, parent)| match (change, last) {
            (Change::Remove { .. } | Change::Set { value: Value::Null, .. }, _) => {
                document.remove(parent, last).or(Some(()))
            }
            (Change::Set { value, .. }, _) => document.set(parent, last, value),
            (Change::Insert { value, .. }, &Step::Index(index)) => {
                document.insert(parent, index, value)
            }
            (Change::Move { to, .. }, &Step::Index(from)) => document.reorder(parent, from, *to),
            _ => None,
        });
        made.ok_or_else(|| key.error("the scene has no such place"))?;
    }
    Ok(document)
}

/// The keys of a new table that have values, with what a reader looks for first at the top.
pub(super) fn entries(table: &Map<String, Value>) -> Vec<(&String, &Value)> {
    const FIRST: [&str; 8] =
        ["name", "image", "images", "scatter", "map", "text", "color", "gradient"];
    let mut entries = Vec::from_iter(table.iter().filter(|(_, value)| !value.is_null()));
    entries.sort_by_key(|(key, _)| FIRST.iter().position(|it| it == key).unwrap_or(FIRST.len()));
    entries
}

/// The number, if it is whole, so that it can be written as `3` and not `3.0`.
pub(super) fn whole(number: &serde_json::Number) -> Option<i64> {
    let exact = |float: &f64| float.fract() == 0.0 && float.abs() <= (1_u64 << 53) as f64;
    number.as_i64().or_else(|| number.as_f64().filter(exact).map(|float| float as i64))
}

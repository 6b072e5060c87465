//! Changes to a scene, as data that an editor can offer and apply.

mod json;
mod text;
mod toml;

use crankie::spec::SceneSpec;
use crankie::{Error, KeyPath, Step};
use serde::Serialize;
use serde_json::Value;

pub use text::{Change, apply_to_text};

/// Gives one key of a scene a value. In JSON it is `{ "key": ["layer", 2, "mirror"], "value": "x" }`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// The key. Tables on the way to it are made if need be.
    #[serde(with = "key_list")]
    pub key: KeyPath,
    /// Its value, as a JSON scene writes it.
    pub value: Value,
}

impl Edit {
    /// Sets `key` to `value`.
    pub fn new(key: KeyPath, value: impl Into<Value>) -> Self {
        Self { key, value: value.into() }
    }

    /// Sets a key of the layer with this index.
    pub fn of_layer(layer: usize, key: &str, value: impl Into<Value>) -> Self {
        Self::new(KeyPath::of("layer").index(layer).key(key), value)
    }
}

/// `spec` with the `edits` made, in their order.
pub fn apply<'a>(
    spec: &SceneSpec,
    edits: impl IntoIterator<Item = &'a Edit>,
) -> Result<SceneSpec, Error> {
    let unfit = |error: serde_json::Error| Error::new(error.to_string());
    let mut scene = serde_json::to_value(spec).map_err(unfit)?;
    for edit in edits {
        let place = edit.key.0.iter().try_fold(&mut scene, |value, step| match step {
            Step::Key(key) => (value.is_object() || value.is_null()).then(|| &mut value[key]),
            Step::Index(index) => value.get_mut(index),
        });
        *place.ok_or_else(|| edit.key.error("the scene has no such place"))? = edit.value.clone();
    }
    serde_json::from_value(scene).map_err(unfit)
}

/// A key in JSON: a list of names and indices.
mod key_list {
    use crankie::{KeyPath, Step};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged, expecting = "a name or an index")]
    enum Entry {
        Key(String),
        Index(usize),
    }

    pub fn serialize<S: Serializer>(key: &KeyPath, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(key.0.iter().map(|step| match step {
            Step::Key(key) => Entry::Key(key.clone()),
            Step::Index(index) => Entry::Index(*index),
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<KeyPath, D::Error> {
        let steps = Vec::deserialize(deserializer)?.into_iter().map(|entry| match entry {
            Entry::Key(key) => Step::Key(key),
            Entry::Index(index) => Step::Index(index),
        });
        Ok(KeyPath(steps.collect()))
    }
}

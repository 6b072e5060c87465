//! Counts layers as they are read, since `{},` in a file makes most of a kilobyte in memory.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::LayerSpec;
use crate::limits::LAYERS;

pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LayerSpec>, D::Error> {
    deserializer.deserialize_seq(LayerList)
}

pub(crate) fn too_many_layers() -> String {
    format!("a scene may have {LAYERS} layers, and this one has more")
}

struct LayerList;

impl<'de> Visitor<'de> for LayerList {
    type Value = Vec<LayerSpec>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut layers = Vec::new();
        while layers.len() < LAYERS {
            let Some(layer) = list.next_element()? else { return Ok(layers) };
            layers.push(layer);
        }
        list.next_element::<OneTooMany>().map(|_| layers)
    }
}

/// Fails within the parser's own call, so that the error has that layer's place.
struct OneTooMany;

impl<'de> Deserialize<'de> for OneTooMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

impl<'de> Visitor<'de> for OneTooMany {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a layer")
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<Self, A::Error> {
        Err(A::Error::custom(too_many_layers()))
    }
}

//! The JSON Schema of scene files, with which editors complete and check keys.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::values::{AXES, PIVOTS, SCALES, SIDES, WEIGHTS};
use super::{
    Axes, Ease, Extend, FontWeight, Fonts, Frames, KeySpec, Pair, Param, Pivot, Scale, SceneSpec,
    Seed, StopSpec, Whole,
};
use crate::Color;

/// The JSON Schema of a scene file, in draft 7, which both JSON and TOML editors read.
pub fn json_schema() -> Schema {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<SceneSpec>();
    schema.insert("title".into(), "crankie scene".into());
    schema
}

/// States the schema of a type that is not written as its Rust shape.
macro_rules! described {
    ($($type:ident => $schema:tt)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

described! {
    Color => { "type": "string", "examples": ["#102030", "#10203080", "navy", "rgb(16 32 48)"] }
    Whole => { "type": "integer", "minimum": 0, "maximum": u32::MAX }
    Seed => { "type": "integer" }
    Pair => { "anyOf": [{ "type": "number" }, two_numbers()] }
    Scale => { "anyOf": [{ "type": "number" }, two_numbers(), one_of(&SCALES)] }
    Axes => { "anyOf": [{ "type": "boolean" }, one_of(&AXES)] }
    Extend => { "anyOf": [{ "type": "boolean" }, one_of(&SIDES), list_of(one_of(&SIDES))] }
    Frames => { "anyOf": [{ "type": "integer", "minimum": 1 }, list_of(string())] }
    Fonts => { "anyOf": [string(), list_of(string())] }
    Pivot => { "anyOf": [two_numbers(), one_of(&PIVOTS)] }
    FontWeight => { "anyOf": [{ "type": "integer", "minimum": 1, "maximum": 1000 }, one_of(&WEIGHTS)] }
    StopSpec => { "anyOf": [
        string(),
        { "type": "array", "items": [string(), { "type": "number" }], "minItems": 2, "maxItems": 2 },
    ] }
    Param => { "anyOf": [{ "type": "number" }, string()] }
}

impl<T: JsonSchema> JsonSchema for KeySpec<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Key_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (value, ease) = (generator.subschema_for::<T>(), generator.subschema_for::<Ease>());
        let items = [json_schema!({ "type": "number" }), value, ease];
        json_schema!({ "type": "array", "items": items, "minItems": 2, "maxItems": 3 })
    }
}

fn two_numbers() -> Schema {
    json_schema!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
}

fn string() -> Schema {
    json_schema!({ "type": "string" })
}

fn one_of<T>(choices: &[(&str, T)]) -> Schema {
    let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
    json_schema!({ "type": "string", "enum": words })
}

fn list_of(items: Schema) -> Schema {
    json_schema!({ "type": "array", "items": items })
}

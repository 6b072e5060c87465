//! `crankie schema`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, succeed};

fn schema() -> Value {
    serde_json::from_slice(&succeed(&mut Sandbox::new("").crankie("schema")).stdout).unwrap()
}

#[test]
fn the_committed_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scene.schema.json");
    let committed: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(committed == schema(), "run `cargo run -- schema > docs/scene.schema.json`");
}

#[test]
fn every_key_is_described_and_no_other_is_allowed() {
    let schema = schema();
    let types = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let tables: Vec<&Value> = types.filter(|kind| kind["type"] == "object").collect();
    assert!(tables.len() >= 7);
    for table in tables {
        assert_eq!(table["additionalProperties"], false);
        for (key, value) in table["properties"].as_object().unwrap() {
            assert!(value["description"].is_string(), "`{key}` has no description");
        }
    }
    assert_eq!(
        schema["definitions"]["Axes"]["anyOf"][1]["enum"],
        json!(["both", "x", "y", "none"])
    );
}

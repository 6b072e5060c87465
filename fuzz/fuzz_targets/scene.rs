//! Any bytes as a scene file.
#![no_main]

use crankie_assets::parse_scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if crankie_fuzz::load(bytes, include_bytes!("../seeds/atlas/gdx.atlas")).is_some() {
        let spec = parse_scene("scene", bytes).unwrap();
        let written = serde_json::to_vec(&spec).unwrap();
        assert_eq!(parse_scene("again.json", &written).unwrap(), spec);
    }
});

//! Any bytes as a Tiled map.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match crankie_assets::import_map("map", bytes) {
        Ok(map) => drop(crankie_fuzz::load(&serde_json::to_vec(&map.scene).unwrap(), b"")),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

//! Any bytes as a Tiled map, an LDtk project or a packed map.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scene = match crankie_assets::import_map("map", bytes) {
        Ok(map) => serde_json::to_vec(&map.scene).unwrap(),
        Err(_) => b"[[layer]]\nmap.file = 'map'".into(),
    };
    crankie_fuzz::load(&scene, bytes);
});

//! Any bytes as an image, for what crankie adds to the codecs: animation, colour profiles and PVR.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(sprite) = crankie_assets::decode_sprite(bytes) {
        assert!(sprite.frames().len() == 1 || crankie_assets::is_animated(bytes));
    }
});

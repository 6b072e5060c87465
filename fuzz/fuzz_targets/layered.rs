//! Any bytes as a Photoshop, Aseprite, OpenRaster or SVG file.
#![no_main]

use crankie_assets::LayeredFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The content says which of the four it is, and only SVG may lack a signature.
    match LayeredFile::read("art.svg", bytes) {
        // A larger canvas only takes longer.
        Ok(file) if file.size().iter().all(|&side| side <= 256) => {
            let layers = file.layers();
            let selectors = layers.iter().take(4).map(|layer| Some(&*layer.selector));
            for sprite in selectors.chain([None]).filter_map(|selector| file.render(selector).ok())
            {
                assert_eq!(sprite.texels(), file.size());
            }
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

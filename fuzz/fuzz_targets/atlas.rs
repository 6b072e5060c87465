//! Any bytes as an atlas description.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scene = b"atlases = ['sheet']\n[[layer]]\nimages = ['go', 'sheet#go', 'go_1.png']";
    let Some(scene) = crankie_fuzz::load(scene, bytes) else { return };
    for frame in scene.sprites().values().flat_map(|sprite| sprite.frames().iter().take(4)) {
        let mut row = vec![[0; 4]; frame.size()[0] as usize];
        for place in frame.pieces().iter().map(|piece| piece.place) {
            frame.read_row(place.at[1], &mut row);
            frame.read_row(place.at[1] + place.size[1] - 1, &mut row);
        }
    }
});

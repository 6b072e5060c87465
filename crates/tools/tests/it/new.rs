//! Guesses from files in memory.

use std::path::PathBuf;

use crankie_tools::canvas::Canvas;
use crankie_tools::new::{InMemory, Options, guess};

use crate::scenes::{hills, paint};

#[test]
fn dropped_files_are_named_by_their_folders_and_clutter_is_ignored() {
    let sky = Canvas::of(&paint([320, 100], |_, y| [90, 100 + y as u8, 250, 255])).into_png();
    let hills = Canvas::of(&paint([320, 100], hills)).into_png();
    let files = [
        ("pack/layers/sky.png", sky),
        ("pack/layers/hills.png", hills),
        ("pack/layers/._sky.png", vec![0]),
        ("__MACOSX/pack/sky.png", vec![0]),
        ("pack/licence.txt", vec![0]),
    ];
    let files = InMemory(files.map(|(path, bytes)| (PathBuf::from(path), bytes)).into());
    let draft = guess(&files.art().unwrap(), &files, &Options::default()).unwrap();
    let images = draft.spec.layers.iter().map(|layer| layer.image.as_deref().unwrap());
    assert_eq!(Vec::from_iter(images), ["pack/layers/sky.png", "pack/layers/hills.png"]);
    assert!(draft.left_out.is_empty());
}

//! A tile map draws like the one large picture that its tiles make.

use std::collections::HashSet;
use std::sync::Arc;

use crankie_core::backend::{Placer, Shape};
use crankie_core::{Assets, Backdrop, MapObject, MapTile, Scene, Sprite, TileMap};
use crankie_testkit::{Shot, Tolerance, art, assert_close, backdrop, reference, view};
use serde_json::{Value, json};

const GRID: [u32; 2] = [70, 36];

fn playing(map: TileMap, mut layer: Value) -> Backdrop {
    layer["map"] = json!({ "file": "map" });
    let spec = serde_json::from_value(json!({ "layer": [layer] })).unwrap();
    let mut assets = Assets::default();
    assets.maps.insert(0, Arc::new(map));
    Backdrop::new(Scene::new(&spec, assets).unwrap())
}

fn tile(shot: &Shot) -> MapTile {
    MapTile::new(shot.image().into(), [0; 2])
}

#[test]
fn no_seam_shows_between_tiles_or_chunks_at_any_scale_or_angle() {
    let (art, mut rng) =
        ([art::waves([16, 16], 1), art::waves([16, 16], 2)], fastrand::Rng::with_seed(1));
    let cells: Vec<u32> = (0..GRID[0] * GRID[1]).map(|_| rng.u32(0..4)).collect();
    let size = GRID.map(|cells| 16 * cells);
    let whole = Shot::paint(size, |x, y| match cells[(y / 16 * GRID[0] + x / 16) as usize] {
        0 => [0; 4],
        3 => art[0].at(y % 16, 15 - x % 16),
        number => art[number as usize - 1].at(x % 16, y % 16),
    });
    let turned = MapTile::new(Sprite::from(art[0].image()).oriented(true, [true, false]), [0; 2]);
    let map = TileMap::new(size)
        .unwrap()
        .with_grid(GRID, [16; 2], vec![tile(&art[0]), tile(&art[1]), turned], cells)
        .unwrap();
    for keys in [
        json!({ "repeat": "none", "offset": [-450.3, -470.6] }),
        json!({ "repeat": "none", "offset": [30.5, -550.2], "extend": "bottom" }),
        json!({ "repeat": "both", "offset": [50.5, 40.2], "scale": 2.7 }),
        json!({ "repeat": "both", "offset": [50.5, 40.2], "scale": 0.21, "angle": 30 }),
        json!({ "repeat": "x", "offset": [50, -1500], "scale": 3, "filter": "nearest", "flip": "both" }),
        json!({ "repeat": "both", "offset": [50.5, 40.2], "spacing": [9.5, 7], "mirror": true, "filter": "sharp" }),
        json!({ "repeat": "both", "offset": [50, 40], "blur": 2 }),
    ] {
        let mut layer = keys.clone();
        layer["image"] = json!("whole");
        let lines: Vec<_> = layer
            .as_object()
            .unwrap()
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        let picture =
            backdrop(&format!("[[layer]]\n{}", lines.join("\n")), &[("whole", whole.clone())]);
        let [expected, found] = [picture, playing(map.clone(), keys.clone())]
            .map(|scene| reference(&scene, &view(160, 120)));
        assert_close(
            &format!("map {keys}"),
            &expected,
            &found,
            Tolerance { most: 2, mean: 0.1, line: 0.5 },
        );
    }
}

#[test]
fn large_stacked_and_animated_tiles_lie_in_their_order() {
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let frame = |color| (Sprite::from(art::plain([2, 2], color).image()).frames()[0].clone(), 1.0);
    let tiles = vec![
        tile(&art::plain([4, 4], red)),
        MapTile::new(art::plain([4, 8], green).image().into(), [0, -4]),
        MapTile::new(Sprite::animated(vec![frame(blue), frame(red)]).unwrap(), [1, 1]),
    ];
    let map = TileMap::new([8, 8])
        .unwrap()
        .with_grid([2, 2], [4, 4], tiles, vec![1, 2, 2, 1, 0, 0, 3, 0])
        .unwrap();
    let mut scene = playing(map, json!({ "offset": [0, 4] }));
    for (seconds, animated) in [(0.0, blue), (1.0, red)] {
        scene.seek(seconds).unwrap();
        let shot = reference(&scene, &view(8, 12));
        assert_eq!(
            [[0, 0], [5, 0], [0, 5], [5, 9], [1, 9]].map(|[x, y]| shot.at(x, y)),
            [[0; 4], green, green, red, animated]
        );
    }
}

#[test]
fn objects_that_meet_leave_no_seam() {
    let sprite = Sprite::from(art::waves([8, 8], 1).image());
    let objects = [10.0, 30.0].map(|x| MapObject::new(sprite.clone(), [x, 20.0], [20.0, 40.0]));
    let map = TileMap::new([40, 40]).unwrap().with_objects(objects.into()).unwrap();
    for angle in [0, 20] {
        let scene = playing(
            map.clone(),
            json!({ "repeat": "both", "offset": [0.5, 0.4], "scale": 1.3, "angle": angle }),
        );
        assert!(reference(&scene, &view(130, 90)).is_opaque(), "at {angle} degrees");
    }
}

#[test]
fn only_the_chunks_near_the_view_are_kept() {
    let tiles = vec![tile(&art::waves([16, 16], 1))];
    let map = TileMap::new([32_000, 3_200])
        .unwrap()
        .with_grid([2000, 200], [16, 16], tiles, vec![1; 400_000])
        .unwrap();
    let (mut scene, mut placer, mut seen) =
        (playing(map, json!({ "velocity": [-100, 0] })), Placer::default(), Vec::new());
    for _ in 0..300 {
        scene.step(1.0).unwrap();
        placer.place(&scene, &view(1280, 720), .., &mut |placed| {
            let Shape::Picture(image) = &placed.shape else { panic!("a chunk is a picture") };
            seen.push(Arc::downgrade(image.picture));
        });
    }
    let made: HashSet<_> = seen.iter().map(|picture| picture.as_ptr()).collect();
    let kept: HashSet<_> = seen
        .iter()
        .filter(|picture| picture.strong_count() > 0)
        .map(|picture| picture.as_ptr())
        .collect();
    assert!(
        made.len() == 2 * 62 && kept.len() <= 2 * 6,
        "{} were made, and {} kept",
        made.len(),
        kept.len()
    );
}

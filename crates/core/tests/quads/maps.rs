//! Tile maps, whose chunks come and go with the view.

use crankie_core::{Assets, Backdrop, MapObject, MapTile, Scene, TileMap};
use crankie_testkit::{Difference, Shot, art, assert_close, reference, view};
use serde_json::{Value, json};

use crate::host::{Host, drawn, gpu, hosts, tessellator};

fn playing(map: TileMap, mut layer: Value) -> Backdrop {
    layer["map"] = json!({ "file": "a.tmx", "layer": "ground" });
    let mut assets = Assets::default();
    assets.maps.insert(0, map.into());
    Backdrop::new(
        Scene::new(&serde_json::from_value(json!({ "layer": [layer] })).unwrap(), assets).unwrap(),
    )
}

fn map_of(tile: &Shot, grid: [u32; 2]) -> TileMap {
    let (tiles, cells) =
        (vec![MapTile::new(tile.image().into(), [0; 2])], vec![1; (grid[0] * grid[1]) as usize]);
    TileMap::new(grid.map(|count| 32 * count))
        .unwrap()
        .with_grid(grid, [32; 2], tiles, cells)
        .unwrap()
}

#[test]
fn chunks_meet_with_no_seam() {
    let glass = [0, 255, 0, 128];
    let map = map_of(&art::plain([32, 32], glass), [40, 40]);
    for (scale, angle) in [(1.0, 0.0), (0.3, 0.0), (1.0, 30.0), (2.3, -1.0), (0.2, 45.0)] {
        let offset = [50.3 - 512.0 * scale, 40.6 - 512.0 * scale];
        let keys = json!({ "repeat": "both", "scale": scale, "angle": angle, "pivot": [0.4, 0.4], "offset": offset });
        for host in &hosts()[..3] {
            let shot = drawn(*host, &playing(map.clone(), keys.clone()), &view(160, 100));
            assert_close(
                &keys.to_string(),
                &art::plain([160, 100], glass),
                &shot,
                Difference::NONE,
            );
        }
    }
}

#[test]
fn a_solid_object_lies_over_the_tiles_of_a_turned_map() {
    let object = MapObject::new(art::waves([300, 300], 1).image().into(), [160.0; 2], [300.0; 2]);
    let map = map_of(&art::oval([32, 32], 2), [10, 10]).with_objects(vec![object]).unwrap();
    let (scene, view) = (playing(map, json!({ "angle": 20 })), view(320, 320));
    let mut host = Host::new(gpu());
    host.tessellator.set_occlusion(false);
    let tolerance = Difference { most: 64, mean: 0.2, line: 1.0 };
    assert_close("object", &reference(&scene, &view), &host.frame(&scene, &view), tolerance);
}

#[test]
fn the_textures_of_chunks_that_have_passed_are_dropped() {
    let map = map_of(&art::waves([32, 32], 1), [6000, 12]);
    let mut scene = playing(map, json!({ "velocity": [-100, 0] }));
    let (mut tessellator, mut peak) = (tessellator(gpu()), 0);
    for _ in 0..1800 {
        scene.step(1.0).unwrap();
        tessellator.begin_frame();
        assert!(tessellator.list(&scene, &view(1280, 384), ..).unwrap().quad_count() > 0);
        peak = peak.max(tessellator.texture_bytes());
    }
    assert!(peak < 64 << 20, "{peak} bytes");
}

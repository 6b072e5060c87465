//! Times whole frames of crankie and of Bevy's own tiled sprites, and crankie's systems alone.
//!
//! `cargo bench --bench frame -- ASSETS SCENE…`, for scenes of 1920×1080 whose layers are images
//! that repeat along x.

mod clocks;
#[path = "../tests/it/game.rs"]
mod game;

use std::path::Path;
use std::time::Instant;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use clocks::Clocks;
use crankie_bevy::Crankie;
use crankie_testkit::Difference;
use crankie_testkit::workloads::median;
use game::{Game, fixed_height};

const SIZES: [[u32; 2]; 2] = [[1920, 1080], [3840, 2160]];
const ROUNDS: usize = 2;
const FRAMES: usize = 3;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [assets, scenes @ ..] = &arguments[..] else {
        return eprintln!("usage: frame ASSETS SCENE...");
    };
    let assets = Path::new(assets).canonicalize().expect("the assets folder exists");
    scenes.iter().for_each(|scene| compare(&assets, scene));
}

fn compare(assets: &Path, scene: &str) {
    let clocks = Clocks::default();
    let mut game = Game::new(assets, SIZES[0], clocks.clone());
    let handle = game.load(scene);
    let ours = game.spawn(Crankie(handle));
    game.update();
    let loaded = game.playing(ours).scene().clone();
    let theirs = tiled_sprites(&mut game, &assets.join(scene), &loaded);
    let camera = game.camera(fixed_height(1080.0, 1.0));

    let show = |game: &mut Game, shown: Option<Entity>| {
        for entity in [ours, theirs] {
            let visible = Some(entity) == shown;
            game.entity(entity).insert(if visible {
                Visibility::Visible
            } else {
                Visibility::Hidden
            });
        }
    };
    let [a, b] = [ours, theirs].map(|entity| {
        show(&mut game, Some(entity));
        game.shot()
    });
    println!("{scene}: the two pictures differ by {:.1} levels", Difference::between(&a, &b).mean);

    let cameras = [
        ("default camera", CompositingSpace::Linear, Msaa::Sample4),
        ("sRGB, no MSAA", CompositingSpace::Srgb, Msaa::Off),
    ];
    for (size, (name, space, msaa)) in SIZES.into_iter().flat_map(|s| cameras.map(|c| (s, c))) {
        game.resize(size);
        game.entity(camera).insert((space, msaa));
        let mut frames = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (shown, times) in [Some(ours), Some(theirs), None].into_iter().zip(&mut frames) {
                show(&mut game, shown);
                (0..2).for_each(|_| game.update());
                for _ in 0..FRAMES {
                    let start = Instant::now();
                    game.pass(1.0 / 60.0);
                    times.push(start.elapsed().as_secs_f64() * 1e3);
                }
            }
        }
        let [crankie, sprites, empty] = frames.map(|mut times| median(&mut times));
        println!(
            "{size:?} {name}: crankie {crankie:.1} ms, tiled sprites {sprites:.1}, empty {empty:.1}"
        );
        show(&mut game, Some(ours));
        let frames: [_; 15] = std::array::from_fn(|_| {
            game.pass(1.0 / 60.0);
            clocks.milliseconds()
        });
        let each = [0, 1, 2, 3, 4].map(|index| median(&mut frames.map(|times| times[index])));
        let all = median(&mut frames.map(|times| times.iter().sum()));
        println!("    its systems {all:.3}: play, follow, extract, queue, offscreen {each:.3?}");
    }
}

/// The usual way: one tiled sprite to a layer, a tile wider than the view, moved on each frame.
fn tiled_sprites(game: &mut Game, path: &Path, loaded: &crankie_core::Scene) -> Entity {
    #[derive(Component)]
    struct Scroll {
        speed: f32,
        period: f32,
    }
    let spec = crankie_assets::parse_scene("scene.toml", &std::fs::read(path).unwrap()).unwrap();
    let parent = game.spawn((Transform::default(), Visibility::default()));
    for (index, (written, layer)) in spec.layers.iter().zip(loaded.layers()).enumerate() {
        let file = path.with_file_name(written.image.as_ref().expect("each layer is an image"));
        let art = image::open(file).unwrap().into_rgba8();
        let (width, height) = art.dimensions();
        let image = game.app.world_mut().add_asset(Image::new(
            Extent3d { width, height, ..default() },
            TextureDimension::D2,
            art.into_raw(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        ));
        let scale = match layer.scale {
            crankie_core::spec::Scale::By([scale, _]) => scale as f32,
            _ => panic!("each layer's scale is a number"),
        };
        let period = width as f32 * scale;
        let sprite = Sprite {
            image,
            custom_size: Some(Vec2::new(1920.0 + period, height as f32 * scale)),
            image_mode: SpriteImageMode::Tiled {
                tile_x: true,
                tile_y: false,
                stretch_value: scale,
            },
            ..default()
        };
        let place = Transform::from_xyz(-960.0, 540.0 - layer.offset[1] as f32, index as f32);
        let scroll = Scroll { speed: -layer.velocity[0] as f32, period };
        game.spawn((sprite, Anchor::TOP_LEFT, place, scroll, ChildOf(parent)));
    }
    game.app.add_systems(Update, |mut all: Query<(&Scroll, &mut Transform)>, time: Res<Time>| {
        for (scroll, mut place) in &mut all {
            place.translation.x = -960.0 - (scroll.speed * time.elapsed_secs()) % scroll.period;
        }
    });
    parent
}

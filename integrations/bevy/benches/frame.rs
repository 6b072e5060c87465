//! Times whole frames of crankie and of Bevy's own tiled sprites, and crankie's systems alone.
//!
//! `optimised.toml` has the command. Scenes are 1920×1080, with image layers that repeat along x.

#[path = "../tests/it/game.rs"]
mod game;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems};
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::sprite::Anchor;
use crankie_bevy::{Crankie, CrankiePlugin};
use crankie_testkit::Difference;
use game::Game;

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
    let shared = clocks.clone();
    let mut game = Game::new(assets, SIZES[0], move |app: &mut App| add_timed_plugin(app, &shared));
    let handle = game.load(scene);
    let ours = game.spawn(Crankie(handle));
    game.update();
    let loaded = game.playing(ours).scene().clone();
    let theirs = tiled_sprites(&mut game, &assets.join(scene), &loaded);
    let scaling_mode = bevy::camera::ScalingMode::FixedVertical { viewport_height: 1080.0 };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let camera = game.camera(Projection::from(projection));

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
                    times.push(start.elapsed());
                }
            }
        }
        let [crankie, sprites, empty] = frames.map(median);
        println!(
            "{size:?} {name}: crankie {crankie:.1?}, tiled sprites {sprites:.1?}, empty {empty:.1?}"
        );
        show(&mut game, Some(ours));
        for warm in [true, false] {
            clocks.lock().unwrap().warm = warm;
            let frames: [_; 7] = std::array::from_fn(|_| {
                game.pass(1.0 / 60.0);
                clocks.lock().unwrap().times
            });
            let systems =
                [0, 1, 2, 3, 4].map(|index| median(frames.map(|times| times[index]).into()));
            println!("    warm {warm}: play, follow, extract, prepare, canvas {systems:.0?}");
        }
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

#[derive(Default)]
struct Timing {
    /// How long the plugin's systems last took, by schedule.
    times: [Duration; 5],
    /// Whether to run them once before timing them: a software driver's frame empties the caches.
    warm: bool,
}

type Clocks = Arc<Mutex<Timing>>;

/// Adds the plugin with its systems in schedules of their own, each run by one system that times it.
fn add_timed_plugin(app: &mut App, clocks: &Clocks) {
    let labels = [
        PreUpdate.intern(),
        PostUpdate.intern(),
        ExtractSchedule.intern(),
        Render.intern(),
        Core2d.intern(),
    ];
    fn schedules(app: &mut App, index: usize) -> Mut<'_, Schedules> {
        if index < 2 { app.main_mut() } else { app.sub_app_mut(RenderApp) }
            .world_mut()
            .resource_mut()
    }
    let theirs: [_; 5] = std::array::from_fn(|i| schedules(app, i).remove(labels[i]).unwrap());
    app.add_plugins(CrankiePlugin);
    for (index, mut theirs) in theirs.into_iter().enumerate() {
        let mut ours = schedules(app, index).remove(labels[index]).unwrap();
        ours.set_executor(SingleThreadedExecutor::new());
        let clocks = clocks.clone();
        let timed = move |world: &mut World| {
            let mut timing = clocks.lock().unwrap();
            if timing.warm {
                ours.run(world);
            }
            let start = Instant::now();
            ours.run(world);
            timing.times[index] = start.elapsed();
        };
        let timed = timed
            .after(CameraUpdateSystems)
            .after(TransformSystems::Propagate)
            .after(VisibilitySystems::VisibilityPropagate)
            .after(RenderSystems::PrepareViews)
            .before(RenderSystems::Queue)
            .before(Core2dSystems::MainPass);
        theirs.add_systems(timed);
        schedules(app, index).insert(theirs);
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

//! The examples of `docs/bevy.md`, word for word.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use crankie_bevy::{Crankie, CrankiePlugin};
use crankie_testkit::snippets::{assert_shown, dependencies, in_checkout};
use crankie_testkit::{Tolerance, assert_close};

use crate::game::Game;
use crate::{SIZE, cpu};

#[expect(dead_code, reason = "it opens a window, and `Game` stands in for it")]
fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, CrankiePlugin)).add_systems(Startup, spawn).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 450.0 };
    let fitted = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(fitted)));
    commands.spawn(Crankie(assets.load("side-scroller/scene.toml")));
}

fn spawn_with_depths(mut commands: Commands, assets: Res<AssetServer>) {
    use crankie_bevy::LayerZ;

    let depths = LayerZ::default().from_layer("ground", 5.0).from_layer("tufts", 20.0);
    commands.spawn((Crankie(assets.load("side-scroller/scene.toml")), depths));
}

use crankie_bevy::{Playing, Setting, Speed};

fn boost(mut playing: Single<&mut Playing>, keys: Res<ButtonInput<KeyCode>>) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        playing.set_speed(4.0, Speed { layer: Some("ground"), ramp: 2.0 })?;
        playing.set(Setting::Haze("hills", Some("#abc8".parse()?)), 2.0)?;
    }
    Ok(())
}

#[test]
fn the_page_shows_this_code() {
    assert_shown("docs/bevy.md", &[include_str!("guide.rs"), &dependencies("bevy")]);
}

/// A game that has run `start`, and the background that this has spawned.
fn started<M>(start: impl IntoSystem<(), (), M> + 'static) -> (Game, Entity) {
    use bevy::camera::RenderTarget;

    let mut game = Game::new(&in_checkout("scenes"), SIZE, CrankiePlugin);
    let world = game.app.world_mut();
    world.run_system_cached(start).unwrap();
    world.query::<&mut RenderTarget>().iter_mut(world).for_each(|mut to| *to = game.screen.clone());
    let entity = world.query_filtered::<Entity, With<Crankie>>().single(world).unwrap();
    game.until(|game| game.entity(entity).contains::<Playing>());
    (game, entity)
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_first_example_draws_and_the_boost_speeds_it_up() -> Result {
    let (mut game, entity) = started(spawn);
    let shot = game.shot();
    let expected = cpu(&game.playing(entity));
    assert_close("bevy guide", &expected, &shot, Tolerance::AT_ANY_SCALE);

    let world = game.app.world_mut();
    world.resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Space);
    world.run_system_cached::<Result, _, _>(boost)??;
    game.playing(entity).step(2.0)?;
    assert_eq!(game.playing(entity).speed(Some("ground"))?, 4.0);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_sprite_stands_between_the_ground_and_the_tufts() {
    let (mut game, _) = started(spawn_with_depths);
    game.camera(());
    let cover = Sprite::from_color(Color::BLACK, Vec2::splat(999.0));
    game.spawn((cover, Transform::from_xyz(0.0, 0.0, 10.0)));
    let shot = game.shot();
    let shown = shot.pixels.iter().filter(|pixel| pixel[..3] != [0; 3]).count();
    assert!((1..shot.pixels.len() / 5).contains(&shown), "{shown} pixels show");
}

//! A scrolling background, a camera that drifts, and a sprite between two layers.

use bevy::prelude::*;
use crankie_bevy::{Crankie, CrankiePlugin, LayerZ};

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../../scenes".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), CrankiePlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, drift)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let scaling_mode = bevy::camera::ScalingMode::FixedVertical { viewport_height: 450.0 };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection)));
    let tufts_in_front = LayerZ::default().from_layer("tufts", 1.0);
    commands.spawn((Crankie(assets.load("side-scroller/scene.toml")), tufts_in_front));
    let player = Sprite::from_color(Color::srgb(0.9, 0.3, 0.2), Vec2::splat(64.0));
    commands.spawn((player, Transform::from_xyz(0.0, -90.0, 0.0)));
}

fn drift(mut camera: Single<&mut Transform, With<Camera2d>>, time: Res<Time>) {
    camera.translation.x = 200.0 * (time.elapsed_secs() / 2.0).sin();
}

use std::sync::Arc;

use bevy::prelude::*;
use crankie_testkit::art;

use crate::{Stage, cpu};

#[test]
#[ignore = "needs a Vulkan driver"]
fn saving_the_scene_or_its_art_reloads_it_without_a_jump() {
    let mut stage = Stage::new();
    stage.game.camera(());
    let scene = |speed| format!("[[layer]]\nname='a'\nimage='my art #1.png'\nvelocity=[{speed},0]");
    let picture = stage.folder.path().join("my art #1.png");
    art::waves([90, 70], 1).save(&picture).unwrap();
    stage.write("edited.toml", &scene(-20));
    let (entity, mut expected) = stage.play("edited.toml", ());
    stage.assert_shows("as written", &cpu(&expected));

    let travelled = stage.game.playing(entity).travelled("a").unwrap();
    let before = stage.game.playing(entity).scene().clone();
    stage.write("edited.toml", &scene(-500));
    stage.game.until(|game| game.playing(entity).scene().layers()[0].velocity[0] == -500.0);
    assert!((stage.game.playing(entity).travelled("a").unwrap()[0] - travelled[0]).abs() < 1e-9);
    assert!(!Arc::ptr_eq(stage.game.playing(entity).scene(), &before));

    art::waves([50, 70], 2).save(&picture).unwrap();
    stage.game.until(|game| {
        game.playing(entity).scene().sprite("my art #1.png").unwrap().texels() == [50, 70]
    });
    expected.reload(stage.backdrop("edited.toml").scene().clone());
    stage.assert_shows("new art", &cpu(&expected));

    let server = stage.game.app.world().resource::<AssetServer>().clone();
    let id = server.get_path_id("edited.toml").unwrap();
    stage.write("edited.toml", "[[layer");
    stage.game.until(|_| server.load_state(id).is_failed());
    stage.assert_shows("a broken edit", &cpu(&expected));
    stage.write("edited.toml", &scene(-7));
    stage.game.until(|game| game.playing(entity).scene().layers()[0].velocity[0] == -7.0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_unusable_file_is_reported_with_its_place() {
    let mut stage = Stage::new();
    stage.write("bad.toml", "[[layer]]\nimage = 'gone.png'\n[[layer]]\nimage = '../outside.png'");
    let error = stage.game.try_load("bad.toml").unwrap_err();
    for part in ["bad.toml:2:", "gone.png", "bad.toml:4:", "outside the assets folder"] {
        assert!(error.contains(part), "{part:?} is not in: {error}");
    }
}

use bevy::camera::Hdr;
use bevy::prelude::*;
use crankie_bevy::LayerZ;
use crankie_testkit::{Difference, Shot, Tolerance, assert_close, write_host_scenes};

use crate::{SIZE, Stage, cpu, view};

fn host_scenes_match(kind: &str, camera: impl Bundle) {
    let mut stage = Stage::new();
    let camera = stage.game.camera(camera);
    let folder = tempfile::tempdir().unwrap();
    for scene in write_host_scenes(folder.path()).unwrap() {
        let (entity, mut expected) = stage.play(&format!("{}.json", scene.name), ());
        stage.game.playing(entity).seek(scene.time).unwrap();
        // Bevy's positions are `f32`.
        let [x, y] = scene.camera.map(|position| position as f32);
        let scale = 1.0 / scene.zoom as f32;
        let projection = OrthographicProjection { scale, ..OrthographicProjection::default_2d() };
        let eye = (Transform::from_xyz(x, -y, 0.0), Projection::from(projection));
        stage.game.entity(camera).insert(eye);
        expected.seek(scene.time).unwrap();
        expected.set_camera(x.into(), y.into()).unwrap();
        expected.set_zoom(scene.zoom).unwrap();
        let (name, expected, actual) =
            (format!("bevy {kind} {}", scene.name), cpu(&expected), stage.game.shot());
        println!("{name}: {:.2?}", Difference::between(&expected, &actual));
        assert_close(&name, &expected, &actual, Tolerance::FOR_HOST_SCENES);
        stage.game.entity(entity).despawn();
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_host_scenes_match_through_the_default_camera() {
    host_scenes_match("default", ());
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_host_scenes_match_through_a_camera_that_blends_in_srgb() {
    host_scenes_match("srgb", (CompositingSpace::Srgb, Msaa::Off));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn hdr_and_oklab_cameras_show_the_same_picture() {
    let mut stage = Stage::new();
    let camera = stage.game.camera(Hdr);
    let expected = cpu(&stage.play("tint.json", ()).1);
    stage.assert_shows("hdr", &expected);
    stage.game.entity(camera).insert(CompositingSpace::Oklab);
    stage.assert_shows("oklab", &expected);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn sprites_and_meshes_stand_between_layers_by_z() {
    let mut stage = Stage::new();
    stage.game.camera(CompositingSpace::Srgb);
    let (entity, backdrop) = stage.play("parallax.json", ());
    // A red bar from top to bottom, under the layers from `first` on.
    let bar_under = |first: usize| {
        let mut frame = crankie_cpu::Frame::new(view(SIZE, 1.0));
        crankie_cpu::Renderer::new().render(&backdrop, &mut frame.target());
        let plain = Shot::new(SIZE, frame.bytes());
        let mut bar = [255, 0, 0, 255].repeat(plain.pixels.len());
        let mut target = crankie_cpu::Target::new(&mut bar, view(SIZE, 1.0)).unwrap();
        crankie_cpu::Renderer::new().draw(&backdrop, first.., &mut target);
        let bar = Shot::new(SIZE, &bar);
        Shot::paint(SIZE, |x, y| if (190..290).contains(&x) { &bar } else { &plain }.at(x, y))
    };
    let (red, size) = (Color::srgb(1.0, 0.0, 0.0), Vec2::new(100.0, 300.0));
    let sprite = stage.game.spawn(Sprite::from_color(red, size));
    stage.assert_shows("behind sprites by default", &bar_under(3));
    stage.game.entity(entity).insert(LayerZ::default().from_layer("near", 1.0));
    stage.assert_shows("one layer in front", &bar_under(2));
    stage.game.entity(entity).insert(LayerZ::default().from_layer("far", 1.0));
    stage.assert_shows("two layers in front", &bar_under(1));

    stage.game.entity(sprite).despawn();
    let world = stage.game.app.world_mut();
    let mesh = Mesh2d(world.add_asset(Rectangle::from_size(size)));
    let material = MeshMaterial2d::<ColorMaterial>(world.add_asset(red));
    stage.game.spawn((mesh, material));
    stage.assert_shows("an opaque mesh", &bar_under(1));
    stage.game.entity(entity).insert(Transform::from_xyz(0.0, 0.0, 200.0));
    stage.assert_shows("the entity's own z", &bar_under(0));
}

/// The values are those in the manual.
#[test]
#[ignore = "needs a Vulkan driver"]
fn layers_in_front_of_the_game_blend_as_the_camera_does() {
    let mut stage = Stage::new();
    let camera = stage.game.camera(());
    let fog = "[[layer]]\ncolor = 'black'\n[[layer]]\nname = 'fog'\ncolor = '#ffffff80'";
    stage.write("fog.toml", fog);
    let (entity, _) = stage.play("fog.toml", ());
    let assert_grey = |stage: &mut Stage, level: u8| {
        let found = stage.game.shot().at(9, 9);
        assert!(found[0].abs_diff(level) <= 1, "{found:?} is not {level}");
    };
    assert_grey(&mut stage, 128);
    stage.game.entity(entity).insert(LayerZ::default().from_layer("fog", 1.0));
    assert_grey(&mut stage, 188);
    stage.game.entity(camera).insert(CompositingSpace::Srgb);
    assert_grey(&mut stage, 128);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_scene_without_a_ground_blends_with_what_lies_behind_it() {
    let mut stage = Stage::new();
    stage.game.camera(());
    stage.game.app.insert_resource(ClearColor(Color::srgb(1.0, 1.0, 0.0)));
    for (blend, expected) in
        [("multiply", [0, 255, 0, 255]), ("screen", [255; 4]), ("add", [255; 4])]
    {
        let name = format!("{blend}.toml");
        stage.write(&name, &format!("[[layer]]\ncolor = 'cyan'\nblend = '{blend}'"));
        let (entity, _) = stage.play(&name, ());
        assert_eq!(stage.game.shot().at(9, 9), expected, "{blend}");
        stage.game.entity(entity).despawn();
    }
}

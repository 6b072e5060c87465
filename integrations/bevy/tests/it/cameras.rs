use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ImageRenderTarget, RenderTarget, ScalingMode, Viewport};
use bevy::prelude::*;
use crankie_testkit::Shot;

use crate::game::fixed_height;
use crate::{SIZE, Stage, black, cpu, cpu_in, view};

fn projection(scale: f32, scaling_mode: ScalingMode) -> Projection {
    OrthographicProjection { scale, scaling_mode, ..OrthographicProjection::default_2d() }.into()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn it_follows_position_and_zoom() {
    let mut stage = Stage::new();
    let camera = stage.game.camera(Transform::from_xyz(123.4, 20.5, 0.0));
    let (entity, mut expected) = stage.play("parallax.json", ());
    expected.set_camera(123.4, -20.5).unwrap();
    stage.assert_shows("moved", &cpu(&expected));

    stage.game.entity(camera).insert(projection(0.5, ScalingMode::WindowSize));
    expected.set_zoom(2.0).unwrap();
    stage.assert_shows("zoomed", &cpu(&expected));

    let scaled = Transform::from_xyz(123.4, 20.5, 0.0).with_scale(Vec3::new(4.0, 4.0, 1.0));
    stage.game.entity(camera).insert(scaled);
    expected.set_zoom(0.5).unwrap();
    stage.assert_shows("zoomed by the transform", &cpu(&expected));

    let place = Transform::from_xyz(23.4, 0.5, 0.0).with_scale(Vec3::splat(2.0));
    stage.game.entity(entity).insert(place);
    expected.set_camera(50.0, -10.0).unwrap();
    stage.assert_shows("the entity moved and scaled", &cpu_in(&expected, view(SIZE, 2.0)));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn it_follows_resizing_scaling_modes_and_the_scale_factor() {
    let mut stage = Stage::new();
    let camera = stage.game.camera(());
    let (_, expected) = stage.play("parallax.json", ());
    stage.assert_shows("before", &cpu(&expected));

    stage.game.resize([701, 405]);
    stage.assert_shows("resized", &cpu_in(&expected, view([701, 405], 1.0)));

    let handle = stage.game.screen.as_image().unwrap().clone();
    let dense = RenderTarget::Image(ImageRenderTarget { handle, scale_factor: 2.0 });
    stage.game.screen = dense.clone();
    stage.game.entity(camera).insert((dense, projection(1.0, ScalingMode::WindowSize)));
    stage.assert_shows("scale factor", &cpu_in(&expected, view([701, 405], 2.0)));

    stage.game.entity(camera).insert(fixed_height(270.0, 1.0));
    stage.assert_shows("fixed height", &cpu_in(&expected, view([701, 405], 1.5)));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_camera_of_a_split_screen_has_its_own_view_and_render_layers() {
    let mut stage = Stage::new();
    let half = |order: u8| {
        let physical_position = UVec2::new(u32::from(order) * 240, 0);
        let viewport =
            Viewport { physical_position, physical_size: UVec2::new(240, 270), ..default() };
        Camera { viewport: Some(viewport), order: order.into(), ..default() }
    };
    let side_by_side = |left, right| {
        let [left, right] = [left, right].map(|half| cpu_in(half, view([240, 270], 1.0)));
        Shot::paint(SIZE, |x, y| if x < 240 { left.at(x, y) } else { right.at(x - 240, y) })
    };
    let eye = (Transform::from_xyz(300.0, 0.0, 0.0), projection(0.5, ScalingMode::WindowSize));
    let second = stage.game.camera((half(1), eye));
    stage.game.camera(half(0));
    let (entity, left) = stage.play("parallax.json", ());
    let (_, other) = stage.play("tint.json", RenderLayers::layer(1));
    let [right, other] = [left.clone(), other].map(|mut backdrop| {
        backdrop.set_camera(300.0, 0.0).unwrap();
        backdrop.set_zoom(2.0).unwrap();
        backdrop
    });
    stage.assert_shows("split screen", &side_by_side(&left, &right));

    let mut playing = stage.game.playing(entity);
    assert_eq!(playing.camera(), [0.0; 2]);
    assert_eq!(playing.look_through(second).unwrap().size(), [240, 270]);
    assert!((playing.camera()[0] - 300.0).abs() < 1e-6 && playing.zoom() == 2.0);

    stage.game.entity(second).insert(RenderLayers::layer(1));
    stage.assert_shows("render layers", &side_by_side(&left, &other));
    assert_eq!(stage.game.playing(entity).look_through(second), None);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn its_rotation_is_the_cameras_angle() {
    let mut stage = Stage::new();
    let camera = stage.game.camera(());
    let (entity, mut expected) = stage.play("parallax.json", ());
    expected.set_camera(40.0, -10.0).unwrap();
    for degrees in [17.5_f32, 90.0, -150.0, 0.0] {
        // Bevy turns anticlockwise.
        let rotation = Quat::from_rotation_z(-degrees.to_radians());
        stage
            .game
            .entity(camera)
            .insert(Transform::from_xyz(40.0, 10.0, 0.0).with_rotation(rotation));
        expected.set_camera_angle(degrees.into()).unwrap();
        stage.assert_shows(&format!("turned by {degrees}"), &cpu(&expected));
        let found = stage.game.playing(entity).to_world(None, [250.0, 115.0]).unwrap().unwrap();
        assert!(found.abs_diff_eq(Vec2::new(10.0, 20.0), 1e-3), "{found} at {degrees}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_stretched_camera_leaves_no_hole() {
    let mut stage = Stage::new();
    let stretched = projection(1.0, ScalingMode::Fixed { width: 300.0, height: 300.0 });
    let camera = stage.game.camera(stretched);
    stage.write("white.toml", "[[layer]]\ncolor = 'white'");
    stage.play("white.toml", ());
    for radians in [0.0, 0.3] {
        stage.game.entity(camera).insert(Transform::from_rotation(Quat::from_rotation_z(radians)));
        assert!(stage.game.shot().pixels.iter().all(|pixel| *pixel == [255; 4]), "at {radians}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn it_obeys_visibility_and_outlives_a_camera_that_it_cannot_follow() {
    let mut stage = Stage::new();
    // The default z lies beyond this camera's far plane.
    let camera = stage.game.camera(Transform::from_xyz(0.0, 0.0, 999.0));
    let (entity, expected) = stage.play("parallax.json", Visibility::Hidden);
    stage.assert_shows("hidden", &black());
    stage.game.entity(entity).insert(Visibility::Visible);
    stage.assert_shows("visible", &cpu(&expected));
    stage.game.entity(camera).insert(Transform::from_xyz(f32::NAN, 0.0, 0.0));
    stage.assert_shows("a camera at NaN", &black());
    stage.game.entity(camera).insert(Transform::IDENTITY);
    stage.assert_shows("a mended camera", &cpu(&expected));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_point_on_a_layer_is_found_in_the_world() {
    let mut stage = Stage::new();
    stage.game.camera(Transform::from_xyz(100.0, 40.0, 0.0));
    let (entity, _) = stage.play("parallax.json", ());
    stage.game.playing(entity).seek(2.0).unwrap();
    let playing = stage.game.playing(entity);
    let find = |layer| playing.to_world(layer, [240.0, 200.0]).unwrap().unwrap();
    assert!(find(None).abs_diff_eq(Vec2::new(0.0, -65.0), 1e-3));
    assert!(find(Some("near")).abs_diff_eq(Vec2::new(-106.0, -65.0), 1e-3));
    assert!(find(Some("far")).abs_diff_eq(Vec2::new(-60.0 + 50.0, -65.0 + 20.0), 1e-3));
}

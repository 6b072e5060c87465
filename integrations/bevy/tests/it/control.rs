use std::sync::Arc;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::renderer::RenderInstance;
use crankie_bevy::{Crankie, CrossFade, LayerZ, Playing, Preload, Speed};
use crankie_testkit::{Shot, Tolerance, assert_close};

use crate::{SIZE, Stage, black, cpu, view};

type Phases = ViewSortedRenderPhases<Transparent2d>;

#[test]
#[ignore = "needs a Vulkan driver"]
fn it_obeys_virtual_time() {
    let mut stage = Stage::new();
    let (entity, _) = stage.play("parallax.json", ());
    let mut gained = |change: fn(&mut Time<Virtual>)| {
        change(&mut stage.game.app.world_mut().resource_mut());
        let before = stage.game.playing(entity).time();
        stage.game.pass(0.1);
        (stage.game.playing(entity).time() - before).seconds()
    };
    assert_eq!(gained(|_| {}), 0.1);
    assert_eq!(gained(|time| time.set_relative_speed(2.0)), 0.2);
    assert_eq!(gained(|time| time.pause()), 0.0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn run_time_control_shows_in_the_picture() {
    let mut stage = Stage::new();
    stage.game.camera(());
    let (entity, mut expected) = stage.play("parallax.json", ());
    let view = stage.game.playing(entity).view().unwrap();
    for backdrop in [&mut **stage.game.playing(entity), &mut expected] {
        backdrop.set_speed(9.0, Speed { layer: Some("near"), ramp: 0.1 }).unwrap();
        backdrop.set_opacity("far", 0.5).unwrap();
        backdrop.set_offset("far", 5.0, -30.0).unwrap();
        backdrop.hand_over(&view, "near", &backdrop.scene().art("far").unwrap()).unwrap();
    }
    for _ in 0..5 {
        stage.game.pass(0.2);
        expected.step(0.2).unwrap();
    }
    stage.assert_shows("control", &cpu(&expected));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_new_handle_cuts_or_fades_to_its_scene() {
    let mut stage = Stage::new();
    stage.game.camera(());
    let (entity, _) = stage.play("parallax.json", ());
    let [tint, gradient] = ["tint.json", "gradient.json"].map(|name| stage.game.load(name));
    stage.game.entity(entity).insert(Crankie(tint));
    let mut expected = stage.backdrop("tint.json");
    stage.assert_shows("cut", &cpu(&expected));

    stage.game.entity(entity).insert((Crankie(gradient), CrossFade(0.5)));
    stage.game.update();
    stage.game.pass(0.2);
    expected.fade_to(&stage.backdrop("gradient.json"), 0.5).unwrap();
    expected.step(0.2).unwrap();
    stage.assert_shows("fade", &cpu(&expected));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_cut_to_a_preloaded_scene_makes_no_texture() {
    let mut stage = Stage::new();
    stage.game.camera(());
    let (entity, playing) = stage.play("gradient.json", ());
    let next = stage.game.load("parallax.json");
    let textures_after = |stage: &mut Stage, frames| {
        (0..frames).for_each(|_| stage.game.update());
        let gpu = stage.game.app.sub_app(RenderApp).world().resource::<RenderInstance>();
        gpu.generate_report().unwrap().hub.textures.num_kept_from_user
    };
    let before = textures_after(&mut stage, 10);
    stage.game.entity(entity).insert(Preload(next.clone()));
    assert!(textures_after(&mut stage, 10) > before);
    stage.assert_shows("while it preloads", &cpu(&playing));

    let preloaded = textures_after(&mut stage, 10);
    stage.game.entity(entity).insert(Crankie(next)).remove::<Preload>();
    assert_eq!(textures_after(&mut stage, 1), preloaded);
    let expected = stage.backdrop("parallax.json");
    stage.assert_shows("preloaded", &cpu(&expected));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_sprite_of_the_scene_is_drawn_between_layers_for_one_frame() {
    let mut stage = Stage::new();
    stage.game.camera(CompositingSpace::Srgb);
    let (entity, backdrop) = stage.play("parallax.json", LayerZ::default().from_layer("near", 1.0));
    assert!(stage.game.playing(entity).draw_sprite("blonk", [0.0; 2], 0, 0.0).is_err());
    assert!(stage.game.playing(entity).draw_sprite("blink", [f64::NAN; 2], 0, 0.0).is_err());

    #[derive(Resource)]
    struct Drawing;
    let draw = |mut playing: Single<&mut Playing>| -> Result {
        let heights = (0..6).map(|row| 50.0 + 36.5 * f64::from(row));
        Ok(heights.into_iter().try_for_each(|y| playing.draw_sprite("blink", [99.5, y], 1, 0.0))?)
    };
    stage.game.app.insert_resource(Drawing);
    stage.game.app.add_systems(Update, draw.run_if(resource_exists::<Drawing>));
    let (mut frame, mut renderer) =
        (crankie_cpu::Frame::new(view(SIZE, 1.0)), crankie_cpu::Renderer::new());
    renderer.draw(&backdrop, ..2, &mut frame.target());
    for row in 0..6 {
        let at = [99.5, 50.0 + 36.5 * f64::from(row)];
        renderer.draw_sprite(&backdrop, "blink", at, 1, &mut frame.target()).unwrap();
    }
    renderer.draw(&backdrop, 2.., &mut frame.target());
    stage.assert_shows("sprites", &Shot::new(SIZE, frame.bytes()));
    let phases = stage.game.app.sub_app(RenderApp).world().resource::<Phases>();
    let items: usize = phases.values().map(|phase| phase.items.len()).sum();
    assert_eq!(items, 3, "two runs of layers, and one of sprites");

    stage.game.app.world_mut().remove_resource::<Drawing>();
    assert_close("no sprites", &cpu(&backdrop), &stage.game.next_frame(), Tolerance::AT_ANY_SCALE);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn despawning_leaves_nothing_behind() {
    let mut stage = Stage::new();
    stage.game.camera(());
    let held = |stage: &mut Stage| {
        (0..10).for_each(|_| stage.game.update());
        let worlds = [stage.game.app.world(), stage.game.app.sub_app(RenderApp).world()];
        let gpu = worlds[1].resource::<RenderInstance>().generate_report().unwrap().hub;
        let objects = [gpu.textures, gpu.texture_views, gpu.samplers, gpu.buffers, gpu.bind_groups];
        (worlds.map(World::entity_count), objects.map(|kind| kind.num_kept_from_user))
    };
    // Bevy makes some things of its own on first use.
    let (first, _) = stage.play("tint.json", ());
    stage.game.shot();
    stage.game.entity(first).remove::<Crankie>();
    stage.assert_shows("the component removed", &black());
    assert!(!stage.game.entity(first).contains::<Playing>());

    let before = held(&mut stage);
    let (entity, _) = stage.play("gradient.json", LayerZ::default().from_layer("near", 1.0));
    let scene = Arc::downgrade(stage.game.playing(entity).scene());
    assert!(held(&mut stage).1[0] >= before.1[0] + 2, "it has textures while it plays");
    stage.game.entity(entity).despawn();
    assert_eq!(held(&mut stage), before);
    assert_eq!(scene.strong_count(), 0);
    stage.assert_shows("despawned", &black());
}

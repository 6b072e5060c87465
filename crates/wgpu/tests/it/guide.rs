//! The examples of `docs/wgpu.md`, word for word.

use crankie_testkit::snippets::{assert_shown, in_checkout, read};
use crankie_testkit::{Difference, assert_close};
use crankie_wgpu::{Renderer, Target};
use wgpu::TextureFormat;

use crate::gpu::{Gpu, begin_pass};
use crate::rendered;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn the_page_shows_this_code() {
    let commands = ["examples/window/main.rs", "benches/layers/main.rs", "benches/workloads.rs"];
    let [example, layers, workloads] = commands.map(|file| read(&format!("crates/wgpu/{file}")));
    assert_shown("docs/wgpu.md", &[include_str!("guide.rs"), &example, &(layers + &workloads)]);
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn it_draws_a_frame_and_a_game_between_layers() -> Outcome {
    std::env::set_current_dir(in_checkout(""))?;
    let gpu = Gpu::new(wgpu::Features::empty());
    let (device, queue, format) =
        (gpu.device.clone(), gpu.queue.clone(), TextureFormat::Rgba8Unorm);
    let ([width, height], seconds, [x, y]) = ([800, 450], 0.25, [300.0, 200.0]);
    let screen = gpu.texture([width, height], format, 1);

    let mut backdrop = crankie::load("scenes/side-scroller/scene.toml")?;
    let mut renderer = crankie_wgpu::Renderer::new(&device, &queue, format);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &screen, None, None);
    backdrop.step(seconds)?;
    let view = crankie::View::new(width, height)?;
    renderer.frame().draw(&mut pass, &backdrop, &view, ..)?;
    drop(pass);
    queue.submit([encoder.finish()]);
    let plain = gpu.shot(&screen);
    assert_close("the guide", &rendered(&backdrop, &view), &plain, Difference::AT_ANY_SCALE);

    let draw_game = |pass: &mut wgpu::RenderPass<'_>| pass.insert_debug_marker("the game");
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &screen, None, None);
    let mut frame = renderer.frame();
    frame.draw(&mut pass, &backdrop, &view, backdrop.layers(None, Some("ground"))?)?;
    draw_game(&mut pass);
    frame.draw_sprite(&mut pass, &backdrop, &view, "explosion", [x, y], 3)?;
    frame.draw(&mut pass, &backdrop, &view, backdrop.layers(Some("tufts"), None)?)?;
    drop(pass);
    queue.submit([encoder.finish()]);
    assert_ne!(gpu.shot(&screen).at(332, 232), plain.at(332, 232), "the explosion shows");

    let target = Target { format, samples: 4, depth_stencil: Some(TextureFormat::Depth32Float) };
    let attachments = target.clone();
    let mut renderer = Renderer::new(&device, &queue, target);
    gpu.pass(&screen, &attachments, |pass| {
        renderer.frame().draw(pass, &backdrop, &view, ..).unwrap()
    });
    assert_close("the guide's target", &plain, &gpu.shot(&screen), Difference::AT_SCALE_ONE);
    Ok(())
}

//! Frames really drawn by wgpu, against the CPU renderer that `crankie render` uses.

mod gpu;
mod guide;

use crankie::{Backdrop, View};
use crankie_testkit::{
    Case, Difference, Scales, Shot, art, assert_close, backdrop, reference, view, write_host_scenes,
};
use crankie_wgpu::{Renderer, Target};
use gpu::Gpu;
use wgpu::TextureFormat::{Depth32Float, Rgba8Unorm, Rgba8UnormSrgb};

const ROUNDING: Difference = Difference { most: 2, mean: 0.5, line: 1.0 };

struct Host {
    gpu: Gpu,
    target: Target,
    renderer: Renderer,
}

impl Host {
    fn new(target: impl Into<Target>) -> Self {
        let (gpu, target) = (Gpu::new(wgpu::Features::empty()), target.into());
        Self { renderer: Renderer::new(&gpu.device, &gpu.queue, target.clone()), gpu, target }
    }

    fn shot(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut crankie_wgpu::Frame<'_>, &mut wgpu::RenderPass<'_>),
    ) -> Shot {
        let screen = self.gpu.texture(size, self.target.format, 1);
        self.gpu.pass(&screen, &self.target, |pass| draw(&mut self.renderer.frame(), pass));
        self.gpu.shot(&screen)
    }

    fn frame(&mut self, backdrop: &Backdrop, view: &View) -> Shot {
        self.shot(view.size(), |frame, pass| frame.draw(pass, backdrop, view, ..).unwrap())
    }
}

fn rendered(backdrop: &Backdrop, view: &View) -> Shot {
    let mut bytes = vec![0; (4 * view.size()[0] * view.size()[1]) as usize];
    crankie::Renderer::new()
        .render(backdrop, &mut crankie::Target::new(&mut bytes, *view).unwrap());
    Shot::new(view.size(), &bytes)
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn a_preloaded_scene_is_drawn_from_what_has_been_uploaded() {
    let next = backdrop("[[layer]]\nimage = 'a'", &[("a", art::waves([90, 60], 1))]);
    let (mut host, view) = (Host::new(Rgba8Unorm), view(160, 90));
    let ready = [(); 2].map(|()| host.renderer.frame().preload(&next, &view).unwrap());
    assert_eq!(ready, [false, true]);
    let bytes = host.renderer.texture_bytes();
    assert_close("preloaded", &reference(&next, &view), &host.frame(&next, &view), ROUNDING);
    assert_eq!(host.renderer.texture_bytes(), bytes);
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn the_host_scenes_match_on_every_kind_of_target() {
    let folder = tempfile::tempdir().unwrap();
    let deep = Target { format: Rgba8UnormSrgb, samples: 4, depth_stencil: Some(Depth32Float) };
    let mut hosts = [Host::new(Rgba8Unorm), Host::new(Rgba8UnormSrgb), Host::new(deep)];
    for scene in write_host_scenes(folder.path()).unwrap() {
        let (mut backdrop, view) =
            (crankie::load(&scene.path).unwrap(), view(scene.size[0], scene.size[1]));
        backdrop.seek(scene.time).unwrap();
        backdrop.set_camera(scene.camera[0], scene.camera[1]).unwrap();
        backdrop.set_zoom(scene.zoom).unwrap();
        let expected = rendered(&backdrop, &view);
        for host in &mut hosts {
            let name = format!("{}\n{:?}", scene.name, host.target);
            let drawn = host.frame(&backdrop, &view);
            assert_close(&name, &expected, &drawn, Difference::FOR_HOST_SCENES);
        }
    }
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver, and ../shared"]
fn real_art_matches() {
    let mut host = Host::new(Rgba8Unorm);
    for name in ["hills", "night", "dusk", "shooter", "ground"] {
        let path = format!("{}/../../../shared/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let mut backdrop = crankie::load(path).unwrap();
        backdrop.seek(7.013).unwrap();
        for view in [view(1920, 1080), view(1280, 720), view(500, 281)] {
            let (name, drawn) = (format!("{name} {:?}", view.size()), host.frame(&backdrop, &view));
            assert_close(&name, &rendered(&backdrop, &view), &drawn, Difference::AT_ANY_SCALE);
        }
    }
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn random_scenes_match_the_reference() {
    let mut host = Host::new(Rgba8Unorm);
    for Case { backdrop, view, description } in (0..100).map(|seed| Case::new(seed, Scales::One)) {
        let tolerance = Difference { mean: 1.5, ..Difference::AT_SCALE_ONE };
        assert_close(
            &description,
            &reference(&backdrop, &view),
            &host.frame(&backdrop, &view),
            tolerance,
        );
    }
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn a_draw_that_is_too_large_says_why() {
    let (scene, art) = crankie_testkit::too_large_for_quads();
    let mut host = Host::new(Rgba8UnormSrgb);
    let (backdrop, view) = (backdrop(&scene, &[("a.png", art)]), view(480, 270));
    host.shot(view.size(), |frame, pass| {
        let refusal = frame.draw(pass, &backdrop, &view, ..).unwrap_err();
        assert!(refusal.to_string().contains("1.1 GB"), "{refusal}");
    });
    assert_eq!(host.renderer.texture_bytes(), 0);
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn a_frame_takes_many_draws_and_viewports() {
    let art = [("sky", art::waves([90, 60], 1)), ("dot", art::noise([4, 4], 2))];
    let scene = "[[layer]]\nimage = 'sky'\n[[layer]]\nimage = 'dot'\nspacing = [4, 4]";
    let (backdrop, half) = (backdrop(scene, &art), view(320, 240));
    let expected = rendered(&backdrop, &half);
    for format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let shot = Host::new(format).shot([640, 240], |frame, pass| {
            pass.set_viewport(0.0, 0.0, 320.0, 240.0, 0.0, 1.0);
            frame.draw(pass, &backdrop, &half, ..).unwrap();
            pass.set_viewport(320.0, 0.0, 320.0, 240.0, 0.0, 1.0);
            frame.draw(pass, &backdrop, &half, ..1).unwrap();
            // More than the first vertex buffer holds.
            for index in 0..40 * 30 * 2 {
                let at = [index % 40, index / 40 % 30].map(|cell| f64::from(cell * 8));
                frame.draw_sprite(pass, &backdrop, &half, "dot", at, 0).unwrap();
            }
        });
        let twice = Shot::paint([640, 240], |x, y| expected.at(x % 320, y));
        assert_close("two viewports", &twice, &shot, ROUNDING);
    }
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn only_later_draws_blend_in_linear_light_on_an_srgb_target() {
    let (backdrop, view) =
        (backdrop("[[layer]]\ncolor = 'black'\n[[layer]]\ncolor = '#ffffff80'", &[]), view(8, 8));
    for (format, apart) in [(Rgba8Unorm, 128), (Rgba8UnormSrgb, 188)] {
        let (mut host, grey) =
            (Host::new(format), |level| art::plain([8, 8], [level, level, level, 255]));
        assert_close("together", &grey(128), &host.frame(&backdrop, &view), ROUNDING);
        let shot = host.shot([8, 8], |frame, pass| {
            frame.draw(pass, &backdrop, &view, ..1).unwrap();
            frame.draw(pass, &backdrop, &view, 1..).unwrap();
        });
        assert_close("apart", &grey(apart), &shot, ROUNDING);
    }
}

#[test]
#[ignore = "needs a GPU or Mesa's software Vulkan driver"]
fn a_scene_without_a_ground_blends_with_what_the_pass_holds() {
    let (game, view) = (backdrop("[[layer]]\ncolor = 'yellow'", &[]), view(8, 8));
    for format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let mut host = Host::new(format);
        for (blend, expected) in
            [("multiply", [0, 255, 0, 255]), ("screen", [255; 4]), ("add", [255; 4])]
        {
            let light = backdrop(&format!("[[layer]]\ncolor = 'cyan'\nblend = '{blend}'"), &[]);
            let shot = host.shot([8, 8], |frame, pass| {
                frame.draw(pass, &game, &view, ..).unwrap();
                frame.draw(pass, &light, &view, ..).unwrap();
            });
            assert_eq!(shot.at(4, 4), expected, "{blend} on {format:?}");
        }
    }
}

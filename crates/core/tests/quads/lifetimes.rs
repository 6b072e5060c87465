//! When textures are made and dropped.

use crankie_core::quads::Tessellator;
use crankie_core::{Backdrop, Color, View};
use crankie_testkit::{Difference, art, assert_close, backdrop, reference, view};

use crate::host::{Host, canvas, gpu, hosts, tessellator};

const BUSY: &str = "
size = [320, 180]
sprites.moving = { frames = ['a', 'b', 'c'], fps = 2 }
[[layer]]
gradient = ['navy', 'pink']
[[layer]]
name = 'road'
images = ['a', 'b', 'c', 'moving']
shuffle = 5
lead_in = ['b']
repeat = 'x'
mirror = true
velocity = [90, 0]
tint = '#ff8040'
[[layer]]
images = ['a', 'b', 'c']
lead_in = ['moving']
velocity = [0, -70]
scale = 0.6
opacity = 0.5
[[layer]]
scatter = { images = ['moving', 'c'], count = 3, scale = [0.3, 2], endless = true }
velocity = [-150, 0]
[[layer]]
image = 'moving'
repeat = 'none'
offset = [900, 0]
velocity = [-60, 0]
";

fn busy() -> Backdrop {
    let art = [
        ("a", art::ridge([90, 60], 1)),
        ("b", art::waves([120, 40], 2)),
        ("c", art::oval([70, 70], 3)),
    ];
    backdrop(BUSY, &art)
}

/// One frame: how many textures it drops, and how many it makes.
fn events(quads: &mut Tessellator, backdrop: &Backdrop, views: &[View]) -> [usize; 2] {
    let dropped = quads.begin_frame().len();
    [dropped, views.iter().map(|view| quads.list(backdrop, view, ..).unwrap().textures.len()).sum()]
}

#[test]
fn steady_frames_make_no_texture_and_allocate_nothing() {
    for host in hosts() {
        let (mut backdrop, mut quads) = (busy(), tessellator(host));
        let views = [view(640, 360), view(100, 56)];
        assert!(events(&mut quads, &backdrop, &views)[1] > 0);
        let counted = allocation_counter::measure(|| {
            for frame in 0..1500 {
                backdrop.step(1.0 / 30.0).unwrap();
                assert_eq!(events(&mut quads, &backdrop, &views), [0, 0], "frame {frame}");
            }
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn a_long_shuffle_makes_a_texture_only_when_a_new_pair_meets() {
    let names: Vec<String> = (0..40).map(|index| index.to_string()).collect();
    let art: Vec<_> =
        names.iter().zip(0..).map(|(name, seed)| (&**name, art::waves([30, 8], seed))).collect();
    let scene =
        format!("[[layer]]\nimages = {names:?}\nshuffle = 1\nrepeat = 'x'\nvelocity = [-30, 0]");
    let (mut backdrop, mut quads) = (backdrop(&scene, &art), tessellator(gpu()));
    let views = [view(300, 8)];
    events(&mut quads, &backdrop, &views);
    // One pair comes into view each second, for long enough that old joints must make room.
    for second in 0..1500 {
        let made = (0..4).map(|_| {
            backdrop.step(0.25).unwrap();
            events(&mut quads, &backdrop, &views)[1]
        });
        assert!(made.sum::<usize>() <= 1, "in second {second}");
    }
}

#[test]
fn control_calls_make_no_texture() {
    for host in hosts() {
        let (mut backdrop, mut quads, views) = (busy(), tessellator(host), [view(640, 360)]);
        events(&mut quads, &backdrop, &views);
        for step in 0..50 {
            backdrop.set_opacity("road", f64::from(step) / 50.0).unwrap();
            backdrop.set_visible("road", step % 3 > 0).unwrap();
            backdrop.set_seed("road", step.into()).unwrap();
            backdrop.set_camera(f64::from(step) * 1e5, 3.3).unwrap();
            if host.tints {
                backdrop.set_tint("road", Color([step, 0, 0, 255])).unwrap();
            }
            assert_eq!(events(&mut quads, &backdrop, &views), [0, 0]);
        }
    }
}

#[test]
fn a_changing_zoom_makes_textures_rarely() {
    for filter in ["linear", "nearest", "sharp"] {
        let scene = format!("[[layer]]\nimage = 'a'\nfilter = '{filter}'");
        let mut backdrop = backdrop(&scene, &[("a", art::waves([600, 400], 1))]);
        let (mut quads, views) = (tessellator(gpu()), [view(1280, 720)]);
        let busy_frames = (0..3000).filter(|&frame| {
            backdrop.set_zoom(3_f64.powf((f64::from(frame) / 50.0).sin())).unwrap();
            events(&mut quads, &backdrop, &views)[1] > 0
        });
        let count = busy_frames.count();
        assert!(count <= 10, "{count} of 3000 frames with {filter}");
    }
}

/// Four layers of 1.2 million texels, of which the second goes on downwards.
fn large() -> Backdrop {
    let layer = |(name, keys)| format!("[[layer]]\nimage = '{name}'\nopacity = 0.6\n{keys}\n");
    let keys = ["", "repeat = 'x'\nextend = 'bottom'", "mirror = true", "spacing = 7"];
    let names = ["a", "b", "c", "d"];
    let art: Vec<_> = (0..4).map(|at| (names[at], art::waves([1100, 1100], at as _))).collect();
    backdrop(&names.into_iter().zip(keys).map(layer).collect::<String>(), &art)
}

#[test]
fn large_pictures_cross_a_step_of_zoom_in_turn_and_look_right_meanwhile() {
    let (mut backdrop, views, mut host) = (large(), [view(200, 120)], Host::new(gpu()));
    let mut quads = tessellator(gpu());
    backdrop.set_camera(1000.0, 1040.0).unwrap();
    for (zoom, made) in [
        (1.0, [4, 0, 0, 0, 0]),
        (0.6, [1, 1, 1, 1, 0]),
        (0.34, [4, 0, 0, 0, 0]),
        (0.45, [1, 1, 1, 1, 0]),
    ] {
        backdrop.set_zoom(zoom).unwrap();
        assert_eq!(made.map(|_| events(&mut quads, &backdrop, &views)[1]), made, "at {zoom}");
        let shown = host.frame(&backdrop, &views[0]);
        assert_close("waiting", &reference(&backdrop, &views[0]), &shown, Difference::AT_ANY_SCALE);
    }
}

#[test]
fn a_preloaded_scene_comes_a_picture_at_a_time_and_then_makes_no_texture() {
    let (next, views, mut quads) = (large(), [view(640, 360)], tessellator(gpu()));
    let mut playing = busy();
    let made = [(); 5].map(|()| {
        events(&mut quads, &playing, &views);
        quads.preload(&next, &views[0]).unwrap().textures.len()
    });
    assert_eq!(made, [1, 1, 1, 1, 0]);
    playing.fade_to(&next, 1.0).unwrap();
    playing.step(0.5).unwrap();
    assert_eq!(events(&mut quads, &playing, &views), [0, 0]);
}

#[test]
fn a_preload_keeps_small_pictures_on_one_page() {
    let names = ["a", "b", "c", "d", "e"];
    let art: Vec<_> = (0..5).map(|at| (names[at], art::waves([300, 300], at as _))).collect();
    let scene =
        format!("size = [1280, 720]\n[[layer]]\nscatter = {{ images = {names:?}, count = 50 }}");
    let (next, view, mut quads) = (backdrop(&scene, &art), view(1280, 720), tessellator(gpu()));
    let made = [(); 2].map(|()| {
        quads.begin_frame();
        quads.preload(&next, &view).unwrap().textures.len()
    });
    assert_eq!(made, [1, 0]);
}

/// A scene that has been drawn, and has just begun a fade of one second.
fn fading_to(next: &Backdrop, quads: &mut Tessellator, views: &[View]) -> Backdrop {
    let mut playing = backdrop("background = 'teal'", &[]);
    events(quads, &playing, views);
    playing.fade_to(next, 1.0).unwrap();
    playing
}

/// How many textures each frame makes, `seconds` after the one before.
fn made_in_frames<const N: usize>(
    quads: &mut Tessellator,
    backdrop: &mut Backdrop,
    views: &[View],
    seconds: f64,
) -> [usize; N] {
    [(); N].map(|()| {
        backdrop.step(seconds).unwrap();
        events(quads, backdrop, views)[1]
    })
}

#[test]
fn a_scene_fades_in_a_picture_at_a_time_only_while_its_frames_follow_closely() {
    let (next, views) = (large(), [view(200, 120)]);
    for (steps, made) in [
        ([0.05; 5], [1, 1, 1, 1, 0]),
        ([0.05, 0.05, 0.2, 0.05, 0.05], [1, 1, 2, 0, 0]),
        ([0.1; 5], [4, 0, 0, 0, 0]),
    ] {
        let mut quads = tessellator(gpu());
        let mut playing = fading_to(&next, &mut quads, &views);
        let made_after = |step| made_in_frames::<1>(&mut quads, &mut playing, &views, step)[0];
        assert_eq!(steps.map(made_after), made, "in steps of {steps:?}");
    }
}

#[test]
fn no_picture_waits_once_a_fade_is_half_done() {
    let names: Vec<_> = (0..11).map(|at| at.to_string()).collect();
    let picture = art::plain([1100, 1100], [9, 9, 9, 99]);
    let art: Vec<_> = names.iter().map(|name| (name.as_str(), picture.clone())).collect();
    let scene: String = names.iter().map(|name| format!("[[layer]]\nimage = '{name}'\n")).collect();
    let (views, mut quads) = ([view(200, 120)], tessellator(gpu()));
    let mut playing = fading_to(&backdrop(&scene, &art), &mut quads, &views);
    let made = made_in_frames(&mut quads, &mut playing, &views, 0.06);
    assert_eq!(made, [1, 1, 1, 1, 1, 1, 1, 1, 3, 0]);
}

#[test]
fn a_fade_leaves_out_only_the_pictures_that_wait() {
    let scene = |back, front| {
        let art = [("a", art::plain([1100, 1100], back)), ("b", art::plain([1100, 1100], front))];
        backdrop("[[layer]]\nimage = 'a'\n[[layer]]\nimage = 'b'", &art)
    };
    let mut playing = scene([0, 0, 0, 255], [0, 0, 200, 255]);
    playing.fade_to(&scene([250, 0, 0, 255], [0, 250, 0, 255]), 1.0).unwrap();
    playing.step(0.04).unwrap();
    // The host meets both scenes at once, as after a lost context.
    let mut host = Host::new(gpu());
    let shown = [(); 3].map(|()| host.frame(&playing, &view(20, 12)).at(9, 9));
    assert_eq!(shown, [[0, 0, 200, 255], [10, 0, 192, 255], [9, 10, 185, 255]]);
}

#[test]
fn the_frames_of_an_animation_that_fades_in_come_in_turn_before_they_show() {
    let names = ["a", "b", "c", "d"];
    let art: Vec<_> = (0..4).map(|at| (names[at], art::waves([1100, 1100], at as _))).collect();
    let scene = format!("sprites.s = {{ frames = {names:?}, fps = 0.25 }}\n[[layer]]\nimage = 's'");
    let (views, mut quads) = ([view(200, 120)], tessellator(gpu()));
    let mut playing = fading_to(&backdrop(&scene, &art), &mut quads, &views);
    // The fade ends before the last two have come.
    assert_eq!(made_in_frames(&mut quads, &mut playing, &views, 0.4), [1, 1, 1, 1, 0]);
    assert_eq!(made_in_frames(&mut quads, &mut playing, &views, 4.0), [0; 3]);
}

#[test]
fn layers_that_are_handed_over_together_get_their_art_in_turn() {
    let speeds = [("a", 100), ("b", 1), ("c", 1), ("d", 1)];
    let layer = |(name, speed)| {
        format!("[[layer]]\nname = '{name}'\nimage = 'old'\nvelocity = [-{speed}, 0]\n")
    };
    let mut playing = backdrop(&speeds.map(layer).concat(), &[("old", art::oval([250, 120], 1))]);
    let (source, views, mut quads) = (large(), [view(200, 120)], tessellator(gpu()));
    events(&mut quads, &playing, &views);
    for (name, _) in speeds {
        playing.hand_over(&views[0], name, &source.scene().art(name).unwrap()).unwrap();
    }
    // The first layer's new art comes into view after half a second.
    assert_eq!(made_in_frames(&mut quads, &mut playing, &views, 0.3), [0, 1, 1, 1, 1, 0]);
}

#[test]
fn a_changing_baked_tint_takes_bounded_memory() {
    let mut backdrop =
        backdrop("[[layer]]\nname = 'a'\nimage = 'a'", &[("a", art::waves([512, 512], 1))]);
    let mut quads = tessellator(canvas());
    for level in 0..=255 {
        backdrop.set_tint("a", Color([level, 0, 0, 255])).unwrap();
        events(&mut quads, &backdrop, &[view(640, 360)]);
        assert!(quads.texture_bytes() < 16 << 20);
    }
}

#[test]
fn a_scene_takes_its_textures_with_it() {
    let (mut host, view) = (Host::new(gpu()), view(160, 90));
    let mut held = Vec::new();
    for _ in 0..8 {
        let backdrop = busy();
        assert_close(
            "reload",
            &reference(&backdrop, &view),
            &host.frame(&backdrop, &view),
            Difference::AT_ANY_SCALE,
        );
        held.push(host.tessellator.texture_bytes());
    }
    assert!(held[7] <= held[2], "{held:?}");
    (0..700).for_each(|_| host.begin(&view));
    assert_eq!(host.tessellator.texture_bytes(), 0);
}

#[test]
fn a_sprite_has_all_its_frames_ready() {
    let (backdrop, view, mut quads) = (busy(), view(640, 360), tessellator(gpu()));
    for frame in 0..5 {
        let list = quads.sprite(&backdrop, &view, "moving", [3.3, 4.4], frame).unwrap();
        assert_eq!(list.textures.is_empty(), frame > 0);
    }
}

#[test]
fn layers_drawn_apart_and_a_cross_fade_give_the_same_frame() {
    let (mut backdrop, view, mut host) = (busy(), view(320, 180), Host::new(gpu()));
    let together = host.frame(&backdrop, &view);
    let close = Difference { most: 1, mean: 0.1, line: 1.0 };
    host.begin(&view);
    host.draw(&backdrop, &view, ..2);
    host.draw(&backdrop, &view, 2..);
    assert_close("apart", &together, &host.shot(), close);

    backdrop.fade_to(&crankie_testkit::backdrop("background = 'black'", &[]), 2.0).unwrap();
    assert_close("start of a fade", &together, &host.frame(&backdrop, &view), close);
    backdrop.step(1.999).unwrap();
    assert_close(
        "end of a fade",
        &art::plain([320, 180], [0, 0, 0, 255]),
        &host.frame(&backdrop, &view),
        close,
    );
}

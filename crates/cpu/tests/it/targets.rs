//! The caller's buffer, threads, instruction sets and memory.

use crankie_cpu::{Frame, Renderer, Target};
use crankie_testkit::{
    Case, Features, Scales, Shot, Tolerance, art, assert_close, backdrop, reference, view,
};
use fearless_simd::Level;

use crate::{case_count, one_layer, render, render_with};

fn cases() -> impl Iterator<Item = Case> {
    let kinds = [
        (Features::Plain, 25),
        (Features::Turned, 15),
        (Features::Floors, 8),
        (Features::Living, 8),
    ];
    kinds.into_iter().flat_map(|(features, count)| {
        [Scales::One, Scales::Enlarged, Scales::Any].into_iter().flat_map(move |scales| {
            (0..case_count(3 * count).div_ceil(3))
                .map(move |seed| Case::with_features(seed, scales, features))
        })
    })
}

#[test]
fn bgra_and_any_stride_hold_the_same_picture() {
    for Case { backdrop, view, description } in cases() {
        let (length, expected) = (view.size()[0] as usize * 4, render(&backdrop, view));
        let mut bytes = vec![7; (length + 5) * view.size()[1] as usize];
        Renderer::new().render(
            &backdrop,
            &mut Target::with_stride(&mut bytes, view, length + 5).unwrap().bgra(),
        );
        for (y, row) in (0..).zip(bytes.chunks(length + 5)) {
            let swapped = row[..length].chunks(4).map(|bgra| [bgra[2], bgra[1], bgra[0], bgra[3]]);
            assert!(swapped.eq(expected.row(y).iter().copied()), "{description}");
            assert_eq!(row[length..], [7; 5]);
        }
    }
}

#[test]
fn a_buffer_that_is_too_small_is_refused() {
    assert!(Target::new(&mut [0; 15], view(2, 2)).unwrap_err().message.contains("16 bytes"));
    assert!(
        Target::with_stride(&mut [0; 99], view(2, 2), 7).unwrap_err().message.contains("stride")
    );
    assert!(Target::with_stride(&mut [0; 99], view(2, 3), usize::MAX).is_err());
}

#[test]
fn hiding_changes_no_byte() {
    // A layer drawn alone hides nothing of the others.
    for Case { backdrop, description, .. } in cases() {
        let wide = view(2300, 40);
        let (mut renderer, mut frame) = (Renderer::new(), Frame::new(wide));
        for layer in 0..backdrop.scene().layers().len() {
            renderer.draw(&backdrop, layer..=layer, &mut frame.target());
        }
        assert_close(
            &description,
            &Shot::new(wide.size(), frame.bytes()),
            &render(&backdrop, wide),
            Tolerance::NONE,
        );
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let pools =
        [1, 2, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for Case { backdrop, description, .. } in cases().step_by(7) {
        let [one, two, five] =
            pools.each_ref().map(|pool| pool.install(|| render(&backdrop, view(1001, 803))));
        assert!(one == two && one == five, "{description}");
    }
}

#[test]
fn every_instruction_set_gives_the_same_bytes() {
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for Case { backdrop, view, description } in cases() {
        for &level in &levels {
            let shot = render_with(&mut Renderer::with_level(level), &backdrop, view);
            assert_close(&description, &render(&backdrop, view), &shot, Tolerance::NONE);
        }
    }
}

#[test]
fn straight_alpha_gives_the_arts_own_colours_back() {
    let art = Shot::paint([256, 1], |x, _| [255, 128, 0, x as u8]);
    let mut frame = Frame::new(view(256, 2));
    Renderer::new().render_straight(&one_layer(art, ""), &mut frame.target());
    for (alpha, pixel) in
        (0..=255_u8).cycle().zip(frame.bytes().chunks(4)).filter(|(alpha, _)| *alpha > 0)
    {
        assert_eq!([pixel[0], pixel[2], pixel[3]], [255, 0, alpha]);
        assert!(pixel[1].abs_diff(128) <= 128 / alpha + 1);
    }
}

#[test]
fn a_straight_target_is_drawn_over_and_left_straight() {
    let scene = one_layer(art::plain([20, 4], [255, 0, 0, 128]), "repeat = 'none'");
    let (faint, mut renderer) = ([7, 99, 201, 3], Renderer::new());
    let mut bytes =
        [[[0, 0, 255, 128]; 32].as_flattened(), [faint; 5].as_flattened()].concat().repeat(6);
    renderer.draw(&scene, .., &mut Target::new(&mut bytes, view(37, 6)).unwrap().straight_alpha());
    let shot = Shot::new([37, 6], &bytes);
    // Half of red over half of blue.
    assert_eq!(shot.at(3, 3), [170, 0, 85, 192]);
    assert_eq!(
        [shot.at(25, 3), shot.at(3, 5), shot.at(36, 3)],
        [[0, 0, 255, 128], [0, 0, 255, 128], faint]
    );
}

#[test]
fn more_pictures_than_a_batch_holds_all_show() {
    let scene = "size = [901, 600]\n[[layer]]\nscatter = { images = ['dot'], count = 70000 }";
    let scene = backdrop(scene, &[("dot", art::noise([2, 2], 1))]);
    assert_close(
        "crowd",
        &reference(&scene, &view(901, 600)),
        &render(&scene, view(901, 600)),
        Tolerance::AT_SCALE_ONE,
    );
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let layers = "size = [800, 450]
        sprites.blink = { frames = ['oval', 'far'], fps = 20 }
        layer = [
            { gradient = ['navy', 'pink'] },
            { image = 'far', scale = 0.7, velocity = [-30, 0], bands = { count = 9, speed = [1, 2] } },
            { image = 'blink', scale = 1.3, velocity = [-50, 3], spacing = 40 },
            { images = ['far', 'far'], shuffle = 1, repeat = 'x', velocity = [-900, 0] },
            { scatter = { images = ['oval'], count = 200, scale = [0.8, 1.4], endless = true }, velocity = [-900, 0] },
            { gradient = ['#0008', '#fff0'], spin = 50 },
            { image = 'far', spin = 50, haze = { keys = [[0, '#0000'], [9, 'white']] } },
            { image = 'far', scale = { keys = [[0, 0.6], [9, 0.4]] }, repeat = 'x' },
            { image = 'far', perspective = { horizon = 300 }, velocity = [0, 90] },
            { scatter = { images = ['oval'], count = 200, speed = [1, 2], spin = [-9, 9] }, velocity = [0, 500] },
        ]";
    let mut scene =
        backdrop(layers, &[("far", art::ridge([300, 100], 1)), ("oval", art::oval([30, 30], 2))]);
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(view(800, 450)));
    let mut play = |frames| {
        for _ in 0..frames {
            scene.step(1.0 / 60.0).unwrap();
            renderer.render(&scene, &mut frame.target());
        }
    };
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
        play(10);
        assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
    });
}

#[test]
fn a_renderer_forgets_the_art_of_dropped_scenes() {
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(view(16, 16)));
    let kept = allocation_counter::measure(|| {
        (0..1000).for_each(|seed| {
            renderer.render(&one_layer(art::noise([16, 16], seed), ""), &mut frame.target())
        });
    });
    assert!(kept.bytes_current < 1 << 20, "{} bytes stay", kept.bytes_current);
}

#[test]
fn clear_equal_and_mirrored_rows_take_no_memory() {
    let sprite = "sprites.vast = { size = [16384, 2048], pieces = [{ image = 'a', rect = [0, 0, 9, 9], at = [1, 1] }] }";
    let scene = backdrop(
        &format!("{sprite}\n[[layer]]\nimage = 'vast'\nmirror = true"),
        &[("a", art::noise([9, 9], 1))],
    );
    let used =
        allocation_counter::measure(|| assert_eq!(render(&scene, view(4, 4)).at(2, 2)[3], 255));
    assert!(used.bytes_max < 8 << 20, "{} bytes", used.bytes_max);
}

#[test]
fn the_largest_picture_takes_memory_only_for_the_rows_around_the_view() {
    let piece = |top: u32| format!("{{ image = 'a', rect = [0, 0, 40, 2048], at = [0, {top}] }}");
    let pieces: Vec<String> = (0..8).map(|index| piece(2048 * index)).collect();
    let vast =
        format!("sprites.vast = {{ size = [16384, 16384], pieces = [{}] }}", pieces.join(", "));
    let (keys, art) = ("velocity = [0, -1]", art::noise([40, 2048], 1));
    let mut scene =
        backdrop(&format!("{vast}\n[[layer]]\nimage = 'vast'\n{keys}"), &[("a", art.clone())]);
    let (mut small, mut renderer, output) = (one_layer(art, keys), Renderer::new(), view(40, 30));
    // Each moment has the view across the end of a page, or of the picture.
    for seconds in [500.5, 1010.25, 9200.0, 16370.5] {
        scene.seek(seconds).and(small.seek(seconds)).unwrap();
        let used = allocation_counter::measure(|| {
            let shot = render_with(&mut renderer, &scene, output);
            assert_close("vast", &reference(&small, &output), &shot, Tolerance::AT_SCALE_ONE);
        });
        assert!(used.bytes_max < 400 << 20, "{} bytes", used.bytes_max);
    }
}

//! What each kind of content and each control call costs, small and large, at 1080p.
//!
//! `cargo bench -p crankie --bench content`

mod timing;

use crankie::{Backdrop, Speed};
use crankie_testkit::{art, view};
use timing::Case;

const GROUND: &str = "[[layer]]\nname = 'ground'\nimage = 'tile'\nvelocity = [-20, 0]\n";
const SKY: &str = "[[layer]]\nname = 'sky'\nimage = 'sky'\nvelocity = [-7, 0]\n";

const MOOD: &str = "tint = { keys = [[0, '#fdc'], [9, '#88a']] }
    haze = { keys = [[0, '#abc2'], [9, '#789a']] }\n";

fn main() {
    let art = [
        ("tile", art::waves([70, 70], 1)),
        ("tuft", art::oval([70, 70], 2)),
        ("drop", art::oval([3, 32], 7)),
        ("sky", art::waves([1920, 1080], 3)),
        ("a", art::ridge([1000, 700], 4)),
        ("b", art::ridge([1000, 700], 5)),
        ("c", art::ridge([1000, 700], 6)),
    ];
    let scene = |layers: &str| {
        let sprites = "size = [1920, 1080]\nsprites.moving.frames = ['a', 'b', 'c']\n";
        crankie_testkit::backdrop(&format!("{sprites}{layers}"), &art)
    };
    let output = view(1920, 1080);
    let playing = |name: &str, layers: &str| Case::playing(name, scene(layers), output);

    let tufts = |keys: &str| {
        format!("{GROUND}[[layer]]\nvelocity = [-20, 0]\nscatter = {{ images = ['tuft'], {keys} }}")
    };
    timing::compare(
        "scatter",
        vec![
            Case::copy(output),
            playing("bare ground", GROUND),
            playing("200 tufts", &tufts("count = 200")),
            playing("200 tufts of many scales", &tufts("count = 200, scale = [0.6, 1.4]")),
            playing("500 tufts", &tufts("count = 500")),
            playing("500 of a million", &tufts("count = 1000000, area = [0, 0, 96000, 43200]")),
            playing("500, endless", &tufts("count = 500, endless = true")),
            playing("5,000 tufts", &tufts("count = 5000")),
            playing("500 tufts that spin", &tufts("count = 500, spin = [-50, 50]")),
        ],
    );

    let rain = |keys: &str| {
        format!(
            "{GROUND}[[layer]]\nvelocity = [0, 900]\n{keys}\nscatter = {{ images = ['drop'], count = 2000, speed = [0.7, 1.3] }}"
        )
    };
    let turned = |keys: &str| format!("{GROUND}angle = 30\n{keys}");
    let floor = format!(
        "[[layer]]\ngradient = ['navy', 'pink']\n{GROUND}perspective = {{ horizon = 540 }}"
    );
    timing::compare(
        "weather, turning and floors",
        vec![
            Case::copy(output),
            playing("bare ground", GROUND),
            playing("2,000 raindrops", &rain("")),
            playing("2,000 slanted raindrops", &rain("angle = 12")),
            playing("turned ground", &turned("")),
            playing("turned, sharp and enlarged", &turned("filter = 'sharp'\nscale = 3.5")),
            playing("turned, with spacing", &turned("spacing = 30")),
            playing("a floor over half", &floor),
            playing("under a turned camera", &format!("camera_angle = 10\n{floor}")),
        ],
    );

    let ridge = |keys: &str| {
        format!("{SKY}[[layer]]\nrepeat = 'x'\nanchor = 'bottom'\nvelocity = [-53, 0]\n{keys}\n")
    };
    let bands =
        |count: u32| format!("image = 'a'\nbands = {{ count = {count}, speed = [0.5, 2] }}");
    let mut far = scene(&ridge("images = ['a', 'b', 'c']\nshuffle = 1"));
    far.seek(3e8).unwrap();
    timing::compare(
        "one ridge before a sky",
        vec![
            Case::copy(output),
            playing("still", &ridge("image = 'a'")),
            playing("animated", &ridge("image = 'moving'")),
            playing("swaying", &ridge("image = 'a'\nsway = { by = [5, 9], period = 3 }")),
            playing("spaced", &ridge("image = 'a'\nspacing = 300")),
            playing("100 bands", &ridge(&bands(100))),
            playing("700 bands", &ridge(&bands(700))),
            playing("enlarged", &ridge("image = 'a'\nscale = 1.3")),
            playing("enlarged, 100 bands", &ridge(&format!("scale = 1.3\n{}", bands(100)))),
            playing("a shuffled sequence", &ridge("images = ['a', 'b', 'c']\nshuffle = 1")),
            Case::playing("the same after ten years", far, output),
        ],
    );

    let layered = |count: usize, keys: &str| {
        let layer = |index: usize| {
            let (speed, lift) = (20 + 3 * index, 400 * (count - index) / count);
            format!(
                "[[layer]]\nimage = 'a'\nrepeat = 'x'\nanchor = 'bottom'\nvelocity = [-{speed}, 0]\noffset = [{}, -{lift}]\n{keys}\n",
                333 * index
            )
        };
        format!("{SKY}{}", (0..count).map(layer).collect::<String>())
    };
    let five = layered(5, "");
    let mut fading = scene(&five);
    fading.fade_to(&scene(&five), 10.0).unwrap();
    let ramp = |backdrop: &mut Backdrop| {
        backdrop.set_speed(3.0, Speed { layer: None, ramp: 2.0 }).unwrap()
    };
    let tint = |backdrop: &mut Backdrop| {
        backdrop.set_tint("sky", crankie::Color([255, 200, backdrop.time().0 as u8, 255])).unwrap();
    };
    timing::compare(
        "control, and many layers",
        vec![
            Case::copy(output),
            playing("5 ridges", &five),
            Case::controlled("a speed ramp", scene(&five), output, ramp),
            Case::controlled("a new tint each frame", scene(&five), output, tint),
            playing("tint and haze tracks", &layered(5, MOOD)),
            playing(
                "and an opacity track",
                &layered(5, &format!("{MOOD}opacity = {{ keys = [[0, 0.9], [9, 0.5]] }}")),
            ),
            Case::playing("a cross-fade", fading, output),
            playing(
                "both its scenes, unhidden",
                &layered(5, "opacity = 0.9").repeat(2).replace("name = 'sky'", "opacity = 0.9"),
            ),
            playing("50 ridges", &layered(50, "")),
        ],
    );
}

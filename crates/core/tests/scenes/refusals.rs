//! A scene that cannot be right is refused, with the key at fault and the cause.

use crankie_testkit::{art, try_scene};

#[track_caller]
fn assert_refused(scene: &str, expected: &str) {
    let error = try_scene(scene, &[("sheet", art::ruler([64, 32]))]).unwrap_err().to_string();
    assert!(error.contains(expected), "{scene}\ngave: {error}");
}

#[test]
fn no_number_may_be_nan_or_infinite() {
    let layer = [
        "velocity = [X, 0]",
        "parallax = X",
        "origin = [0, X]",
        "follow_zoom = X",
        "offset = [X, 0]",
        "scale = X",
        "spacing = X",
        "opacity = X",
        "sway = { by = [X, 0], period = 1 }",
        "sway = { by = [1, 0], period = X }",
        "sway = { by = [1, 0], period = 1, phase = X }",
        "bands = { count = 2, speed = [1, X] }",
        "bands = { count = 2, phase = X }",
    ];
    let scatter =
        ["area = [X, 0, 9, 9]", "area = [0, 0, X, 9]", "min_distance = X", "scale = [1, X]"];
    let layers = layer.map(|key| format!("[[layer]]\nimage = 'sheet'\n{key}"));
    let scatters = scatter.map(|key| {
        format!(
            "size = [99, 99]\nlayer = [{{ scatter = {{ images = ['sheet'], count = 1, {key} }} }}]"
        )
    });
    let others = [
        "size = [X, 9]",
        "sprites.a = { image = 'sheet', fps = X }",
        "sprites.a = { image = 'sheet', density = X }",
    ];
    for scene in layers.into_iter().chain(scatters).chain(others.map(String::from)) {
        for (written, shown) in [("nan", "not NaN"), ("inf", "not inf"), ("-inf", "not -inf")] {
            assert_refused(&scene.replace('X', written), shown);
        }
    }
}

#[test]
fn a_layer_shows_exactly_one_thing() {
    assert_refused("[[layer]]\nname = 'a'", "layer[0]: the layer shows nothing");
    assert_refused(
        "[[layer]]\nimage = 'sheet'\ncolor = 'red'",
        "layer[0].color: a layer shows `image` or `color`",
    );
    assert_refused("[[layer]]\nimage = 'sheet'\nshuffle = 1", "`shuffle` works only with `images`");
    assert_refused("[[layer]]\nimages = []", "layer[0].images: the list takes 1 to");
    assert_refused("[[layer]]\ngradient = []", "layer[0].gradient");
}

#[test]
fn misspellings_get_the_nearest_right_word() {
    assert_refused(
        "[[layer]]\nimage = 'shete'",
        "layer[0].image: there is no sprite `shete`; did you mean `sheet`?",
    );
    assert_refused("[[layer]]\nimage = 'sheet'\nscale = 'hieght'", "did you mean `height`?");
    assert_refused("[[layer]]\nimage = 'sheet'\nextend = 'botom'", "did you mean `bottom`?");
    assert_refused("background = 'blurple'", "`blurple` is not a CSS colour");
}

#[test]
fn sprites_stay_within_their_pictures() {
    assert_refused(
        "sprites.a = { image = 'sheet', rect = [60, 0, 8, 8] }",
        "sprites.a.rect: the rectangle [60, 0, 8, 8]",
    );
    assert_refused("sprites.a = { image = 'sheet', rect = [4294967295, 0, 8, 8] }", "64×32");
    assert_refused("sprites.a = { image = 'sheet', rect = [0, 0, 0, 8] }", "must have an area");
    assert_refused(
        "sprites.a = { image = 'sheet', rect = [0, 0, 10, 8], frames = 7 }",
        "has room for 6",
    );
    assert_refused("sprites.a = { image = 'sheet', frames = 7 }", "does not divide into 7");
    assert_refused("sprites.a = { image = 'sheet', frames = 0 }", "sprites.a.frames");
}

#[test]
fn sprites_may_not_refer_to_each_other() {
    assert_refused(
        "sprites.a.image = 'b'\nsprites.b.frames = ['sheet', 'a']",
        "refer to each other: `a` → `b` → `a`",
    );
    assert_refused("sprites.a.image = 'a'", "`a` → `a`");
    let chain: String =
        (0..5000).map(|index| format!("sprites.s{index}.image = 's{}'\n", index + 1)).collect();
    assert_refused(&chain, "32 deep");
}

#[test]
fn lists_of_animations_cannot_multiply_without_end() {
    let doubling = (1..40)
        .map(|index| format!("sprites.s{index:02}.frames = ['s{0:02}', 's{0:02}']\n", index - 1));
    assert_refused(
        &format!("sprites.s00.image = 'sheet'\n{}", doubling.collect::<String>()),
        "1 to 4096 frames",
    );
}

#[test]
fn limits_hold() {
    assert_refused(&"[[layer]]\ncolor = 'red'\n".repeat(257), "may have 256 layers");
    assert_refused(
        "[[layer]]\nname = 'a'\ncolor = 'red'\n[[layer]]\nname = 'a'\ncolor = 'red'",
        "layer[1].name",
    );
    let scatter = |keys: &str| format!("[[layer]]\nscatter = {{ images = ['sheet'], {keys} }}\n");
    assert_refused(&scatter("count = 1"), "an `area`, or the scene a `size`");
    assert_refused(
        &scatter("count = 600000").repeat(2),
        "layer[1].scatter.count: a scene may scatter 1000000",
    );
    assert_refused(&scatter("count = 9, area = [0, 0, 0.01, 0.01]"), "enlarge `area`");
    assert_refused(
        &scatter("count = 101, area = [0, 0, 100, 100], min_distance = 10"),
        "100 pictures fit",
    );
}

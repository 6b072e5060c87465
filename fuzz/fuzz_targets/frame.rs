//! From scene text to a small frame and its quads. Random bytes are rarely a scene that loads, so
//! here they choose among keys and awkward values, and the text is spelt out from those choices.
#![no_main]

use std::fmt;

use crankie_core::quads::{Capabilities, Tessellator, Vertex};
use crankie_core::{Backdrop, View};
use crankie_cpu::{Frame, Renderer};
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

// In these lines `$` stands for a number, `%` for a count, `@` for a picture and `(a|b)` for a choice.
const SCENE_KEYS: &[&str] = &[
    "size = [$, $]",
    "fit = '(cover|contain|width|height|none|integer)'",
    "align = '(top-left|bottom|right)'",
    "background = ('navy'|'transparent'|'#09090980'|{ by = 'light' })",
    "filter = '(nearest|sharp)'",
    "speed = ($|{ keys = [[0, $], [$, $, 'smooth']] }|{ keys = [[0, $], [1, $]], period = $ })",
    "camera = ([$, $]|{ keys = [[0, $], [$, [$, $]]] })",
    "zoom = ($|{ keys = [[0, $], [$, $, 'in']] })",
    "camera_angle = ($|90|{ by = 'storm' })",
];
const CONTENTS: &[&str] = &[
    "image = @",
    "images = [@, @(|, @)](|\nshuffle = %)(|\nlead_in = [@])",
    "scatter = { images = [@(|, @)], count = %, area = [$, $, $, $](|, seed = %)(|, flip = 'both')\
     (|, min_distance = $)(|, scale = [$, $])(|, endless = true)(|, speed = [$, $])(|, angle = [$, $])\
     (|, spin = $)(|, opacity = [0, 1])(|, amount = { by = 'storm' })\
     (|, flutter = { by = [$, $], period = $ })(|, twinkle = { depth = 1, period = $ }) }",
    "color = ('red'|'#0099004c'|{ by = 'light' })",
    "gradient = ['red'(|, 'transparent')(|, 'blue'|, ['blue', $])]",
    "gradient = { keys = [[0, ['red', 'blue']], [$, ['red', ['white', $]]]](|, by = 'storm') }",
    "map = { file = 'map.tmx', layer = '(tiles|objects)' }",
    "text = 'a'",
    "image = @\nperspective = { horizon = (0|7|20|$)(|, near = $)(|, fade = $) }",
];
const LAYER_KEYS: &[&str] = &[
    "velocity = [$, $]",
    "parallax = [$, $]",
    "origin = [$, $]",
    "follow_zoom = $",
    "offset = ([$, $]|{ keys = [[0, [$, $]], [$, [$, $]]] })",
    "anchor = '(center|top|bottom-right|left)'",
    "scale = ($|[$, $]|'width'|'height'|'cover'|'contain'|'stretch'|'shrink'|{ keys = [[0, $], [$, [$, $]]] })",
    "repeat = '(x|y|none|both)'",
    "mirror = (true|'x'|'y')",
    "flip = '(x|y|both)'",
    "spacing = [$, $]",
    "extend = (true|'bottom'|'left')",
    "clamp = true",
    "angle = ($|90|{ keys = [[0, $], [$, $, 'out']], period = $ })",
    "spin = $",
    "pivot = [$, $]",
    "follow_angle = $",
    "perspective = { horizon = $(|, near = $)(|, fade = $) }",
    "speed = ($|{ keys = [[0, $], [$, $, 'step']] })",
    "haze = ('white'|'#8080ff80'|{ by = 'light' })",
    "blur = (0.5|3|$)",
    "opacity = (0.5|0|1e-9|{ by = 'storm' })",
    "tint = ('orange'|'#ffffff80'|{ by = 'light' })",
    "blend = '(add|screen|multiply)'",
    "filter = '(linear|nearest|sharp)'",
    "sway = { by = [$, $], period = $, phase = ($|[$, $]) }",
    "bands = { count = %, speed = [$, $], phase = $ }",
];
const SPRITES: &str = "atlases = ['sheet']
params.storm = ($|{ keys = [[0, $], [1, $]] })
params.light = { keys = [[0, 'white'], [1, '#4468']], period = 3 }
sprites.strip = { image = 'bar.png', frames = 10, fps = $ }
sprites.dense = { image = 'tile.png', density = $ }
sprites.sparse = { size = [(9|300|16384), (9|300)], pieces = [{ image = 'go', rect = [0, 0, 8, 8], at = [1, 1] }] }";
const PICTURES: &[&str] =
    &["hills.png", "tile.png", "dot.png", "bar.png", "go", "rock", "strip", "dense", "sparse"];
const COUNTS: &[u32] = &[3, 1, 2, 0, 17, 300, 5_000, 1_000_001];
/// One awkward value refuses a whole scene, so most are taken from the first of the numbers.
const USUAL_NUMBERS: usize = 8;
const NUMBERS: &[f64] = &[
    1.0,
    2.0,
    0.5,
    3.0,
    0.3,
    7.0,
    33.3,
    100.0,
    0.01,
    1e-3,
    1e-6,
    640.0,
    16_384.0,
    1e6,
    0.0,
    -1.0,
    -0.5,
    -20.0,
    -1e6,
    1e9,
    1e15,
    -1e15,
    1e-300,
    0.999_999_999,
    1.000_000_001,
];

struct Case {
    text: String,
    size: [u32; 2],
    /// Each frame's time, camera and zoom. A second frame meets what the first has cached.
    moments: [[f64; 4]; 2],
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(choices: &mut Unstructured<'a>) -> Result<Self> {
        let size = [choices.int_in_range(1..=70)?, choices.int_in_range(1..=40)?];
        let mut moments = [[0.0; 4]; 2];
        for value in moments.as_flattened_mut() {
            *value = *choices.choose(NUMBERS)?;
        }
        let mut text = String::new();
        spell_some(SCENE_KEYS, choices, &mut text)?;
        spell(SPRITES, choices, &mut text)?;
        for _ in 0..choices.int_in_range(1..=3)? {
            text += "\n[[layer]]\n";
            spell(choices.choose(CONTENTS)?, choices, &mut text)?;
            text += "\n";
            spell_some(LAYER_KEYS, choices, &mut text)?;
        }
        Ok(Self { text, size, moments })
    }
}

fn spell_some(lines: &[&str], choices: &mut Unstructured, text: &mut String) -> Result<()> {
    let one_in = *choices.choose(&[12, 6, 3])?;
    for line in lines {
        if choices.int_in_range(1..=one_in)? == one_in {
            spell(line, choices, text)?;
            *text += "\n";
        }
    }
    Ok(())
}

fn number(choices: &mut Unstructured) -> Result<f64> {
    let is_awkward = choices.int_in_range(0..=3)? == 3;
    choices.choose(if is_awkward { NUMBERS } else { &NUMBERS[..USUAL_NUMBERS] }).copied()
}

fn spell(pattern: &str, choices: &mut Unstructured, text: &mut String) -> Result<()> {
    for (index, part) in pattern.split(['(', ')']).enumerate() {
        let options: Vec<&str> = part.split('|').collect();
        let part = if index % 2 == 1 { choices.choose(&options)? } else { part };
        for symbol in part.chars() {
            match symbol {
                '$' => *text += &format!("{:?}", number(choices)?),
                '%' => *text += &choices.choose(COUNTS)?.to_string(),
                '@' => *text += &format!("'{}'", choices.choose(PICTURES)?),
                _ => text.push(symbol),
            }
        }
    }
    Ok(())
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { text, size, moments } = self;
        write!(f, "# output {size:?}; time, camera and zoom {moments:?}\n{text}")
    }
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let atlas = include_bytes!("../seeds/atlas/gdx.atlas");
    let Some(scene) = crankie_fuzz::load(case.text.as_bytes(), atlas) else { return };
    let (mut backdrop, mut renderer) = (Backdrop::new(scene), Renderer::new());
    let mut frame = Frame::new(View::new(case.size[0], case.size[1]).unwrap());
    let mut quads = Tessellator::new(Capabilities::default()).unwrap();
    for [time, x, y, zoom] in case.moments {
        // What is refused leaves the state as it was, which must still draw.
        let _ = (backdrop.seek(time), backdrop.set_camera(x, y), backdrop.set_zoom(zoom));
        renderer.render(&backdrop, &mut frame.target());
        quads.begin_frame();
        let Ok(data) = quads.list(&backdrop, frame.view(), ..) else { continue };
        for Vertex { position, uv, .. } in data.vertices {
            assert!((0..2).all(|a| (0.0..=case.size[a] as f32).contains(&position[a])));
            assert!(uv.iter().all(|share| share.is_finite()));
        }
    }
});

//! The scene's size, and where and how large each layer stands in it.

use crankie::limits::SIDE;

use crate::new::art::Form;
use crate::new::layer::{Below, Design, Item, Placed, Role};

/// The shapes that pass for a screen, and the one that is taken for art of no such shape.
const SCREEN_ASPECTS: std::ops::RangeInclusive<f64> = 1.25..=2.5;
const WIDE_SCREEN: f64 = 16.0 / 9.0;
/// Lone objects are spread over the view in steps of this share, which never come round.
const GOLDEN: f64 = 0.618_033_988_75;

/// Places the layers. The pack's preview, if it `is_shown_wide`, says that it is meant for a wide
/// screen.
pub fn place(items: Vec<Item>, is_shown_wide: bool) -> (Vec<Placed>, Design) {
    let mut layers: Vec<Placed> = items.into_iter().map(Placed::new).collect();
    for index in 0..layers.len() {
        let own = &layers[index];
        let twins = layers.iter().filter(|other| {
            other.role != Role::Lone && own.role != Role::Lone && own.art.has_shape_of(&other.art)
        });
        let tallest = twins.map(|other| other.art.size).max_by_key(|size| size[1]);
        if let Some(size) = tallest.filter(|size| size[1] > own.size[1] + 2) {
            layers[index].size = size;
        }
    }
    let design = Design::new(scene_size(&layers, is_shown_wide), &layers);
    let mut lone = 0;
    for layer in &mut layers {
        match layer.role {
            Role::Back if design.axis == 0 => fill(layer, design.size),
            Role::Layer if design.axis == 0 => layer.offset[1] = top(layer, design.size[1]),
            Role::Lone => {
                lone += 1;
                layer.offset = spot(layer, lone, design);
            }
            _ => {}
        }
    }
    (layers, design)
}

fn scene_size(layers: &[Placed], is_shown_wide: bool) -> [u32; 2] {
    let back = layers.iter().find(|layer| layer.role == Role::Back).map(|back| back.size);
    // Such a layer goes on below the view, for a camera that moves down.
    let is_deep = |layer: &Placed| {
        back.is_some_and(|back| aspect(back) >= 1.0 && 4 * layer.size[1] > 5 * back[1])
            && aspect(layer.size) < 0.75
            && layer.art.edges[1][1] == 1.0
    };
    let counted = layers.iter().filter(|layer| layer.role != Role::Lone && !is_deep(layer));
    let sizes: Vec<[u32; 2]> = counted.map(|layer| layer.size).collect();
    let tallest = sizes.iter().map(|size| size[1]).fold(1, u32::max);
    let height = if lack_sky(layers, tallest) { tallest + tallest / 2 } else { tallest };

    let widths = || sizes.iter().map(|size| size[0]);
    let first = widths().next().unwrap_or(1);
    let full: Vec<&[u32; 2]> = sizes.iter().filter(|size| size[1] == tallest).collect();
    let share_a_canvas = widths().all(|width| width == first)
        || full.len() > 1 && full.iter().all(|size| size[0] == first);
    let shape = aspect([first, height]);
    let narrowest = match (share_a_canvas, is_shown_wide) {
        (true, false) => 0.3,
        (true, true) => 1.0,
        (false, _) => *SCREEN_ASPECTS.start(),
    };
    let screens = widths().filter(|&width| SCREEN_ASPECTS.contains(&aspect([width, height])));
    let wide = 2 * (f64::from(height) * WIDE_SCREEN / 2.0).round() as u32;
    let width = if shape >= narrowest { first } else { screens.min().unwrap_or(wide) };
    [width, height].map(|side| side.clamp(1, SIDE))
}

fn aspect([width, height]: [u32; 2]) -> f64 {
    f64::from(width) / f64::from(height)
}

/// Whether even the `tallest` layers are strips that are cropped to their art, with no sky above it.
fn lack_sky(layers: &[Placed], tallest: u32) -> bool {
    let is_cropped = |layer: &Placed| {
        let touches_top = layer.art.marks.first().is_some_and(|([_, y], _)| *y <= tallest / 32);
        layer.role == Role::Layer && touches_top && layer.art.edges[1][0] < 0.3
    };
    layers.iter().any(|layer| layer.role == Role::Layer && layer.size[1] < tallest)
        && layers.iter().filter(|layer| layer.size[1] == tallest).all(is_cropped)
}

/// Makes the back cover the scene.
fn fill(back: &mut Placed, scene: [u32; 2]) {
    let (art, is_low) = (&back.art, back.size[1] < scene[1]);
    let is_sliver = art.size[0].min(art.size[1]) <= 4 || 8 * art.size[0] <= art.size[1];
    if is_sliver && !art.stats.is_pixel_art || art.stats.is_plain && (is_low || is_sliver) {
        back.size = scene;
    } else if is_low && art.tiles[1] {
        back.below = Below::Copies;
    } else if is_low && (art.stats.is_pixel_art || 4 * back.size[1] >= 3 * scene[1]) {
        back.below = Below::Extended;
    } else if is_low {
        back.size = [(art.aspect() * f64::from(scene[1])).round().max(1.0) as u32, scene[1]];
    }
}

/// The row at which a layer stands: on the floor, unless it is drawn or named to hang from the top.
fn top(layer: &Placed, height: u32) -> u32 {
    let [top, bottom] = layer.art.edges[1];
    let hangs = match layer.name.is_airy() {
        true => bottom < 0.5 || layer.art.solid,
        false => {
            top > 0.5 && bottom < top / 2.0 || bottom == 0.0 && layer.name.nearness().is_none()
        }
    };
    match height.checked_sub(layer.size[1]) {
        Some(_) if hangs => 0,
        Some(top) => top,
        None => height / 3,
    }
}

/// Where lone object `number` is at first: in view, and in the sky unless it has a foot.
fn spot(layer: &Placed, number: u32, design: Design) -> [u32; 2] {
    let room = [0, 1].map(|a| f64::from(design.size[a].saturating_sub(layer.size[a])));
    let [across, down] =
        [GOLDEN, GOLDEN * GOLDEN * 2.0].map(|step| (f64::from(number) * step).fract());
    let floats = design.axis == 1 || layer.name.is_airy() || layer.art.edges[1][1] < 0.02;
    let down = if floats { 0.05 + 0.35 * down } else { 1.0 };
    let across = if layer.art.form == Form::Scatter { 0.0 } else { 0.1 + 0.8 * across };
    [(room[0] * across) as u32, (room[1] * down) as u32]
}

//! Sets placed layers moving, and writes them as a scene.

use std::collections::BTreeSet;
use std::path::Path;

use crankie::spec::{
    Anchor, Axes, Extend, Fit, Frames, LayerSpec, Pair, Scale, ScatterSpec, SceneSpec, SpriteSpec,
    Whole,
};
use crankie::{Error, Filter};

use super::Draft;
use super::art::Form;
use super::layer::{Below, Design, Placed, Role};
use super::names::stem;
use super::speeds::{Lap, Speeds};
use crate::pixel_art::is_pixel_art;
use crate::wording::short;

/// The frames a second that an animation aims at. Two frames are a blink, and take a second.
const FPS: f64 = 8.0;

/// Fills in the `draft` with these layers, back to front. `written` names a file as the scene must.
pub fn write(
    draft: &mut Draft,
    layers: &[Placed],
    design: Design,
    still: bool,
    written: &dyn Fn(&Path) -> Result<String, Error>,
) -> Result<(), Error> {
    let Design { size, axis } = design;
    let is_pixel_art = is_pixel_art(layers.iter().map(|layer| layer.art.stats));
    // The sky stands still, which makes the loop shorter, unless there is nothing else to move.
    let resting = usize::from(layers.len() > 1 && layers[0].role == Role::Back);
    let laps: Vec<Lap> = layers[resting..].iter().map(|layer| lap(layer, design)).collect();
    // A panorama is seen a screen at a time, and one picture is to be looked at.
    let view = f64::from(size[axis].min(5 * size[1 - axis] / 2));
    let view = if layers.len() == 1 { view / 4.0 } else { view };
    let plan = if is_pixel_art { Speeds::even(&laps, view) } else { Speeds::smooth(&laps, view) };

    draft.spec = SceneSpec {
        size: Some(size.map(f64::from)),
        fit: Some([Fit::Height, Fit::Width][axis]),
        filter: is_pixel_art.then_some(Filter::Nearest),
        ..SceneSpec::default()
    };
    let along = |value: f64| [0, 1].map(|a| if a == axis { value } else { 0.0 });
    // Side-scrollers head right and shooters head up, so the art moves left or down.
    let direction = [-1.0, 1.0][axis];
    let fastest = plan.speeds.last().copied().unwrap_or(1.0);
    let mut names = BTreeSet::new();
    for (index, layer) in layers.iter().enumerate() {
        let rank = index.checked_sub(resting);
        let (speed, lap) = rank.map_or((0.0, 0.0), |rank| (plan.speeds[rank], plan.laps[rank]));
        let own = stem(&layer.art.path);
        let numbered = (2..).map(|number| format!("{own} {number}"));
        let name = std::iter::once(own.clone()).chain(numbered).find(|it| names.insert(it.clone()));
        let mut spec = LayerSpec {
            name,
            velocity: (speed > 0.0 && !still).then_some(along(direction * speed)),
            parallax: Some(Pair(along(short(speed / fastest)))),
            ..placed(layer, design, lap)
        };
        let is_smeared = layer.size != layer.art.size && layer.art.stats.is_plain;
        if is_pixel_art && is_smeared && layer.size[1] != layer.art.size[1] {
            spec.filter = Some(Filter::Linear);
        }
        let files: Vec<String> =
            layer.art.files.iter().map(|file| written(file)).collect::<Result<_, _>>()?;
        draft.layers.push(describe(layer, &files, axis));
        show(layer, files, design, (lap, plan.seconds), &mut spec, &mut draft.spec);
        draft.spec.layers.push(spec);
    }
    let is_animated = layers.iter().any(|layer| layer.art.is_animated);
    draft.loop_seconds = plan.seconds.filter(|_| !still && !is_animated);
    draft.remark = match plan.seconds.map(short) {
        _ if still => "The layers move with the camera only.".into(),
        _ if is_animated => {
            "Render it with --loop, which fits its speeds and animations to a loop.".into()
        }
        Some(seconds) => {
            format!("It loops exactly in {seconds} s: render it with --loop {seconds}.")
        }
        None => {
            "Its speeds step evenly at 30 and 60 fps; --loop nudges them to close a loop.".into()
        }
    };
    Ok(())
}

fn lap(layer: &Placed, Design { size, axis }: Design) -> Lap {
    let art = &layer.art;
    if layer.role == Role::Lone {
        return Lap::AtLeast(f64::from(size[axis] + size[axis] / 8 + layer.size[axis]));
    }
    let rounds = if art.tiles[axis] { 1.0 } else { 2.0 };
    Lap::Fixed(rounds * f64::from(art.crops[axis].size[axis]) * layer.scale()[axis])
}

/// The keys that say where a layer stands, and how it repeats.
fn placed(layer: &Placed, design: Design, lap: f64) -> LayerSpec {
    let only_axis = Axes::Named([design.axis == 0, design.axis == 1]);
    let is_lone = layer.role == Role::Lone;
    let mut spec = LayerSpec {
        repeat: Some(if layer.below == Below::Copies { Axes::Named([true; 2]) } else { only_axis }),
        extend: (layer.below == Below::Extended).then_some(Extend([[false; 2], [false, true]])),
        mirror: (!is_lone && !layer.art.tiles[design.axis]).then_some(only_axis),
        scale: (layer.size != layer.art.size).then(|| Scale::By(layer.scale()).into()),
        ..LayerSpec::default()
    };
    if layer.art.form != Form::Scatter {
        let gap = |a| if a == design.axis { lap - f64::from(layer.size[a]) } else { 0.0 };
        spec.spacing = is_lone.then(|| Pair([0, 1].map(gap)));
        spec.offset = (layer.offset != [0; 2]).then(|| layer.offset.map(f64::from).into());
    }
    if layer.art.is_ragged && layer.offset[1] + layer.size[1] == design.size[1] {
        (spec.anchor, spec.offset) = (Some(Anchor::BottomLeft), None);
    }
    spec
}

/// Sets the keys that say what a layer shows, and adds the sprite that it may need.
fn show(
    layer: &Placed,
    mut files: Vec<String>,
    design: Design,
    (lap, seconds): (f64, Option<f64>),
    spec: &mut LayerSpec,
    scene: &mut SceneSpec,
) {
    let crop = layer.art.crops[design.axis];
    if crop.size != layer.art.size && layer.role != Role::Lone {
        let rect = Some([crop.at[0], crop.at[1], crop.size[0], crop.size[1]].map(Whole));
        for file in &files {
            let sprite = SpriteSpec { image: Some(file.clone()), rect, ..SpriteSpec::default() };
            scene.sprites.insert(file.clone(), sprite);
        }
    }
    match layer.art.form {
        Form::Single => spec.image = files.pop(),
        Form::Sequence => spec.images = Some(files),
        Form::Animation => {
            let count = files.len() as f64;
            let aim = if files.len() == 2 { 2.0 } else { FPS };
            let whole = |seconds: f64| (seconds * aim / count).round().max(1.0) * count / seconds;
            let fps = Some(seconds.map_or(aim, whole));
            let sprite =
                SpriteSpec { frames: Some(Frames::List(files)), fps, ..Default::default() };
            spec.image.clone_from(&spec.name);
            scene.sprites.extend(spec.name.clone().map(|name| (name, sprite)));
        }
        Form::Scatter => {
            let middle = f64::from(layer.offset[1] + layer.size[1] / 2);
            let area = match design.axis {
                0 if layer.offset[1] + layer.size[1] >= design.size[1] => [0.0, middle, lap, 1.0],
                0 => [0.0, f64::from(layer.size[1] / 2), lap, f64::from(design.size[1] / 4 + 1)],
                _ => [0.0, 0.0, design.size[0].into(), lap],
            };
            let count = files.len() as u32;
            spec.scatter = Some(ScatterSpec {
                images: files,
                count: Whole(count),
                area: Some(area),
                min_distance: Some((lap / f64::from(2 * count)).floor()),
                ..ScatterSpec::default()
            });
        }
    }
}

fn describe(layer: &Placed, files: &[String], axis: usize) -> String {
    let (first, last, art) = (&files[0], &files[files.len() - 1], &layer.art);
    let what = match art.form {
        Form::Single => first.clone(),
        Form::Sequence => format!("{}, end to end", files.join(" and ")),
        Form::Animation => format!("{first} to {last}, as {} frames", files.len()),
        Form::Scatter => format!("{first} and {} more of its kind", files.len() - 1),
    };
    let is_lone = layer.role == Role::Lone;
    let notes = [
        (is_lone, ", passing now and then"),
        (layer.size != art.size, ", scaled to the scene"),
        (!is_lone && art.crops[axis].size != art.size, ", without the hairline at its edge"),
        (!is_lone && !art.tiles[axis], ", mirrored as its ends do not meet"),
    ];
    notes.iter().filter(|(holds, _)| *holds).fold(what, |text, (_, note)| text + note)
}

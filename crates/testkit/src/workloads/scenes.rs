//! The scene of each feature. Its art is made for it, and is unlike the art that speed was tuned on.

use std::path::Path;
use std::{fs, io};

use serde_json::{Map, Value, json};

use crate::{Shot, art, with};

const SIZE: [u32; 2] = [1280, 720];

/// A name, and what makes its scene at so many times the usual size.
pub type Feature = (&'static str, fn(&Folder, u32) -> io::Result<Value>);

pub const FEATURES: [Feature; 20] = [
    ("layers", layers),
    ("pixels", |folder, _| layers(folder, 1)),
    ("zoom", layers),
    ("texels", texels),
    ("nearest", |folder, times| pixel_art(folder, times, "nearest")),
    ("sharp", |folder, times| pixel_art(folder, times, "sharp")),
    ("blends", blends),
    ("copies", copies),
    ("scatter", scatter),
    ("animation", animation),
    ("sequence", sequence),
    ("bands", bands),
    ("atlas", atlas),
    ("text", text),
    ("turned", turned),
    ("floor", floor),
    ("tracks", tracks),
    ("blur", blur),
    ("weather", weather),
    ("map", map),
];

/// The output's size, which only `pixels` changes.
pub fn output(feature: &str, times: u32) -> [u32; 2] {
    if feature == "pixels" { with_area([640, 360], times) } else { SIZE }
}

/// Where the art goes.
pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// Saves a picture, and gives its file's name.
    fn save(&self, name: &str, paint: impl FnOnce() -> Shot) -> io::Result<String> {
        let file = format!("{name}.png");
        if !self.0.join(&file).exists() {
            paint().save(&self.0.join(&file))?;
        }
        Ok(file)
    }

    fn ridge(&self, size: [u32; 2], seed: u32) -> io::Result<String> {
        self.save(&format!("ridge-{}x{}-{seed}", size[0], size[1]), || {
            art::ridge(size, seed.into())
        })
    }

    /// A sheet of different ovals, in rows of `columns`.
    fn ovals(&self, side: u32, count: u32, columns: u32) -> io::Result<String> {
        self.save(&format!("ovals-{side}-{count}"), || {
            let ovals: Vec<_> =
                (0..count).map(|seed| art::oval([side; 2], seed.into()).straight()).collect();
            Shot::paint([columns * side, count / columns * side], |x, y| {
                ovals[(y / side * columns + x / side) as usize]
                    [(y % side * side + x % side) as usize]
            })
        })
    }

    /// A scene with a sky behind `layers`.
    fn scene(&self, layers: impl IntoIterator<Item = io::Result<Value>>) -> io::Result<Value> {
        let sky = self.save("sky", || art::waves([900, 720], 11))?;
        let sky = Ok(json!({ "image": sky, "velocity": [-7, 0] }));
        let layers = std::iter::once(sky).chain(layers).collect::<io::Result<Value>>()?;
        Ok(json!({ "size": SIZE, "layer": layers }))
    }
}

/// A size of the same shape, with `times` the area.
fn with_area(size: [u32; 2], times: u32) -> [u32; 2] {
    size.map(|side| (f64::from(side) * f64::from(times).sqrt() / 2.0) as u32 * 2)
}

/// Layer `index` of `count` that stand one below the other, each faster than the last.
fn terrace(index: u32, count: u32, content: Value) -> Value {
    let (speed, drop) = (20.0 + 90.0 * f64::from(index) / f64::from(count), 300 * index / count);
    let layer =
        json!({ "repeat": "x", "anchor": "bottom", "offset": [0, drop], "velocity": [-speed, 0] });
    with(layer, content)
}

fn layers(folder: &Folder, times: u32) -> io::Result<Value> {
    let count = 5 * times;
    folder.scene((0..count).map(|index| {
        Ok(terrace(index, count, json!({ "image": folder.ridge([1111, 600], index)? })))
    }))
}

fn texels(folder: &Folder, times: u32) -> io::Result<Value> {
    let size = with_area([2000, 1080], times);
    let content = json!({ "image": folder.ridge(size, 0)?, "scale": 600.0 / f64::from(size[1]) });
    folder.scene([Ok(terrace(0, 1, content))])
}

fn pixel_art(folder: &Folder, times: u32, filter: &str) -> io::Result<Value> {
    let count = 4 * times;
    folder.scene((0..count).map(|index| {
        let image = folder.ridge([250, 150], index)?;
        Ok(terrace(index, count, json!({ "image": image, "scale": 4, "filter": filter })))
    }))
}

fn blends(folder: &Folder, times: u32) -> io::Result<Value> {
    folder.scene((0..4 * times).map(|index| {
        let paint = match index % 4 {
            0 => json!({ "tint": "#ffc080", "opacity": 0.6 }),
            1 => json!({ "blend": "screen", "opacity": 0.3 }),
            2 => json!({ "blend": "multiply" }),
            _ => return Ok(json!({ "gradient": ["#10204040", "#e0806000", "#ffe0a040"] })),
        };
        let image = json!({ "image": folder.ridge([1111, 600], index % 4)? });
        Ok(terrace(index, 4 * times, with(image, paint)))
    }))
}

fn copies(folder: &Folder, times: u32) -> io::Result<Value> {
    let size = with_area([100, 100], 10 / times).map(|side| side / 4);
    let image = folder.save(&format!("tile-{}", size[0]), || art::oval(size, 3))?;
    let spacing = f64::from(size[0]) / 3.0;
    folder.scene([Ok(
        json!({ "image": image, "spacing": spacing, "mirror": true, "velocity": [-31, 13] }),
    )])
}

fn scatter(folder: &Folder, times: u32) -> io::Result<Value> {
    let image = folder.save("bush", || art::oval([56, 44], 5))?;
    let scatter =
        json!({ "images": [image], "count": 200 * times, "scale": [0.7, 1.3], "flip": true });
    folder.scene([Ok(json!({ "scatter": scatter, "velocity": [-53, 0] }))])
}

fn animation(folder: &Folder, times: u32) -> io::Result<Value> {
    let count = 12 * times;
    let spark = json!({ "image": folder.ovals(64, count, count)?, "frames": count, "fps": 24 });
    let layer = json!({ "scatter": { "images": ["spark"], "count": 100 }, "velocity": [-53, 0] });
    Ok(with(folder.scene([Ok(layer)])?, json!({ "sprites": { "spark": spark } })))
}

fn sequence(folder: &Folder, times: u32) -> io::Result<Value> {
    let images = (0..10 * times).map(|seed| folder.ridge([400, 500], seed));
    let content = json!({ "images": images.collect::<io::Result<Value>>()?, "shuffle": 1, "velocity": [-600, 0] });
    folder.scene([Ok(terrace(0, 1, content))])
}

fn bands(folder: &Folder, times: u32) -> io::Result<Value> {
    let content = json!({
        "image": folder.ridge([1111, 600], 0)?,
        "bands": { "count": 50 * times, "speed": [0.5, 2], "phase": 0.05 },
        "sway": { "by": [4, 0], "period": 2 },
    });
    folder.scene([Ok(terrace(0, 1, content))])
}

fn atlas(folder: &Folder, times: u32) -> io::Result<Value> {
    let (count, columns, side) = (200 * times, 50, 32);
    let frames = (0..count).map(|index| {
        let frame = json!({ "x": index % columns * side, "y": index / columns * side, "w": side, "h": side });
        (format!("pebble{index}x"), json!({ "frame": frame }))
    });
    let frames: Map<_, _> = frames.collect();
    let scatter = json!({ "images": frames.keys().collect::<Vec<_>>(), "count": count });
    let (file, meta) =
        (format!("pebbles-{count}.json"), json!({ "image": folder.ovals(side, count, columns)? }));
    fs::write(folder.0.join(&file), json!({ "frames": frames, "meta": meta }).to_string())?;
    let scene = folder.scene([Ok(json!({ "scatter": scatter, "velocity": [-53, 0] }))])?;
    Ok(with(scene, json!({ "atlases": [file] })))
}

fn text(folder: &Folder, times: u32) -> io::Result<Value> {
    let lines =
        (0..20 * times).map(|line| format!("Line {line} of the credits, which roll on and on"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let layer = json!({ "text": text, "font_size": 28, "color": "white", "repeat": "y", "anchor": "top", "velocity": [0, -40] });
    folder.scene([Ok(layer)])
}

/// The scene of `layers`, with `more` keys in each ridge.
fn ridges_with(folder: &Folder, times: u32, more: Value) -> io::Result<Value> {
    let mut scene = layers(folder, times)?;
    for layer in scene["layer"].as_array_mut().into_iter().flatten().skip(1) {
        *layer = with(layer.take(), more.clone());
    }
    Ok(scene)
}

fn turned(folder: &Folder, times: u32) -> io::Result<Value> {
    ridges_with(folder, times, json!({ "angle": 11, "extend": "bottom" }))
}

fn tracks(folder: &Folder, times: u32) -> io::Result<Value> {
    let track = |values: [Value; 2]| {
        let keys = (0..4 * times).map(|key| json!([key, values[key as usize % 2]]));
        json!({ "keys": keys.collect::<Value>(), "period": 4 * times, "ease": "smooth" })
    };
    let (tint, haze) =
        (track([json!("white"), json!("#446")]), track([json!("#abc0"), json!("#789a")]));
    ridges_with(
        folder,
        1,
        json!({ "tint": tint, "haze": haze, "speed": track([json!(1), json!(3)]) }),
    )
}

fn blur(folder: &Folder, times: u32) -> io::Result<Value> {
    ridges_with(folder, 1, json!({ "blur": 2 * times }))
}

fn floor(folder: &Folder, times: u32) -> io::Result<Value> {
    let size = with_area([200, 200], times);
    let image = folder.save(&format!("floor-{}", size[0]), || art::waves(size, 4))?;
    folder.scene([Ok(
        json!({ "image": image, "perspective": { "horizon": 360 }, "velocity": [9, 200] }),
    )])
}

fn weather(folder: &Folder, times: u32) -> io::Result<Value> {
    let image = folder.save("drop", || art::oval([4, 24], 6))?;
    let scatter = json!({ "images": [image], "count": 1000 * times, "speed": [0.7, 1.3], "opacity": [0.3, 0.8] });
    folder.scene([Ok(json!({ "scatter": scatter, "angle": 12, "velocity": [0, 900] }))])
}

fn map(folder: &Folder, times: u32) -> io::Result<Value> {
    let (image, file) =
        (folder.save("tiles", || art::waves([64, 16], 8))?, format!("cells-{times}.json"));
    fs::write(folder.0.join(&file), art::packed_map([400 * times, 45], &image))?;
    folder.scene([Ok(json!({ "map": { "file": file }, "repeat": "x", "velocity": [-200, 0] }))])
}

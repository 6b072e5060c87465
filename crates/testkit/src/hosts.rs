//! The one set of scenes that goes through every host, to be compared with `crankie render`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Value, json};

use crate::{art, with};

/// A scene on disk, and the moment at which to compare it. Every frame is opaque.
#[derive(Clone, Debug)]
pub struct HostScene {
    /// The one thing that it shows.
    pub name: &'static str,
    /// Its JSON file, which has PNG files beside it.
    pub path: PathBuf,
    /// The output's size, which is also the design size.
    pub size: [u32; 2],
    /// In seconds.
    pub time: f64,
    /// The camera's position.
    pub camera: [f64; 2],
    /// The camera's zoom.
    pub zoom: f64,
}

const SIZE: [u32; 2] = [480, 270];
/// It leaves every moving layer between two pixels.
const TIME: f64 = 1.013;

/// Writes the scenes and their art into `folder`, with a list of them in `index.json`.
pub fn write_host_scenes(folder: &Path) -> io::Result<Vec<HostScene>> {
    fs::create_dir_all(folder)?;
    let art = [
        ("sky", art::waves([300, 270], 1)),
        ("far", art::ridge([400, 200], 2)),
        ("near", art::ridge([333, 120], 3)),
        ("tile", art::waves([70, 70], 4)),
        ("tiny", art::noise([3, 3], 5)),
        ("large", art::ridge([1500, 800], 6)),
        ("pixels", art::patches([40, 24], 7)),
        ("oval", art::oval([48, 36], 8)),
        ("other-oval", art::oval([48, 36], 9)),
    ];
    for (name, shot) in art {
        shot.save(&folder.join(format!("{name}.png")))?;
    }
    fs::write(folder.join("tiles.json"), art::packed_map([48, 15], "tile.png"))?;
    let mut written = Vec::new();
    for (name, layers) in [upright(), turning(), changing()].concat() {
        let sprites = json!({ "blink": { "frames": ["oval.png", "other-oval.png"], "fps": 3 } });
        let params = json!({ "storm": { "keys": [[0, 0], [2, 1]] } });
        let scene = json!({ "size": SIZE, "params": params, "background": "#203050", "sprites": sprites, "layer": layers });
        let path = folder.join(format!("{name}.json"));
        fs::write(&path, format!("{scene:#}"))?;
        let (camera, zoom) =
            if name == "far-camera" { ([1e9 + 0.3, 10.0], 1.3) } else { ([0.0; 2], 1.0) };
        written.push(HostScene { name, path, size: SIZE, time: TIME, camera, zoom });
    }
    let index = written.iter().map(|HostScene { name, size, time, camera, zoom, .. }| {
        json!({ "name": name, "file": format!("{name}.json"), "size": size, "time": time, "camera": camera, "zoom": zoom })
    });
    fs::write(folder.join("index.json"), format!("{:#}", index.collect::<Value>()))?;
    Ok(written)
}

fn sky() -> Value {
    json!({ "name": "sky", "image": "sky.png", "velocity": [-7, 0], "parallax": 0.1 })
}

fn hills(more: Value) -> Value {
    with(
        json!({ "image": "far.png", "repeat": "x", "anchor": "bottom", "velocity": [-30, 0] }),
        more,
    )
}

fn upright() -> Vec<(&'static str, Value)> {
    let sky = sky();
    let ridge = |name: &str, speed: f64, more: Value| {
        let layer =
            json!({ "name": name, "image": format!("{name}.png"), "velocity": [-speed, 0] });
        with(hills(layer), more)
    };
    let (far, near) =
        (ridge("far", 30.0, json!({ "parallax": 0.5 })), ridge("near", 53.0, json!({})));
    let scatter = json!({ "images": ["oval.png", "blink"], "count": 30, "seed": 7, "scale": [0.7, 1.4], "flip": true });
    let sway = json!({ "by": [4, 0], "period": 2 });
    vec![
        ("parallax", json!([sky, far, near])),
        ("far-camera", json!([sky, far, near])),
        (
            "fractional-period",
            json!([{ "image": "tile.png", "scale": 1.434, "velocity": [-20, 7] }]),
        ),
        ("tiny-tile", json!([{ "image": "tiny.png", "velocity": [-20.3, 7.4] }])),
        ("shrunk", json!([sky, ridge("large", 30.0, json!({ "scale": 0.23 }))])),
        (
            "nearest",
            json!([{ "image": "pixels.png", "filter": "nearest", "scale": 5, "velocity": [-30, 7] }]),
        ),
        (
            "sharp",
            json!([{ "image": "pixels.png", "filter": "sharp", "scale": 6, "velocity": [-30, 7] }]),
        ),
        (
            "tint",
            json!([
                sky,
                ridge("far", 30.0, json!({ "tint": "#ff8040" })),
                ridge("near", 53.0, json!({ "opacity": 0.5 }))
            ]),
        ),
        (
            "gradient",
            json!([{ "gradient": ["#102040", "#e08060", "#ffe0a0"] }, near, { "color": "#ffffff30" }]),
        ),
        ("add", json!([sky, ridge("far", 30.0, json!({ "blend": "add", "opacity": 0.4 }))])),
        ("screen", json!([sky, ridge("far", 30.0, json!({ "blend": "screen" }))])),
        ("multiply", json!([sky, ridge("far", 30.0, json!({ "blend": "multiply" }))])),
        (
            "mirror-extend",
            json!([
                sky,
                ridge(
                    "near",
                    53.0,
                    json!({ "mirror": true, "extend": "bottom", "offset": [0, -60] })
                )
            ]),
        ),
        (
            "spacing",
            json!([sky, { "image": "blink", "spacing": [21.5, 13], "velocity": [-30, 7] }]),
        ),
        (
            "sequence",
            json!([sky, { "images": ["far.png", "near.png"], "repeat": "x", "anchor": "bottom-left", "velocity": [-230, 0] }]),
        ),
        ("scatter", json!([sky, { "scatter": scatter, "velocity": [-53, 0] }])),
        (
            "bands",
            json!([
                sky,
                ridge(
                    "far",
                    30.0,
                    json!({ "bands": { "count": 20, "speed": [0.5, 2], "phase": 0.1 }, "sway": sway })
                )
            ]),
        ),
    ]
}

fn turning() -> Vec<(&'static str, Value)> {
    let sky = sky();
    let floor = json!({ "horizon": 120, "fade": 20 });
    let trees = json!({ "images": ["oval.png"], "count": 6, "area": [-100, 0, 680, 270] });
    vec![
        ("turned-pattern", json!([{ "image": "tile.png", "angle": 30, "velocity": [-20, 7] }])),
        ("turned-hills", json!([sky, hills(json!({ "angle": -8, "extend": "bottom" }))])),
        (
            "spinning",
            json!([
                { "gradient": ["#102040", "#e08060"], "angle": 20 },
                { "image": "tile.png", "repeat": "none", "anchor": "center", "spin": 25, "scale": 2 },
            ]),
        ),
        (
            "floor",
            json!([
                sky,
                { "image": "tile.png", "perspective": floor, "velocity": [5, 40] },
                { "scatter": trees, "repeat": "y", "perspective": floor, "velocity": [0, 40] },
            ]),
        ),
    ]
}

fn changing() -> Vec<(&'static str, Value)> {
    let sky = sky();
    let snow = json!({
        "images": ["oval.png"], "count": 60, "speed": [0.5, 2], "opacity": [0.4, 1], "spin": [-40, 40],
        "flutter": { "by": [9, 0], "period": 3 }, "amount": { "by": "storm" },
    });
    let dawn = json!({ "keys": [[0, ["#102040", "#402060"]], [3, ["#4080c0", ["#ffc080", 0.8]]]] });
    vec![
        (
            "haze",
            json!([sky, hills(json!({ "tint": "#ffc080", "haze": "#a0c0ff80", "opacity": 0.9 }))]),
        ),
        (
            "blur",
            json!([sky, hills(json!({ "blur": 3 })), { "image": "tile.png", "repeat": "none", "offset": [40, 30], "blur": 2 }]),
        ),
        (
            "tracks",
            json!([{ "gradient": dawn }, hills(json!({
                "tint": { "keys": [[0, "white"], [1, "#446"]], "by": "storm" },
                "speed": { "keys": [[0, 0], [2, 3, "smooth"]] },
            }))]),
        ),
        (
            "map",
            json!([sky, { "map": { "file": "tiles.json" }, "repeat": "x", "scale": 1.3, "velocity": [-470, 0] }]),
        ),
        ("weather", json!([sky, { "scatter": snow, "velocity": [-10, 60] }])),
    ]
}

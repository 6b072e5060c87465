//! Random scenes that use every key, each the same for its seed.

use crankie_core::{Backdrop, View};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Shot, art, view, with_art};

/// How large a random scene's art is on the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scales {
    /// Harsh art at one texel to a pixel.
    One,
    /// Harsh art, enlarged by any factor.
    Enlarged,
    /// Smooth art like real layers, shrunk or enlarged, under any fit and zoom.
    Any,
}

/// A random scene at a random moment, and a view of it.
pub struct Case {
    /// The scene, with its time, camera and zoom set.
    pub backdrop: Backdrop,
    /// The output.
    pub view: View,
    /// The seed on the first line, and then all that it led to.
    pub description: String,
}

const PICTURES: [&str; 4] = ["a", "b", "c", "d"];
const ANCHORS: [&str; 9] = [
    "top-left",
    "top",
    "top-right",
    "left",
    "center",
    "right",
    "bottom-left",
    "bottom",
    "bottom-right",
];

impl Case {
    /// The case of this seed.
    pub fn new(seed: u64, scales: Scales) -> Self {
        let mut dice = Hash { rng: Rng::with_seed(seed), scales };
        let art = PICTURES.map(|name| (name, dice.picture()));
        let view = view(dice.rng.u32(1..260), dice.rng.u32(1..70));
        let view = if scales == Scales::Any {
            crate::view(view.size()[0] + 120, view.size()[1] + 80)
        } else {
            view
        };
        let scene = dice.scene();
        let spec = serde_json::from_value(scene.clone()).expect("the keys are right");
        let mut backdrop = Backdrop::new(with_art(&spec, &art).expect("the scene is valid"));
        let (time, [x, y]) = (dice.number(-20.0, 20.0), dice.pair(-30.0, 30.0));
        let zoom = match scales {
            Scales::One => 1.0,
            Scales::Enlarged => dice.number(1.0, 2.0),
            Scales::Any => dice.number(0.7, 1.5),
        };
        backdrop
            .seek(time)
            .and(backdrop.set_camera(x, y))
            .and(backdrop.set_zoom(zoom))
            .expect("plain numbers");
        let description = format!(
            "{scales:?} {seed}\n{scene}\n{art:?}\n{view:?} time {time} camera {x},{y} zoom {zoom}"
        );
        Self { backdrop, view, description }
    }
}

struct Hash {
    rng: Rng,
    scales: Scales,
}

impl Hash {
    fn picture(&mut self) -> Shot {
        let seed = self.rng.u64(..1 << 32);
        if self.scales == Scales::Any {
            let size = [self.rng.u32(90..260), self.rng.u32(70..140)];
            return self.pick(&[art::waves, art::ridge, art::ridge, art::oval])(size, seed);
        }
        let widest = self.pick(&[4, 40, 300, 300]);
        let size = [self.rng.u32(1..=widest), self.rng.u32(1..=widest.min(50))];
        self.pick(&[art::noise, art::patches, art::patches, art::ridge])(size, seed)
    }

    fn scene(&mut self) -> Value {
        let mut scene = json!({
            "filter": self.pick(&["linear", "linear", "nearest", "sharp"]),
            "sprites": {
                "moving": { "frames": ["a", "b", "c"], "fps": 3 },
                "cut": { "image": "d", "rect": [0, 0, 1, 1] },
            },
            "layer": (0..self.rng.usize(1..=4)).map(|_| self.layer()).collect::<Vec<_>>(),
        });
        self.sometimes(&mut scene, "background", Self::color);
        if self.scales == Scales::Any {
            scene["size"] = json!(self.pair(150.0, 300.0));
            scene["fit"] =
                json!(self.pick(&["cover", "contain", "width", "height", "none", "integer"]));
            scene["align"] = json!(self.pick(&ANCHORS));
        }
        scene
    }

    fn layer(&mut self) -> Value {
        let mut layer = self.content();
        layer["velocity"] = json!(self.pair(-3.0, 3.0));
        layer["repeat"] = json!(self.pick(&["both", "both", "x", "x", "y", "none"]));
        self.sometimes(&mut layer, "parallax", |dice| json!(dice.pair(-0.5, 1.5)));
        self.sometimes(&mut layer, "origin", |dice| json!(dice.pair(-20.0, 20.0)));
        self.sometimes(&mut layer, "follow_zoom", |dice| json!(dice.number(0.0, 1.5)));
        self.sometimes(&mut layer, "offset", |dice| json!(dice.pair(-20.0, 20.0)));
        self.sometimes(&mut layer, "anchor", |dice| json!(dice.pick(&ANCHORS)));
        self.sometimes(&mut layer, "mirror", |dice| json!(dice.pick(&["both", "x", "y"])));
        self.sometimes(&mut layer, "flip", |dice| json!(dice.pick(&["both", "x", "y"])));
        self.sometimes(&mut layer, "spacing", |dice| {
            json!(dice.pair(-5.0, 20.0).map(|gap| if gap < 1.0 { 0.0 } else { gap }))
        });
        self.sometimes(&mut layer, "extend", |dice| {
            dice.pick(&[json!(true), json!("bottom"), json!("left")])
        });
        self.sometimes(&mut layer, "clamp", |_| json!(true));
        self.sometimes(&mut layer, "opacity", |dice| json!(dice.rng.f64()));
        self.sometimes(&mut layer, "tint", Self::color);
        self.sometimes(&mut layer, "blend", |dice| {
            json!(dice.pick(&["add", "screen", "multiply"]))
        });
        self.sometimes(&mut layer, "filter", |dice| {
            json!(dice.pick(&["linear", "nearest", "sharp"]))
        });
        self.sometimes(&mut layer, "sway", |dice| {
            json!({ "by": dice.pair(-6.0, 6.0), "period": dice.number(1.0, 9.0), "phase": dice.rng.f64() })
        });
        self.sometimes(&mut layer, "bands", |dice| {
            json!({ "count": dice.rng.u32(1..12), "speed": dice.pair(0.0, 2.0), "phase": dice.number(0.0, 0.2) })
        });
        match self.scales {
            Scales::One => {}
            Scales::Enlarged => layer["scale"] = json!(self.pair(1.0, 5.0)),
            Scales::Any if self.rng.bool() => layer["scale"] = json!(self.pair(0.4, 2.0)),
            Scales::Any => {
                layer["scale"] = json!(self.pick(&["width", "height", "cover", "shrink"]))
            }
        }
        layer
    }

    fn content(&mut self) -> Value {
        match self.rng.u8(..12) {
            0 => json!({ "color": self.color() }),
            1 => json!({ "gradient": [self.color(), self.color(), self.color()] }),
            2 => json!({ "image": self.pick(&["moving", "moving", "cut"]) }),
            3..=5 => {
                let mut layer = json!({ "images": self.pictures() });
                self.sometimes(&mut layer, "shuffle", |dice| json!(dice.rng.i32(..)));
                self.sometimes(&mut layer, "lead_in", Self::pictures);
                layer
            }
            6 | 7 => {
                let area = [self.pair(-20.0, 20.0), self.pair(120.0, 300.0)].concat();
                let mut scatter =
                    json!({ "images": self.pictures(), "count": self.rng.u32(..6), "area": area });
                scatter["seed"] = json!(self.rng.i32(..));
                self.sometimes(&mut scatter, "min_distance", |dice| json!(dice.number(0.0, 20.0)));
                self.sometimes(&mut scatter, "flip", |_| json!("both"));
                self.sometimes(&mut scatter, "endless", |_| json!(true));
                if self.scales != Scales::One {
                    self.sometimes(&mut scatter, "scale", |_| json!([1.0, 1.6]));
                }
                json!({ "scatter": scatter })
            }
            _ => json!({ "image": self.pick(&PICTURES) }),
        }
    }

    fn pictures(&mut self) -> Value {
        (0..self.rng.usize(1..=3)).map(|_| self.pick(&["a", "b", "c", "d", "moving"])).collect()
    }

    fn color(&mut self) -> Value {
        let alpha = if self.rng.bool() { 255 } else { self.rng.u8(..) };
        json!(format!("#{:06x}{alpha:02x}", self.rng.u32(..1 << 24)))
    }

    /// Often a whole number or a half, since ties are where renderers part.
    fn number(&mut self, least: f64, most: f64) -> f64 {
        let number = least + (most - least) * self.rng.f64();
        if self.rng.u8(..3) == 0 {
            ((number * 2.0).round() / 2.0).clamp(least, most)
        } else {
            number
        }
    }

    fn pair(&mut self, least: f64, most: f64) -> [f64; 2] {
        [self.number(least, most), self.number(least, most)]
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn sometimes(&mut self, table: &mut Value, key: &str, value: impl FnOnce(&mut Self) -> Value) {
        if self.rng.u8(..4) == 0 {
            table[key] = value(self);
        }
    }
}

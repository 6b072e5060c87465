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

/// What a random scene has besides upright, steady layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    /// Nothing.
    Plain,
    /// Layers that turn, and a camera that may.
    Turned,
    /// Floors and ceilings, under a camera that may turn.
    Floors,
    /// Tracks, parameters, haze, blur and weather.
    Living,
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
        Self::with_features(seed, scales, Features::Plain)
    }

    /// The case of this seed, with more keys.
    pub fn with_features(seed: u64, scales: Scales, features: Features) -> Self {
        let mut draw = Generator { rng: Rng::with_seed(seed), scales };
        let art = PICTURES.map(|name| (name, draw.picture()));
        let view = view(draw.rng.u32(1..260), draw.rng.u32(1..70));
        let view = if scales == Scales::Any {
            crate::view(view.size()[0] + 120, view.size()[1] + 80)
        } else {
            view
        };
        let mut scene = draw.scene();
        draw.add_features(&mut scene, features);
        let spec = serde_json::from_value(scene.clone()).expect("the keys are right");
        let mut backdrop = Backdrop::new(with_art(&spec, &art).expect("the scene is valid"));
        let (time, [x, y]) = (draw.number(-20.0, 20.0), draw.pair(-30.0, 30.0));
        let zoom = match scales {
            Scales::One => 1.0,
            Scales::Enlarged => draw.number(1.0, 2.0),
            Scales::Any => draw.number(0.7, 1.5),
        };
        backdrop
            .seek(time)
            .and(backdrop.set_camera(x, y))
            .and(backdrop.set_zoom(zoom))
            .expect("plain numbers");
        let description = format!(
            "{features:?} {scales:?} {seed}\n{scene}\n{art:?}\n{view:?} time {time} camera {x},{y} zoom {zoom}"
        );
        Self { backdrop, view, description }
    }
}

struct Generator {
    rng: Rng,
    scales: Scales,
}

impl Generator {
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
        self.sometimes(&mut layer, "parallax", |draw| json!(draw.pair(-0.5, 1.5)));
        self.sometimes(&mut layer, "origin", |draw| json!(draw.pair(-20.0, 20.0)));
        self.sometimes(&mut layer, "follow_zoom", |draw| json!(draw.number(0.0, 1.5)));
        self.sometimes(&mut layer, "offset", |draw| json!(draw.pair(-20.0, 20.0)));
        self.sometimes(&mut layer, "anchor", |draw| json!(draw.pick(&ANCHORS)));
        self.sometimes(&mut layer, "mirror", |draw| json!(draw.pick(&["both", "x", "y"])));
        self.sometimes(&mut layer, "flip", |draw| json!(draw.pick(&["both", "x", "y"])));
        self.sometimes(&mut layer, "spacing", |draw| {
            json!(draw.pair(-5.0, 20.0).map(|gap| if gap < 1.0 { 0.0 } else { gap }))
        });
        self.sometimes(&mut layer, "extend", |draw| {
            draw.pick(&[json!(true), json!("bottom"), json!("left")])
        });
        self.sometimes(&mut layer, "clamp", |_| json!(true));
        self.sometimes(&mut layer, "opacity", |draw| json!(draw.rng.f64()));
        self.sometimes(&mut layer, "tint", Self::color);
        self.sometimes(&mut layer, "blend", |draw| {
            json!(draw.pick(&["add", "screen", "multiply"]))
        });
        self.sometimes(&mut layer, "filter", |draw| {
            json!(draw.pick(&["linear", "nearest", "sharp"]))
        });
        self.sometimes(&mut layer, "sway", |draw| {
            json!({ "by": draw.pair(-6.0, 6.0), "period": draw.number(1.0, 9.0), "phase": draw.rng.f64() })
        });
        self.sometimes(&mut layer, "bands", |draw| {
            json!({ "count": draw.rng.u32(1..12), "speed": draw.pair(0.0, 2.0), "phase": draw.number(0.0, 0.2) })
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

    fn add_features(&mut self, scene: &mut Value, features: Features) {
        let add = match features {
            Features::Plain => return,
            Features::Turned => Self::turn,
            Features::Floors => Self::recede,
            Features::Living => Self::animate,
        };
        scene["layer"].as_array_mut().into_iter().flatten().for_each(|layer| add(self, layer));
        if features != Features::Living {
            return self.sometimes(scene, "camera_angle", Self::angle);
        }
        let (storm, light) = (self.track(|draw| json!(draw.rng.f64())), self.track(Self::color));
        scene["params"] = json!({ "storm": storm, "light": light });
        self.sometimes(scene, "speed", Self::speed);
        self.sometimes(scene, "background", |draw| draw.driven(Self::color));
    }

    fn turn(&mut self, layer: &mut Value) {
        layer["angle"] = self.angle();
        self.sometimes(layer, "spin", |draw| json!(draw.number(-9.0, 9.0)));
        self.sometimes(layer, "pivot", |draw| json!(draw.pair(-0.2, 1.2)));
        self.sometimes(layer, "follow_angle", |draw| json!(draw.number(-1.0, 1.0)));
    }

    fn recede(&mut self, layer: &mut Value) {
        let horizon = self.number(0.0, 150.0);
        let near = horizon + self.number(40.0, 120.0) * self.pick(&[1.0, 1.0, -1.0]);
        layer["perspective"] = json!({ "horizon": horizon, "near": near });
        self.sometimes(&mut layer["perspective"], "fade", |draw| json!(draw.number(0.0, 40.0)));
        if layer.get("scatter").is_some() {
            // Standing pictures have no bands, and the reference is slow to draw thousands.
            (layer["bands"], layer["repeat"]) = (json!({ "count": 1 }), json!("y"));
        }
    }

    fn animate(&mut self, layer: &mut Value) {
        layer["haze"] = self.driven(Self::color);
        self.sometimes(layer, "tint", |_| json!({ "by": "light" }));
        self.sometimes(layer, "opacity", |draw| draw.driven(|draw| json!(draw.rng.f64())));
        self.sometimes(layer, "offset", |draw| draw.driven(|draw| json!(draw.pair(-20.0, 20.0))));
        self.sometimes(layer, "speed", Self::speed);
        self.sometimes(layer, "visible", |draw| json!(draw.rng.u8(..4) > 0));
        if self.scales != Scales::One {
            self.sometimes(layer, "scale", |draw| draw.driven(|draw| json!(draw.pair(1.0, 2.0))));
        }
        if self.scales == Scales::Any {
            self.sometimes(layer, "blur", |draw| json!(draw.number(0.0, 3.0)));
        }
        if layer.get("color").is_some() {
            layer["color"] = self.driven(Self::color);
        }
        if layer.get("gradient").is_some() {
            layer["gradient"] = self.driven(|draw| {
                json!([draw.color(), [draw.color(), draw.number(0.2, 0.8)], draw.color()])
            });
        }
        if let Some(scatter) = layer.get_mut("scatter") {
            (scatter["speed"], scatter["opacity"]) = (json!([0.5, 3]), json!([0.3, 1]));
            self.sometimes(scatter, "angle", |_| json!([-40, 100]));
            self.sometimes(scatter, "spin", |_| json!([-20, 20]));
            self.sometimes(
                scatter,
                "flutter",
                |draw| json!({ "by": draw.pair(0.0, 9.0), "period": 3 }),
            );
            self.sometimes(
                scatter,
                "twinkle",
                |draw| json!({ "depth": draw.rng.f64(), "period": 2 }),
            );
            self.sometimes(scatter, "amount", |_| json!({ "by": "storm" }));
        }
    }

    /// Often a quarter turn, or close to none.
    fn angle(&mut self) -> Value {
        let any = 720.0 * self.rng.f64() - 360.0;
        json!(self.pick(&[any, any, any, any / 100.0, 90.0, 180.0]))
    }

    fn speed(&mut self) -> Value {
        self.track(|draw| json!(draw.number(-1.0, 3.0)))
    }

    fn track(&mut self, value: impl Fn(&mut Self) -> Value) -> Value {
        let eases = ["linear", "smooth", "in", "out"];
        let keys = [-9.3, -1.1, 4.7, 12.9].map(|at| json!([at, value(self), self.pick(&eases)]));
        let mut track = json!({ "keys": keys });
        self.sometimes(&mut track, "period", |draw| json!(draw.number(23.0, 30.0)));
        track
    }

    /// A track that runs by the time or by a parameter.
    fn driven(&mut self, value: impl Fn(&mut Self) -> Value) -> Value {
        match self.rng.bool() {
            true => self.track(value),
            false => json!({ "keys": [[0, value(self)], [1, value(self)]], "by": "storm" }),
        }
    }

    fn content(&mut self) -> Value {
        match self.rng.u8(..12) {
            0 => json!({ "color": self.color() }),
            1 => json!({ "gradient": [self.color(), self.color(), self.color()] }),
            2 => json!({ "image": self.pick(&["moving", "moving", "cut"]) }),
            3..=5 => {
                let mut layer = json!({ "images": self.pictures() });
                self.sometimes(&mut layer, "shuffle", |draw| json!(draw.rng.i32(..)));
                self.sometimes(&mut layer, "lead_in", Self::pictures);
                layer
            }
            6 | 7 => {
                let area = [self.pair(-20.0, 20.0), self.pair(120.0, 300.0)].concat();
                let mut scatter =
                    json!({ "images": self.pictures(), "count": self.rng.u32(..6), "area": area });
                scatter["seed"] = json!(self.rng.i32(..));
                self.sometimes(&mut scatter, "min_distance", |draw| json!(draw.number(0.0, 20.0)));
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
    fn number(&mut self, min: f64, max: f64) -> f64 {
        let number = min + (max - min) * self.rng.f64();
        if self.rng.u8(..3) == 0 { ((number * 2.0).round() / 2.0).clamp(min, max) } else { number }
    }

    fn pair(&mut self, min: f64, max: f64) -> [f64; 2] {
        [self.number(min, max), self.number(min, max)]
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

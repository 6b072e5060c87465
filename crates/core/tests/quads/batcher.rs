//! A host with nothing but textures and rectangles. It fails if a list breaks a promise.

use std::collections::HashMap;
use std::ops::RangeBounds;

use crankie_core::quads::{Alpha, DrawList, Host, Quad, Quads, Source, Texture, TextureId};
use crankie_core::{Backdrop, Blend, View};
use crankie_testkit::Shot;

type Level = [f64; 4];

/// A GPU, and then each kind of host that lacks something.
pub fn hosts() -> [Host; 4] {
    let gpu = Host::default();
    [
        gpu,
        Host { texture_limit: 64, ..gpu },
        Host { tints: false, splits_solid: false, ..gpu },
        Host { alpha: Alpha::Straight, ..gpu },
    ]
}

/// One frame on a new host.
pub fn drawn(host: Host, backdrop: &Backdrop, view: &View) -> Shot {
    Batcher::new(host).frame(backdrop, view)
}

pub struct Batcher {
    pub quads: Quads,
    screen: Screen,
}

struct Screen {
    host: Host,
    textures: HashMap<TextureId, (Shot, bool)>,
    size: [u32; 2],
    pixels: Vec<Level>,
}

impl Batcher {
    pub fn new(host: Host) -> Self {
        let screen = Screen { host, textures: HashMap::new(), size: [0; 2], pixels: Vec::new() };
        Self { quads: Quads::new(host).unwrap(), screen }
    }

    pub fn frame(&mut self, backdrop: &Backdrop, view: &View) -> Shot {
        self.begin(view);
        self.draw(backdrop, view, ..);
        self.shot()
    }

    pub fn begin(&mut self, view: &View) {
        for id in self.quads.begin_frame() {
            self.screen.textures.remove(id).expect("a dropped texture exists");
        }
        let held = self.screen.textures.values().map(|(shot, _)| 4 * shot.pixels.len() as u64);
        assert_eq!(self.quads.texture_bytes(), held.sum::<u64>());
        self.screen.size = view.size();
        self.screen.pixels = vec![[0.0; 4]; (view.size()[0] * view.size()[1]) as usize];
    }

    pub fn draw(&mut self, backdrop: &Backdrop, view: &View, layers: impl RangeBounds<usize>) {
        self.screen.draw(self.quads.list(backdrop, view, layers));
    }

    pub fn draw_sprite(&mut self, backdrop: &Backdrop, view: &View, name: &str, at: [f64; 2]) {
        self.screen.draw(self.quads.sprite(backdrop, view, name, at, 0).unwrap());
    }

    pub fn shot(&self) -> Shot {
        let pixels = self.screen.pixels.iter().map(|pixel| pixel.map(|level| level.round() as u8));
        Shot { size: self.screen.size, pixels: pixels.collect() }
    }
}

impl Screen {
    fn draw(&mut self, list: DrawList<'_>) {
        for texture in list.textures {
            check_sheets(texture, &self.host);
            let made = (Shot::new(texture.size, &texture.pixels()), texture.smooth);
            assert!(self.textures.insert(texture.id, made).is_none(), "an id is in use");
        }
        list.quads.iter().for_each(|quad| self.quad(quad));
    }

    fn quad(&mut self, quad: &Quad) {
        let (texture, smooth) = &self.textures[&quad.texture];
        let [left, top, width, height] = quad.dest;
        assert!(lies_within(quad.dest.map(|n| n as f32), self.size), "{quad:?}");
        assert!(lies_within(quad.source, texture.size), "{quad:?} in {texture:?}");
        assert!(self.host.tints || quad.color[..3].iter().all(|&level| level >= quad.color[3]));
        let uv = quad.uv(texture.size).map(f64::from);
        let texel = |a: usize, pixel: u32| {
            let along = (f64::from(pixel) + 0.5) / f64::from(quad.dest[a + 2]);
            (uv[a] + (uv[a + 2] - uv[a]) * along) * f64::from(texture.size[a])
        };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let sample = sample(texture, *smooth, [texel(0, x), texel(1, y)]);
            let mut s: Level =
                std::array::from_fn(|c| sample[c] * f64::from(quad.color[c]) / 255.0);
            if self.host.alpha == Alpha::Straight {
                s = [s[0] * s[3] / 255.0, s[1] * s[3] / 255.0, s[2] * s[3] / 255.0, s[3]];
            }
            let kept = 1.0 - s[3] / 255.0;
            let pixel = &mut self.pixels[((top + y) * self.size[0] + left + x) as usize];
            for (d, s) in pixel.iter_mut().zip(s) {
                *d = match quad.blend {
                    _ if quad.solid => s,
                    Blend::Normal => s + *d * kept,
                    Blend::Add => (s + *d).min(255.0),
                    Blend::Screen => s + *d - s * *d / 255.0,
                    Blend::Multiply => s * *d / 255.0 + *d * kept,
                };
            }
        }
    }
}

/// With no wrap mode: a texel outside the texture is a failure.
fn sample(texture: &Shot, smooth: bool, at: [f64; 2]) -> Level {
    if !smooth {
        return texture.at(at[0] as u32, at[1] as u32).map(f64::from);
    }
    let [x, y] = at.map(|at| at - 0.5);
    assert!(x >= 0.0 && y >= 0.0, "a sample at {at:?} reads outside its texture");
    let row = |y: u32| {
        let [a, b] = [0, 1].map(|step| texture.at(x as u32 + step, y).map(f64::from));
        mix(a, b, x.fract())
    };
    mix(row(y as u32), row(y as u32 + 1), y.fract())
}

fn mix(a: Level, b: Level, share: f64) -> Level {
    std::array::from_fn(|channel| a[channel] + (b[channel] - a[channel]) * share)
}

fn lies_within(rect: [f32; 4], size: [u32; 2]) -> bool {
    (0..2).all(|a| rect[a] >= 0.0 && rect[a + 2] > 0.0 && rect[a] + rect[a + 2] <= size[a] as f32)
}

/// What a host that carries out the copies itself relies on.
fn check_sheets(texture: &Texture, host: &Host) {
    assert_eq!(texture.sheets.last().unwrap().size, texture.size);
    for (index, sheet) in texture.sheets.iter().enumerate() {
        assert!(
            sheet.size.iter().all(|side| (1..=host.texture_limit).contains(side)),
            "{:?}",
            sheet.size
        );
        let mut written = vec![false; (sheet.size[0] * sheet.size[1]) as usize];
        for blit in &sheet.copies {
            assert!(lies_within(blit.to.map(|n| n as f32), sheet.size));
            match &blit.source {
                Source::Image(image) => assert!(lies_within(blit.from, image.size())),
                Source::Sheet(read) => {
                    assert!(lies_within(blit.from, texture.sheets[..index][*read].size))
                }
                Source::Color(_) => {}
            }
            let [left, top, width, height] = blit.to;
            for y in top..top + height {
                let row = &mut written[(y * sheet.size[0] + left) as usize..][..width as usize];
                assert!(!row.contains(&true), "copies overlap");
                row.fill(true);
            }
        }
    }
}

//! Draws triangles as a cheap GPU does, and rectangles as a 2D canvas does.

use crankie_core::quads::{Alpha, BlendFactor, Rectangle, Vertex};
use crankie_testkit::Shot;

type Level = [f64; 4];

/// The coarsest grid to which a GPU may snap vertices.
const SUBPIXELS: i64 = 16;

/// The state of one draw call.
pub struct Sampler<'a> {
    pub texture: &'a Shot,
    pub smooth: bool,
    pub alpha: Alpha,
    pub factors: [BlendFactor; 2],
}

pub struct Surface {
    pub size: [u32; 2],
    pixels: Vec<Level>,
}

impl Surface {
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, pixels: vec![[0.0; 4]; (size[0] * size[1]) as usize] }
    }

    pub fn shot(&self) -> Shot {
        let pixels = self.pixels.iter().map(|pixel| pixel.map(|level| level.round() as u8));
        Shot { size: self.size, pixels: pixels.collect() }
    }

    /// Fills the pixels whose centres it holds, or has on its top or left edge.
    pub fn triangle(&mut self, vertices: [Vertex; 3], sampler: &Sampler<'_>) {
        for Vertex { position, .. } in vertices {
            assert!(
                (0..2).all(|a| (0.0..=self.size[a] as f32).contains(&position[a])),
                "{vertices:?}"
            );
        }
        let points = vertices.map(|v| v.position.map(|at| (at * SUBPIXELS as f32).round() as i64));
        let edge = |[a, b]: [[i64; 2]; 2], p: [i64; 2]| {
            (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
        };
        let edges = [1, 2, 0].map(|from| [points[from], points[(from + 1) % 3]]);
        let area = edge(edges[2], points[2]);
        assert!(area >= 0, "{vertices:?} runs counter-clockwise");
        let [columns, rows] = [0, 1].map(|a| {
            let along = points.iter().map(|point| point[a]);
            along.clone().min().unwrap() / SUBPIXELS
                ..(along.max().unwrap() + SUBPIXELS - 1) / SUBPIXELS
        });
        let owns_tie = edges.map(|[a, b]| b[1] < a[1] || (b[1] == a[1] && b[0] > a[0]));
        for (x, y) in rows.filter(|_| area > 0).flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let centre = [x, y].map(|pixel| pixel * SUBPIXELS + SUBPIXELS / 2);
            let weights = [0, 1, 2].map(|corner| edge(edges[corner], centre));
            if (0..3).any(|corner| weights[corner] < i64::from(!owns_tie[corner])) {
                continue;
            }
            let mixed = |value: &dyn Fn(&Vertex) -> f64| {
                (0..3).map(|i| value(&vertices[i]) * weights[i] as f64).sum::<f64>() / area as f64
            };
            let at =
                [0, 1].map(|a| mixed(&|v| v.uv[a].into()) * f64::from(sampler.texture.size[a]));
            let color = std::array::from_fn(|c| mixed(&|v| v.color[c].into()));
            let added = std::array::from_fn(|c| mixed(&|v| v.added[c].into()));
            self.blend([x as u32, y as u32], sampler.shade(at, color, added), sampler);
        }
    }

    /// Smooths every edge that is not on a whole pixel, so turned neighbours would leave a seam.
    pub fn rectangle(&mut self, rectangle: &Rectangle, sampler: &Sampler<'_>) {
        let [a, b, c, d, e, f] = rectangle.transform.map(f64::from);
        let (source, dest) = (rectangle.source.map(f64::from), rectangle.dest.map(f64::from));
        let is_turned = b != 0.0 || (a, d) == (-1.0, -1.0);
        assert_eq!(rectangle.transformed, rectangle.transform != [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
        assert!(lies_within(rectangle.source, sampler.texture.size), "{rectangle:?}");
        let is_whole = dest.iter().all(|side| side.fract() == 0.0);
        let is_sprite = rectangle.transformed && dest[0] < 0.0;
        assert!(is_turned || is_sprite || (is_whole && lies_within(rectangle.dest, self.size)));
        let [columns, rows] = [0, 1].map(|axis| {
            let along = rectangle.corners().map(|corner| corner[axis]).into_iter();
            let [min, max] = [f32::min, f32::max].map(|pick| along.clone().reduce(pick).unwrap());
            min as u32..self.size[axis].min(max.ceil() as u32)
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let [dx, dy] = [f64::from(x) + 0.5 - e, f64::from(y) + 0.5 - f];
            let within = [a * dx + b * dy - dest[0], c * dx + d * dy - dest[1]];
            let covered = |i: usize| (within[i].min(dest[i + 2] - within[i]) + 0.5).clamp(0.0, 1.0);
            let coverage = covered(0) * covered(1);
            if coverage > 0.0 {
                let at = [0, 1].map(|i| {
                    let at = source[i] + within[i] * source[i + 2] / dest[i + 2];
                    let last = f64::from(sampler.texture.size[i]) - 0.501;
                    if is_turned { at.clamp(0.5, last) } else { at }
                });
                let [color, added] = [rectangle.color, rectangle.added].map(|c| c.map(f64::from));
                let level = sampler.shade(at, color, added).map(|level| level * coverage);
                self.blend([x, y], level, sampler);
            }
        }
    }

    fn blend(&mut self, [x, y]: [u32; 2], source: Level, sampler: &Sampler<'_>) {
        for (d, s) in self.pixels[(y * self.size[0] + x) as usize].iter_mut().zip(source) {
            let [of_source, of_dest] = sampler.factors.map(|factor| match factor {
                BlendFactor::Zero => 0.0,
                BlendFactor::One => 1.0,
                BlendFactor::OneMinusSrc => 1.0 - s / 255.0,
                BlendFactor::OneMinusSrcAlpha => 1.0 - source[3] / 255.0,
                BlendFactor::Dst => *d / 255.0,
            });
            *d = (s * of_source + *d * of_dest).min(255.0);
        }
    }
}

impl Sampler<'_> {
    /// The premultiplied colour of a pixel that shows the texels `at` a position.
    fn shade(&self, at: [f64; 2], color: Level, added: Level) -> Level {
        let texel = self.sample(at);
        let weight = if self.alpha == Alpha::Straight { 255.0 } else { texel[3] };
        let s: Level = std::array::from_fn(|c| (texel[c] * color[c] + weight * added[c]) / 255.0);
        match self.alpha {
            Alpha::Premultiplied => s,
            Alpha::Straight => {
                [s[0] * s[3] / 255.0, s[1] * s[3] / 255.0, s[2] * s[3] / 255.0, s[3]]
            }
        }
    }

    /// With no wrap mode: a texel outside the texture is a failure.
    fn sample(&self, at: [f64; 2]) -> Level {
        if !self.smooth {
            return self.texture.at(at[0] as u32, at[1] as u32).map(f64::from);
        }
        let [x, y] = at.map(|at| at - 0.5);
        assert!(x >= 0.0 && y >= 0.0, "a sample at {at:?} reads outside its texture");
        let row = |y: u32| {
            let [a, b] = [0, 1].map(|step| self.texture.at(x as u32 + step, y).map(f64::from));
            mix(a, b, x.fract())
        };
        mix(row(y as u32), row(y as u32 + 1), y.fract())
    }
}

fn mix(a: Level, b: Level, share: f64) -> Level {
    std::array::from_fn(|channel| a[channel] + (b[channel] - a[channel]) * share)
}

pub fn lies_within(rect: [f32; 4], size: [u32; 2]) -> bool {
    (0..2).all(|a| rect[a] >= 0.0 && rect[a + 2] > 0.0 && rect[a] + rect[a + 2] <= size[a] as f32)
}

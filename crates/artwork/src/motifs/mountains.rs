//! Mountains, modelled as a height field and shaded in flat tones like a poster.

use crate::paint::*;

/// A summit: x, distance behind the front of the range (0 to [`DEPTH`]) and height, in pixels.
pub type Summit = (f32, f32, f32);

/// How far a range reaches from front to back, in pixels.
const DEPTH: f32 = 640.0;

/// How far up the picture the ground rises for each pixel of distance.
const TILT: f32 = 0.16;

/// A point on a mountain's side, to be coloured.
pub struct Slope {
    /// Its place in the picture.
    pub at: Point,
    /// How steeply it falls to the right; negative if it faces left.
    pub facing: f32,
    /// Whether snow lies on it.
    pub snowy: bool,
}

/// A range that tiles sideways and stands on the bottom of its picture.
pub struct Range<'a> {
    /// Picks the crags.
    pub seed: u32,
    /// The picture's width and height.
    pub size: (f32, f32),
    /// The main peaks.
    pub summits: &'a [Summit],
    /// The height at which snow begins.
    pub snow_line: f32,
}

impl Range<'_> {
    /// Paints each column from front to back, at twice the size to smooth the edges.
    pub fn paint(&self, color: impl Fn(&Slope) -> Color) -> Canvas {
        let (width, bottom) = self.size;
        let drifts = Noise::new(self.seed + 2, width, 20.0);
        let mut canvas = Canvas::pixel_art(2.0 * width, 2.0 * bottom);
        for column in 0..canvas.width() as u32 {
            let x = column as f32 / 2.0;
            let mut painted_to = canvas.height();
            for z in (0..DEPTH as u32).map(|z| z as f32) {
                let height = self.height(x, z);
                let y = bottom - 2.0 - height - z * TILT;
                let top = (2.0 * y).round();
                if top >= painted_to {
                    continue;
                }
                let fall = (self.height(x - 1.5, z) - self.height(x + 1.5, z)) / 3.0;
                let drift = drifts.faceted(x + fall * 30.0, y * 0.3);
                let snowy = height + 52.0 * drift - 14.0 * fall.abs() > self.snow_line;
                let slope = Slope { at: (x, y), facing: fall, snowy };
                canvas.fill(rect(column as f32, top, 1.0, painted_to - top), color(&slope));
                painted_to = top;
            }
        }
        canvas.halved()
    }

    /// The highest of several cones, each with zigzag spurs running down from its top.
    fn height(&self, x: f32, z: f32) -> f32 {
        let width = self.size.0;
        let facets = |seed, size| Noise::new(self.seed + seed, width, size).faceted(x, z);
        let crooked_x = x + 20.0 * facets(1, 64.0) + 5.0 * facets(3, 22.0);
        let cone = |&(summit_x, summit_z, height): &Summit| {
            let (dx, dz) = (wrapped_offset(crooked_x, summit_x, width), z - summit_z);
            let (distance, bearing) = (dx.hypot(dz), dx.atan2(-dz));
            if distance > 2.5 * height {
                return 0.0;
            }
            let spurs = |size| {
                Noise::new(self.seed + summit_x as u32, TAU, size)
                    .faceted(bearing, distance / 700.0)
            };
            let ridge_toward_us = 0.3 * (bearing - 0.15).sin().abs();
            let reach =
                distance * (0.8 + ridge_toward_us + 0.16 * spurs(0.45) + 0.085 * spurs(0.15));
            height * (1.2 * (-reach / height).exp() - 0.2)
        };
        let mass = self.summits.iter().map(cone).fold(0.0, f32::max);
        (mass + (facets(4, 90.0) + 0.3 * facets(5, 26.0)) * (mass * 0.06).min(14.0))
            * ease(0.0, 60.0, z)
    }
}

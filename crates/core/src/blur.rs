//! The Gaussian blur of a picture.

use std::sync::Arc;

use crate::{Error, Image, Picture, per_axis};

/// Box filters in a row. Five come within 1.5 levels of a Gaussian, at any width for one cost.
const PASSES: usize = 5;
/// Lines that are filtered side by side, so that the sums vectorise.
const LINES: usize = 16;

type Texel = [u8; 4];
type Lanes = [f32; 4 * LINES];

/// What lies beyond a picture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Wrap,
    Mirror,
    Clamp,
    /// The picture grows by a margin, which is clear but on a side that extends.
    Grow {
        extend: [bool; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blur {
    /// The standard deviation along each axis, in texels.
    pub sigma: [f64; 2],
    pub borders: [Border; 2],
}

impl Blur {
    /// How far it spreads a texel along axis `a`.
    pub fn radius(&self, a: usize) -> u32 {
        (3.0 * self.sigma[a]).ceil() as u32
    }

    /// The texels by which a picture grows on each side.
    pub fn margin(&self) -> [u32; 2] {
        per_axis(
            |a| if matches!(self.borders[a], Border::Grow { .. }) { self.radius(a) } else { 0 },
        )
    }

    pub fn apply(&self, picture: &Picture) -> Result<Picture, Error> {
        picture.check_readable()?;
        let (inner, margin) = (picture.size(), self.margin());
        let size = per_axis(|a| inner[a] + 2 * margin[a]);
        Image::check_size(size)?;
        let [width, height] = size.map(|side| side as usize);
        let [left, top] = margin.map(|side| side as usize);
        let mut texels = vec![[0; 4]; width * height];
        for (y, row) in (0..inner[1]).zip(texels.chunks_mut(width).skip(top)) {
            picture.read_row(y, &mut row[left..width - left]);
        }
        self.along(0, &mut texels, [width, height], [1, width]);
        self.along(1, &mut texels, [height, width], [width, 1]);
        let image = Image::from_premultiplied(size[0], size[1], texels.into_flattened())?;
        Ok(Picture::whole(Arc::new(image)))
    }

    /// Blurs `lines` lines of `length` texels. `strides` step along a line and to the next.
    fn along(
        &self,
        a: usize,
        texels: &mut [Texel],
        [length, lines]: [usize; 2],
        strides: [usize; 2],
    ) {
        let kernel = BoxFilter::new(self.sigma[a].powi(2) / PASSES as f64);
        let (padding, margin) = (PASSES * (kernel.radius + 1), self.margin()[a] as usize);
        let sources: Vec<_> = (0..length + 2 * padding)
            .map(|at| {
                self.borders[a].source(at as i64 - (padding + margin) as i64, length - 2 * margin)
            })
            .collect();
        let (mut from, mut to) = (Vec::new(), Vec::new());
        for first in (0..lines).step_by(LINES) {
            let index = |at: usize, line: usize| at * strides[0] + (first + line) * strides[1];
            let count = LINES.min(lines - first);
            from.clear();
            from.extend(sources.iter().map(|source| {
                let mut gathered = [[0; 4]; LINES];
                if let Some(at) = source {
                    (0..count).for_each(|line| gathered[line] = texels[index(margin + at, line)]);
                }
                std::array::from_fn(|lane| f32::from(gathered.as_flattened()[lane]))
            }));
            if margin == 0 && from.iter().all(|lanes| *lanes == from[0]) {
                continue;
            }
            for _ in 0..PASSES {
                kernel.apply(&from, &mut to);
                std::mem::swap(&mut from, &mut to);
            }
            for (at, lanes) in from.iter().enumerate() {
                // Pushing the fraction out of the mantissa rounds, and vectorises where `as` does not.
                let levels = lanes.map(|level| (level.max(0.0) + (1 << 23) as f32).to_bits() as u8);
                let blurred = levels.as_chunks().0.iter().take(count);
                blurred.enumerate().for_each(|(line, texel)| texels[index(at, line)] = *texel);
            }
        }
    }
}

impl Border {
    /// Which of `length` texels lies at `at`, unless it is clear there.
    fn source(self, at: i64, length: usize) -> Option<usize> {
        let length = length as i64;
        let clamped = at.clamp(0, length - 1);
        let source = match self {
            Self::Wrap => at.rem_euclid(length),
            Self::Mirror => at.rem_euclid(2 * length).min((-1 - at).rem_euclid(2 * length)),
            Self::Grow { extend } if at != clamped && !extend[usize::from(at > 0)] => return None,
            Self::Clamp | Self::Grow { .. } => clamped,
        };
        Some(source as usize)
    }
}

/// A box with a fraction of one more texel at each end, so that it can have any variance.
struct BoxFilter {
    radius: usize,
    /// The weights of each texel within the radius, and of the two just beyond it.
    inner: f32,
    outer: f32,
}

impl BoxFilter {
    fn new(variance: f64) -> Self {
        let radius = ((12.0 * variance + 1.0).sqrt() / 2.0 - 0.5).floor();
        let width = 2.0 * radius + 1.0;
        let fraction = width * (radius * (radius + 1.0) - 3.0 * variance)
            / (6.0 * (variance - (radius + 1.0).powi(2)));
        let inner = 1.0 / (width + 2.0 * fraction);
        Self { radius: radius as usize, inner: inner as f32, outer: (fraction * inner) as f32 }
    }

    /// The result lacks the ends, where the box does not fit.
    fn apply(&self, from: &[Lanes], to: &mut Vec<Lanes>) {
        let width = 2 * self.radius + 1;
        let mut sum = [0.0; 4 * LINES];
        for lanes in &from[1..=width] {
            sum.iter_mut().zip(lanes).for_each(|(sum, level)| *sum += level);
        }
        to.resize(from.len() - width - 1, sum);
        for (window, out) in from.windows(width + 2).zip(to) {
            let (before, first, after) = (&window[0], &window[1], &window[width + 1]);
            for lane in 0..4 * LINES {
                out[lane] = sum[lane] * self.inner + (before[lane] + after[lane]) * self.outer;
                sum[lane] += after[lane] - first[lane];
            }
        }
    }
}

//! A picture whose edges join, so that whatever is painted on it tiles.

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::{CLEAR, Color};

/// A colour, or a function from a pixel's centre to one.
pub trait Paint {
    /// The colour at a point.
    fn at(&self, x: f32, y: f32) -> Color;
}

impl Paint for Color {
    fn at(&self, _: f32, _: f32) -> Color {
        *self
    }
}

impl<F: Fn(f32, f32) -> Color> Paint for F {
    fn at(&self, x: f32, y: f32) -> Color {
        self(x, y)
    }
}

/// Paint that leaves by the right edge comes back at the left.
#[derive(Clone)]
pub struct Canvas {
    size: [i32; 2],
    pixels: Vec<Color>,
    wraps_vertically: bool,
    smooth_edges: bool,
}

impl Canvas {
    /// A clear canvas that tiles sideways.
    pub fn new(width: f32, height: f32) -> Self {
        let size = [width as i32, height as i32];
        let pixels = vec![CLEAR; (size[0] * size[1]) as usize];
        Self { size, pixels, wraps_vertically: false, smooth_edges: true }
    }

    /// A clear canvas that tiles in both directions.
    pub fn torus(width: f32, height: f32) -> Self {
        Self { wraps_vertically: true, ..Self::new(width, height) }
    }

    /// A clear canvas on which a shape covers a pixel wholly or not at all.
    pub fn pixel_art(width: f32, height: f32) -> Self {
        Self { smooth_edges: false, ..Self::new(width, height) }
    }

    /// Pictures of one size side by side: the frames of an animation.
    pub fn strip(count: u32, frame: impl Fn(f32) -> Self) -> Self {
        let frames: Vec<Self> = (0..count).map(|i| frame(i as f32 / count as f32)).collect();
        let mut strip = Self::new(frames[0].width() * count as f32, frames[0].height());
        for (i, frame) in frames.iter().enumerate() {
            strip.draw(frame, i as f32 * frame.width(), 0.0);
        }
        strip
    }

    /// A clear canvas like this one.
    pub fn blank(&self) -> Self {
        Self { pixels: vec![CLEAR; self.pixels.len()], ..*self }
    }

    /// In pixels.
    pub fn width(&self) -> f32 {
        self.size[0] as f32
    }

    /// In pixels.
    pub fn height(&self) -> f32 {
        self.size[1] as f32
    }

    /// The pixel under a point. The top and bottom rows go on for ever, unless they join.
    pub fn get(&self, x: f32, y: f32) -> Color {
        let y = if self.wraps_vertically { y } else { y.clamp(0.0, self.height() - 1.0) };
        self.index(x.floor() as i32, y.floor() as i32).map_or(CLEAR, |i| self.pixels[i])
    }

    /// Paints a shape.
    pub fn fill(&mut self, shape: Path, paint: impl Paint) {
        self.cover(&shape, |below, coverage, x, y| paint.at(x, y).fade(coverage).over(below));
    }

    /// Paints a shape, but only where there is paint already.
    pub fn stain(&mut self, shape: Path, paint: impl Paint) {
        self.cover(&shape, |below, coverage, x, y| paint.at(x, y).fade(coverage).atop(below));
    }

    /// Cuts a shape out.
    pub fn erase(&mut self, shape: Path) {
        self.cover(&shape, |below, coverage, _, _| below.fade(1.0 - coverage));
    }

    /// Paints the whole canvas.
    pub fn wash(&mut self, paint: impl Paint) {
        self.map(|below, x, y| paint.at(x, y).over(below));
    }

    /// Paints wherever there is paint already: haze and light.
    pub fn glaze(&mut self, paint: impl Paint) {
        self.map(
            |below, x, y| if below.alpha() > 0.0 { paint.at(x, y).atop(below) } else { below },
        );
    }

    /// Paints the edges that face a light in the direction `(dx, dy)`, that many pixels deep.
    pub fn rim(&mut self, dx: f32, dy: f32, paint: impl Paint) {
        let before = self.clone();
        self.glaze(|x, y| paint.at(x, y).fade(1.0 - before.get(x + dx, y + dy).alpha()));
    }

    /// Lays another canvas over this one, with its top-left corner at a whole pixel.
    pub fn draw(&mut self, other: &Self, x: f32, y: f32) {
        let (x, y) = (x.round(), y.round());
        let bounds = super::rect(x, y, other.width(), other.height());
        self.fill(bounds, |here_x, here_y| other.get(here_x - x, here_y - y));
    }

    /// Replaces each pixel by a function of its colour and its centre.
    pub fn map(&mut self, change: impl Fn(Color, f32, f32) -> Color) {
        let width = self.size[0] as usize;
        for (i, pixel) in self.pixels.iter_mut().enumerate() {
            *pixel = change(*pixel, (i % width) as f32 + 0.5, (i / width) as f32 + 0.5);
        }
    }

    /// Half the size, each pixel the mean of four.
    pub fn halved(&self) -> Self {
        let mut half = Self::new(self.width() / 2.0, self.height() / 2.0);
        let pair = |x: f32, y| self.get(x - 0.5, y).mix(self.get(x + 0.5, y), 0.5);
        half.wash(|x, y| pair(2.0 * x, 2.0 * y - 0.5).mix(pair(2.0 * x, 2.0 * y + 0.5), 0.5));
        half
    }

    /// Rows of straight-alpha bytes, from the top.
    pub fn to_straight_rgba(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.to_straight_rgba()).collect()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let [width, height] = self.size;
        let y = if self.wraps_vertically { y.rem_euclid(height) } else { y };
        (0..height).contains(&y).then(|| (y * width + x.rem_euclid(width)) as usize)
    }

    /// Calls `change(pixel, coverage, x, y)` under a shape, with x and y not yet wrapped.
    fn cover(&mut self, shape: &Path, change: impl Fn(Color, f32, f32, f32) -> Color) {
        let Some(bounds) = shape.bounds().round_out() else { return };
        let Some(mut mask) = Mask::new(bounds.width() + 1, bounds.height() + 1) else { return };
        let to_mask = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(shape, FillRule::Winding, self.smooth_edges, to_mask);
        for (row, y) in mask.data().chunks(mask.width() as usize).zip(bounds.y()..) {
            for (&coverage, x) in
                row.iter().zip(bounds.x()..).filter(|(coverage, _)| **coverage > 0)
            {
                if let Some(i) = self.index(x, y) {
                    let coverage = f32::from(coverage) / 255.0;
                    self.pixels[i] =
                        change(self.pixels[i], coverage, x as f32 + 0.5, y as f32 + 0.5);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{rect, rgb};

    #[test]
    fn paint_that_leaves_one_edge_comes_back_at_the_other() {
        let mut canvas = Canvas::new(4.0, 1.0);
        canvas.fill(rect(3.0, 0.0, 2.0, 5.0), rgb(0xff8000));
        assert_eq!(
            canvas.to_straight_rgba(),
            [[255, 128, 0, 255], [0; 4], [0; 4], [255, 128, 0, 255]].concat()
        );
    }

    #[test]
    fn a_glaze_changes_colour_and_keeps_coverage() {
        let mut canvas = Canvas::new(1.0, 1.0);
        canvas.wash(rgb(0x000000).fade(0.2));
        canvas.glaze(rgb(0xffffff).fade(0.4));
        assert_eq!(canvas.to_straight_rgba(), [102, 102, 102, 51]);
    }
}

//! Pictures that may change with time.

use std::sync::Arc;

use crate::number::POSITIVE;
use crate::{Error, Image, Picture, Time, limits, per_axis};

/// One picture, or several of one size that play in a loop. Cloning it copies no frames.
#[derive(Clone, Debug)]
pub struct Sprite {
    frames: Arc<[Arc<Picture>]>,
    /// When each frame ends, in seconds from the start of the loop.
    ends: Arc<[f64]>,
    density: f64,
    margin: [u32; 2],
}

impl Sprite {
    /// The frame rate of an animation that states none.
    pub const DEFAULT_FPS: f64 = 12.0;

    /// A sprite that never changes.
    pub fn still(picture: impl Into<Arc<Picture>>) -> Self {
        Self {
            frames: [picture.into()].into(),
            ends: [1.0 / Self::DEFAULT_FPS].into(),
            density: 1.0,
            margin: [0; 2],
        }
    }

    /// A loop of pictures, each with its duration in seconds. Pictures of different sizes share
    /// their top-left corner.
    pub fn animated(frames: Vec<(Arc<Picture>, f64)>) -> Result<Self, Error> {
        if !(1..=limits::FRAMES).contains(&frames.len()) {
            let (max, count) = (limits::FRAMES, frames.len());
            return Err(Error::new(format!("an animation takes 1 to {max} frames, not {count}")));
        }
        let size = per_axis(|a| frames.iter().fold(0, |max, (frame, _)| frame.size()[a].max(max)));
        let (mut pictures, mut ends, mut end) = (Vec::new(), Vec::new(), 0.0);
        for (frame, seconds) in frames {
            end += POSITIVE.check("duration", seconds)?;
            pictures.push(padded(&frame, size, [0, 0]));
            ends.push(end);
        }
        Ok(Self { frames: pictures.into(), ends: ends.into(), density: 1.0, margin: [0; 2] })
    }

    /// The same sprite with `density` texels to a scene unit: 2 for art drawn at twice its size.
    pub fn with_density(self, density: f64) -> Result<Self, Error> {
        Ok(Self { density: POSITIVE.check("density", density)?, ..self })
    }

    /// The same sprite, of which `margin` texels on each side reach beyond its tile. They are
    /// drawn, but anchors, scales and repeats go by the rest.
    pub fn with_margin(self, margin: [u32; 2]) -> Result<Self, Error> {
        let ([x, y], [width, height]) = (margin, self.texels());
        if x >= width.div_ceil(2) || y >= height.div_ceil(2) {
            let message =
                format!("a margin of [{x}, {y}] leaves nothing of {width}×{height} texels");
            return Err(Error::new(message));
        }
        Ok(Self { margin, ..self })
    }

    /// The texels on each side that reach beyond its tile.
    pub fn margin(&self) -> [u32; 2] {
        self.margin
    }

    /// Texels to a scene unit.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// The width and height, in texels, with the margins.
    pub fn texels(&self) -> [u32; 2] {
        self.frames[0].size()
    }

    /// The width and height of its tile, in scene units.
    pub fn size(&self) -> [f64; 2] {
        per_axis(|a| f64::from(self.texels()[a] - 2 * self.margin[a]) / self.density)
    }

    /// The frames in order. There is at least one.
    pub fn frames(&self) -> &[Arc<Picture>] {
        &self.frames
    }

    /// How long each frame shows, in seconds.
    pub fn durations(&self) -> impl Iterator<Item = f64> {
        let starts = [0.0].into_iter().chain(self.ends.iter().copied());
        self.ends.iter().zip(starts).map(|(end, start)| end - start)
    }

    /// The length of the loop, in seconds.
    pub fn period(&self) -> f64 {
        self.ends[self.ends.len() - 1]
    }

    /// The frame that shows at `time`, for a loop that began `phase` cycles before time 0.
    pub fn frame_at(&self, time: Time, phase: f64) -> &Arc<Picture> {
        &self.frames[self.frame_index(time, phase)]
    }

    pub(crate) fn frame_index(&self, time: Time, phase: f64) -> usize {
        if self.frames.len() == 1 {
            return 0;
        }
        // Rounding, to a tick or in a sum of durations, must not hold a frame back at its start.
        let slack = Time(2).seconds() + time.seconds().abs() * 1e-13;
        let into_loop = (time.seconds() + slack + phase * self.period()).rem_euclid(self.period());
        self.ends.partition_point(|&end| end <= into_loop) % self.frames.len()
    }

    /// The same sprite with x and y swapped if it is `transposed`, and then flipped along each axis.
    pub fn oriented(&self, transposed: bool, flip: [bool; 2]) -> Self {
        let mut sprite = self.map_frames(|frame| {
            let frame = Picture::clone(frame);
            Arc::new(if transposed { frame.transposed() } else { frame }.flipped(flip))
        });
        sprite.margin.rotate_left(transposed.into());
        sprite
    }

    /// The same frames, each lasting `factor` times as long.
    pub(crate) fn stretched(&self, factor: f64) -> Self {
        Self { ends: self.ends.iter().map(|end| end * factor).collect(), ..self.clone() }
    }

    /// Its first frame alone.
    pub(crate) fn held(&self) -> Self {
        Self { frames: self.frames[..1].into(), ends: self.ends[..1].into(), ..self.clone() }
    }

    /// The same timing, density and margin, with as many other frames.
    pub(crate) fn with_frames(&self, frames: Vec<Arc<Picture>>) -> Self {
        Self { frames: frames.into(), ..self.clone() }
    }

    /// The same timing and density, with each frame changed alike.
    pub(crate) fn map_frames(&self, change: impl FnMut(&Arc<Picture>) -> Arc<Picture>) -> Self {
        self.with_frames(self.frames.iter().map(change).collect())
    }

    /// Each frame put at `at` on a clear picture of `size`.
    pub(crate) fn padded(&self, size: [u32; 2], at: [u32; 2]) -> Self {
        self.map_frames(|frame| padded(frame, size, at))
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::still(Picture::whole(Arc::new(image)))
    }
}

fn padded(picture: &Arc<Picture>, size: [u32; 2], at: [u32; 2]) -> Arc<Picture> {
    if picture.size() == size {
        return picture.clone();
    }
    Arc::new(Picture::joined(size, [(Picture::clone(picture), at)]))
}

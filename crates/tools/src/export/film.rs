//! A scene as a run of frames, for the encoders.

use std::ops::Range;

use crankie::{Backdrop, Frame, Renderer, Target, Time, View};
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};

use super::timeline::Timeline;
use crate::encode::{Footage, Pass, Pixel};
use crate::parallel;

/// Draws frames on demand, into buffers that it reuses.
pub struct Film {
    pub(super) timeline: Timeline,
    playback: Playback,
    frame: Frame,
    /// A frame of a dissolve; empty until there is one.
    mixed: Vec<Pixel>,
    resized: Option<Resized>,
    on_progress: Box<dyn FnMut(Progress)>,
}

/// How far a pass through a film's frames has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub pass: Pass,
    /// Frames dealt with.
    pub done: u64,
    /// Frames in all.
    pub total: u64,
}

struct Playback {
    backdrop: Backdrop,
    renderer: Renderer,
    over_black: bool,
}

struct Resized {
    image: Image<'static>,
    resizer: Resizer,
    options: ResizeOptions,
}

impl Film {
    /// Frames of `backdrop` at the size of `view`; `over_black` for an encoder that ignores alpha.
    pub(super) fn new(
        backdrop: Backdrop,
        view: View,
        timeline: Timeline,
        over_black: bool,
    ) -> Self {
        let playback = Playback { backdrop, renderer: Renderer::new(), over_black };
        let (frame, on_progress) = (Frame::new(view), Box::new(drop));
        Self { timeline, frame, playback, mixed: Vec::new(), resized: None, on_progress }
    }

    /// Has `listener` told whenever an encoder gets on.
    pub fn on_progress(&mut self, listener: impl FnMut(Progress) + 'static) {
        self.on_progress = Box::new(listener);
    }

    /// The size that the scene is drawn at, before any resizing.
    pub(super) fn drawn_size(&self) -> [u32; 2] {
        self.frame.view().size()
    }

    /// Resizes each frame after it is drawn. Unless `smooth`, no new colours appear.
    pub(super) fn resize(&mut self, size @ [width, height]: [u32; 2], smooth: bool) {
        let method =
            if smooth { ResizeAlg::Convolution(FilterType::Hamming) } else { ResizeAlg::Nearest };
        self.resized = (size != self.drawn_size()).then(|| Resized {
            image: Image::new(width, height, PixelType::U8x4),
            resizer: Resizer::new(),
            options: ResizeOptions::new().resize_alg(method),
        });
    }
}

impl Footage for Film {
    fn size(&self) -> [u32; 2] {
        self.resized
            .as_ref()
            .map_or(self.drawn_size(), |resized| [resized.image.width(), resized.image.height()])
    }

    fn numbers(&self) -> Range<u64> {
        self.timeline.numbers.clone()
    }

    fn fps(&self) -> f64 {
        self.timeline.fps
    }

    fn progress(&mut self, pass: Pass, done: u64) {
        let total = self.count();
        (self.on_progress)(Progress { pass, done, total });
    }

    fn frame(&mut self, number: u64) -> &[Pixel] {
        let moment = self.timeline.moment(number);
        self.playback.draw(moment.time, &mut self.frame.target());
        let mut pixels = self.frame.bytes().as_chunks().0;
        if let Some((time, share)) = moment.dissolve {
            self.mixed.resize(pixels.len(), [0; 4]);
            let target = Target::new(self.mixed.as_flattened_mut(), *self.frame.view());
            self.playback.draw(time, &mut target.expect("it is as large as the frame"));
            dissolve(&mut self.mixed, pixels, 1.0 - share, self.playback.over_black);
            pixels = &self.mixed;
        }
        let [width, height] = self.frame.view().size();
        let Some(Resized { image, resizer, options }) = &mut self.resized else { return pixels };
        let drawn = ImageRef::new(width, height, pixels.as_flattened(), PixelType::U8x4)
            .expect("a frame has its size");
        resizer.resize(&drawn, image, &*options).expect("both pictures are RGBA");
        image.buffer().as_chunks().0
    }
}

impl Playback {
    fn draw(&mut self, time: Time, target: &mut Target<'_>) {
        self.backdrop.seek_to(time);
        if self.over_black {
            self.renderer.render(&self.backdrop, target);
        } else {
            self.renderer.render_straight(&self.backdrop, target);
        }
    }
}

/// Gives `other` a `share` of each pixel. Unless all are taken as `solid`, colours count by their
/// alpha, so that a clear pixel has no say.
fn dissolve(pixels: &mut [Pixel], other: &[Pixel], share: f64, solid: bool) {
    const WHOLE: u32 = 256;
    const PIXELS_PER_TASK: usize = 1 << 14;
    let share = (share * f64::from(WHOLE)).round() as u32;
    let mix = |a: Pixel, b: Pixel| {
        let alpha = |pixel: Pixel| u32::from(if solid { u8::MAX } else { pixel[3] });
        let [of_a, of_b] = [alpha(a) * (WHOLE - share), alpha(b) * share];
        let total = (of_a + of_b).max(1);
        let channel = |i: usize| {
            ((u32::from(a[i]) * of_a + u32::from(b[i]) * of_b + total / 2) / total) as u8
        };
        [channel(0), channel(1), channel(2), ((total + WHOLE / 2) / WHOLE) as u8]
    };
    let tasks = pixels.chunks_mut(PIXELS_PER_TASK).zip(other.chunks(PIXELS_PER_TASK));
    parallel::map(tasks, |(pixels, other)| {
        for (pixel, &other) in pixels.iter_mut().zip(other).filter(|(a, b)| **a != **b) {
            *pixel = mix(*pixel, other);
        }
    });
}

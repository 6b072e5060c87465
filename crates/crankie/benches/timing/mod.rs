//! Times cases in turn, so that the machine's moods touch all alike and ratios hold.

use std::hint::black_box;
use std::time::Instant;

use crankie::{Backdrop, Frame, Renderer, View};
use crankie_testkit::workloads::median;

const ROUNDS: usize = 5;
const FRAMES_TO_A_ROUND: usize = 24;

/// Something that makes one frame each time it is called.
pub struct Case {
    name: String,
    pixels: f64,
    frame: Box<dyn FnMut() + Send>,
}

impl Case {
    /// One plain copy of a frame.
    pub fn copy(view: View) -> Self {
        let source = vec![1_u8; Frame::new(view).bytes().len()];
        let mut target = source.clone();
        Self::new("plain copy", view, move || black_box(&mut target).copy_from_slice(&source))
    }

    /// Plays a scene at 60 frames a second.
    pub fn playing(name: &str, backdrop: Backdrop, view: View) -> Self {
        Self::controlled(name, backdrop, view, |_| {})
    }

    /// Plays a scene, and lets `control` change it before each frame.
    pub fn controlled(
        name: &str,
        backdrop: Backdrop,
        view: View,
        control: impl FnMut(&mut Backdrop) + Send + 'static,
    ) -> Self {
        Self::with_renderer(name, Renderer::new(), backdrop, view, control)
    }

    pub fn with_renderer(
        name: &str,
        mut renderer: Renderer,
        mut backdrop: Backdrop,
        view: View,
        mut control: impl FnMut(&mut Backdrop) + Send + 'static,
    ) -> Self {
        let mut frame = Frame::new(view);
        backdrop.step(1.013).unwrap();
        Self::new(name, view, move || {
            backdrop.step(1.0 / 60.0).unwrap();
            control(&mut backdrop);
            renderer.render(&backdrop, &mut frame.target());
        })
    }

    /// The same case on a pool of its own. All others run on one thread.
    #[allow(dead_code, reason = "not every benchmark uses threads")]
    pub fn on_threads(mut self, count: usize) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        Self { frame: Box::new(move || pool.install(&mut self.frame)), ..self }
    }

    fn new(name: &str, view: View, frame: impl FnMut() + Send + 'static) -> Self {
        let pixels = view.size().map(f64::from).iter().product();
        Self { name: name.to_owned(), pixels, frame: Box::new(frame) }
    }
}

/// Prints each case's median time, and its cost per pixel beside those of the first two cases.
pub fn compare(title: &str, mut cases: Vec<Case>) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..ROUNDS {
        for (case, times) in cases.iter_mut().zip(&mut times) {
            one_thread.install(|| {
                times.extend((0..FRAMES_TO_A_ROUND).map(|_| {
                    let start = Instant::now();
                    (case.frame)();
                    start.elapsed().as_secs_f64() * 1000.0
                }));
            });
        }
    }
    let medians: Vec<f64> = times.iter_mut().map(|times| median(times)).collect();
    println!("\n{title:<34}{:>8}{:>9}{:>9}", "ms", "copies", "× plain");
    for (case, time) in cases.iter().zip(&medians) {
        let beside = |other: usize| time / case.pixels / (medians[other] / cases[other].pixels);
        println!("  {:<32}{time:>8.3}{:>9.2}{:>9.2}", case.name, beside(0), beside(1));
    }
}

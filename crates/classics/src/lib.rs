//! The window loop that the programs in `examples/` share.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use crankie::{Renderer, Target, View};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

const FRAME: Duration = Duration::from_micros(16_667);

/// After a stall, such as a dragged window, the game goes on from about where it was.
const MAX_STEP: Duration = Duration::from_millis(100);

/// Whatever the window plays.
pub trait Game {
    /// Lets `seconds` pass.
    fn step(&mut self, seconds: f64) -> Result<()>;

    /// Paints all of `target`.
    fn draw(&self, renderer: &mut Renderer, target: &mut Target<'_>) -> Result<()>;
}

/// A file under the checkout's `scenes/`.
pub fn scene_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes").join(file)
}

/// Plays `game` in a window of `size` logical pixels, until that is closed.
pub fn play(title: &str, size: [u32; 2], game: impl Game) -> Result<()> {
    let (renderer, last_frame) = (Renderer::new(), Instant::now());
    let mut player =
        Player { title, size, game, renderer, last_frame, surface: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut player)?;
    player.outcome
}

struct Player<'a, G> {
    title: &'a str,
    size: [u32; 2],
    game: G,
    renderer: Renderer,
    last_frame: Instant,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    outcome: Result<()>,
}

impl<G: Game> Player<'_, G> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size = LogicalSize::<u32>::from(self.size);
        let window = Rc::new(events.create_window(
            Window::default_attributes().with_title(self.title).with_inner_size(size),
        )?);
        let context = Context::new(window.clone()).map_err(sendable)?;
        self.surface = Some(Surface::new(&context, window).map_err(sendable)?);
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let now = Instant::now();
        self.game.step((now - self.last_frame).min(MAX_STEP).as_secs_f64())?;
        self.last_frame = now;

        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, ratio) = (surface.window().inner_size(), surface.window().scale_factor());
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        surface.resize(width, height).map_err(sendable)?;
        let mut pixels = surface.buffer_mut().map_err(sendable)?;
        let view = View::new(size.width, size.height)?.with_pixel_ratio(ratio)?;
        let mut target = Target::new(bytemuck::cast_slice_mut(&mut pixels), view)?.bgra();
        self.game.draw(&mut self.renderer, &mut target)?;
        pixels.present().map_err(sendable)
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Player<'_, G> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = self.open(events);
        self.stop_on_error(events, result);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(surface)) = (cause, &self.surface) {
            surface.window().request_redraw();
            events.set_control_flow(ControlFlow::Wait);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                let result = self.frame();
                self.stop_on_error(events, result);
                events.set_control_flow(ControlFlow::WaitUntil(self.last_frame + FRAME));
            }
            _ => {}
        }
    }
}

/// softbuffer's errors cannot cross threads, which `anyhow` asks of them.
fn sendable(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

//! The window: turns its events into calls on the player, and shows the frames.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context as _, Result, anyhow};
use crankie::{Scene, View};
use crankie_tools::wording::short;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use super::keys::Action;
use super::pace::Pace;
use super::player::Player;

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const NOTCH_PIXELS: f64 = 40.0;
/// A window opens within this share of the screen.
const SCREEN_SHARE: f64 = 0.85;
/// A tiny scene is enlarged by a whole number, to at most this many logical pixels.
const COMFORTABLE: [f64; 2] = [1280.0, 720.0];

/// The running command.
pub struct App {
    player: Player,
    name: String,
    first_size: Option<[u32; 2]>,
    screen: Option<Screen>,
    failure: Option<anyhow::Error>,
}

/// An open window.
struct Screen {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    title: String,
    pace: Pace,
    pointer: Option<[f64; 2]>,
    dragging: bool,
    scrubbing: bool,
    hidden: bool,
}

impl App {
    /// Will open a window called `name`.
    pub fn new(player: Player, name: String, first_size: Option<[u32; 2]>) -> Self {
        Self { player, name, first_size, screen: None, failure: None }
    }

    /// Why the window closed, if nobody closed it.
    pub fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let size = self.first_size.map_or_else(
            || suitable_size(self.player.scene(), monitor),
            |size| size.map(f64::from),
        );
        let title = title(&self.name, &self.player);
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::<f64>::from(size));
        let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
        let context = Context::new(window.clone()).map_err(cannot_show)?;
        let surface = Surface::new(&context, window.clone()).map_err(cannot_show)?;
        let pace = Pace::new(refresh_rate(&window));
        window.request_redraw();
        self.screen = Some(Screen {
            window,
            surface,
            title,
            pace,
            pointer: None,
            dragging: false,
            scrubbing: false,
            hidden: false,
        });
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let (Some(screen), player) = (&mut self.screen, &mut self.player) else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => return screen.show(player, &self.name),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                let full_screen = screen.window.fullscreen().is_some();
                match Action::of(&event.logical_key, event.repeat) {
                    Some(Action::Quit) => events.exit(),
                    Some(Action::FullScreen) => {
                        screen
                            .window
                            .set_fullscreen((!full_screen).then_some(Fullscreen::Borderless(None)));
                    }
                    Some(action) => {
                        if player.is_paused() {
                            screen.pace.restart();
                        }
                        player.act(action)?;
                    }
                    None => return Ok(()),
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                screen.dragging = state.is_pressed()
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => {
                screen.scrubbing = state.is_pressed();
                screen.scrub(player)?;
            }
            WindowEvent::CursorMoved { position, .. } if screen.scrubbing => {
                screen.pointer = Some(position.into());
                screen.scrub(player)?;
            }
            WindowEvent::CursorMoved { position, .. } => {
                let from = screen.pointer.replace(position.into()).filter(|_| screen.dragging);
                let (Some(from), Some(view)) = (from, screen.view()) else { return Ok(()) };
                player.drag(&view, from, position.into())?;
            }
            WindowEvent::MouseWheel { delta, .. } => player.zoom(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(by) => {
                    by.y / screen.window.scale_factor() / NOTCH_PIXELS
                }
            })?,
            WindowEvent::Occluded(hidden) => screen.hidden = hidden,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                screen.pace.retune(refresh_rate(&screen.window))
            }
            WindowEvent::Resized(_) => {}
            _ => return Ok(()),
        }
        screen.refresh(player);
        Ok(())
    }

    fn end_on_failure(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            events.exit();
        }
    }
}

impl ApplicationHandler<Result<Scene>> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(events);
            self.end_on_failure(events, outcome);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.end_on_failure(events, outcome);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, reloaded: Result<Scene>) {
        self.player.reload(reloaded);
        if let Some(screen) = &self.screen {
            screen.refresh(&self.player);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let running = self.screen.as_ref().filter(|screen| screen.runs(&self.player));
        events.set_control_flow(ControlFlow::Wait);
        let Some(screen) = running else { return };
        match screen.pace.next_frame() {
            Some(due) if due > Instant::now() => {
                events.set_control_flow(ControlFlow::WaitUntil(due))
            }
            _ => screen.window.request_redraw(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        self.screen = None;
    }
}

impl Screen {
    /// The window in device pixels, unless it has none, as when it is minimised.
    fn view(&self) -> Option<View> {
        let size = self.window.inner_size();
        View::new(size.width, size.height).ok()?.with_pixel_ratio(self.window.scale_factor()).ok()
    }

    fn scrub(&self, player: &mut Player) -> Result<()> {
        let width = f64::from(self.window.inner_size().width.max(1));
        self.pointer.map_or(Ok(()), |[x, _]| player.scrub(x / width))
    }

    fn runs(&self, player: &Player) -> bool {
        !player.is_paused() && !self.hidden
    }

    /// Shows a change, unless the next beat will.
    fn refresh(&self, player: &Player) {
        if !self.runs(player) {
            self.window.request_redraw();
        }
    }

    fn show(&mut self, player: &mut Player, name: &str) -> Result<()> {
        player.advance(self.pace.step(Instant::now()))?;
        let title = title(name, player);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let Some(view) = self.view() else { return Ok(()) };
        let [width, height] =
            view.size().map(|side| NonZeroU32::new(side).expect("a view has pixels"));
        self.surface.resize(width, height).map_err(cannot_show)?;
        let mut pixels = self.surface.buffer_mut().map_err(cannot_show)?;
        player.draw(&view, &mut pixels)?;
        self.window.pre_present_notify();
        pixels.present().map_err(cannot_show)
    }
}

fn title(name: &str, player: &Player) -> String {
    let status = player.status();
    let status =
        if status.is_empty() { String::new() } else { format!(" ({})", status.join(", ")) };
    // A running clock would rename the window in every frame.
    let time = if player.is_paused() { short(player.time()) } else { player.time().floor() };
    format!("{name}{status} at {time} s - crankie - H for the keys")
}

/// The scene's shape in logical pixels: small scenes enlarged, and large ones kept on the screen.
fn suitable_size(scene: &Scene, monitor: Option<MonitorHandle>) -> [f64; 2] {
    let size = scene.default_output().map(f64::from);
    let times_in = |room: [f64; 2]| (room[0] / size[0]).min(room[1] / size[1]);
    let screen =
        monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()).into());
    let screen = screen.filter(|screen: &[f64; 2]| screen[0].min(screen[1]) >= 1.0);
    let max = screen.map_or(times_in(COMFORTABLE), |screen| SCREEN_SHARE * times_in(screen));
    let scale = if max < 1.0 { max } else { times_in(COMFORTABLE).min(max).floor().max(1.0) };
    size.map(|side| (side * scale).round().max(1.0))
}

fn refresh_rate(window: &Window) -> Option<u32> {
    window.current_monitor()?.refresh_rate_millihertz()
}

fn cannot_show(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

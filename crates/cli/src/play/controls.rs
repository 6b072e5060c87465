//! What the keys mean.

use winit::keyboard::{Key, NamedKey};

/// The list that the window and `--help` show.
pub const HELP: &str = "\
Space        pause
Up, Down     faster, slower (also + and -)
R            reverse
Left, Right  step back, step on
Drag         move the camera
Wheel        zoom
0            reset the speed and the camera
F            full screen
H            show or hide these keys
Q, Esc       quit";

/// What a key asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Pause or resume.
    Pause,
    /// Multiply the speed.
    ScaleSpeed(f64),
    /// Pause, and move by this many seconds.
    Step(f64),
    /// Back to the scene's own speed, camera and zoom.
    Reset,
    /// Enter or leave full screen.
    FullScreen,
    /// Show or hide [`HELP`].
    Help,
    /// Close the window.
    Quit,
}

const STEP_SECONDS: f64 = 1.0 / 30.0;

impl Action {
    /// The action of `key`. A key that is held repeats only what can be done by degrees.
    pub fn of(key: &Key, held: bool) -> Option<Self> {
        let action = match key.as_ref() {
            Key::Named(NamedKey::Space) => Self::Pause,
            Key::Named(NamedKey::ArrowUp) | Key::Character("+" | "=") => Self::ScaleSpeed(2.0),
            Key::Named(NamedKey::ArrowDown) | Key::Character("-") => Self::ScaleSpeed(0.5),
            Key::Character("r" | "R") => Self::ScaleSpeed(-1.0),
            Key::Named(NamedKey::ArrowLeft) => Self::Step(-STEP_SECONDS),
            Key::Named(NamedKey::ArrowRight) => Self::Step(STEP_SECONDS),
            Key::Character("0") => Self::Reset,
            Key::Named(NamedKey::F11) | Key::Character("f" | "F") => Self::FullScreen,
            Key::Named(NamedKey::F1) | Key::Character("h" | "H" | "?") => Self::Help,
            Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => Self::Quit,
            _ => return None,
        };
        (!held || matches!(action, Self::Step(_))).then_some(action)
    }
}

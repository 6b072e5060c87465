//! What the keys mean.

use winit::keyboard::{Key, NamedKey};

/// The list that the window and `--help` show.
pub const HELP: &str = "\
Space        pause
Up, Down     faster, slower (also + and -)
R            reverse
Left, Right  step back, step on
, .          a second back, on (PgUp, PgDn: ten)
Home         back to the start
Right drag   scrub the time
Drag         move the camera
Wheel        zoom
[ ]          turn the camera
Tab          list the parameters, pick the next
J, K         lower, raise the parameter
0            reset speed, camera and parameters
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
    /// Move by this many seconds.
    Skip(f64),
    /// Go to time 0.
    Rewind,
    /// Turn the camera by this many degrees.
    Turn(f64),
    /// Pick the next parameter.
    NextParam,
    /// Change the parameter that is picked by this many steps.
    NudgeParam(i32),
    /// Back to the scene's own speed, camera and parameters.
    Reset,
    /// Enter or leave full screen.
    FullScreen,
    /// Show or hide [`HELP`].
    Help,
    /// Close the window.
    Quit,
}

const STEP_SECONDS: f64 = 1.0 / 30.0;
const TURN_DEGREES: f64 = 5.0;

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
            Key::Character("," | "<") => Self::Skip(-1.0),
            Key::Character("." | ">") => Self::Skip(1.0),
            Key::Named(NamedKey::PageUp) => Self::Skip(-10.0),
            Key::Named(NamedKey::PageDown) => Self::Skip(10.0),
            Key::Named(NamedKey::Home) => Self::Rewind,
            Key::Character("[") => Self::Turn(-TURN_DEGREES),
            Key::Character("]") => Self::Turn(TURN_DEGREES),
            Key::Named(NamedKey::Tab) => Self::NextParam,
            Key::Character("j" | "J") => Self::NudgeParam(-1),
            Key::Character("k" | "K") => Self::NudgeParam(1),
            Key::Character("0") => Self::Reset,
            Key::Named(NamedKey::F11) | Key::Character("f" | "F") => Self::FullScreen,
            Key::Named(NamedKey::F1) | Key::Character("h" | "H" | "?") => Self::Help,
            Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => Self::Quit,
            _ => return None,
        };
        (!held
            || matches!(
                action,
                Self::Step(_) | Self::Skip(_) | Self::Turn(_) | Self::NudgeParam(_)
            ))
        .then_some(action)
    }
}

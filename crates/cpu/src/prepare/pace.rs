//! Decides how much may be prepared in one draw. A still view gets its exact picture at once. While
//! it zooms, is resized or cross-fades, the work is spread over frames, so that none is dropped.

/// A change of size or zoom by less than this factor is taken for one step of a smooth one.
const SMOOTH_CHANGE: f64 = 1.25;
/// The draws without such a change after which it is over.
const DRAWS_TO_SETTLE: u32 = 30;
/// The work that one draw may spend on what can wait.
pub const BUDGET: usize = 10 * 1920 * 1080;

/// What each step of preparing takes for one texel or cell, in plainly copied pixels. Counting work,
/// and not time, makes the same calls give the same pictures on any machine.
pub mod cost {
    pub const READ: usize = 2;
    pub const MIX: usize = 6;
    pub const AVERAGE: usize = 16;
    /// Fresh memory comes slowly from the system.
    pub const STORE: usize = 24;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Still,
    /// The scale has changed lately. It counts as settled after so many more draws.
    Changing(u32),
    /// The scale has settled, or a scene is fading in, and some pictures may not be exact yet. It
    /// is over after so many more draws that leave some of their budget.
    CatchingUp(u32),
    /// Nothing is drawn, so an exact picture can be left unfinished and needs no stand-in.
    Preloading,
}

#[derive(Default)]
pub struct Pace {
    /// The output's width and height, and the zoom, in the last draw.
    last_view: Option<[f64; 3]>,
    phase: Phase,
    /// The work done in this draw.
    pub work: usize,
    pub is_fading: bool,
}

impl Pace {
    pub fn preloading() -> Self {
        Self { phase: Phase::Preloading, ..Self::default() }
    }

    pub fn is_preloading(&self) -> bool {
        self.phase == Phase::Preloading
    }

    /// Whether this is a preload that must leave the rest to the next.
    pub fn has_preloaded_enough(&self) -> bool {
        self.is_preloading() && self.work >= BUDGET
    }

    pub fn begin_draw(&mut self, size: [u32; 2], zoom: f64, is_fading: bool) {
        let now = [size[0].into(), size[1].into(), zoom];
        let change = self.last_view.replace(now).map_or(f64::INFINITY, |before| {
            (0..3).fold(1.0, |max, i| (now[i] / before[i]).max(before[i] / now[i]).max(max))
        });
        self.phase = match self.phase {
            _ if change > SMOOTH_CHANGE => Phase::Still,
            _ if change > 1.0 => Phase::Changing(DRAWS_TO_SETTLE),
            Phase::Changing(draws @ 2..) => Phase::Changing(draws - 1),
            Phase::Changing(_) => Phase::CatchingUp(DRAWS_TO_SETTLE),
            Phase::CatchingUp(_) if self.work >= BUDGET => Phase::CatchingUp(DRAWS_TO_SETTLE),
            _ if is_fading => Phase::CatchingUp(DRAWS_TO_SETTLE),
            Phase::CatchingUp(draws @ 2..) => Phase::CatchingUp(draws - 1),
            _ => Phase::Still,
        };
        (self.work, self.is_fading) = (0, is_fading);
    }

    /// Makes the next draw count as the first of a still view.
    pub fn settle(&mut self) {
        self.last_view = None;
    }

    /// Whether the scale is likely to stay, so that pictures are worth scaling exactly.
    pub fn has_settled(&self) -> bool {
        !matches!(self.phase, Phase::Changing(_))
    }

    /// The work at which this draw stops making what has a stand-in, if it ever does.
    pub fn budget(&self) -> Option<usize> {
        matches!(self.phase, Phase::Changing(_) | Phase::CatchingUp(_)).then_some(BUDGET)
    }

    /// Asks for leave to scale one picture in one go, which takes the draw's whole budget.
    pub fn may_scale(&mut self) -> bool {
        let may = self.has_settled() && self.budget().is_none_or(|budget| self.work < budget);
        self.work += if may && self.budget().is_some() { BUDGET } else { 0 };
        may
    }
}

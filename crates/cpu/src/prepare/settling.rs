//! Decides when a picture is worth scaling exactly: not while the view's scale keeps changing.

/// A change of size or zoom by less than this factor is taken for one step of a smooth one.
const SMOOTH_CHANGE: f64 = 1.25;
/// The draws without such a change after which it is over.
const DRAWS_TO_SETTLE: u32 = 30;

#[derive(Default)]
pub struct Settling {
    /// The output's width and height, and the zoom, in the last draw.
    last_view: Option<[f64; 3]>,
    /// Counts down after a smooth change. At 1, each draw may scale one picture, so that catching
    /// up drops no frame; at 0 it may scale any.
    unsettled: u32,
    scaled_in_draw: bool,
}

impl Settling {
    pub fn begin_draw(&mut self, size: [u32; 2], zoom: f64) {
        let now = [size[0].into(), size[1].into(), zoom];
        let before = self.last_view.replace(now).unwrap_or(now);
        let change =
            (0..3).fold(1.0, |max, i| (now[i] / before[i]).max(before[i] / now[i]).max(max));
        self.unsettled = match self.unsettled {
            _ if change > SMOOTH_CHANGE => 0,
            _ if change > 1.0 => DRAWS_TO_SETTLE,
            1 if self.scaled_in_draw => 1,
            draws => draws.saturating_sub(1),
        };
        self.scaled_in_draw = false;
    }

    /// Asks for leave to halve one picture for a changing view. Each draw gets it once, so that
    /// the layers of a scene do not all stall the same frame.
    pub fn may_halve(&mut self) -> bool {
        !std::mem::replace(&mut self.scaled_in_draw, true)
    }

    /// Asks for leave to scale one picture.
    pub fn may_scale(&mut self) -> bool {
        let may = self.unsettled == 0 || self.unsettled == 1 && !self.scaled_in_draw;
        self.scaled_in_draw |= may;
        may
    }
}

//! Spreads the making of textures over frames, so that a zoom or a change of scene stalls none.
//!
//! Work is counted in texels, and not timed, so the same calls give the same frames on any machine.

use crate::Backdrop;
use crate::backend::Placement;

/// A variant that takes less work than this is small.
const MIN_LARGE_WORK: u64 = 1 << 18;
/// The work of a frame beyond which large variants wait, if they may.
const MAX_FRAME_WORK: u64 = 1 << 21;
/// The same for small ones. They share pages, and so draw calls, only with those of the same draw.
const MAX_FRAME_WORK_FOR_SMALL: u64 = 3 * MAX_FRAME_WORK;
/// From this opacity on, a picture that fades in would be missed.
const MAX_WAITING_OPACITY: f64 = 0.5;
/// A frame that takes a fade further than this is not one of a quick series, and may be looked at for long.
const MAX_FADE_STEP: f64 = 1.0 / 16.0;

/// Why a variant is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// To have it ready.
    Prefetch,
    /// To draw it early in a cross-fade, where it is so faint that it may come a few frames late.
    FadeIn,
    /// To draw it now.
    Draw,
}

impl Purpose {
    /// That of something that shows.
    #[inline]
    pub fn of_shown(placed: &Placement<'_>, is_early_in_fade: bool) -> Self {
        let is_faint = f64::from(placed.paint.multiply[3]) < 255.0 * MAX_WAITING_OPACITY;
        if is_faint && is_early_in_fade { Self::FadeIn } else { Self::Draw }
    }
}

/// How far a cross-fade had come in the last frame, and has in this one.
#[derive(Default)]
pub struct FadeProgress {
    last: f64,
    now: f64,
}

impl FadeProgress {
    pub fn begin_frame(&mut self) {
        self.last = std::mem::take(&mut self.now);
    }

    /// Notes a draw of `backdrop`, and says whether that is early in a fade that goes in small steps.
    pub fn advance(&mut self, backdrop: &Backdrop) -> bool {
        let opacity = backdrop.stage.opacity();
        let is_early = opacity < MAX_WAITING_OPACITY;
        if is_early {
            self.now = self.now.max(opacity);
        }
        is_early && opacity - self.last <= MAX_FADE_STEP
    }
}

/// Whether `backdrop` is getting new art in the middle of play.
pub fn is_changing(backdrop: &Backdrop) -> bool {
    backdrop.is_fading() || backdrop.stage.layers.iter().any(|layer| layer.handover.is_some())
}

/// Whether `work` is too much for a frame that has `done` so much. Its first large variant never is.
pub fn is_too_much(done: u64, work: u64) -> bool {
    let max = if work < MIN_LARGE_WORK { MAX_FRAME_WORK_FOR_SMALL } else { MAX_FRAME_WORK };
    done >= MIN_LARGE_WORK && done + work > max
}

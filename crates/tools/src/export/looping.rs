//! Picks a loop's length, and reports what fitting changed.

use crankie::looping::{Change, Loop, Looper, Misfits, Movement, TrackId};
use crankie::{Error, Scene};

use super::note::Note;
use super::options::{Format, Looping};
use super::timeline::Timeline;
use crate::wording::short;

/// The longest loop that is picked unasked.
const MAX_PICKED: f64 = 60.0;
/// The shortest loop with a dissolve that is picked unasked.
const MIN_DISSOLVED: f64 = 10.0;
/// The longest loop that is suggested.
const MAX_SUGGESTED: f64 = 3600.0;

/// Fits the scene to a loop of whole frames.
pub(super) fn fit(
    looper: &Looper<'_>,
    asked: Looping,
    format: Format,
    fps: f64,
    tell: &mut dyn FnMut(Note),
) -> Result<Loop, Error> {
    let misfits = if asked.hold { Misfits::Hold } else { Misfits::Dissolve };
    let wanted = asked.seconds.unwrap_or_else(|| best_length(looper, fps, tell));
    let frames = Timeline::frames_in(wanted, fps)?;
    let fitted = looper.fit(frames as f64 / fps, misfits)?;

    let (seconds, changes) = (fitted.seconds, &fitted.changes);
    tell(match format {
        Format::Png => Note::StillOfLoop { seconds },
        _ => Note::Loop { seconds, frames },
    });
    for change in changes {
        tell(Note::Change { layer: change.layer, text: describe(change, &fitted.scene, misfits) });
    }
    if asked.seconds.is_none()
        && changes.iter().any(|change| change.movement != Movement::Weather)
        && let Some(seconds) = looper.shortest_unchanged(fps, MAX_PICKED)
    {
        tell(Note::ExactRates { seconds });
    }
    if fitted.dissolve_seconds > 0.0 {
        tell(Note::Dissolve { seconds: fitted.dissolve_seconds });
    }
    if changes.iter().any(|change| change.to.is_none()) {
        let seconds = looper.nearest_exact(seconds, fps, MAX_SUGGESTED.max(2.0 * seconds));
        tell(Note::WithoutDissolve { seconds });
    }
    Ok(fitted)
}

fn best_length(looper: &Looper<'_>, fps: f64, tell: &mut dyn FnMut(Note)) -> f64 {
    let best = |min| looper.best_between(fps, min, MAX_PICKED);
    best(0.0).filter(|&seconds| looper.is_exact(seconds)).unwrap_or_else(|| {
        tell(Note::NoLoopFits { max_seconds: MAX_PICKED });
        best(MIN_DISSOLVED).unwrap_or(MIN_DISSOLVED)
    })
}

fn describe(
    &Change { layer, movement, from, to, follows, .. }: &Change,
    scene: &Scene,
    misfits: Misfits,
) -> String {
    let layer = layer.map_or("the scene".into(), |index| {
        let name = scene.layers()[index].name.as_ref();
        name.map_or_else(|| format!("layer[{index}]"), |name| format!("layer `{name}`"))
    });
    let track = |id| match id {
        TrackId::Key(property) => format!("`{}` track", property.name()),
        TrackId::Param(index) => format!("parameter `{}`", scene.params()[index].name),
    };
    let (what, unit) = match movement {
        Movement::Travel => ("speed".into(), "units/s"),
        Movement::SlowBand => ("slowest band's speed".into(), "units/s"),
        Movement::Weather => ("its pictures' middle speed".into(), "units/s"),
        Movement::Spin => ("spin".into(), "turns/s"),
        Movement::Sway => ("sway".into(), "cycles/s"),
        Movement::Flutter => ("flutter".into(), "cycles/s"),
        Movement::Twinkle => ("twinkle".into(), "cycles/s"),
        Movement::Track(id) => (track(id), "cycles/s"),
        Movement::EndingTrack(id) => {
            let outcome = if misfits == Misfits::Hold { "is held still" } else { "dissolves" };
            return format!("{layer}: {} ends at {} s, and {outcome}", track(id), short(from));
        }
        _ => ("animation".into(), "cycles/s"),
    };
    let changed = |to| format!("-> {} {unit} ({:+.1}%)", short(to), (to / from - 1.0) * 100.0);
    let outcome = match (to, misfits) {
        (Some(to), _) => changed(to),
        (None, _) if let Some(to) = follows => {
            format!("{} like the layers of its speed, and dissolves", changed(to))
        }
        (None, Misfits::Dissolve) => format!("{unit} is kept, and dissolves"),
        (None, Misfits::Hold) => format!("{unit} does not fit, and is held still"),
    };
    format!("{layer}: {what} {} {outcome}", short(from))
}

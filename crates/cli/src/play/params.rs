//! Changing a scene's parameters from the keyboard.

use anyhow::Result;
use crankie::{Backdrop, Color, Param};
use crankie_tools::controls::{named_values, shown};

/// In how many steps a number crosses the range that its tracks name.
const STEPS: f64 = 10.0;
/// How many parameters are listed at once.
const MAX_LISTED: usize = 12;
/// What a colour steps through: from day to night, and then some hues.
const COLORS: [Color; 9] = [
    Color([255, 255, 255, 255]),
    Color([255, 214, 160, 255]),
    Color([255, 138, 92, 255]),
    Color([138, 106, 168, 255]),
    Color([64, 72, 120, 255]),
    Color([0, 0, 0, 255]),
    Color([230, 60, 60, 255]),
    Color([60, 200, 110, 255]),
    Color([70, 140, 255, 255]),
];

/// Takes the parameter with this index some `steps` up, or down.
pub fn nudge(backdrop: &mut Backdrop, index: usize, steps: i32) -> Result<()> {
    let scene = backdrop.scene().clone();
    let Some(param) = scene.params().get(index) else { return Ok(()) };
    let value = match (backdrop.param(&param.name)?, &named_values(&scene, index)[..]) {
        (Param::Number(now), &[min, .., max]) => {
            let step = ((now - min) / (max - min) * STEPS).round() + f64::from(steps);
            Param::Number(min + (max - min) * step.clamp(0.0, STEPS) / STEPS)
        }
        // With no range to go by, a step is a tenth, and grows with the number.
        (Param::Number(now), _) => {
            let step = 10_f64.powf(now.abs().max(1.0).log10().floor()) / STEPS;
            Param::Number(((now / step).round() + f64::from(steps)) * step)
        }
        (Param::Color(now), _) => {
            let next =
                COLORS.iter().position(|&color| color == now).map_or(0, |at| at as i32 + steps);
            Param::Color(COLORS[next.rem_euclid(COLORS.len() as i32) as usize])
        }
    };
    Ok(backdrop.set_param(&param.name, value)?)
}

/// `name=value` for the parameter with this index.
pub fn assignment(backdrop: &Backdrop, index: usize) -> Option<String> {
    let name = &backdrop.scene().params().get(index)?.name;
    Some(format!("{name}={}", shown(backdrop.param(name).ok()?)))
}

/// The page of parameters that holds the one that is `picked`, with a mark beside it.
pub fn list(backdrop: &Backdrop, picked: usize) -> String {
    let line = |index| {
        let mark = if index == picked { '>' } else { ' ' };
        Some(format!("{mark} {}", assignment(backdrop, index)?))
    };
    let lines: Vec<String> =
        (picked - picked % MAX_LISTED..).take(MAX_LISTED).map_while(line).collect();
    if lines.is_empty() { "The scene has no [params]".into() } else { lines.join("\n") }
}

//! Finds the layers that would never show.

use crate::new::layer::{Below, Design, Placed, Role};
use crate::texel::{is_opaque, over};

/// In how many ways the layers are slid against each other.
const SLIDES: u32 = 24;

/// Takes out the layers that make no difference to any frame. A strip that stands behind a higher
/// one is raised to show above it, since strips do not say where they stood.
pub fn take(layers: &mut Vec<Placed>, design: Design) -> Vec<Placed> {
    let mut unseen = Vec::new();
    for index in (0..layers.len()).rev() {
        let layer = &layers[index];
        let stands = layer.offset[1] + layer.size[1] == design.size[1];
        let may_rise = layer.role == Role::Lone
            || stands && layer.art.edges[1][1] > 0.9
            || showing(layers, index, design) == 0;
        if may_rise && layer.offset[1] > 0 && design.axis == 0 {
            let (step, own) = ((layer.size[1] / 8).max(1), layer.offset[1]);
            while layers[index].offset[1] > 0
                && 3 * showing(layers, index, design) < rows(&layers[index])
            {
                layers[index].offset[1] = layers[index].offset[1].saturating_sub(step);
            }
            if layers[index].offset[1] < own
                && layers[index].role == Role::Layer
                && layers[index].art.edges[1][1] > 0.9
            {
                layers[index].below = Below::Extended;
            }
        }
        if showing(layers, index, design) == 0 && layers.len() > 1 && !layers[index].art.is_animated
        {
            unseen.push(layers.remove(index));
        }
    }
    unseen
}

/// The marks of a layer that are tried.
fn marks(layer: &Placed) -> impl Iterator<Item = &([u32; 2], [u8; 4])> {
    let marks = &layer.art.marks;
    marks.iter().step_by(1 + marks.len() / 512).chain(marks.last())
}

fn rows(layer: &Placed) -> usize {
    marks(layer).count()
}

/// How many of a layer's marks change the picture at some time.
fn showing(layers: &[Placed], index: usize, design: Design) -> usize {
    let (layer, scale) = (&layers[index], layers[index].scale());
    let shows = |&&(at, texel): &&([u32; 2], [u8; 4])| {
        let point =
            [0, 1].map(|a| f64::from(layer.offset[a]) + (f64::from(at[a]) + 0.5) * scale[a]);
        let differs = |slide: u32| {
            let slid = |other: usize| {
                let (mut point, side) = (point, f64::from(layers[other].size[design.axis]));
                let share = (f64::from(slide) * (other as f64 + 2.3).sqrt()).fract();
                point[design.axis] = (point[design.axis] + share * side) % side;
                if layers[other].role == Role::Lone { [0; 4] } else { layers[other].at(point) }
            };
            let front = (index + 1..layers.len()).map(slid).fold([0; 4], over);
            if is_opaque(front) {
                return false;
            }
            let behind = (0..index).map(slid).fold([0; 4], over);
            over(over(behind, texel), front) != over(behind, front)
        };
        (design.axis == 1 || point[1] < f64::from(design.size[1])) && (0..SLIDES).any(differs)
    };
    marks(layer).filter(shows).count()
}

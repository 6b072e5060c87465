//! Vector masks.

use tiny_skia::{FillRule, Path, PathBuilder, Transform};

use crate::layered::document::Mask;
use crate::layered::raster::Bounds;
use crate::texel::mul_div_255;

const EXCLUDE: i16 = 0;
const SUBTRACT: i16 = 2;
const INTERSECT: i16 = 3;
/// The subpath belongs to the shape before it.
const CONTINUE: i16 = -1;

/// The point before an anchor, the anchor, and the point after it.
type Knot = [[f32; 2]; 3];

/// Reads a `vmsk` or `vsms` block. There is no mask if it is turned off.
pub(super) fn read(block: &[u8], size: [u32; 2], density: u8) -> Option<Mask> {
    let (&[.., flags], records) = block.split_first_chunk::<8>()?;
    if flags & 4 != 0 {
        return None;
    }
    let (mut shapes, mut starts_full) = (Vec::<(i16, Vec<Vec<Knot>>)>::new(), false);
    for record in records.as_chunks::<26>().0 {
        let short = |at: usize| i16::from_be_bytes([record[at], record[at + 1]]);
        match (short(0), shapes.last_mut()) {
            (0 | 3, Some((_, subpaths))) if short(4) == CONTINUE => subpaths.push(Vec::new()),
            (0 | 3, _) => shapes.push((short(4), vec![Vec::new()])),
            (1 | 2 | 4 | 5, Some((_, subpaths))) => {
                // Each point is y and then x, as shares of the canvas with 24 bits of fraction.
                let numbers: &[[u8; 4]] = record[2..].as_chunks().0;
                let share = |index: usize| i32::from_be_bytes(numbers[index]) as f32 / 16_777_216.0;
                let point = |n: usize| [0, 1].map(|a| share(2 * n + 1 - a) * size[a] as f32);
                subpaths.last_mut()?.push([0, 1, 2].map(point));
            }
            (8, _) => starts_full = short(2) != 0,
            _ => {}
        }
    }
    let is_full =
        shapes.first().map_or(starts_full, |(first, _)| matches!(*first, SUBTRACT | INTERSECT));
    let shapes: Vec<_> =
        shapes.iter().map(|(operation, subpaths)| (*operation, path(subpaths))).collect();
    // An edge may cross every row.
    let (passes, stored) =
        (1 + shapes.len() as u64, records.len() as u64 / 26 * u64::from(size[1]));
    let cover = move |bounds: Bounds| {
        let mut levels = vec![if is_full { 255 } else { 0 }; bounds.area() as usize];
        for (operation, path) in &shapes {
            let [width, height] = bounds.size().map(|side| side as u32);
            let Some(mut shape) = tiny_skia::Mask::new(width, height) else { break };
            if let Some(path) = path {
                let transform =
                    Transform::from_translate(-bounds.min[0] as f32, -bounds.min[1] as f32);
                shape.fill_path(path, FillRule::EvenOdd, true, transform);
            }
            for (level, &inside) in levels.iter_mut().zip(shape.data()) {
                *level = match *operation {
                    EXCLUDE => {
                        mul_div_255(*level, !inside).saturating_add(mul_div_255(!*level, inside))
                    }
                    SUBTRACT => mul_div_255(*level, !inside),
                    INTERSECT => mul_div_255(*level, inside),
                    _ => !mul_div_255(!*level, !inside),
                };
            }
        }
        if flags & 1 != 0 {
            levels.iter_mut().for_each(|level| *level = !*level);
        }
        Ok(levels)
    };
    Some(Mask { stored, passes, density, cover: Box::new(cover) })
}

fn path(subpaths: &[Vec<Knot>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for knots in subpaths.iter().filter(|knots| !knots.is_empty()) {
        path.move_to(knots[0][1][0], knots[0][1][1]);
        for (&[_, _, [ax, ay]], &[[bx, by], [x, y], _]) in
            knots.iter().zip(knots.iter().cycle().skip(1))
        {
            path.cubic_to(ax, ay, bx, by, x, y);
        }
        path.close();
    }
    path.finish()
}

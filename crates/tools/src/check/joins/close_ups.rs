//! Close-ups of seams.

use super::adjacency::Side;
use super::findings::Join;
use crate::canvas::{Canvas, bounds};
use crate::check::finding::Finding;
use crate::texel::Texel;

/// The side of one panel of the picture, and the border around it, in pixels.
const PANEL: u32 = 512;
const BORDER: u32 = 16;
const MARK: Texel = [255, 40, 40, 255];

/// A panel for each seam, in the order of the findings, with marks that point along it.
pub fn close_ups(seams: &[Finding<Join>]) -> Canvas {
    let (count, pitch) = (seams.len().clamp(1, 64) as u32, PANEL + 2 * BORDER);
    let columns = count.min(3);
    let mut sheet =
        Canvas::new([columns * pitch, count.div_ceil(columns) * pitch], [32, 32, 32, 255]);
    for (index, Finding { details: join, .. }) in (0..count).zip(seams) {
        let (axis, close_up) = (join.adjacency.axis, join.close_up());
        let zoom = PANEL / close_up.size[0];
        for (x, y) in (0..pitch).flat_map(|y| (0..pitch).map(move |x| (x, y))) {
            let pixel =
                &mut sheet.row_from([index % columns * pitch + x, index / columns * pitch + y])[0];
            let within = [x, y].map(|at| at.wrapping_sub(BORDER));
            if within.iter().all(|&at| at < PANEL) {
                let texel = close_up.get(within.map(|at| at / zoom));
                let check = if (x / 8 + y / 8) % 2 == 0 { 200 } else { 170 };
                let behind = (check * u32::from(255 - texel[3]) / 255) as u8;
                *pixel = [texel[0], texel[1], texel[2], 255]
                    .map(|channel| channel.saturating_add(behind));
            } else if within[axis].abs_diff(PANEL / 2) <= 2 {
                *pixel = MARK;
            }
        }
    }
    sheet
}

impl Join {
    /// A square around the seam, with the seam in its middle.
    fn close_up(&self) -> Canvas {
        let (axis, across, [from, to]) = (self.adjacency.axis, 1 - self.adjacency.axis, self.span);
        let side = (2 * (to - from)).next_power_of_two().clamp(64, PANEL);
        let mut square = Canvas::new([side; 2], [0; 4]);
        for (half, Side { picture, end, .. }) in self.adjacency.sides.iter().enumerate() {
            let size = picture.size();
            let (mut part, mut at, mut flip) = (bounds(size), [0; 2], [false; 2]);
            (part.size[axis], part.size[across]) =
                (size[axis].min(side / 2), size[across].min(side));
            part.at[axis] = *end as u32 * (size[axis] - part.size[axis]);
            let start =
                if to - from < side { from.midpoint(to).saturating_sub(side / 2) } else { from };
            part.at[across] = start.min(size[across] - part.size[across]);
            at[axis] = if half == 0 { side / 2 - part.size[axis] } else { side / 2 };
            at[across] = (side - part.size[across]) / 2;
            flip[axis] = *end == half;
            square.paste(&picture.cropped(part).flipped(flip), at);
        }
        square
    }
}

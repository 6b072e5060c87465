//! Cuts the output into the rows of a layer's bands.

use crate::backend::{Axis, Clip};
use crate::layout::LayerTransform;

/// The bands of a layer that show, each with the rows whose centres lie in it. They are cut where
/// the first band stands, so that no sway opens a gap between them.
pub(super) fn in_view(
    first: LayerTransform<'_>,
    whole: &Clip,
) -> impl Iterator<Item = (u32, Clip)> {
    let count = first.layer.bands.count;
    let band_at = move |row: u32| {
        let mut down = (f64::from(row) + 0.5 + Axis::TIE - first.corner[1]) / first.unit[1];
        if first.layer.repeat[1] {
            down = down.rem_euclid(first.tile[1] + first.gap[1]);
        }
        ((down / first.tile[1] * f64::from(count)) as u32).min(count - 1)
    };
    let [columns, mut rows] = whole.0.clone();
    std::iter::from_fn(move || {
        let top = rows.next()?;
        let band = band_at(top);
        let next = rows.clone().take_while(|_| count > 1).find(|&row| band_at(row) != band);
        rows.start = next.unwrap_or(rows.end);
        Some((band, Clip([columns.clone(), top..rows.start])))
    })
}

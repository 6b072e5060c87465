//! The part of a frame that differs from the frame before.

use std::ops::Range;

/// What is stored for a pixel that is as it was, within the rectangle that changed.
#[derive(Clone, Copy)]
pub enum Unchanged {
    /// Its colour again, which keeps runs whole where much of the picture moves.
    Repeated,
    /// This index, which lets the earlier frame show through.
    Skipped(u8),
}

/// The smallest frame that turns `before` into `now`, not yet compressed.
pub fn between(before: &[u8], now: &[u8], width: u16, unchanged: Unchanged) -> gif::Frame<'static> {
    let row_pairs = || before.chunks_exact(width.into()).zip(now.chunks_exact(width.into()));
    // A frame that changes nothing still needs a pixel.
    let rows = span(row_pairs().map(|(old, new)| old != new)).unwrap_or(0..1);
    let changed_rows = || row_pairs().take(rows.end).skip(rows.start);
    let columns = changed_rows()
        .filter(|(old, new)| old != new)
        .filter_map(|(old, new)| span(old.iter().zip(new).map(|(old, new)| old != new)))
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or(0..1);

    let mut indices = Vec::with_capacity(rows.len() * columns.len());
    for (old, new) in changed_rows() {
        let (old, new) = (&old[columns.clone()], &new[columns.clone()]);
        match unchanged {
            Unchanged::Repeated => indices.extend_from_slice(new),
            Unchanged::Skipped(skip) => {
                indices.extend(
                    old.iter().zip(new).map(|(&old, &new)| if old == new { skip } else { new }),
                );
            }
        }
    }
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: if let Unchanged::Skipped(index) = unchanged { Some(index) } else { None },
        dispose: gif::DisposalMethod::Keep,
        buffer: indices.into(),
        ..Default::default()
    }
}

/// From the first true flag to the last.
fn span(
    mut flags: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone,
) -> Option<Range<usize>> {
    Some(flags.clone().position(|flag| flag)?..flags.rposition(|flag| flag)? + 1)
}

//! Puts an upright span into a stripe: each of its blocks is filled, copied or sampled.

use fearless_simd::prelude::*;

use super::blitter::Blitter;
use super::fill::fill;
use super::shifted;
use super::stripe::{Line, Shared, Stripe};
use crate::FULL;
use crate::cull::coverage::Coverage;
use crate::cull::span::{RowTap, Span};
use crate::layout::batch::{Batch, Shader};
use crate::layout::pattern::Pattern;
use crate::simd::blocks::STRIPE;
use crate::simd::kernels::apart;

/// Draws a span of an upright picture or gradient into the `rows` of a stripe, by `coverage`.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    span: &Span,
    coverage: Coverage,
    rows: &[Line],
    stripe: &mut Stripe<'_>,
) {
    let item = &batch.items[span.item as usize];
    let row_bytes =
        if let Shader::Picture(pattern) = &item.shader { pattern.bitmap.row_bytes() } else { 1 };
    let (mut lines, mut count) = ([Line::default(); STRIPE], 0);
    let (mut mixes_rows, mut covers_rows, mut above) = (false, true, [usize::MAX; 2]);
    for row in rows {
        let RowTap { rows: [upper, lower], weight, gain } = span.taps[row.row];
        if gain > 0 {
            let sources = [upper as usize * row_bytes, lower as usize * row_bytes];
            let shared = match std::mem::replace(&mut above, sources) {
                above if above == sources => Shared::Both,
                [_, above] if above == sources[0] => Shared::Upper,
                _ => Shared::Neither,
            };
            lines[count] = Line { sources, shared, weight, gain, ..*row };
            count += 1;
            mixes_rows |= weight != 0;
            covers_rows &= gain == FULL;
        }
    }
    let (lines, tables) = (&lines[..count], &batch.tables);
    if lines.is_empty() {
        return;
    }
    if coverage.flat != 0 {
        apart(
            simd,
            #[inline(always)]
            || fill(simd, item, tables, coverage, lines, stripe),
        );
    }
    let Shader::Picture(pattern @ Pattern { columns, .. }) = &item.shader else { return };
    let (paint, detailed, solid) = (item.paint, coverage.touched & !coverage.flat, coverage.solid);
    let mut blitter =
        Blitter { simd, detailed, solid, lines, paint, mixes_rows, covers_rows, columns, tables };
    blitter.detailed &= !shifted::draw(&blitter, pattern, stripe);
    if blitter.detailed != 0 {
        blitter.read(pattern, stripe);
    }
}

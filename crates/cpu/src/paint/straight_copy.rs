//! Copies the long runs of solid blocks that show a bitmap's cells as they are.

use super::stripe::{Line, Stripe};
use crate::layout::columns::Tables;
use crate::layout::pattern::Pattern;
use crate::simd::blocks::{self, BLOCK, Blocks};

/// With this many blocks side by side, the system's own copying is the quickest.
const MIN_RUN: usize = 16;

/// Copies what it can of `blocks` if they are most of the stripe, and returns that.
pub fn copy_runs(
    Pattern { bitmap, columns, .. }: &Pattern,
    tables: &Tables,
    mut blocks: Blocks,
    lines: &[Line],
    stripe: &mut Stripe<'_>,
) -> Blocks {
    if 4 * (blocks.count_ones() as usize) < 3 * stripe.whole_blocks {
        return 0;
    }
    let offset = |block: usize| columns.first_offset(block, tables);
    let (mut runs, mut count) = ([const { (0..0, 0) }; Blocks::BITS as usize / MIN_RUN], 0);
    let mut copied = 0;
    while blocks != 0 {
        // A run ends where the bitmap wraps.
        let first = blocks.trailing_zeros() as usize;
        let following = (blocks & !columns.block_map.joins) >> first >> 1;
        let run = first..first + 1 + following.trailing_ones() as usize;
        let own = blocks::between(run.start as i64, run.end as i64);
        blocks &= !own;
        if run.len() >= MIN_RUN && offset(run.end - 1) == offset(first) + (run.len() - 1) * BLOCK {
            (runs[count], count, copied) = ((run, 4 * offset(first)), count + 1, copied | own);
        }
    }
    for line in lines {
        for (run, start) in &runs[..count] {
            let cells = &bitmap.bytes()[line.sources[0] + start..][..4 * BLOCK * run.len()];
            stripe.run(run, line).copy_from_slice(cells);
        }
    }
    copied
}

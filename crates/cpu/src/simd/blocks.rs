//! Sets of 16-pixel blocks of one row, as the bits of a number.

use std::ops::Range;

/// Pixels in a block: the widest vector.
pub const BLOCK: usize = 16;
/// The most rows that are culled and drawn together, which spreads the cost of deciding.
pub const STRIPE: usize = 8;
/// Rows in a bin, for which the items and sprites that reach them are picked out together.
pub const BIN_HEIGHT: u32 = u64::BITS;
/// Pixels in a panel, which is as much of a row as one set of blocks describes.
pub const PANEL: u32 = BLOCK as u32 * Blocks::BITS;

/// Bit `n` stands for the panel's block `n`.
pub type Blocks = u128;

/// The blocks from `start` up to `end`, which may be empty or out of range.
#[inline(always)]
pub fn between(start: i64, end: i64) -> Blocks {
    static BELOW: [Blocks; Blocks::BITS as usize + 1] = {
        let mut below = [0; _];
        let mut count = 1;
        while count < below.len() {
            below[count] = below[count - 1] << 1 | 1;
            count += 1;
        }
        below
    };
    let below = |block: i64| BELOW[block.clamp(0, Blocks::BITS.into()) as usize];
    below(end) & !below(start)
}

/// The blocks of `panel` that hold any of `columns`.
#[inline(always)]
pub fn touching(columns: &Range<u32>, panel: &Range<u32>) -> Blocks {
    between(block_at(columns.start, panel), block_at(columns.end - 1, panel) + 1)
}

/// The blocks of `panel` that hold only `columns`, or pixels past its end, which are never seen.
#[inline(always)]
pub fn within(columns: &Range<u32>, panel: &Range<u32>) -> Blocks {
    let end = if columns.end >= panel.end { i64::MAX } else { block_at(columns.end, panel) };
    between(block_at(columns.start.saturating_add(BLOCK as u32 - 1), panel), end)
}

#[inline(always)]
fn block_at(column: u32, panel: &Range<u32>) -> i64 {
    (i64::from(column) - i64::from(panel.start)).div_euclid(BLOCK as i64)
}

/// Calls `visit` with each block, from the left.
#[inline(always)]
pub fn each(blocks: Blocks, mut visit: impl FnMut(usize)) {
    for (first, word) in [(0, blocks as u64), (64, (blocks >> 64) as u64)] {
        each_bit(
            word,
            #[inline(always)]
            |bit| visit(first + bit),
        );
    }
}

/// Calls `visit` with the number of each bit that is set, from the lowest.
#[inline(always)]
pub fn each_bit(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

/// Takes the leftmost run of neighbours out of `blocks`.
#[inline(always)]
pub fn take_run(blocks: &mut Blocks) -> Blocks {
    // Adding the lowest bit carries through its run.
    let rest = *blocks & blocks.wrapping_add(*blocks & blocks.wrapping_neg());
    std::mem::replace(blocks, rest) & !rest
}

/// The runs of neighbours in `blocks`, from the left.
#[inline(always)]
pub fn runs(mut blocks: Blocks) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let run = take_run(&mut blocks);
        (run != 0)
            .then(|| run.trailing_zeros() as usize..(Blocks::BITS - run.leading_zeros()) as usize)
    })
}

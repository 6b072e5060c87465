//! Finds an earlier row of the frame that shows the same, as enlarged art and small tiles make many.

use super::span::{RowTap, Span};

const SLOT_BITS: u32 = 10;
/// Rows with more spans than this are seldom alike, and are not remembered.
const MAX_SPANS: usize = 16;

#[derive(Clone, Copy)]
struct Slot {
    hash: u64,
    row: u32,
    /// Where its taps are in the list of all.
    start: u16,
    end: u16,
}

pub struct RowCache {
    slots: Box<[Option<Slot>]>,
    /// The items in each remembered row, and what each puts there.
    taps: Vec<(u32, RowTap)>,
}

impl Default for RowCache {
    fn default() -> Self {
        Self {
            slots: vec![None; 1 << SLOT_BITS].into(),
            taps: Vec::with_capacity(MAX_SPANS << SLOT_BITS),
        }
    }
}

impl RowCache {
    pub fn clear(&mut self) {
        if !self.taps.is_empty() {
            self.slots.fill(None);
            self.taps.clear();
        }
    }

    /// The earlier row that shows what `spans` show in `line` of their stripe. If there is none,
    /// `row` becomes it.
    #[inline(always)]
    pub fn find_or_remember(&mut self, spans: &[Span], line: usize, row: u32) -> Option<u32> {
        let taps = || {
            spans.iter().map(|span| (span.item, span.taps[line])).filter(|(_, tap)| tap.gain > 0)
        };
        if spans.len() > MAX_SPANS {
            return None;
        }
        let hash = taps().fold(0, |hash: u64, (item, RowTap { rows, weight, .. })| {
            let bits = u64::from(rows[0]) << 24 ^ u64::from(weight) << 12 ^ u64::from(item);
            (hash.rotate_left(20) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let index = (hash >> (u64::BITS - SLOT_BITS)) as usize;
        if let Some(slot) = self.slots[index].filter(|slot| slot.hash == hash)
            && taps().eq(self.taps[slot.start.into()..slot.end.into()].iter().copied())
        {
            return Some(slot.row);
        }
        if self.taps.len() + spans.len() > MAX_SPANS << SLOT_BITS {
            self.clear();
        }
        let start = self.taps.len() as u16;
        self.taps.extend(taps());
        let end = self.taps.len() as u16;
        self.slots[index] = (start < end).then_some(Slot { hash, row, start, end });
        None
    }
}

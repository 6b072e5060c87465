//! Finds an earlier row of the frame that shows the same, as enlarged art and small tiles make many.

use crate::stroke::{Stroke, Touch};

const SLOT_BITS: u32 = 10;
/// Rows with more strokes than this are seldom alike, and are not remembered.
const MOST_STROKES: usize = 16;

#[derive(Clone, Copy)]
struct Slot {
    hash: u64,
    row: u32,
    /// Where its touches are in the list of all.
    start: u16,
    end: u16,
}

pub struct Memo {
    slots: Box<[Option<Slot>]>,
    /// The items in each remembered row, and what each puts there.
    touches: Vec<(u32, Touch)>,
}

impl Default for Memo {
    fn default() -> Self {
        Self {
            slots: vec![None; 1 << SLOT_BITS].into(),
            touches: Vec::with_capacity(MOST_STROKES << SLOT_BITS),
        }
    }
}

impl Memo {
    pub fn clear(&mut self) {
        if !self.touches.is_empty() {
            self.slots.fill(None);
            self.touches.clear();
        }
    }

    /// The earlier row that shows what `strokes` show in `line` of their stripe. If there is none,
    /// `row` becomes it.
    #[inline(always)]
    pub fn find_or_remember(&mut self, strokes: &[Stroke], line: usize, row: u32) -> Option<u32> {
        let touches = || {
            strokes
                .iter()
                .map(|stroke| (stroke.item, stroke.touches[line]))
                .filter(|(_, touch)| touch.gain > 0)
        };
        if strokes.len() > MOST_STROKES {
            return None;
        }
        let hash = touches().fold(0, |hash: u64, (item, Touch { rows, weight, .. })| {
            let bits = u64::from(rows[0]) << 24 ^ u64::from(weight) << 12 ^ u64::from(item);
            (hash.rotate_left(20) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let index = (hash >> (u64::BITS - SLOT_BITS)) as usize;
        if let Some(slot) = self.slots[index].filter(|slot| slot.hash == hash)
            && touches().eq(self.touches[slot.start.into()..slot.end.into()].iter().copied())
        {
            return Some(slot.row);
        }
        if self.touches.len() + strokes.len() > MOST_STROKES << SLOT_BITS {
            self.clear();
        }
        let start = self.touches.len() as u16;
        self.touches.extend(touches());
        let end = self.touches.len() as u16;
        self.slots[index] = (start < end).then_some(Slot { hash, row, start, end });
        None
    }
}

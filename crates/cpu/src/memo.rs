//! Finds an earlier row of the frame that shows the same, as enlarged art and small tiles make many.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::stroke::Stroke;

const SLOTS: usize = 1024;
/// Rows with more strokes than this are seldom alike, and are not remembered.
const MOST_STROKES: usize = 16;

#[derive(Clone, Copy)]
struct Slot {
    row: u32,
    /// Where its strokes are in the list of all.
    start: u32,
    end: u32,
}

pub struct Memo {
    slots: Box<[Option<Slot>]>,
    strokes: Vec<Stroke>,
}

impl Default for Memo {
    fn default() -> Self {
        Self { slots: [None; SLOTS].into(), strokes: Vec::with_capacity(SLOTS * MOST_STROKES) }
    }
}

impl Memo {
    pub fn clear(&mut self) {
        self.slots.fill(None);
        self.strokes.clear();
    }

    /// The row that had the same strokes, if one is remembered.
    #[inline(always)]
    pub fn find(&self, strokes: &[Stroke]) -> Option<u32> {
        let slot = self.slots[slot_of(strokes)?]?;
        (self.strokes[slot.start as usize..slot.end as usize] == *strokes).then_some(slot.row)
    }

    #[inline(always)]
    pub fn remember(&mut self, strokes: &[Stroke], row: u32) {
        let Some(slot) = slot_of(strokes) else { return };
        if self.strokes.len() + strokes.len() > self.strokes.capacity() {
            self.clear();
        }
        let start = self.strokes.len() as u32;
        self.strokes.extend_from_slice(strokes);
        self.slots[slot] = Some(Slot { row, start, end: self.strokes.len() as u32 });
    }
}

#[inline(always)]
fn slot_of(strokes: &[Stroke]) -> Option<usize> {
    (strokes.len() <= MOST_STROKES).then(|| FxBuildHasher.hash_one(strokes) as usize % SLOTS)
}

//! Rows that equal one far above them. They are made last, all copies of one row together, so that
//! it is read from the processor's nearest cache.

#[derive(Default)]
pub struct RowCopies {
    /// The rows of the band that have copies.
    originals: Vec<u32>,
    /// For each row of the band, the next that is the same. The first row is no copy, so 0 ends a chain.
    next: Vec<u32>,
}

impl RowCopies {
    /// A row that is no farther above than this is still near, and is best copied at once.
    pub const MAX_NEAR: u32 = 16;

    /// Makes ready for a band of so many `rows`, with room for any of an output of `height`.
    pub fn reset(&mut self, rows: usize, height: usize) {
        self.originals.clear();
        self.originals.reserve(height);
        self.next.clear();
        self.next.reserve(height);
        self.next.resize(rows, 0);
    }

    #[inline(always)]
    pub fn add(&mut self, original: u32, copy: u32) {
        let next = std::mem::replace(&mut self.next[original as usize], copy);
        self.next[copy as usize] = next;
        if next == 0 {
            self.originals.push(original);
        }
    }

    /// Makes the copies, each of `length` bytes.
    pub fn finish(&self, bytes: &mut [u8], stride: usize, length: usize) {
        for &original in &self.originals {
            let (start, mut copy) = (original as usize * stride, self.next[original as usize]);
            while copy != 0 {
                bytes.copy_within(start..start + length, copy as usize * stride);
                copy = self.next[copy as usize];
            }
        }
    }
}

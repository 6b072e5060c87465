//! Seeded choices that can be looked up in any order.
//!
//! Scenes rely on these exact numbers: a seed gives one arrangement on every platform and in every
//! release, so nothing here may change or come from a library that might.

/// A source of choices, named by a seed and by what is being chosen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Hash(u64);

impl Hash {
    pub fn new(seed: i64) -> Self {
        Self(0).of(seed)
    }

    /// An independent hash for one `subject`, by the SplitMix64 finaliser.
    pub fn of(self, subject: i64) -> Self {
        let mut bits = self.0.wrapping_add((subject as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ (bits >> 30) ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A whole number below `count`.
    pub fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// One step in shuffling the numbers below `count`. It permutes all those below a power of four,
    /// by a Feistel network. Stepping on until the result is below `count` permutes those.
    pub fn shuffle_step(self, index: u32, count: u32) -> u32 {
        let half = (u32::BITS - count.leading_zeros()).div_ceil(2);
        let mask = (1 << half) - 1;
        let (mut high, mut low) = (index >> half, index & mask);
        for round in 0..4 {
            let noise = self.of(i64::from(low) << 2 | round).0 as u32;
            (high, low) = (low, high ^ (noise & mask));
        }
        high << half | low
    }
}

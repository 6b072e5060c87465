//! Speeds that give depth, and bring every layer back to its start at the same moment.

/// Loop lengths in seconds. Any whole distance divided by one of them is a short decimal.
const LENGTHS: [u64; 14] = [4, 5, 8, 10, 16, 20, 25, 32, 40, 50, 80, 125, 250, 500];
/// Loops up to this length are handy enough to be worth a brisker pace.
const HANDY: u64 = 50;
/// The front layer's pace, in scene lengths a second: the one aimed at, and the fastest.
const PACE: [f64; 2] = [0.2, 0.4];
/// How much faster than the slowest moving layer the front one is at least, given enough layers.
const DEPTH: f64 = 4.0;

/// One loop.
pub struct Speeds {
    pub seconds: u64,
    /// How far each layer goes in that time: a whole number of its periods.
    pub distances: Vec<u64>,
}

impl Speeds {
    /// Plans for layers with these `periods`, back to front, in a scene of this `length`.
    pub fn new(periods: &[u32], length: u32) -> Self {
        let growth = DEPTH.powf(1.0 / (periods.len().max(3) - 1) as f64);
        let mut distances: Vec<u64> = Vec::new();
        for (rank, &period) in (0..).zip(periods) {
            let least = match (distances.first(), distances.last()) {
                (Some(&first), Some(&last)) => {
                    (first as f64 * growth.powi(rank) - 1e-6).max((last + first / 8 + 1) as f64)
                }
                _ => f64::from(length) / 2.0,
            };
            distances.push((least.ceil() as u64).next_multiple_of(period.into()));
        }
        let lengths = distances.last().map_or(0.0, |&front| front as f64 / f64::from(length));
        let is_calm =
            |&seconds: &u64| lengths / seconds as f64 <= PACE[usize::from(seconds >= HANDY)];
        Self { seconds: LENGTHS.into_iter().find(is_calm).unwrap_or(1000), distances }
    }
}

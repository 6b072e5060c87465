//! Speeds that give depth, and bring every layer back to its start at the same moment.

/// Loop lengths in seconds. Any whole distance divided by one of them is a short decimal.
const LENGTHS: [f64; 14] =
    [4.0, 5.0, 8.0, 10.0, 16.0, 20.0, 25.0, 32.0, 40.0, 50.0, 80.0, 125.0, 250.0, 500.0];
/// Loops up to this length are handy enough to be worth a brisker pace.
const HANDY: f64 = 50.0;
/// The front layer's pace, in views a second: the one aimed at, and the fastest.
const PACE: [f64; 2] = [0.2, 0.4];
/// How much faster than the slowest moving layer the front one is at least, given enough layers.
const DEPTH: f64 = 4.0;
/// With more layers than this, neighbours share a speed.
const MAX_SPEEDS: usize = 16;

/// Pixel art steps evenly at 30 and at 60 fps if it moves one pixel in one of these many frames at
/// 30 fps, or a multiple of 60 pixels a second.
const FRAMES_PER_PIXEL: [f64; 14] =
    [30.0, 24.0, 20.0, 16.0, 15.0, 12.0, 10.0, 8.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0];
/// With more layers of pixel art than this, neighbours may share a speed for a handy loop's sake.
const MAX_DISTINCT: usize = 6;
/// What two layers of one speed cost.
const SHARING_COST: f64 = 0.1;
/// The searches for a loop of even speeds, best first: its most frames at 30 fps, how far from whole
/// laps a layer may be, and whether pairs may share a speed. A bare `--loop` takes up to 60 s, and
/// changes speeds by up to 2%.
const SEARCHES: [(u32, f64, bool); 4] =
    [(1800, 1e-9, false), (1800, 1e-9, true), (1800, 0.019, true), (18_000, 1e-9, false)];
/// The mean square of the logarithm of each speed over its aim, up to which a loop is worth it.
const MAX_DETOUR: f64 = 0.7;

/// After what distance a layer looks the same again.
#[derive(Clone, Copy)]
pub enum Lap {
    Fixed(f64),
    /// A lone object's may be any, from this one up.
    AtLeast(f64),
}

/// How the layers move.
pub struct Speeds {
    /// The length of the loop, if it is exact.
    pub seconds: Option<f64>,
    /// For each layer, in units a second.
    pub speeds: Vec<f64>,
    /// For each layer, its lap.
    pub laps: Vec<f64>,
}

impl Speeds {
    /// For layers with these `laps`, back to front, in a view of this `length`.
    pub fn smooth(laps: &[Lap], length: f64) -> Self {
        let distances = distances(laps, length);
        let views = distances.last().map_or(0.0, |front| front / length);
        let is_calm = |&seconds: &f64| views / seconds <= PACE[usize::from(seconds >= HANDY)];
        let seconds = LENGTHS.into_iter().find(is_calm).unwrap_or(1000.0);
        let speeds = distances.iter().map(|distance| distance / seconds).collect();
        Self { seconds: Some(seconds), speeds, laps: settled(laps, distances) }
    }

    /// The same for pixel art, which stutters unless every step is as long as the last.
    pub fn even(laps: &[Lap], length: f64) -> Self {
        let slow = FRAMES_PER_PIXEL.iter().map(|frames| 30.0 / frames);
        let choices: Vec<f64> = slow.chain((1..=24).map(|steps| f64::from(60 * steps))).collect();
        let count = laps.len() as f64;
        let depth = DEPTH.max(count.min(MAX_SPEEDS as f64).powf(1.5) / 2.0);
        let aim = |rank: usize| {
            PACE[0] * length * depth.powf((rank as f64 + 1.0 - count) / (count.max(3.0) - 1.0))
        };
        let detours: Vec<Vec<f64>> = (0..laps.len())
            .map(|rank| choices.iter().map(|speed| (speed / aim(rank)).ln().powi(2)).collect())
            .collect();
        for (max_frames, slack, in_pairs) in SEARCHES {
            let may_share = |rank: usize| in_pairs && laps.len() > MAX_DISTINCT && rank % 2 == 1;
            let plan = |frames: u32| {
                let seconds = f64::from(frames) / 30.0;
                let fits =
                    |rank: usize, choice: usize| match (laps[rank], choices[choice] * seconds) {
                        (Lap::Fixed(lap), way) => {
                            ((way / lap).round() * lap - way).abs() <= slack * way
                        }
                        (Lap::AtLeast(lap), way) => way >= lap && (way - way.round()).abs() < 1e-6,
                    };
                let (detour, picks) = cheapest_rise(&detours, may_share, fits)?;
                let cost = detour / count
                    + 0.1 * seconds / 60.0
                    + if frames.is_multiple_of(3) { 0.0 } else { 0.02 };
                (detour / count <= MAX_DETOUR).then_some((cost, seconds, picks))
            };
            let best = (60..=max_frames).filter_map(plan).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, seconds, picks)) = best {
                let speeds: Vec<f64> = picks.iter().map(|&pick| choices[pick]).collect();
                let laps = settled(laps, speeds.iter().map(|speed| (speed * seconds).round()));
                return Self { seconds: (slack < 1e-6).then_some(seconds), speeds, laps };
            }
        }
        let picks =
            cheapest_rise(&detours, |_| laps.len() > MAX_SPEEDS, |_, _| true).unwrap_or_default().1;
        let speeds = picks.iter().map(|&pick| choices[pick]).collect();
        Self { seconds: None, speeds, laps: settled(laps, std::iter::repeat(2.0 * length)) }
    }
}

/// How far each layer goes in one loop.
fn distances(laps: &[Lap], length: f64) -> Vec<f64> {
    let count = laps.len().min(MAX_SPEEDS);
    let growth = DEPTH.powf(1.0 / (count.max(3) - 1) as f64);
    let tier = |rank: usize| (rank * count / laps.len()) as i32;
    let mut distances: Vec<f64> = Vec::new();
    for (rank, lap) in laps.iter().enumerate() {
        let min = match distances[..] {
            [] => length / 2.0,
            [.., last] if tier(rank) == tier(rank - 1) => last,
            [.., last] => (distances[0] * growth.powi(tier(rank))).max(last + distances[0] / 8.0),
        };
        distances.push(match *lap {
            Lap::Fixed(lap) => (min / lap - 1e-9).ceil() * lap,
            Lap::AtLeast(lap) => min.max(lap).ceil(),
        });
    }
    distances
}

/// The laps, given each layer's distance in one loop. A fast lone object passes several times.
fn settled(laps: &[Lap], distances: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let settle = |(lap, distance): (&Lap, f64)| match *lap {
        Lap::Fixed(lap) => lap,
        Lap::AtLeast(lap) => {
            let mut passes = (1..=(distance / lap / 1.5) as u32).rev().map(f64::from);
            distance / passes.find(|passes| distance % passes == 0.0).unwrap_or(1.0)
        }
    };
    laps.iter().zip(distances).map(settle).collect()
}

/// A rising choice for each layer, among those that fit, with the least sum of `costs`.
fn cheapest_rise(
    costs: &[Vec<f64>],
    may_share: impl Fn(usize) -> bool,
    fits: impl Fn(usize, usize) -> bool,
) -> Option<(f64, Vec<usize>)> {
    let mut rows: Vec<Vec<(f64, usize)>> = Vec::new();
    for (rank, costs) in costs.iter().enumerate() {
        let mut slower = (if rank == 0 { 0.0 } else { f64::INFINITY }, 0);
        let total = |(choice, cost): (usize, &f64)| {
            let same = rows.last().map_or(f64::INFINITY, |row| row[choice].0);
            let shared = (same + SHARING_COST, choice);
            let before = if may_share(rank) && shared.0 < slower.0 { shared } else { slower };
            if same < slower.0 {
                slower = (same, choice);
            }
            let is_open = before.0.is_finite() && fits(rank, choice);
            (if is_open { before.0 + cost } else { f64::INFINITY }, before.1)
        };
        let row: Vec<(f64, usize)> = costs.iter().enumerate().map(total).collect();
        if row.iter().all(|(total, _)| total.is_infinite()) {
            return None;
        }
        rows.push(row);
    }
    let last = rows.last()?;
    let mut choice = (0..last.len()).min_by(|&a, &b| last[a].0.total_cmp(&last[b].0))?;
    let (total, mut picks) = (last[choice].0, vec![0; rows.len()]);
    for (pick, row) in picks.iter_mut().zip(&rows).rev() {
        (*pick, choice) = (choice, row[choice].1);
    }
    Some((total, picks))
}

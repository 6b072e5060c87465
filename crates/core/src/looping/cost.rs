//! How badly a loop treats a scene.

use super::UNNOTICED_CHANGE;

/// Changes are counted in whole parts of a rate, so that rounding errors do not break ties.
const PARTS: f64 = 1e9;

/// Costs compare field by field: any dissolve is worse than any change of rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// How many movements do not fit.
    pub misfits: usize,
    /// The sum of their ranks by speed: a dissolve shows most at the front.
    prominence: usize,
    largest_change: u64,
    /// By how much the laps of weather may be rounded, beyond what is lost in the crowd.
    rounding: u64,
    squared_changes: u64,
}

impl Cost {
    /// A movement that does not fit, with `rank` slower ones behind it.
    pub fn misfit(rank: usize) -> Self {
        Self { misfits: 1, prominence: rank, ..Self::default() }
    }

    /// A movement whose rate changes by this `share`.
    pub fn change(share: f64) -> Self {
        let [largest_change, squared_changes] =
            [share.abs(), share * share].map(|share| (share * PARTS).round() as u64);
        Self { largest_change, squared_changes, ..Self::default() }
    }

    /// Weather that is rounded by up to this `share`.
    pub fn rounding(share: f64) -> Self {
        Self { rounding: (share * PARTS).round() as u64, ..Self::default() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            misfits: self.misfits + other.misfits,
            prominence: self.prominence + other.prominence,
            largest_change: self.largest_change.max(other.largest_change),
            rounding: self.rounding.max(other.rounding),
            squared_changes: self.squared_changes.saturating_add(other.squared_changes),
        }
    }

    /// Whether any rate changes.
    pub fn changes_rates(self) -> bool {
        self.largest_change > 0
    }

    /// The same cost, with changes that nobody would notice counted as none.
    pub fn as_noticed(self) -> Self {
        let is_noticed = self.largest_change > Self::change(UNNOTICED_CHANGE).largest_change;
        let largest_change = if is_noticed { self.largest_change } else { 0 };
        Self { largest_change, squared_changes: 0, ..self }
    }
}

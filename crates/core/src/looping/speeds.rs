//! Chooses a speed for every layer at once, so that the faster of any two stays the faster.

use super::travel::{Pace, Travel};

/// What it costs that a layer does not fit. It outweighs all other costs together.
pub(super) const MISFIT_COST: f64 = 1e6;
/// What a misfit costs more for each group that is slower: a dissolve shows most at the front.
const RANK_COST: f64 = 4.0;
/// What it costs that layers of one speed come to differ. It outweighs all changes of speed.
const SPLIT_COST: f64 = 1e2;
/// Speeds within this share of each other are one speed.
const SAME: f64 = 1e-9;
/// The most lap counts that are tried on either side of a layer's own.
const MOST_EACH_WAY: usize = 8;

/// The travelling layers in groups of one speed, slowest first.
pub(super) struct Ranking(Vec<Vec<Travel>>);

/// One way to treat a group, and the cheapest way to treat the slower groups that allows it.
#[derive(Clone, Copy)]
struct Choice {
    /// The factor that the group aims at. With none, it keeps its speed and does not fit.
    factor: Option<f64>,
    slowest: f64,
    fastest: f64,
    cost: f64,
    /// The choice for the group before.
    after: usize,
}

impl Ranking {
    pub fn new(mut travels: Vec<Travel>) -> Self {
        travels.sort_by(|a, b| a.written.speed().total_cmp(&b.written.speed()));
        let mut groups: Vec<Vec<Travel>> = Vec::new();
        for travel in travels {
            match groups.last_mut() {
                Some(group) if !is_faster(travel.written.speed(), group[0].written.speed()) => {
                    group.push(travel)
                }
                _ => groups.push(vec![travel]),
            }
        }
        Self(groups)
    }

    /// Each layer with its pace in a loop of `seconds`, if it fits.
    pub fn fit(&self, seconds: f64) -> Vec<(&Travel, Option<Pace>)> {
        let choices = self.choices(seconds, f64::INFINITY);
        let mut chosen = choices
            .last()
            .map_or(0, |last| cheapest(last.iter().enumerate()).map_or(0, |(i, _)| i));
        let mut paces = Vec::new();
        for (group, choices) in self.0.iter().zip(&choices).rev() {
            let Choice { factor, after, .. } = choices[chosen];
            paces.extend(
                group.iter().map(|travel| (travel, factor.and_then(|f| travel.fitted(seconds, f)))),
            );
            chosen = after;
        }
        paces
    }

    /// How badly the best fit to `seconds` treats the layers.
    pub fn cost(&self, seconds: f64) -> f64 {
        let choices = self.choices(seconds, f64::INFINITY);
        choices
            .last()
            .and_then(|last| cheapest(last.iter().enumerate()))
            .map_or(0.0, |(_, choice)| choice.cost)
    }

    /// Whether every layer fits a loop of `seconds`.
    pub fn all_fit(&self, seconds: f64) -> bool {
        self.choices(seconds, MISFIT_COST).len() == self.0.len()
    }

    /// The choices that cost under `limit`, group by group, for as many groups as have any.
    fn choices(&self, seconds: f64, limit: f64) -> Vec<Vec<Choice>> {
        let each_way = self.0.len().clamp(2, MOST_EACH_WAY) as i32;
        let start = [Choice { factor: None, slowest: 0.0, fastest: 0.0, cost: 0.0, after: 0 }];
        let mut all: Vec<Vec<Choice>> = Vec::new();
        for (rank, group) in self.0.iter().enumerate() {
            let misfit_cost = MISFIT_COST + RANK_COST * rank as f64;
            let before = all.last().map_or(&start[..], Vec::as_slice);
            let follow = |choice: Choice| {
                let slower =
                    before.iter().enumerate().filter(|(_, b)| is_faster(choice.slowest, b.fastest));
                let (after, Choice { cost, .. }) = cheapest(slower)?;
                Some(Choice { cost: cost + choice.cost, after, ..choice })
                    .filter(|c| c.cost < limit)
            };
            let mut factors: Vec<f64> =
                group.iter().flat_map(|t| t.factors(seconds, each_way)).chain([1.0]).collect();
            factors.sort_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()));
            factors.dedup();
            factors.truncate(4 * MOST_EACH_WAY);
            // Leaving every layer as it is keeps the order, so without a limit there is always a choice.
            let factors = factors.into_iter().map(Some).chain([None]);
            let choices: Vec<_> = factors
                .map(|factor| weigh(group, seconds, factor, misfit_cost))
                .filter_map(follow)
                .collect();
            if choices.is_empty() {
                break;
            }
            all.push(choices);
        }
        all
    }
}

fn weigh(group: &[Travel], seconds: f64, factor: Option<f64>, misfit_cost: f64) -> Choice {
    let mut choice = Choice { factor, slowest: f64::INFINITY, fastest: 0.0, cost: 0.0, after: 0 };
    // The group's own speed stands for all of it, so that groups left alone never overlap.
    let written = group[0].written.speed();
    for travel in group {
        let fitted =
            factor.and_then(|factor| travel.fitted(seconds, factor)).map(|pace| pace.speed());
        let speed = fitted.unwrap_or(written);
        choice.cost += fitted.map_or(misfit_cost, |speed| (speed / written - 1.0).powi(2));
        (choice.slowest, choice.fastest) = (choice.slowest.min(speed), choice.fastest.max(speed));
    }
    if is_faster(choice.fastest, choice.slowest) {
        choice.cost += SPLIT_COST;
    }
    choice
}

fn is_faster(speed: f64, other: f64) -> bool {
    speed > other * (1.0 + SAME)
}

fn cheapest<'a>(choices: impl Iterator<Item = (usize, &'a Choice)>) -> Option<(usize, &'a Choice)> {
    choices.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
}

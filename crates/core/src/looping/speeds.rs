//! Chooses a speed for every layer at once, so that the scene keeps its depth: layers of one speed
//! keep one speed, and layers of different speeds keep at least half of the step between them.

use super::cost::Cost;
use super::travel::{Pace, Travel};

/// Speeds within this share of each other are one speed.
const SAME: f64 = 1e-9;
/// The most lap counts that are tried on either side of a layer's own.
const MAX_EACH_WAY: usize = 8;
/// The most layers of a group whose lap counts are tried.
const MAX_LEADERS: usize = 4;

/// The travelling layers in groups of one speed, slowest first.
pub(super) struct Ranking(Vec<Group>);

struct Group {
    speed: f64,
    members: Vec<Travel>,
    /// The members with the longest laps, each kind once: they have the fewest speeds to offer.
    leaders: Vec<usize>,
}

/// What becomes of one layer's travel.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    /// It makes whole laps at this pace.
    Fits(Pace),
    /// It does not fit, and keeps up with the layers of its speed that do.
    Follows(Pace),
    /// It does not fit, and stays as it is.
    Misfit,
}

/// The pace that a group's leader takes, and the factor that gave it.
#[derive(Clone, Copy)]
struct Lead {
    leader: usize,
    factor: f64,
    pace: Pace,
}

/// One way to treat a group, and the cheapest way to treat the slower groups that allows it.
#[derive(Clone, Copy)]
struct Choice {
    /// With none, the group keeps its speed and does not fit.
    lead: Option<Lead>,
    speed: f64,
    cost: Cost,
    /// The choice for the group before.
    after: usize,
}

impl Ranking {
    pub fn new(mut travels: Vec<Travel>) -> Self {
        travels.sort_by(|a, b| a.written.speed().total_cmp(&b.written.speed()));
        let mut groups: Vec<Vec<Travel>> = Vec::new();
        for travel in travels {
            match groups.last_mut() {
                Some(group) if is_same(travel.written.speed(), group[0].written.speed()) => {
                    group.push(travel)
                }
                _ => groups.push(vec![travel]),
            }
        }
        Self(groups.into_iter().map(Group::new).collect())
    }

    /// What becomes of each layer in a loop of `seconds`.
    pub fn fit(&self, seconds: f64) -> Vec<(&Travel, Outcome)> {
        let choices = self.choices(seconds, usize::MAX);
        let mut chosen = best(&choices).map_or(0, |(index, _)| index);
        let mut outcomes = Vec::new();
        for (group, choices) in self.0.iter().zip(&choices).rev() {
            let Choice { lead, after, .. } = choices[chosen];
            outcomes.extend(group.outcomes(seconds, lead));
            chosen = after;
        }
        outcomes
    }

    /// How badly the best fit to `seconds` treats the layers, unless it has over `max_misfits`.
    pub fn cost(&self, seconds: f64, max_misfits: usize) -> Option<Cost> {
        let choices = self.choices(seconds, max_misfits);
        let cost = best(&choices).map_or(Cost::default(), |(_, choice)| choice.cost);
        (choices.len() == self.0.len()).then_some(cost)
    }

    /// The choices within `max_misfits`, group by group, for as many groups as have any.
    fn choices(&self, seconds: f64, max_misfits: usize) -> Vec<Vec<Choice>> {
        let each_way = self.0.len().clamp(4, MAX_EACH_WAY) as i32;
        let start = [Choice { lead: None, speed: 0.0, cost: Cost::default(), after: 0 }];
        let mut all: Vec<Vec<Choice>> = Vec::new();
        for (rank, group) in self.0.iter().enumerate() {
            let before = all.last().map_or(&start[..], Vec::as_slice);
            // Steps are ratios, so half of one is its root.
            let min_step = (group.speed / self.0[rank.saturating_sub(1)].speed).sqrt();
            let choose = |lead: Option<Lead>| {
                let speed = lead.map_or(group.speed, |lead| lead.pace.speed());
                let slower =
                    before.iter().enumerate().filter(|(_, it)| speed >= it.speed * min_step);
                let (after, slower) = cheapest(slower)?;
                let costs = group.outcomes(seconds, lead).map(|(travel, outcome)| match outcome {
                    Outcome::Fits(pace) => Cost::change(travel.written.change_to(pace)),
                    Outcome::Follows(_) | Outcome::Misfit => Cost::misfit(rank),
                });
                let cost = costs.fold(slower.cost, Cost::plus);
                (cost.misfits <= max_misfits).then_some(Choice { lead, speed, cost, after })
            };
            // Leaving every layer as it is keeps the depth, so without a limit there is a choice.
            let leads = group.leads(seconds, each_way).map(Some).chain([None]);
            let choices: Vec<Choice> = leads.filter_map(choose).collect();
            if choices.is_empty() {
                break;
            }
            all.push(choices);
        }
        all
    }
}

impl Group {
    fn new(members: Vec<Travel>) -> Self {
        let mut leaders: Vec<usize> = (0..members.len()).collect();
        leaders.retain(|&member| members[member].can_lap());
        leaders.sort_by(|&a, &b| members[b].lap_seconds().total_cmp(&members[a].lap_seconds()));
        leaders.dedup_by(|a, b| members[*a].is_like(&members[*b]));
        leaders.truncate(MAX_LEADERS);
        Self { speed: members[0].written.speed(), members, leaders }
    }

    fn leads(&self, seconds: f64, each_way: i32) -> impl Iterator<Item = Lead> {
        self.leaders.iter().flat_map(move |&leader| {
            let travel = &self.members[leader];
            travel.factors(seconds, each_way).filter_map(move |factor| {
                Some(Lead { leader, factor, pace: travel.fitted(seconds, factor)? })
            })
        })
    }

    fn outcomes(
        &self,
        seconds: f64,
        lead: Option<Lead>,
    ) -> impl Iterator<Item = (&Travel, Outcome)> {
        self.members.iter().map(move |travel| {
            let Some(Lead { leader, factor, pace }) = lead else {
                return (travel, Outcome::Misfit);
            };
            let own =
                travel.fitted(seconds, factor).filter(|own| is_same(own.speed(), pace.speed()));
            let follow = || Outcome::Follows(travel.following(&self.members[leader], pace));
            (travel, own.map_or_else(follow, Outcome::Fits))
        })
    }
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= a.min(b) * SAME
}

fn best(choices: &[Vec<Choice>]) -> Option<(usize, &Choice)> {
    cheapest(choices.last()?.iter().enumerate())
}

fn cheapest<'a>(choices: impl Iterator<Item = (usize, &'a Choice)>) -> Option<(usize, &'a Choice)> {
    choices.min_by_key(|(_, choice)| choice.cost)
}

//! Finds any picture of an endless sequence without walking to it.
//!
//! A shuffle deals each round of the pictures in its own order. All rounds are equally long, so
//! the round at any distance follows from one division.

use super::LayerTransform;
use crate::Sprite;
use crate::random::Hash;
use crate::scene::{Content, Sequence};

/// Rounds beyond this are not told apart, which keeps indices from overflowing.
const MAX_ROUND: f64 = 1e14;

/// One picture of a sequence.
pub(crate) struct Cell<'a> {
    pub sprite: &'a Sprite,
    /// Its position among the sequence's sprites.
    pub index: usize,
    /// Its left or top edge, in art units from the layer's corner.
    pub start: f64,
}

/// The pictures of one run, as an index into the sequence and a start within the run.
type Deal = Vec<(usize, f64)>;

#[derive(Default)]
pub(crate) struct StripMemory {
    lead_in: Deal,
    round: Deal,
}

/// A sequence laid out along its axis. Cells are numbered as they lie, from 0 at the corner.
pub(crate) struct Strip<'a> {
    pub sequence: &'a Sequence,
    memory: &'a mut StripMemory,
    hash: Option<Hash>,
    gap: f64,
    lead_in_length: f64,
    round_length: f64,
    /// Which round `memory` holds.
    dealt: i64,
}

impl<'a> Strip<'a> {
    pub fn new(
        sequence: &'a Sequence,
        transform: &LayerTransform<'_>,
        seed: Option<i64>,
        memory: &'a mut StripMemory,
    ) -> Self {
        let gap = transform.gap[sequence.axis];
        let hash = sequence.shuffle.map(|written| Hash::new(seed.unwrap_or(written)));
        memory.lead_in.clear();
        memory.lead_in.extend((0..sequence.lead_in).map(|index| (index, 0.0)));
        let lead_in_length = lay_out(&mut memory.lead_in, sequence, gap);
        let mut strip =
            Self { sequence, memory, hash, gap, lead_in_length, round_length: 0.0, dealt: 0 };
        strip.round_length = strip.deal(0);
        strip
    }

    pub fn cell(&mut self, index: i64) -> Cell<'a> {
        let (sequence, axis) = (self.sequence, self.sequence.axis);
        let (lead_in, count) = (sequence.lead_in as i64, sequence.round().len() as i64);
        let turn = if sequence.backwards { -index } else { index };
        let (picture, start) = if (0..lead_in).contains(&turn) {
            self.memory.lead_in[turn as usize]
        } else {
            let (turn, before) =
                if turn < 0 { (turn, 0.0) } else { (turn - lead_in, self.lead_in_length) };
            let round = turn.div_euclid(count);
            let (picture, within) = self.round(round)[turn.rem_euclid(count) as usize];
            (picture, before + round as f64 * self.round_length + within)
        };
        let sprite = &sequence.sprites[picture];
        let mirrored = self.first_length() - start - sprite.size()[axis];
        Cell { sprite, index: picture, start: if sequence.backwards { mirrored } else { start } }
    }

    /// The cell that holds `position`, or whose gap does.
    pub fn index_at(&mut self, position: f64) -> i64 {
        if self.sequence.backwards {
            return -self.turn_at(self.first_length() + self.gap - position);
        }
        self.turn_at(position)
    }

    /// How many pictures come before the one at `distance`, in the order of their coming.
    fn turn_at(&mut self, distance: f64) -> i64 {
        let within =
            |run: &Deal, at: f64| run.partition_point(|&(_, start)| start <= at).max(1) as i64 - 1;
        if (0.0..self.lead_in_length).contains(&distance) {
            return within(&self.memory.lead_in, distance);
        }
        let (distance, before) = match distance < 0.0 {
            true => (distance, 0),
            false => (distance - self.lead_in_length, self.sequence.lead_in as i64),
        };
        let round = (distance / self.round_length).floor().clamp(-MAX_ROUND, MAX_ROUND);
        let (rest, count) = (distance - round * self.round_length, self.sequence.round().len());
        before + round as i64 * count as i64 + within(self.round(round as i64), rest)
    }

    fn first_length(&self) -> f64 {
        self.sequence.sprites[0].size()[self.sequence.axis]
    }

    fn round(&mut self, round: i64) -> &Deal {
        if self.hash.is_some() && self.dealt != round {
            self.deal(round);
        }
        &self.memory.round
    }

    /// Lays out one round, and returns its length.
    fn deal(&mut self, round: i64) -> f64 {
        let run = &mut self.memory.round;
        run.clear();
        run.extend((self.sequence.lead_in..self.sequence.sprites.len()).map(|index| (index, 0.0)));
        if let Some(hash) = self.hash {
            for last in 1..run.len() {
                run.swap(last, hash.of(round).of(last as i64).below(last + 1));
            }
        }
        self.dealt = round;
        lay_out(run, self.sequence, self.gap)
    }
}

/// Fills in where each picture of a run starts, and returns its length.
fn lay_out(run: &mut Deal, sequence: &Sequence, gap: f64) -> f64 {
    run.iter_mut().fold(0.0, |position, (picture, start)| {
        *start = position;
        position + sequence.sprites[*picture].size()[sequence.axis] + gap
    })
}

/// The nearest place where a tile starts, at or after `from` if `forwards` and otherwise at or
/// before it. Both are in art units from the corner, along `axis`.
pub(crate) fn tile_edge(
    content: &Content,
    transform: &LayerTransform<'_>,
    seed: Option<i64>,
    axis: usize,
    from: f64,
    forwards: bool,
) -> f64 {
    let (before, after) = if let Content::Sequence(pictures) = content {
        let mut memory = StripMemory::default();
        let mut strip = Strip::new(pictures, transform, seed, &mut memory);
        let index = strip.index_at(from);
        (strip.cell(index).start, strip.cell(index + 1).start)
    } else {
        let period = transform.tile[axis] + transform.gap[axis];
        let tiles = (from / period).floor();
        (tiles * period, (tiles + 1.0) * period)
    };
    if forwards && before < from { after } else { before }
}

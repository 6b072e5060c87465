//! The rows that cells are made from, and weighted sums of them.

use crankie_core::Picture;

use super::pace::cost;
use super::weights::Term;
use crate::Pixel;

/// Texels in a stretch.
const STRETCH: usize = 32;

/// A picture, or a finer texture.
#[derive(Clone, Copy)]
pub enum Texels<'a> {
    /// Rows that lie in memory as they are, `stride` texels apart.
    Grid { texels: &'a [Pixel], stride: usize },
    /// Rows that have to be put together.
    Pieces(&'a Picture),
}

impl<'a> Texels<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        match picture.pieces() {
            [piece]
                if piece.place.size == picture.size()
                    && (piece.flip, piece.transposed) == ([false; 2], false)
                    && piece.image.host_id().is_none() =>
            {
                let (stride, [left, top]) = (piece.image.size()[0] as usize, piece.source);
                let texels = &piece.image.texels()[top as usize * stride + left as usize..];
                Self::Grid { texels, stride }
            }
            _ => Self::Pieces(picture),
        }
    }

    /// Row `y`, which is as long as `scratch`, and may be put there.
    fn row(self, y: u32, scratch: &'a mut [Pixel]) -> &'a [Pixel] {
        match self {
            Self::Grid { texels, stride } => &texels[y as usize * stride..][..scratch.len()],
            Self::Pieces(picture) => {
                picture.read_row(y, scratch);
                scratch
            }
        }
    }
}

/// Makes weighted sums of rows.
pub struct RowMixer {
    /// Room for the first row, for another, and for the sum.
    rows: [Vec<Pixel>; 3],
    /// For each channel, the weighted differences from the first row.
    change: Vec<f32>,
    /// Which stretches differ between the rows. Flat and clear ones need no arithmetic.
    differs: Vec<bool>,
}

impl RowMixer {
    pub fn new(width: usize) -> Self {
        let rows = std::array::from_fn(|_| vec![[0; 4]; width]);
        Self { rows, change: vec![0.0; 4 * width], differs: vec![false; width.div_ceil(STRETCH)] }
    }

    /// Adds the [`cost`] to `work`.
    #[inline(always)]
    pub fn mix<'a>(
        &'a mut self,
        texels: Texels<'a>,
        terms: &[Term],
        work: &mut usize,
    ) -> &'a [Pixel] {
        let Self { rows: [first, other, sum], change, differs } = self;
        let Some(&(y, _)) = terms.first() else {
            sum.fill([0; 4]);
            return sum;
        };
        *work += cost::READ * sum.len() * terms.len();
        let first = texels.row(y, first);
        for &(y, weight) in &terms[1..] {
            let other = texels.row(y, other);
            if first == other {
                continue;
            }
            let pairs = first.chunks(STRETCH).zip(other.chunks(STRETCH));
            let sums = change.chunks_mut(4 * STRETCH).zip(&mut *differs);
            for ((first, other), (change, differs)) in pairs.zip(sums) {
                if first != other {
                    (*differs, *work) = (true, *work + cost::MIX * STRETCH);
                    let levels = first.as_flattened().iter().zip(other.as_flattened());
                    for ((&first, &other), change) in levels.zip(change) {
                        *change += weight * (f32::from(other) - f32::from(first));
                    }
                }
            }
        }
        if !differs.contains(&true) {
            return first;
        }
        sum.copy_from_slice(first);
        let stretches = sum.as_flattened_mut().chunks_mut(4 * STRETCH);
        for ((levels, change), differs) in
            stretches.zip(change.chunks_mut(4 * STRETCH)).zip(differs)
        {
            if std::mem::take(differs) {
                for (level, change) in levels.iter_mut().zip(change) {
                    *level = rounded((f32::from(*level) + std::mem::take(change)).max(0.0));
                }
            }
        }
        sum
    }
}

/// Rounds a level by pushing its fraction out of the mantissa, which vectorises where `as` does not.
#[inline(always)]
pub fn rounded(level: f32) -> u8 {
    (level + (1 << 23) as f32).to_bits() as u8
}

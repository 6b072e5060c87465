//! Where a texture is clear and where solid, in a form that suits any direction of travel.

use fearless_simd::Simd;

use crate::Pixel;
use crate::simd::kernels;

/// Cells along the side of a square.
const SQUARE: usize = 4;
/// Squares kept around the picture, so that a tile of pixels can lie across its end.
const PADDING: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Opacity {
    Clear,
    Mixed,
    Solid,
}

#[derive(Clone, Copy)]
struct Square {
    opacity: Opacity,
    /// How many rings of squares around it have the same opacity.
    rings: u8,
}

pub struct DistanceField {
    width: usize,
    squares: Vec<Square>,
}

impl DistanceField {
    /// For cells of `size`. Past an end they wrap round, or else clamp. The rows count from the start
    /// of a border of one cell.
    pub fn new<'a>(size: [u32; 2], wraps: [bool; 2], row: impl Fn(usize) -> &'a [Pixel]) -> Self {
        let [width, height] = size.map(|side| side as usize / SQUARE + 1 + 2 * PADDING);
        let cell = |a: usize, padded: usize| {
            let (cell, count) = (padded as i64 - (PADDING * SQUARE) as i64, i64::from(size[a]));
            (if wraps[a] { cell.rem_euclid(count) } else { cell.clamp(-1, count) } + 1) as usize
        };
        let columns: Vec<usize> = (0..width * SQUARE).map(|padded| cell(0, padded)).collect();
        let mut squares = Vec::with_capacity(width * height);
        // For each column of a row of squares: the bits that any cell has, and those that all have.
        let mut bits = vec![[0; 2]; size[0] as usize + 2];
        for top in (0..height * SQUARE).step_by(SQUARE) {
            bits.fill([0, u32::MAX]);
            for y in top..top + SQUARE {
                for (bits, &cell) in bits.iter_mut().zip(row(cell(1, y))) {
                    *bits = merged(*bits, [u32::from_le_bytes(cell); 2]);
                }
            }
            squares.extend(columns.chunks(SQUARE).map(|columns| {
                let opacity = match columns.iter().map(|&x| bits[x]).fold([0, u32::MAX], merged) {
                    [0, _] => Opacity::Clear,
                    [_, all] if all >> 24 == 255 => Opacity::Solid,
                    _ => Opacity::Mixed,
                };
                Square { opacity, rings: 0 }
            }));
        }
        let mut field = Self { width, squares };
        field.count_rings(height);
        field
    }

    /// Whether enough tiles would be found clear or solid to pay for looking.
    pub fn is_useful(&self) -> bool {
        let holds_tile = |square: &&Square| {
            square.opacity != Opacity::Mixed && usize::from(square.rings) >= PADDING - 1
        };
        let inner = (self.width - 2 * PADDING) * (self.squares.len() / self.width - 2 * PADDING);
        3 * self.squares.iter().filter(holds_tile).count() >= inner
    }

    /// The opacity at `position`, and the cells to every side for which it holds. The cells that lie
    /// so far `ahead` will be asked about later.
    #[inline(always)]
    pub fn around<S: Simd>(
        &self,
        simd: S,
        position: [f64; 2],
        ahead: [isize; 2],
    ) -> (Opacity, f64) {
        let square = |a: usize| usize::from(position[a] as u16) / SQUARE + PADDING;
        let own = &self.squares[square(1) * self.width + square(0)];
        let [x, y] = [ahead[0] / SQUARE as isize, ahead[1] / SQUARE as isize];
        kernels::prefetch(
            simd,
            std::ptr::from_ref(own).wrapping_offset(y * self.width as isize + x).cast(),
        );
        let Square { opacity, rings } = *own;
        (opacity, f64::from(rings) * SQUARE as f64)
    }

    /// A chessboard distance transform: one pass forwards, and one backwards.
    fn count_rings(&mut self, height: usize) {
        let (width, squares) = (self.width, &mut self.squares);
        let rings = |squares: &[Square], own: Square, neighbours: [usize; 4]| {
            neighbours.into_iter().fold(u8::MAX, |rings, index| {
                let other = squares[index];
                rings.min(u8::from(other.opacity == own.opacity) * other.rings.saturating_add(1))
            })
        };
        let inner = (1..height - 1).flat_map(|y| y * width + 1..(y + 1) * width - 1);
        inner.clone().for_each(|at| {
            let before = [at - 1, at - width - 1, at - width, at - width + 1];
            squares[at].rings = rings(squares, squares[at], before);
        });
        inner.rev().for_each(|at| {
            let after = [at + 1, at + width + 1, at + width, at + width - 1];
            squares[at].rings = squares[at].rings.min(rings(squares, squares[at], after));
        });
    }
}

fn merged(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0] | b[0], a[1] & b[1]]
}

//! Which rows of a sprite show, and which are solid, in a strip one vector wide that starts anywhere.

/// A set of up to 64 rows, as the bits of a number.
pub type Rows = u64;

const WORD: usize = Rows::BITS as usize;

#[derive(Clone, Copy, Default)]
pub struct Strip {
    /// The rows in which any pixel shows, and those in which all are solid.
    pub touched: Rows,
    pub solid: Rows,
}

pub struct Strips {
    /// For every 64 rows, the strip that ends in each column.
    list: Vec<Strip>,
    count: usize,
}

impl Strips {
    /// For vectors of `lanes` pixels. `classify` says whether a pixel shows, and whether it is solid.
    pub fn new(
        [width, height]: [usize; 2],
        lanes: usize,
        classify: impl Fn(usize, usize) -> [bool; 2],
    ) -> Self {
        let (count, words) = (width + lanes - 1, height.div_ceil(WORD) + 1);
        let mut list = Vec::with_capacity(count * words);
        for top in (0..words).map(|word| word * WORD) {
            let mut columns = vec![Strip::default(); count + lanes - 1];
            for y in top..height.min(top + WORD) {
                for (x, column) in columns[lanes - 1..][..width].iter_mut().enumerate() {
                    let [shows, is_solid] = classify(x, y);
                    column.touched |= Rows::from(shows) << (y - top);
                    column.solid |= Rows::from(is_solid) << (y - top);
                }
            }
            list.extend(columns.windows(lanes).map(|columns| Strip {
                touched: columns.iter().fold(0, |any, column| any | column.touched),
                solid: columns.iter().fold(Rows::MAX, |all, column| all & column.solid),
            }));
        }
        Self { list, count }
    }

    /// The strip whose last column is `x`, from row `y` down.
    #[inline(always)]
    pub fn ending_at(&self, x: usize, y: usize) -> Strip {
        let index = y / WORD * self.count + x;
        let (upper, lower) = (self.list[index], self.list[index + self.count]);
        let join = |upper: Rows, lower: Rows| upper >> (y % WORD) | lower << 1 << (!y % WORD);
        Strip { touched: join(upper.touched, lower.touched), solid: join(upper.solid, lower.solid) }
    }
}

//! Working memory that steady frames need not grow.

/// No list gets room for more than this many further elements.
const MAX_SPARE: usize = 1 << 18;

/// Makes room for as many elements again, and for at least `min`.
pub fn reserve_spare<T>(list: &mut Vec<T>, min: usize) {
    list.reserve_exact(list.len().clamp(min, MAX_SPARE));
}

//! Work on the caller's rayon pool or, without the `parallel` feature, on the calling thread.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// What `work` makes of each item, in the items' order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    let items = Vec::from_iter(items).into_par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.into_iter();
    items.map(work).collect()
}

/// The results of both.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    return rayon::join(a, b);
    #[cfg(not(feature = "parallel"))]
    (a(), b())
}

/// How many pieces of work can run at once.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

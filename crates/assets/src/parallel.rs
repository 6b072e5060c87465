//! Jobs that share the threads of the current rayon pool, where the build has one.

/// The jobs are few and large, so each may go to a thread of its own.
#[cfg(feature = "parallel")]
pub(crate) fn map_in_parallel<T: Send, R: Send>(
    jobs: Vec<T>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    use rayon::prelude::*;
    jobs.into_par_iter().with_max_len(1).map(&run).collect()
}

#[cfg(not(feature = "parallel"))]
pub(crate) fn map_in_parallel<T, R>(jobs: Vec<T>, run: impl Fn(T) -> R) -> Vec<R> {
    jobs.into_iter().map(run).collect()
}

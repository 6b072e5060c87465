//! Rust aborts when an allocation fails, so a call that is about to make large ones asks first.

use std::hint::black_box;

/// Whether the system would grant `bytes` more. None of them is touched.
pub(crate) fn has_room_for(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimised into a success.
    black_box(trial);
    granted
}

//! Tidying up that happens however the command ends, Ctrl-C included.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

type Actions = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static PENDING: Mutex<Actions> = Mutex::new(BTreeMap::new());

fn pending() -> MutexGuard<'static, Actions> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C and requests to terminate run every pending [`Cleanup`], newest first, and exit.
pub fn on_interrupt() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        let mut actions = pending();
        while let Some((_, action)) = actions.pop_last() {
            action();
        }
        std::process::exit(INTERRUPTED);
    })
}

/// Runs `work` to its end before an interrupt takes effect. It must not make or drop a [`Cleanup`].
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = pending();
    work()
}

/// An action that runs once: when this is dropped, or on an interrupt.
pub struct Cleanup(u64);

impl Cleanup {
    /// Schedules `action`.
    pub fn new(action: impl FnOnce() + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        pending().insert(id, Box::new(action));
        Self(id)
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut actions = pending();
        if let Some(action) = actions.remove(&self.0) {
            action();
        }
    }
}

//! How a call fails: it returns false or null, and leaves a message. No panic gets out.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use crankie_core::Error;

use crate::pointers::c_string;

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// The message of a call that failed.
pub(crate) struct Failure(pub String);

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

#[cfg(feature = "loader")]
impl From<crankie_assets::LoadError> for Failure {
    fn from(error: crankie_assets::LoadError) -> Self {
        Self(error.to_string())
    }
}

/// Why the last call on this thread that failed did so, or "" if none has. The text lasts until
/// the next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|text| text.as_ptr()));
    message.ok().flatten().unwrap_or(c"".as_ptr())
}

/// Runs the body of a call, and keeps the message if it fails.
pub(crate) fn attempt<T>(body: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
    #[cfg(panic = "unwind")]
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or_else(|panic| Err(explain(&*panic)));
    #[cfg(not(panic = "unwind"))]
    let outcome = body();
    outcome.map_err(keep).ok()
}

/// Like [`attempt`], for a call that returns only whether it succeeded.
pub(crate) fn succeeds(body: impl FnOnce() -> Result<(), Failure>) -> bool {
    attempt(body).is_some()
}

fn keep(Failure(message): Failure) {
    // The slot is gone if a C++ destructor calls in while its thread ends.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(c_string(&message))));
}

#[cfg(panic = "unwind")]
fn explain(panic: &(dyn std::any::Any + Send)) -> Failure {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
    Failure(format!("a bug in crankie stopped this call: {message}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_message() {
        assert!(!succeeds(|| panic!("index {} of none", 3)));
        let message = unsafe { std::ffi::CStr::from_ptr(crankie_last_error()) };
        assert_eq!(message, c"a bug in crankie stopped this call: index 3 of none");
    }
}

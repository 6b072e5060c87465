//! From C's pointers to Rust's values and back. `what` names the argument in a message.

use std::ffi::{CStr, CString, c_char};

use crate::error::Failure;

/// A handle or a place for an answer, which must not be null.
pub(crate) fn given<T>(pointer: Option<T>, what: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| complaint(what, "is null"))
}

/// A string that must not be null.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str, Failure> {
    unsafe { optional_text(pointer, what) }?.ok_or_else(|| complaint(what, "is null"))
}

/// A string for which null has a meaning.
pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    what: &str,
) -> Result<Option<&'a str>, Failure> {
    if pointer.is_null() {
        return Ok(None);
    }
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map(Some).map_err(|_| complaint(what, "is not UTF-8"))
}

/// A buffer, which may be null if it is empty.
pub(crate) unsafe fn buffer<'a>(
    pointer: *const u8,
    length: usize,
    what: &str,
) -> Result<&'a [u8], Failure> {
    match length {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(complaint(what, "is null")),
        // As when the -1 of a failed `ftell` is passed on.
        _ if isize::try_from(length).is_err() => Err(complaint(what, "has a negative length")),
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, length) }),
    }
}

/// Text for C. A NUL within it, which would cut it short, becomes U+FFFD.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Text for C that lasts as long as `lent`.
#[cfg(any(feature = "loader", feature = "web"))]
pub(crate) fn lend(lent: &mut Vec<CString>, text: &str) -> *const c_char {
    lent.push(c_string(text));
    lent[lent.len() - 1].as_ptr()
}

fn complaint(what: &str, fault: &str) -> Failure {
    Failure(format!("`{what}` {fault}"))
}

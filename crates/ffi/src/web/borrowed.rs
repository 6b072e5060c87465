//! JavaScript's routines in place of the compiler's own, which are large.

use std::ffi::c_void;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn sine(angle: f64) -> f64;
    safe fn power(base: f64, exponent: f64) -> f64;
    fn copy_within(to: *mut c_void, start: *const c_void, end: *const c_void);
}

#[unsafe(no_mangle)]
extern "C" fn sin(angle: f64) -> f64 {
    sine(angle)
}

#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    // Nearly every call is for a zoom of 1, and a call into JavaScript may box its numbers.
    if base == 1.0 { 1.0 } else { power(base, exponent) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut c_void, from: *const c_void, length: usize) -> *mut c_void {
    unsafe { copy_within(to, from, from.byte_add(length)) };
    to
}

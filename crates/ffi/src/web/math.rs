//! JavaScript's `Math` in place of the compiler's own, larger routines.

#[link(wasm_import_module = "math")]
unsafe extern "C" {
    safe fn sine(angle: f64) -> f64;
    safe fn power(base: f64, exponent: f64) -> f64;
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

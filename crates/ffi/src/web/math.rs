//! JavaScript's `Math` serves as the C maths library, as it can for Emscripten.

macro_rules! from_host {
    ($($name:ident($($argument:ident),*) = $import:ident;)*) => {$(
        #[link(wasm_import_module = "math")]
        unsafe extern "C" {
            safe fn $import($($argument: f64),*) -> f64;
        }

        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),*) -> f64 {
            $import($($argument),*)
        }
    )*};
}

from_host! {
    sin(angle) = host_sin;
    cos(angle) = host_cos;
    atan2(y, x) = host_atan2;
    exp(power) = host_exp;
    log(number) = host_log;
    log2(number) = host_log2;
}

#[link(wasm_import_module = "math")]
unsafe extern "C" {
    safe fn host_pow(base: f64, exponent: f64) -> f64;
}

#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    // Nearly every call is for a zoom of 1, and a call into JavaScript may box its numbers.
    if base == 1.0 { 1.0 } else { host_pow(base, exponent) }
}

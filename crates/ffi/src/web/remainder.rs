//! `%` on floats. The compiler's own routine brings 128-bit division with it.

/// Long division in binary. Each subtraction is of numbers within a factor of 2, and so is exact.
#[cfg_attr(target_family = "wasm", unsafe(export_name = "fmod"))]
extern "C" fn remainder(dividend: f64, divisor: f64) -> f64 {
    let (mut rest, least) = (dividend.abs(), divisor.abs());
    if !(rest.is_finite() && least > 0.0) {
        return f64::NAN;
    }
    let mut step = least;
    while step * 2.0 <= rest {
        step *= 2.0;
    }
    while rest >= least {
        if rest >= step {
            rest -= step;
        }
        step /= 2.0;
    }
    rest.copysign(dividend)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_bits_of_the_built_in_remainder() {
        let sizes = [0.0, 5e-324, 1e-9, 0.1, 1.0, 3.0, 100.38, 1e15 + 0.5, f64::MAX, f64::INFINITY];
        let numbers = || sizes.iter().flat_map(|&size| [size, -size]).chain([f64::NAN]);
        for (a, b) in numbers().flat_map(|a| numbers().map(move |b| (a, b))) {
            let (own, built_in) = (super::remainder(a, b), a % b);
            let both_nan = own.is_nan() && built_in.is_nan();
            assert!(both_nan || own.to_bits() == built_in.to_bits(), "{a} % {b}");
        }
    }
}

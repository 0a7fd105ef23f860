//! The fixed-point formats and the rounding rule, on raw integers: to nearest, ties to even.
//!
//! Inside the crate a *length* counts 2⁻²⁰ m and a *fraction* counts 2⁻³⁰. The product of a length and a fraction of at
//! most one fits 64 bits if the length is below [`PRODUCT_RANGE`].

/// The number of fractional bits in a length.
pub const LENGTH_BITS: u32 = 20;
/// One metre, as a length.
pub const METRE: i64 = 1 << LENGTH_BITS;
/// The number of fractional bits in a fraction, such as a cosine or a component of a direction.
pub const UNIT_BITS: u32 = 30;
/// One, as a fraction.
pub const UNIT: i64 = 1 << UNIT_BITS;
/// 8,192 m: the least length whose product with [`UNIT`] overflows 64 bits.
pub const PRODUCT_RANGE: i64 = 1 << (i64::BITS - 1 - UNIT_BITS);

macro_rules! define_rounding {
    ($int:ty, $shift:ident, $divide:ident) => {
        /// `value / 2^bits`, rounded. `bits` is at least 1, and `value + 2^(bits - 1)` must not overflow.
        #[inline(always)]
        pub const fn $shift(value: $int, bits: u32) -> $int {
            (value + ((1 << (bits - 1)) - 1) + ((value >> bits) & 1)) >> bits
        }

        /// `numerator / denominator`, rounded. `denominator` is not zero, and `numerator` is not the type's minimum.
        #[inline(always)]
        pub const fn $divide(numerator: $int, denominator: $int) -> $int {
            // Small magnitudes of either sign then take the processor's faster 32-bit division.
            let (dividend, divisor) = (numerator.unsigned_abs(), denominator.unsigned_abs());
            let (quotient, remainder) = (dividend / divisor, dividend % divisor);
            let magnitude = quotient as $int + (2 * remainder + (quotient & 1) > divisor) as $int;
            if (numerator ^ denominator) < 0 { -magnitude } else { magnitude }
        }
    };
}

define_rounding!(i64, shift, divide);
define_rounding!(i128, shift_wide, divide_wide);

/// `value × fraction`, rounded, in the units of `value`. The result's magnitude must be below [`PRODUCT_RANGE`].
#[inline(always)]
pub const fn scale(value: i64, fraction: i64) -> i64 {
    shift(value * fraction, UNIT_BITS)
}

/// `numerator / denominator` as a rounded fraction. The magnitude of `numerator` must be below [`PRODUCT_RANGE`].
#[inline(always)]
pub const fn ratio(numerator: i64, denominator: i64) -> i64 {
    debug_assert!(numerator.abs() < PRODUCT_RANGE, "numerator is 2^33 or more");
    divide(numerator * UNIT, denominator)
}

/// The integer nearest to the square root of `value`.
pub const fn round_sqrt(value: u128) -> u128 {
    let floor = value.isqrt();
    floor + (value - floor * floor > floor) as u128
}

/// Clamps `value` to ±`i64::MAX`, so that the result can be negated.
#[inline]
pub const fn saturate(value: i128) -> i64 {
    const LIMIT: i128 = i64::MAX as i128;
    (if value > LIMIT {
        LIMIT
    } else if value < -LIMIT {
        -LIMIT
    } else {
        value
    }) as i64
}

/// Converts a `value` that must fit 64 bits.
#[inline(always)]
pub const fn narrow(value: i128) -> i64 {
    debug_assert!(value as i64 as i128 == value, "value does not fit 64 bits");
    value as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_rounds_ties_to_even() {
        assert_eq!([1, 2, 3, 5, 6, 7, 10].map(|value| shift(value, 2)), [0, 0, 1, 1, 2, 2, 2]);
    }

    #[test]
    fn divide_gives_the_nearest_quotient_with_ties_to_even() {
        for numerator in -40_i64..=40 {
            for denominator in (-9..=9).filter(|&denominator| denominator != 0) {
                let quotient = divide(numerator, denominator);
                let twice_error = 2 * (quotient * denominator - numerator).abs();
                let is_even_tie = twice_error == denominator.abs() && quotient % 2 == 0;
                assert!(twice_error < denominator.abs() || is_even_tie, "{numerator} / {denominator} gave {quotient}");
                assert_eq!(divide_wide(numerator.into(), denominator.into()), i128::from(quotient));
            }
            assert_eq!(shift(numerator, 3), divide(numerator, 8));
        }
    }

    #[test]
    fn products_are_exact_up_to_the_product_range() {
        let max_length = PRODUCT_RANGE - 1;
        assert_eq!(PRODUCT_RANGE, 8192 * METRE);
        assert_eq!((scale(max_length, UNIT), scale(max_length, -UNIT)), (max_length, -max_length));
        assert_eq!(ratio(max_length, -max_length), -UNIT);
    }

    #[test]
    fn round_sqrt_rounds_to_nearest() {
        assert_eq!([0, 2, 3, 6, 7, u128::MAX].map(round_sqrt), [0, 1, 2, 2, 3, 1 << 64]);
    }

    #[test]
    fn saturation_is_symmetric() {
        assert_eq!([i128::MIN, i64::MIN.into(), 7, i128::MAX].map(saturate), [-i64::MAX, -i64::MAX, 7, i64::MAX]);
    }
}

//! Newtypes for raw fixed-point values whose range matters.

use super::{I64Vec3, UNIT};
use core::ops::Mul;

/// A Q30 value in `0..=1`, such as the completed part of a motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(i64);

impl Fraction {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(UNIT);

    /// The fraction `bits` × 2⁻³⁰. `bits` must be in `0..=UNIT`.
    #[inline(always)]
    pub const fn new(bits: i64) -> Self {
        debug_assert!(0 <= bits && bits <= UNIT, "fraction is outside 0..=1");
        Self(bits)
    }

    /// The raw Q30 value.
    #[inline(always)]
    pub const fn bits(self) -> i64 {
        self.0
    }

    /// `1 - self`, which is exact.
    #[inline(always)]
    pub const fn complement(self) -> Self {
        Self(UNIT - self.0)
    }
}

impl Mul<Fraction> for I64Vec3 {
    type Output = Self;

    /// Rounds each component to nearest, ties to even. Each must be shorter than 8,192 m.
    #[inline(always)]
    fn mul(self, fraction: Fraction) -> Self {
        self.scaled(fraction.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn complement_is_exact() {
        assert_eq!(Fraction::ZERO.complement(), Fraction::ONE);
        assert_eq!(Fraction::new(1).complement().bits(), UNIT - 1);
    }

    #[test]
    fn multiplication_rounds_ties_to_even() {
        assert_eq!(I64Vec3::new(1, 3, -3) * Fraction::new(UNIT / 2), I64Vec3::new(0, 2, -2));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "fraction is outside 0..=1")]
    fn new_rejects_a_value_above_one() {
        Fraction::new(UNIT + 1);
    }
}

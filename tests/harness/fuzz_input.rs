//! Decodes arbitrary bytes into values. Zero bytes decode to the simplest value, as does exhausted input.

use surefoot::math::{Angle, Direction, Rotation, Scalar, Vec3};

pub const fn hundredths(count: i64) -> Scalar {
    Scalar::from_ratio(count, 100)
}

/// The typical range of a quantity, and its valid range.
#[derive(Clone, Copy)]
pub struct Range {
    pub typical: [Scalar; 2],
    pub limits: [Scalar; 2],
}

impl Range {
    /// `low` and `high` bound the typical range, in hundredths.
    pub const fn new([low, high]: [i64; 2], min: Scalar, max: Scalar) -> Self {
        Self { typical: [hundredths(low), hundredths(high)], limits: [min, max] }
    }
}

/// Pseudorandom bytes for `seed`, more than any one test case consumes.
pub fn generate_bytes(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; 1 << 13];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

pub struct FuzzInput {
    bytes: std::vec::IntoIter<u8>,
    /// The probability, out of 256, that a value comes from its whole valid range instead of its typical one.
    extreme_probability: u8,
}

impl FuzzInput {
    pub fn new(bytes: &[u8]) -> Self {
        let mut fuzz = Self { bytes: Vec::from(bytes).into_iter(), extreme_probability: 0 };
        fuzz.extreme_probability = fuzz.pick(&[0, 8, 32, 128]);
        fuzz
    }

    pub fn from_seed(seed: u64) -> Self {
        Self::new(&generate_bytes(seed))
    }

    /// The same input, restricted to typical values.
    pub fn without_extremes(self) -> Self {
        Self { extreme_probability: 0, ..self }
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.next().unwrap_or(0)
    }

    pub fn bits(&mut self, count: u32) -> u64 {
        let bytes = (0..count.div_ceil(8)).fold(0, |bits, index| bits | u64::from(self.byte()) << (8 * index));
        bytes & u64::MAX.unbounded_shr(64 - count)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits(usize::BITS - (count - 1).leading_zeros()) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.byte() % count == count - 1
    }

    pub fn next_is_extreme(&mut self) -> bool {
        self.extreme_probability > 0 && !self.byte() < self.extreme_probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn list<T>(&mut self, min_count: usize, max_count: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..min_count + usize::from(self.byte()) % (max_count - min_count + 1)).map(|_| item(self)).collect()
    }

    /// A value of up to `count` bits, with a uniformly distributed bit length.
    pub fn magnitude(&mut self, count: u32) -> i64 {
        let used = u32::from(self.byte()) % (count + 1);
        self.bits(used) as i64
    }

    /// A value from `low` to `high`. Half are on a coarse grid, so that geometry aligns exactly.
    pub fn between(&mut self, low: Scalar, high: Scalar) -> Scalar {
        let selector = i64::from(self.byte());
        let part = if selector < 128 { (selector % 17) << 19 } else { (selector - 128) << 16 | self.bits(16) as i64 };
        low + (high - low).mul_div(Scalar::from_bits(part), Scalar::from_bits(1 << 23))
    }

    pub fn amount(&mut self, Range { typical: [low, high], limits: [min, max] }: Range) -> Scalar {
        if !self.next_is_extreme() {
            return self.between(low, high).clamp(min, max);
        }
        let span = max - min;
        match self.byte() % 4 {
            0 => max,
            1 => min,
            _ => min + Scalar::from_bits(self.magnitude(64 - span.to_bits().leading_zeros())).min(span),
        }
    }

    /// Typically within `typical` of zero, and always within `limit`.
    pub fn signed(&mut self, typical: Scalar, limit: Scalar) -> Scalar {
        self.amount(Range { typical: [Scalar::ZERO, typical], limits: [Scalar::ZERO, limit] }) * self.pick(&[1, -1])
    }

    /// Each component is typically within `typical` of zero, and the length is always within `limit`.
    pub fn vector(&mut self, typical: Scalar, limit: Scalar) -> Vec3 {
        let vector = Vec3::from([(); 3].map(|()| self.signed(typical, limit)));
        if vector.length() > limit { vector.clamp_length(limit - Scalar::from_bits(2)) } else { vector }
    }

    pub fn direction(&mut self) -> Direction {
        match self.byte() % 4 {
            0 => self.pick(&[Direction::Y, Direction::X, Direction::Z, -Direction::Y, -Direction::X, -Direction::Z]),
            _ => self.vector(Scalar::ONE, Scalar::from_int(1000)).direction().unwrap_or(Direction::Y),
        }
    }

    pub fn rotation(&mut self) -> Rotation {
        let (axis, angle) = match self.byte() % 8 {
            0..3 => return Rotation::IDENTITY,
            3 => (Direction::Y, self.bits(32) as u32),
            4 => (self.direction(), u32::from(self.byte()) << 29),
            5 => (self.direction(), self.magnitude(29) as u32),
            _ => (self.direction(), self.bits(32) as u32),
        };
        Rotation::from_axis_angle(axis, Angle::from_bits(angle))
    }
}

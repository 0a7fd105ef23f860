//! A seeded pseudorandom number generator.

use super::rounding::{LENGTH_BITS, UNIT, round_sqrt, scale};
use super::{Angle, Direction, I64Vec3, Scalar};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// The stream of the PCG reference implementation's demonstration program, whose output is published.
const STREAM: u64 = 54;

/// A PCG32 generator (O'Neill, 2014). A seed gives the same sequence on every machine and in every release.
///
/// Keep it in the game's state, so that it is rolled back and hashed. It is not cryptographically secure: a client can
/// predict every value.
///
/// ```
/// use surefoot::math::{Angle, Direction, Random, Scalar};
///
/// let mut random = Random::new(7);
/// let damage = random.next_int(20, 30);
/// let is_critical = random.next_bool(Scalar::from_ratio(5, 100));
/// let shot = random.next_direction_in_cone(Direction::X, Angle::from_degrees(2.into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Random(u64);

impl Random {
    /// A generator at the start of the sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM).state())
    }

    /// A generator from the value of [`Self::to_bits`]. Every value is valid.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The generator's whole state, which is also its serialised form.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// 32 uniform bits.
    pub fn next_u32(&mut self) -> u32 {
        let mut generator = Pcg32::from_state(self.0, STREAM);
        let output = generator.next_u32();
        self.0 = generator.state();
        output
    }

    /// 64 uniform bits. Use them to seed another generator.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// A uniform integer from `min` to `max`, both inclusive. The bounds may be in either order.
    pub fn next_int(&mut self, min: i32, max: i32) -> i32 {
        self.next_i64(min.into(), max.into()) as i32
    }

    /// A uniform number from `min` to `max`, both inclusive. The bounds may be in either order.
    pub fn next_scalar(&mut self, min: Scalar, max: Scalar) -> Scalar {
        Scalar::from_bits(self.next_i64(min.to_bits(), max.to_bits()))
    }

    /// True with the given `probability`: never for 0 or less, and always for 1 or more.
    pub fn next_bool(&mut self, probability: Scalar) -> bool {
        i64::from(self.next_u32() >> (u32::BITS - LENGTH_BITS)) < probability.to_bits()
    }

    /// A uniform angle.
    pub fn next_angle(&mut self) -> Angle {
        Angle::from_bits(self.next_u32())
    }

    /// A direction that is uniform over the sphere.
    pub fn next_direction(&mut self) -> Direction {
        self.next_direction_in_cone(Direction::Y, Angle::HALF_TURN)
    }

    /// A direction that is uniform over those within `half_angle` of `axis`, as for the spread of a weapon.
    pub fn next_direction_in_cone(&mut self, axis: Direction, half_angle: Angle) -> Direction {
        // The area of a spherical cap is proportional to its height, which is 2 sin²(half_angle / 2). Working with the
        // half-angle sine keeps the precision for a narrow cone.
        let max_half_sine = half_angle.half().sin_cos_fractions().0.abs();
        let half_sine = scale(max_half_sine, round_sqrt(u128::from(self.next_u32()) << 28) as i64);
        let half_cosine = round_sqrt((UNIT * UNIT - half_sine * half_sine) as u128) as i64;
        let (sine, cosine) = (scale(2 * half_sine, half_cosine), UNIT - scale(2 * half_sine, half_sine));

        let (azimuth_sine, azimuth_cosine) = self.next_angle().sin_cos_fractions();
        let tangent = axis.any_perpendicular();
        let radial: I64Vec3 = tangent.with_length(azimuth_cosine) + axis.cross_components(tangent).scaled(azimuth_sine);
        (axis.with_length(cosine) + radial.scaled(sine)).direction().unwrap_or(axis)
    }

    /// A uniformly chosen element of `items`, or `None` if it is empty.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.next_up_to(items.len().checked_sub(1)? as u64) as usize)
    }

    /// Reorders `items` so that every permutation is equally likely (Fisher and Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in (1..items.len()).rev() {
            items.swap(index, self.next_up_to(index as u64) as usize);
        }
    }

    fn next_i64(&mut self, min: i64, max: i64) -> i64 {
        min.min(max).wrapping_add_unsigned(self.next_up_to(min.abs_diff(max)))
    }

    /// A uniform integer from 0 to `max`. Rejection sampling avoids the bias of a remainder, and takes under two
    /// iterations on average.
    fn next_up_to(&mut self, max: u64) -> u64 {
        loop {
            let candidate = self.next_u64().unbounded_shr(max.leading_zeros());
            if candidate <= max {
                return candidate;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::{self, Digest};
    use crate::math::Vec3;
    use alloc::vec::Vec;

    const SAMPLE_COUNT: usize = 6000;

    /// Asserts that `get_bucket` returns each of 0 to 5 equally often, to within four standard deviations.
    #[track_caller]
    fn assert_uniform(mut get_bucket: impl FnMut(&mut Random) -> i64) {
        let (mut random, mut counts) = (Random::new(1), [0; 6]);
        (0..SAMPLE_COUNT).for_each(|_| counts[get_bucket(&mut random) as usize] += 1);
        assert!(counts.iter().all(|count| (885..=1115).contains(count)), "counts are {counts:?}");
    }

    #[test]
    fn the_output_matches_the_reference_implementation() {
        let mut random = Random::new(42);
        assert_eq!([(); 4].map(|()| random.next_u32()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293]);
    }

    #[test]
    fn the_derived_distributions_are_frozen() {
        let (mut random, mut items) = (Random::new(42), [1, 2, 3, 4, 5]);
        random.shuffle(&mut items);
        let numbers = (random.next_int(-9, 9), random.next_scalar(Scalar::MIN, Scalar::MAX));
        let others = (random.next_bool(Scalar::ONE / 2), random.next_direction(), random.choose(&items));
        assert_eq!(Digest::of(&(items, numbers, others, random)).short(), 18_408_769_753_018_714_432);
    }

    #[test]
    fn a_decoded_generator_continues_the_sequence() {
        let mut random = Random::new(3);
        random.next_u64();
        let mut decoded: Random = codec::decode(&codec::encode(&random)).unwrap();
        assert_eq!(decoded.next_u64(), random.next_u64());
    }

    #[test]
    fn ranges_are_uniform_and_inclusive_in_either_order() {
        assert_uniform(|random| (random.next_int(-2, 3) + 2).into());
        assert_uniform(|random| random.next_int(5, 0).into());
        assert_uniform(|random| (i64::from(random.next_int(i32::MIN, i32::MAX)) + (1 << 31)) * 6 / (1 << 32));
        assert_uniform(|random| random.next_scalar(Scalar::ZERO, Scalar::from_int(6) - Scalar::EPSILON).floor_to_int());
        assert_uniform(|random| *random.choose(&[0, 1, 2, 3, 4, 5]).unwrap());
        assert_eq!((Random::new(0).next_int(7, 7), Random::new(0).choose::<u8>(&[])), (7, None));
    }

    #[test]
    fn every_permutation_is_equally_likely() {
        assert_uniform(|random| {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            2 * items[0] + i64::from(items[1] > items[2])
        });
    }

    #[test]
    fn next_bool_has_the_given_probability() {
        let mut random = Random::new(1);
        let mut count_true = |probability| (0..SAMPLE_COUNT).filter(|_| random.next_bool(probability)).count();
        assert_eq!([Scalar::ZERO, Scalar::ONE].map(&mut count_true), [0, SAMPLE_COUNT]);
        assert!((885..=1115).contains(&count_true(Scalar::ONE / 6)));
    }

    #[test]
    fn directions_are_uniform_over_the_sphere() {
        for axis in [Direction::X, Direction::Y, Direction::Z] {
            assert_uniform(|random| (random.next_direction().cosine(axis) + UNIT) * 6 / (2 * UNIT + 1));
        }
    }

    #[test]
    fn directions_fill_a_narrow_cone_and_stay_inside_it() {
        let (mut random, axis) = (Random::new(1), Vec3::from_ints(1, -2, 3).direction().unwrap());
        let half_angle = Angle::from_degrees(Scalar::from_ratio(1, 100));
        let angles: Vec<u32> = (0..SAMPLE_COUNT)
            .map(|_| random.next_direction_in_cone(axis, half_angle).angle_to(axis).to_bits())
            .collect();
        assert!(angles.iter().all(|&angle| angle <= half_angle.to_bits() + 16));
        let inner_count = angles.iter().filter(|&&angle| angle < half_angle.to_bits() / 2).count();
        assert!((1365..=1635).contains(&inner_count), "inner_count is {inner_count}, expected a quarter");
    }
}

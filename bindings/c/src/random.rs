//! The seeded random generator.

use crate::scalar::{SfAngle, SfScalar, scalar};
use crate::status::{Result, SfStatus, answer};
use crate::vector::SfVec3;
use std::mem::MaybeUninit;
use surefoot::math::{Angle, Random};

/// A PCG32 generator that gives the same sequence on every machine. Keep it in the game's state, so that it rolls back.
#[repr(C)]
pub struct SfRandom {
    pub bits: u64,
}

fn generate<T>(
    random: Option<&mut SfRandom>,
    out: Option<&mut MaybeUninit<T>>,
    sample: impl FnOnce(&mut Random) -> Result<T>,
) -> SfStatus {
    answer(out, || {
        let SfRandom { bits } = need!(random);
        let mut generator = Random::from_bits(*bits);
        let value = sample(&mut generator)?;
        *bits = generator.to_bits();
        Ok(value)
    })
}

/// A generator at the start of the sequence for `seed`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_from_seed(seed: u64) -> SfRandom {
    SfRandom { bits: Random::new(seed).to_bits() }
}

/// 32 uniform bits, which are also a uniform `SfAngle`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_next_u32(random: Option<&mut SfRandom>, out: Option<&mut MaybeUninit<u32>>) -> SfStatus {
    generate(random, out, |generator| Ok(generator.next_u32()))
}

/// A uniform integer from `min` to `max`, both inclusive.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_next_int(
    random: Option<&mut SfRandom>,
    min: i32,
    max: i32,
    out: Option<&mut MaybeUninit<i32>>,
) -> SfStatus {
    generate(random, out, |generator| Ok(generator.next_int(min, max)))
}

/// A uniform number from `min` to `max`, both inclusive.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_next_scalar(
    random: Option<&mut SfRandom>,
    min: SfScalar,
    max: SfScalar,
    out: Option<&mut MaybeUninit<SfScalar>>,
) -> SfStatus {
    generate(random, out, |generator| Ok(generator.next_scalar(scalar(min), scalar(max)).to_bits()))
}

/// True with a `probability` from zero to `SF_ONE`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_next_bool(
    random: Option<&mut SfRandom>,
    probability: SfScalar,
    out: Option<&mut MaybeUninit<bool>>,
) -> SfStatus {
    generate(random, out, |generator| Ok(generator.next_bool(scalar(probability))))
}

/// A uniform direction within `half_angle` of `axis`. Half a turn gives the whole sphere.
#[unsafe(no_mangle)]
pub extern "C" fn sf_random_next_direction(
    random: Option<&mut SfRandom>,
    axis: SfVec3,
    half_angle: SfAngle,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    generate(random, out, |generator| {
        Ok(generator.next_direction_in_cone(axis.direction("axis")?, Angle::from_bits(half_angle)).into())
    })
}

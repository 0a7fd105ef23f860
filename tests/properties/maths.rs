//! Fixed-point maths against big integers, and trigonometry against floats.

use crate::for_all;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::geometry::{cross, dot, length, minus};
use crate::harness::solid::{FloatCapsule, RESOLUTION};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use std::f64::consts::TAU;
use surefoot::math::{Angle, Pose, Rotation, Scalar, Vec3};

const ONE: i64 = 1 << 20;

/// Of any size, and often with few bits set, so that products land on ties.
fn scalar(fuzz: &mut FuzzInput) -> Scalar {
    let bits = match fuzz.byte() % 8 {
        0 => i64::MAX - fuzz.magnitude(4),
        1..4 => fuzz.magnitude(6) << fuzz.below(40),
        _ => fuzz.magnitude(63),
    };
    Scalar::from_bits(bits * fuzz.pick(&[1, -1]))
}

fn vector(fuzz: &mut FuzzInput) -> Vec3 {
    [(); 3].map(|()| scalar(fuzz)).into()
}

fn big(scalar: Scalar) -> BigInt {
    scalar.to_bits().into()
}

fn saturated(bits: BigInt) -> Scalar {
    Scalar::from_bits(bits.clamp(big(Scalar::MIN), big(Scalar::MAX)).try_into().unwrap())
}

/// The two rules: to nearest with ties to even, then saturate.
fn rounded(numerator: BigInt, denominator: impl Into<BigInt>) -> Scalar {
    let denominator: BigInt = denominator.into();
    if denominator.is_zero() {
        return saturated(numerator << 64);
    }
    let quotient = &numerator / &denominator;
    let miss = |candidate: &BigInt| ((candidate * &denominator - &numerator).abs(), candidate.bit(0));
    saturated([-1, 0, 1].map(|step: i32| &quotient + step).into_iter().min_by_key(miss).unwrap())
}

fn root(square: BigInt) -> Scalar {
    saturated(((square << 2_u8).sqrt() + 1) / 2)
}

#[test]
fn scalar_arithmetic_rounds_to_even_and_saturates() {
    for_all(200, |mut fuzz| {
        for _ in 0..50 {
            let ([a, b, c], count) = (vector(&mut fuzz).to_array(), fuzz.magnitude(31) as i32 * fuzz.pick(&[1, -1]));
            assert_eq!(a + b, saturated(big(a) + big(b)), "{a} + {b}");
            assert_eq!(a - b, saturated(big(a) - big(b)), "{a} - {b}");
            assert_eq!(a * b, rounded(big(a) * big(b), ONE), "{a} * {b}");
            assert_eq!(a / b, rounded(big(a) * ONE, big(b)), "{a} / {b}");
            assert_eq!(a * count, saturated(big(a) * count), "{a} * {count}");
            assert_eq!(a / count, rounded(big(a), count), "{a} / {count}");
            assert_eq!(a.mul_div(b, c), rounded(big(a) * big(b), big(c)), "{a} * {b} / {c}");
            assert_eq!(a.sqrt(), root(big(a.max(Scalar::ZERO)) * ONE), "the root of {a}");
            assert_eq!(a.round_to_int(), rounded(big(a), ONE).to_bits(), "{a} rounded");
            assert_eq!([a, b, c].into_iter().sum::<Scalar>(), saturated(big(a) + big(b) + big(c)));
            assert_eq!(a.to_string().parse(), Ok(a));
        }
    });
}

#[test]
fn vector_products_and_lengths_round_once() {
    for_all(100, |mut fuzz| {
        for _ in 0..50 {
            let (a, b) = (vector(&mut fuzz), vector(&mut fuzz));
            let [big_a, big_b] = [a, b].map(|vector| vector.to_array().map(big));
            assert_eq!(a.dot(b), rounded(dot(&big_a, &big_b), ONE), "{a} . {b}");
            assert_eq!(a.cross(b), cross(&big_a, &big_b).map(|part| rounded(part, ONE)).into(), "{a} x {b}");
            assert_eq!(a.length(), root(dot(&big_a, &big_a)), "the length of {a}");
        }
    });
}

#[test]
fn each_part_of_a_direction_is_within_three_steps() {
    for_all(100, |mut fuzz| {
        for _ in 0..50 {
            let vector = vector(&mut fuzz);
            let parts = vector.to_array().map(big);
            let length = (dot(&parts, &parts) << 128_u8).sqrt();
            assert_eq!(vector.direction().is_none(), length.is_zero());
            for (found, part) in vector.direction().into_iter().flat_map(|unit| unit.to_bits()).zip(parts) {
                let exact = rounded(part << 94, length.clone()).to_bits();
                assert!((i64::from(found) - exact).abs() <= 3, "{vector}: {found}, not {exact}");
            }
        }
    });
}

#[test]
fn sines_are_within_a_step_and_arctangents_within_a_ten_millionth() {
    for_all(100, |mut fuzz| {
        for _ in 0..50 {
            let near_an_eighth = (u32::from(fuzz.byte()) << 29).wrapping_add(fuzz.magnitude(32) as u32);
            let (angle, radians) = (Angle::from_bits(near_an_eighth), f64::from(near_an_eighth) / 2_f64.powi(32) * TAU);
            let (sine, cosine) = angle.sin_cos();
            assert!((sine.to_f64() - radians.sin()).abs().max((cosine.to_f64() - radians.cos()).abs()) <= RESOLUTION);

            let (y, x) = (scalar(&mut fuzz), scalar(&mut fuzz));
            let turns = f64::from(Angle::atan2(y, x).to_bits()) / 2_f64.powi(32) - y.to_f64().atan2(x.to_f64()) / TAU;
            assert!((turns - turns.round()).abs() * TAU <= 1e-7, "atan2({y}, {x}) is out by {turns} turns");
        }
    });
}

#[test]
fn a_rotation_stays_unit_and_places_a_point_within_its_lever_error() {
    for_all(200, |mut fuzz| {
        let rotation = (0..50).fold(Rotation::IDENTITY, |so_far, _| fuzz.rotation() * so_far);
        assert_eq!(Rotation::from_bits(rotation.to_bits()), Some(rotation));
        let (pose, point) = (Pose::new(Vec3::ZERO, rotation), Vec3::from_bits([(); 3].map(|()| fuzz.magnitude(40))));
        let exact = FloatCapsule::point(point).to_local(&pose);
        let miss = length(&minus(&pose.inverse_transform_point(point).to_f64(), &exact.segment[0]));
        assert!(miss <= RESOLUTION + exact.lever_error(), "{point} is out by {miss}");
    });
}

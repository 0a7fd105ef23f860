//! Fixed-point maths for rules in GDScript.

use crate::convert::{ToFixed, ToFloat};
use crate::error::ScriptResult;
use godot::prelude::*;
use surefoot::math::{Angle, Random, Rotation, Scalar, Vec3};

/// Fixed-point arithmetic, with the same result on every machine.
///
/// A fixed-point number is an `int` in units of 2⁻²⁰. Add, subtract and compare those with GDScript's operators, and use
/// this class for the rest. Angles are fixed-point radians.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct SurefootMath;

#[godot_api]
impl SurefootMath {
    /// The number 1.
    #[constant]
    const ONE: i64 = Scalar::ONE.to_bits();

    /// The nearest fixed-point number. A literal gives the same result everywhere; a computed float may not.
    #[func]
    fn from_float(value: f64) -> ScriptResult<i64> {
        Ok(value.to_fixed()?.to_bits())
    }

    /// The exact value as a float, which any parameter of type `float` converts back without loss.
    #[func]
    fn to_float(value: i64) -> f64 {
        Scalar::from_bits(value).to_f64()
    }

    /// The product of two fixed-point numbers.
    #[func]
    fn multiply(left: i64, right: i64) -> i64 {
        (Scalar::from_bits(left) * Scalar::from_bits(right)).to_bits()
    }

    /// The fixed-point quotient of two fixed-point numbers, or of two integers.
    #[func]
    fn divide(dividend: i64, divisor: i64) -> i64 {
        (Scalar::from_bits(dividend) / Scalar::from_bits(divisor)).to_bits()
    }

    /// The square root, or zero for a negative `value`.
    #[func]
    fn sqrt(value: i64) -> i64 {
        Scalar::from_bits(value).sqrt().to_bits()
    }

    /// Interpolates from `start` at a `weight` of 0 to `end` at `ONE`.
    #[func]
    fn lerp(start: i64, end: i64, weight: i64) -> i64 {
        Scalar::from_bits(start).lerp(Scalar::from_bits(end), Scalar::from_bits(weight)).to_bits()
    }

    /// The sine of `angle`.
    #[func]
    fn sin(angle: i64) -> i64 {
        make_angle(angle).sin_cos().0.to_bits()
    }

    /// The cosine of `angle`.
    #[func]
    fn cos(angle: i64) -> i64 {
        make_angle(angle).sin_cos().1.to_bits()
    }

    /// The angle from +X to the point (`x`, `y`), from −π to π.
    #[func]
    fn atan2(y: i64, x: i64) -> i64 {
        Angle::atan2(Scalar::from_bits(y), Scalar::from_bits(x)).to_radians().to_bits()
    }
}

fn make_angle(radians: i64) -> Angle {
    Angle::from_radians(Scalar::from_bits(radians))
}

/// An immutable fixed-point vector.
///
/// Every vector parameter of type `Variant` accepts one of these or a `Vector3`. Scalars are as in `SurefootMath`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct SurefootVector {
    /// The fixed-point X component.
    #[var(no_set)]
    x: i64,
    /// The fixed-point Y component.
    #[var(no_set)]
    y: i64,
    /// The fixed-point Z component.
    #[var(no_set)]
    z: i64,
}

/// Wraps `vector` for a script.
pub fn wrap_vector(vector: Vec3) -> Gd<SurefootVector> {
    let [x, y, z] = vector.to_bits();
    SurefootVector::create(x, y, z)
}

/// Reads a `Vector3` or a `SurefootVector`.
pub fn read_vector(value: &Variant) -> ScriptResult<Vec3> {
    if let Ok(vector) = value.try_to::<Vector3>() {
        return vector.to_fixed();
    }
    let exact = value.try_to::<Gd<SurefootVector>>();
    Ok(exact.map_err(|_| format!("expected a Vector3 or a SurefootVector, got {value}"))?.bind().to_vec3())
}

impl SurefootVector {
    fn to_vec3(&self) -> Vec3 {
        Vec3::from_bits([self.x, self.y, self.z])
    }
}

#[godot_api]
impl IRefCounted for SurefootVector {
    fn to_string(&self) -> GString {
        (&self.to_vec3().to_string()).into()
    }
}

#[godot_api]
impl SurefootVector {
    /// A vector from fixed-point components.
    #[func]
    fn create(x: i64, y: i64, z: i64) -> Gd<Self> {
        Gd::from_object(Self { x, y, z })
    }

    /// The nearest fixed-point vector.
    #[func]
    fn from_vector3(vector: Vector3) -> ScriptResult<Option<Gd<Self>>> {
        vector.to_fixed().map(wrap_vector).map(Some)
    }

    /// The nearest floats, for drawing.
    #[func]
    fn to_vector3(&self) -> Vector3 {
        self.to_vec3().to_float()
    }

    /// The sum with `other`.
    #[func]
    fn add(&self, other: Variant) -> ScriptResult<Option<Gd<Self>>> {
        Ok(Some(wrap_vector(self.to_vec3() + read_vector(&other)?)))
    }

    /// This vector minus `other`.
    #[func]
    fn subtract(&self, other: Variant) -> ScriptResult<Option<Gd<Self>>> {
        Ok(Some(wrap_vector(self.to_vec3() - read_vector(&other)?)))
    }

    /// This vector times the fixed-point `factor`.
    #[func]
    fn scaled(&self, factor: i64) -> Gd<Self> {
        wrap_vector(self.to_vec3() * Scalar::from_bits(factor))
    }

    /// The fixed-point dot product.
    #[func]
    fn dot(&self, other: Variant) -> ScriptResult<i64> {
        Ok(self.to_vec3().dot(read_vector(&other)?).to_bits())
    }

    /// The cross product.
    #[func]
    fn cross(&self, other: Variant) -> ScriptResult<Option<Gd<Self>>> {
        Ok(Some(wrap_vector(self.to_vec3().cross(read_vector(&other)?))))
    }

    /// The fixed-point length.
    #[func]
    fn length(&self) -> i64 {
        self.to_vec3().length().to_bits()
    }

    /// The vector of length 1 in the same direction, or zero for zero.
    #[func]
    fn normalized(&self) -> Gd<Self> {
        wrap_vector(self.to_vec3().direction().map_or(Vec3::ZERO, |direction| direction.to_vec3()))
    }

    /// This vector, rotated about `axis` by `angle` in fixed-point radians.
    #[func]
    fn rotated(&self, axis: Variant, angle: i64) -> ScriptResult<Option<Gd<Self>>> {
        let axis = read_vector(&axis)?.direction().ok_or("`axis` is zero")?;
        Ok(Some(wrap_vector(Rotation::from_axis_angle(axis, make_angle(angle)) * self.to_vec3())))
    }
}

/// A random number generator with the same sequence on every machine.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct SurefootRandom {
    /// The whole state. Keep it in the rules' state, so that it is rolled back.
    #[var]
    state: i64,
}

impl SurefootRandom {
    fn generate<T>(&mut self, next: impl FnOnce(&mut Random) -> T) -> T {
        let mut random = Random::from_bits(self.state.cast_unsigned());
        let value = next(&mut random);
        self.state = random.to_bits().cast_signed();
        value
    }
}

#[godot_api]
impl SurefootRandom {
    /// A generator at the start of the sequence for `seed`.
    #[func]
    fn create(seed: i64) -> Gd<Self> {
        Gd::from_object(Self { state: Random::new(seed.cast_unsigned()).to_bits().cast_signed() })
    }

    /// A uniform integer from `min` to `max`, both inclusive.
    #[func]
    fn next_int(&mut self, min: i32, max: i32) -> i32 {
        self.generate(|random| random.next_int(min, max))
    }

    /// A uniform fixed-point number from `min` to `max`, both inclusive.
    #[func]
    fn next_fixed(&mut self, min: i64, max: i64) -> i64 {
        self.generate(|random| random.next_scalar(Scalar::from_bits(min), Scalar::from_bits(max))).to_bits()
    }

    /// A direction that is uniform over the sphere.
    #[func]
    fn next_direction(&mut self) -> Gd<SurefootVector> {
        wrap_vector(self.generate(Random::next_direction).to_vec3())
    }
}

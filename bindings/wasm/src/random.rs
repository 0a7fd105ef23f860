//! The seeded random generator.

use crate::Result;
use crate::convert::{direction, must_be, scalar};
use surefoot::math::{self, Angle};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Random(math::Random);

fn read_i32(name: &str, value: f64) -> Result<i32> {
    let integer = value as i32;
    if f64::from(integer) == value { Ok(integer) } else { Err(must_be(name, "a signed 32-bit integer")) }
}

#[wasm_bindgen]
impl Random {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        Self(math::Random::new(seed))
    }

    pub fn get_bits(&self) -> u64 {
        self.0.to_bits()
    }

    pub fn set_bits(&mut self, bits: u64) {
        self.0 = math::Random::from_bits(bits);
    }

    pub fn next_u32(&mut self) -> f64 {
        self.0.next_u32().into()
    }

    pub fn next_int(&mut self, min: f64, max: f64) -> Result<i32> {
        Ok(self.0.next_int(read_i32("min", min)?, read_i32("max", max)?))
    }

    pub fn next_number(&mut self, min: f64, max: f64) -> Result<f64> {
        Ok(self.0.next_scalar(scalar("min", min)?, scalar("max", max)?).to_f64())
    }

    pub fn next_bool(&mut self, probability: f64) -> Result<bool> {
        Ok(self.0.next_bool(scalar("probability", probability)?))
    }

    pub fn next_direction(&mut self, axis: &[f64], half_angle: f64) -> Result<Vec<f64>> {
        let half_angle = Angle::from_degrees(scalar("halfAngle", half_angle)?);
        Ok(self.0.next_direction_in_cone(direction("axis", axis)?, half_angle).to_f64().into())
    }
}

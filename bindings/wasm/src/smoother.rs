//! Interpolated poses for drawing.

use crate::Result;
use crate::convert::{scalar, whole};
use surefoot::CharacterId;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Smoother(pub(crate) surefoot::Smoother);

#[wasm_bindgen]
impl Smoother {
    #[wasm_bindgen(constructor)]
    pub fn new(character: f64) -> Result<Self> {
        Ok(Self(surefoot::Smoother::new(CharacterId(whole("character", character)?))))
    }

    pub fn set_correction(&mut self, time_constant: f64, max_distance: f64) -> Result<()> {
        self.0 = self.0.with_correction(scalar("timeConstant", time_constant)?, scalar("maxDistance", max_distance)?);
        Ok(())
    }

    pub fn pose(&self, fraction: f64) -> Result<Option<Vec<f64>>> {
        Ok(self.0.pose(scalar("fraction", fraction)?).map(|pose| {
            let vectors =
                [pose.position.to_f64(), pose.camera_position.to_f64(), pose.up.to_f64(), pose.forward.to_f64()];
            [vectors.as_flattened(), &[pose.height.to_f64()]].concat()
        }))
    }
}

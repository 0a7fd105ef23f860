//! Inputs, as `js/input.ts` packs them.

use crate::Result;
use crate::convert::{must_be, scalar, vector, whole};
use surefoot::math::Angle;
use surefoot::{Bot, CharacterId, Input, codec};
use wasm_bindgen::prelude::*;

/// The character, the kind of wish, its three numbers, the yaw and the buttons. The third number of a local wish is the
/// pitch.
pub type Packed = [f64; 7];

#[inline]
pub fn unpack(&[character, kind, x, y, z, yaw, buttons]: &Packed) -> Result<(CharacterId, Input)> {
    let character = CharacterId(whole("character", character)?);
    let angle = || scalar("yaw", yaw).map(Angle::from_degrees);
    let input = match kind as u8 {
        0 => Input::toward(vector("move", &[x, y, z])?),
        1 => Input::velocity(vector("velocity", &[x, y, z])?),
        2 => Input::displacement(vector("displacement", &[x, y, z])?),
        3 => Input::local(scalar("forward", x)?, scalar("right", y)?, angle()?)
            .with_pitch(Angle::from_degrees(scalar("pitch", z)?)),
        4 => Input::root_motion(vector("rootMotion", &[x, y, z])?),
        _ => {
            let words = [x, y, z, yaw].map(|word| (word as u32).to_le_bytes());
            return Ok((character, codec::decode(words.as_flattened())?));
        }
    };
    let held = |button: u8| buttons as u8 & button != 0;
    Ok((
        character,
        input.with_yaw(angle()?).with_jump(held(1)).with_crouch(held(2)).with_drop(held(4)).with_sprint(held(8)),
    ))
}

#[wasm_bindgen]
pub fn encode_input(packed: &[f64]) -> Result<Vec<u8>> {
    let packed = packed.try_into().map_err(|_| must_be("input", "one input"))?;
    Ok(codec::encode(&unpack(packed)?.1))
}

#[wasm_bindgen]
pub fn bot_input(seed: f64, tick: f64, tick_rate: f64) -> Result<Vec<u8>> {
    let bot = Bot::new(whole("seed", seed)?.into());
    Ok(codec::encode(&bot.input(whole("tick", tick)?, whole("tickRate", tick_rate)?)))
}

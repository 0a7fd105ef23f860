//! What a character is asked to do.

use crate::scalar::{SfAngle, scalar};
use crate::status::{Choice, Result, check_flags};
use crate::vector::SfVec3;
use std::mem::MaybeUninit;
use surefoot::math::Angle;
use surefoot::{CharacterId, Input};

/// What an input's vector means.
#[repr(u32)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the caller makes them")]
pub enum SfWish {
    /// A world direction, where length one is the top speed.
    Toward,
    /// A world velocity in m/s, which may exceed the top speed.
    Velocity,
    /// As in a first-person game: x is to the right and z is ahead, each from -1 to 1, turned by the yaw.
    Local,
    /// Metres in each tick, with no acceleration, gravity or jump.
    Displacement,
    /// Horizontal metres in each tick, as from an animation. Gravity, jumping, steps and collision still apply.
    RootMotion,
}

unsafe impl Choice for SfWish {
    const LAST: u32 = Self::RootMotion as u32;
}

/// In `SfInput.buttons`: a jump starts when this goes down.
pub const SF_BUTTON_JUMP: u32 = 1;
/// In `SfInput.buttons`: crouches while it is held.
pub const SF_BUTTON_CROUCH: u32 = 2;
/// In `SfInput.buttons`: drops through one-way platforms.
pub const SF_BUTTON_DROP: u32 = 4;
/// In `SfInput.buttons`: selects `sprint_speed` while it is held.
pub const SF_BUTTON_SPRINT: u32 = 8;

/// One character's input, which it holds until it is given another. Zeros are idle.
#[repr(C)]
pub struct SfInput {
    /// Whose it is. An input for an id that is not in use is ignored.
    pub character: u32,
    /// What `vector` means.
    pub wish: MaybeUninit<SfWish>,
    /// How to move.
    pub vector: SfVec3,
    /// Which way to face, anticlockwise about up from the character's own forward.
    pub yaw: SfAngle,
    /// The `SF_BUTTON_` flags that are held.
    pub buttons: u32,
    /// The angle above the horizon, which tilts `SF_WISH_LOCAL` while swimming, flying or climbing.
    pub pitch: SfAngle,
}

impl SfInput {
    #[inline]
    pub(crate) fn get(&self) -> Result<(CharacterId, Input)> {
        check_flags("buttons", self.buttons, SF_BUTTON_JUMP | SF_BUTTON_CROUCH | SF_BUTTON_DROP | SF_BUTTON_SPRINT)?;
        let (vector, yaw) = (self.vector, Angle::from_bits(self.yaw));
        let input = match SfWish::checked("wish", self.wish)? {
            SfWish::Toward => Input::toward(vector.get()),
            SfWish::Velocity => Input::velocity(vector.get()),
            SfWish::Local => {
                Input::local(scalar(vector.z), scalar(vector.x), yaw).with_pitch(Angle::from_bits(self.pitch))
            }
            SfWish::Displacement => Input::displacement(vector.get()),
            SfWish::RootMotion => Input::root_motion(vector.get()),
        };
        let held = |button| self.buttons & button != 0;
        let input = input.with_yaw(yaw).with_jump(held(SF_BUTTON_JUMP)).with_crouch(held(SF_BUTTON_CROUCH));
        Ok((CharacterId(self.character), input.with_drop(held(SF_BUTTON_DROP)).with_sprint(held(SF_BUTTON_SPRINT))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use surefoot::math::{Scalar, Vec3};

    #[test]
    fn every_wish_and_button_means_what_it_does_in_rust() {
        let (vector, yaw, pitch) = (Vec3::from_ints(1, 2, 3), Angle::QUARTER_TURN, Angle::from_degrees(30.into()));
        for (wish, buttons, expected) in [
            (SfWish::Toward, SF_BUTTON_JUMP, Input::toward(vector).with_jump(true)),
            (SfWish::Velocity, SF_BUTTON_CROUCH, Input::velocity(vector).with_crouch(true)),
            (
                SfWish::Local,
                SF_BUTTON_DROP,
                Input::local(Scalar::from_int(3), Scalar::ONE, yaw).with_pitch(pitch).with_drop(true),
            ),
            (SfWish::Displacement, 0, Input::displacement(vector)),
            (SfWish::RootMotion, SF_BUTTON_SPRINT, Input::root_motion(vector).with_sprint(true)),
        ] {
            let wish = MaybeUninit::new(wish);
            let input = SfInput {
                character: 7,
                wish,
                vector: vector.into(),
                yaw: yaw.to_bits(),
                buttons,
                pitch: pitch.to_bits(),
            };
            assert_eq!(input.get().unwrap(), (CharacterId(7), expected.with_yaw(yaw)));
        }
    }
}

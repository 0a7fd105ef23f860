//! `SurefootInput`.

use crate::convert::{ToFixed, ToFloat, convert_angle};
use crate::error::{ScriptResult, log_error};
use crate::math::read_vector;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot::rollback::decode_untrusted;
use surefoot::{Bot, Input, Wish, codec};

/// What one player sends for one tick.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerInput {
    pub movement: Input,
    pub custom: u32,
}

/// What a character is asked to do: a wish, a yaw and buttons.
///
/// It holds until it is changed. Values are rounded to fixed point as they are set.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct SurefootInput {
    pub value: PlayerInput,
    /// The direction to move in, in world axes. Length 1 requests `max_speed`. The vertical part counts only while
    /// swimming, flying or climbing. It reads as zero after a `set_` method has set another kind of wish.
    #[var(get, set)]
    direction: PhantomVar<Vector3>,
    /// The angle about up from the character's forward direction to its facing direction, in radians.
    #[var(get, set)]
    yaw: PhantomVar<f64>,
    /// Whether jump is held. A jump starts on the press.
    #[var(get, set)]
    jump: PhantomVar<bool>,
    /// Whether crouch is held.
    #[var(get, set)]
    crouch: PhantomVar<bool>,
    /// Whether sprint is held, which selects `sprint_speed`.
    #[var(get, set)]
    sprint: PhantomVar<bool>,
    /// Whether the character falls through one-way platforms.
    #[var(get, set)]
    drop_through: PhantomVar<bool>,
    /// 32 bits for your own buttons, which `SurefootRules` can read. They are not sent to a server.
    #[var(get, set)]
    custom: PhantomVar<u32>,
}

/// Wraps `value` for a script.
pub fn wrap_input(value: PlayerInput) -> Gd<SurefootInput> {
    let mut input = SurefootInput::new_gd();
    input.bind_mut().value = value;
    input
}

impl SurefootInput {
    fn update(&mut self, change: impl FnOnce(Input) -> Input) {
        self.value.movement = change(self.value.movement);
    }

    fn set_wish(&mut self, wish: Wish) {
        self.update(|input| input.with_wish(wish));
    }
}

#[godot_api]
impl SurefootInput {
    /// The input of a wandering bot, which depends only on the arguments.
    #[func]
    fn from_bot(seed: i64, tick: u32, #[opt(default = 60)] tick_rate: u32) -> Gd<Self> {
        wrap_input(PlayerInput { movement: Bot::new(seed.cast_unsigned()).input(tick, tick_rate), custom: 0 })
    }

    /// Decodes `to_bytes()` from another player, limited to what the character's settings allow. Returns `null` if
    /// `bytes` is malformed.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        decode_untrusted(bytes.as_slice()).ok().map(wrap_input)
    }

    /// The input as 20 bytes that are the same on every machine.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        codec::encode(&self.value).into()
    }

    /// Replaces everything with the values of `other`.
    #[func(gd_self)]
    fn copy_from(mut this: Gd<Self>, other: Gd<Self>) {
        let value = other.bind().value;
        this.bind_mut().value = value;
    }

    /// Moves as in a first-person game. `forward` and `right` run from −1 to 1, along axes that are turned by `yaw` and
    /// that rotate with the character's platform. `pitch` applies while swimming, flying or climbing.
    #[func]
    fn set_local(&mut self, forward: f64, right: f64, yaw: f64, #[opt(default = 0.0)] pitch: f64) -> ScriptResult {
        let local = Input::local(forward.to_fixed()?, right.to_fixed()?, convert_angle(yaw)?);
        let local = local.with_pitch(convert_angle(pitch)?);
        self.update(|old| {
            local.with_jump(old.jump()).with_crouch(old.crouch()).with_sprint(old.sprint()).with_drop(old.drop())
        });
        Ok(())
    }

    /// Accelerates towards `velocity`, in m/s, which may exceed `max_speed`.
    #[func]
    fn set_target_velocity(&mut self, velocity: Variant) -> ScriptResult {
        read_vector(&velocity).map(|velocity| self.set_wish(Wish::Velocity(velocity)))
    }

    /// Moves by `displacement` in each tick, with no acceleration, gravity or jump, as `move_and_slide()` does.
    #[func]
    fn set_displacement(&mut self, displacement: Variant) -> ScriptResult {
        read_vector(&displacement).map(|displacement| self.set_wish(Wish::Displacement(displacement)))
    }

    /// Moves by the horizontal part of `displacement` in each tick. Gravity and jumping still apply.
    #[func]
    fn set_root_motion(&mut self, displacement: Variant) -> ScriptResult {
        read_vector(&displacement).map(|displacement| self.set_wish(Wish::RootMotion(displacement)))
    }

    #[func]
    fn get_direction(&self) -> Vector3 {
        match self.value.movement.wish() {
            Wish::Toward(direction) => direction.to_float(),
            _ => Vector3::ZERO,
        }
    }

    #[func]
    fn set_direction(&mut self, direction: Vector3) {
        direction.to_fixed().map_or_else(log_error, |direction| self.set_wish(Wish::Toward(direction)));
    }

    #[func]
    fn get_yaw(&self) -> f64 {
        self.value.movement.yaw().to_float()
    }

    #[func]
    fn set_yaw(&mut self, yaw: f64) {
        convert_angle(yaw).map_or_else(log_error, |yaw| self.update(|input| input.with_yaw(yaw)));
    }

    #[func]
    fn get_jump(&self) -> bool {
        self.value.movement.jump()
    }

    #[func]
    fn set_jump(&mut self, is_held: bool) {
        self.update(|input| input.with_jump(is_held));
    }

    #[func]
    fn get_crouch(&self) -> bool {
        self.value.movement.crouch()
    }

    #[func]
    fn set_crouch(&mut self, is_held: bool) {
        self.update(|input| input.with_crouch(is_held));
    }

    #[func]
    fn get_sprint(&self) -> bool {
        self.value.movement.sprint()
    }

    #[func]
    fn set_sprint(&mut self, is_held: bool) {
        self.update(|input| input.with_sprint(is_held));
    }

    #[func]
    fn get_drop_through(&self) -> bool {
        self.value.movement.drop()
    }

    #[func]
    fn set_drop_through(&mut self, is_held: bool) {
        self.update(|input| input.with_drop(is_held));
    }

    #[func]
    fn get_custom(&self) -> u32 {
        self.value.custom
    }

    #[func]
    fn set_custom(&mut self, bits: u32) {
        self.value.custom = bits;
    }
}

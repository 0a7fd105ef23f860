//! A player's input for one tick.

use super::yaw::rotate_by_yaw;
use crate::math::{Angle, I32Vec3, I64Vec3, Scalar, Vec3};
use core::fmt;
use serde::{Deserialize, Deserializer, Serialize};

/// The maximum length of an input's vector. It exceeds every limit, so clamping to it hides no refusal.
const MAX_VECTOR_LENGTH: Scalar = Scalar::from_int(2047);

const JUMP: u8 = 1;
const CROUCH: u8 = 2;
const DROP: u8 = 4;
const SPRINT: u8 = 8;

/// The value of `Input::kind`, modulo 8, for a `Wish::Local`.
const LOCAL_KIND: u8 = 2;

/// A flag in `Input::kind`, on a local wish whose vector is in the view's axes: `wish` rotates it by the yaw. Turning
/// then changes only the yaw, which keeps replays and packets small.
const VIEW_RELATIVE: u8 = 1 << 3;

/// A flag in `Input::kind`, on a `Toward` whose vector is in m/s: a limited velocity that `resolve_speed` has yet to
/// convert to a fraction of `max_speed`. The motor ignores the flag, so an unconverted input is limited too.
const UNRESOLVED_SPEED: u8 = 1 << 7;

#[cfg(feature = "std")]
std::thread_local! {
    /// True inside `Input::limit_while_decoding`. serde passes no context through a game's own types to the `Input`s
    /// in them.
    static IS_DECODING_UNTRUSTED: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// The motion that an [`Input`] requests, relative to the character's ground or, in the air, to the ground that it left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wish {
    /// A direction in world axes. Length 1 requests the full speed. The vertical part counts only while swimming,
    /// flying or climbing.
    Toward(Vec3),
    /// A velocity in world axes, in m/s, which may exceed `max_speed`. The vertical part counts as for `Toward`.
    Velocity(Vec3),
    /// As `Toward`, but along the character's own right and [forward](crate::Character::forward).
    Local {
        /// The fraction of `max_speed` to the right.
        right: Scalar,
        /// The fraction of `max_speed` forwards.
        forward: Scalar,
    },
    /// A displacement in metres for each tick, with no acceleration, gravity or jump.
    Displacement(Vec3),
    /// A horizontal displacement in metres for each tick, in place of steering. Gravity and jumping still apply.
    RootMotion(Vec3),
}

/// A wish, a view direction and buttons. The default is idle. It always serialises to 16 bytes, and any 16 bytes are a valid input.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Input {
    /// For a local wish, the Y component holds the top 16 bits of the pitch.
    pub(crate) vector: I32Vec3,
    /// The top 16 bits of an angle.
    pub(crate) yaw: u16,
    pub(crate) buttons: u8,
    pub(crate) kind: u8,
}

/// The top 16 bits of `angle`, rounded.
fn quantize_angle(angle: Angle) -> u16 {
    (angle.to_bits().wrapping_add(1 << 15) >> 16) as u16
}

impl Input {
    /// An input with `wish`, a yaw of zero and no button held.
    pub fn new(wish: Wish) -> Self {
        let (kind, vector) = match wish {
            Wish::Toward(vector) => (0, vector),
            Wish::Velocity(vector) => (1, vector),
            Wish::Local { right, forward } => (LOCAL_KIND, Vec3::new(right, Scalar::ZERO, forward)),
            Wish::Displacement(vector) => (3, vector),
            Wish::RootMotion(vector) => (4, vector),
        };
        let vector = if vector.max_abs() > MAX_VECTOR_LENGTH { vector.clamp_length(MAX_VECTOR_LENGTH) } else { vector };
        Self { vector: I32Vec3::new(vector.into()), kind, ..Self::default() }
    }

    /// Moves along `direction`, in world axes. Length 1 requests `max_speed`, and longer is no faster.
    pub fn toward(direction: Vec3) -> Self {
        Self::new(Wish::Toward(direction))
    }

    /// Accelerates towards `velocity`, in m/s and world axes, relative to the character's reference frame.
    pub fn velocity(velocity: Vec3) -> Self {
        Self::new(Wish::Velocity(velocity))
    }

    /// Moves as in a first-person game: `forward` and `right` run from −1 to 1, and `yaw` turns anticlockwise about up
    /// from the character's own forward, which rotates with its platform. `yaw` is rounded to 1/65,536 of a turn.
    pub fn local(forward: Scalar, right: Scalar, yaw: Angle) -> Self {
        Self { yaw: quantize_angle(yaw), kind: LOCAL_KIND | VIEW_RELATIVE, ..Self::new(Wish::Local { right, forward }) }
    }

    /// Moves by `displacement` in each tick, in metres, leaving acceleration and gravity to the game.
    pub fn displacement(displacement: Vec3) -> Self {
        Self::new(Wish::Displacement(displacement))
    }

    /// Moves by the horizontal part of `displacement` in each tick, in metres, as an animation does. Gravity, jumping,
    /// steps and collision still apply.
    pub fn root_motion(displacement: Vec3) -> Self {
        Self::new(Wish::RootMotion(displacement))
    }

    fn with_button(self, button: u8, held: bool) -> Self {
        Self { buttons: if held { self.buttons | button } else { self.buttons & !button }, ..self }
    }

    /// Holds or releases jump. A jump starts on the press.
    pub fn with_jump(self, held: bool) -> Self {
        self.with_button(JUMP, held)
    }

    /// Holds or releases crouch.
    pub fn with_crouch(self, held: bool) -> Self {
        self.with_button(CROUCH, held)
    }

    /// Holds or releases the button that drops through one-way platforms.
    pub fn with_drop(self, held: bool) -> Self {
        self.with_button(DROP, held)
    }

    /// Holds or releases sprint, which selects `sprint_speed`.
    pub fn with_sprint(self, held: bool) -> Self {
        self.with_button(SPRINT, held)
    }

    /// Sets the angle above the horizon, rounded to 1/65,536 of a turn. It tilts `forward` while swimming, flying or
    /// climbing. Only an input with a [local](Self::local) wish has a pitch; any other is returned unchanged.
    pub fn with_pitch(self, pitch: Angle) -> Self {
        if !self.is_local() {
            return self;
        }
        let bits = quantize_angle(pitch) as i16;
        Self { vector: I32Vec3::new(I64Vec3 { y: bits.into(), ..self.vector.get() }), ..self }
    }

    /// Sets the character's `yaw`, rounded to 1/65,536 of a turn. It does not change the wish.
    pub fn with_yaw(self, yaw: Angle) -> Self {
        let yaw = quantize_angle(yaw);
        let would_rotate = yaw != self.yaw && self.is_local() && self.kind & VIEW_RELATIVE != 0;
        Self { yaw, ..if would_rotate { self.with_wish(self.wish()) } else { self } }
    }

    /// This input with its wish replaced by `wish`.
    pub fn with_wish(self, wish: Wish) -> Self {
        Self { yaw: self.yaw, buttons: self.buttons, ..Self::new(wish) }.with_pitch(self.pitch())
    }

    /// The same input, restricted to what the character's settings allow. Every input decoded from the network is.
    ///
    /// `Toward` and `Local` wishes are unchanged. A velocity is capped at `max_speed` when a
    /// [`Match`](crate::rollback::Match) applies it, and reads as `Toward` until then. Any other wish becomes `Toward`
    /// its direction.
    pub fn limited(self) -> Self {
        match self.wish() {
            Wish::Toward(_) | Wish::Local { .. } => self,
            Wish::Velocity(velocity) => {
                let toward = self.with_wish(Wish::Toward(velocity));
                Self { kind: toward.kind | UNRESOLVED_SPEED, ..toward }
            }
            _ => {
                let direction = Vec3::from(self.vector.get()).direction();
                self.with_wish(Wish::Toward(direction.map_or(Vec3::ZERO, |direction| direction * Scalar::ONE)))
            }
        }
    }

    /// Runs `decode`, and limits every input that it deserializes on this thread.
    #[cfg(feature = "std")]
    pub(crate) fn limit_while_decoding<T>(decode: impl FnOnce() -> T) -> T {
        struct RestoreOnDrop(bool);
        impl Drop for RestoreOnDrop {
            fn drop(&mut self) {
                IS_DECODING_UNTRUSTED.set(self.0);
            }
        }
        let _guard = RestoreOnDrop(IS_DECODING_UNTRUSTED.replace(true));
        decode()
    }

    /// Converts a limited velocity to a fraction of the character's `max_speed`. Any other input is unchanged.
    pub(crate) fn resolve_speed(&mut self, get_max_speed: impl FnOnce() -> Option<Scalar>) {
        if self.kind & UNRESOLVED_SPEED != 0
            && let Wish::Toward(velocity) = self.wish()
            && let Some(max_speed) = get_max_speed().filter(|&max_speed| max_speed > Scalar::ZERO)
        {
            *self = self.with_wish(Wish::Toward(velocity.map(|component| component / max_speed)));
        }
    }

    #[inline]
    fn is_local(&self) -> bool {
        self.kind % 8 == LOCAL_KIND
    }

    /// Whether `other` has the same buttons and the same kind of wish.
    #[inline(always)]
    pub(crate) fn differs_only_in_direction(&self, other: &Self) -> bool {
        self.buttons == other.buttons && self.kind == other.kind
    }

    /// The requested motion.
    // Inlining removes the rotation wherever the caller only tests the variant.
    #[inline(always)]
    pub fn wish(&self) -> Wish {
        let vector = Vec3::from(self.vector.get());
        match self.kind % 8 {
            0 => Wish::Toward(vector),
            1 => Wish::Velocity(vector),
            LOCAL_KIND if self.kind & VIEW_RELATIVE != 0 => {
                let (right, forward) = rotate_by_yaw(vector.x.to_bits(), vector.z.to_bits(), self.yaw);
                Wish::Local { right: Scalar::from_bits(right), forward: Scalar::from_bits(forward) }
            }
            LOCAL_KIND => Wish::Local { right: vector.x, forward: vector.z },
            3 => Wish::Displacement(vector),
            _ => Wish::RootMotion(vector),
        }
    }

    /// Whether jump is held.
    #[inline]
    pub fn jump(&self) -> bool {
        self.buttons & JUMP != 0
    }

    /// Whether crouch is held.
    #[inline]
    pub fn crouch(&self) -> bool {
        self.buttons & CROUCH != 0
    }

    /// Whether drop is held.
    #[inline]
    pub fn drop(&self) -> bool {
        self.buttons & DROP != 0
    }

    /// Whether sprint is held.
    #[inline]
    pub fn sprint(&self) -> bool {
        self.buttons & SPRINT != 0
    }

    /// The angle above the horizon. It is zero unless the wish is local.
    pub fn pitch(&self) -> Angle {
        if self.is_local() { Angle::from_bits((self.vector.get().y as u32) << 16) } else { Angle::ZERO }
    }

    /// The angle about up from the character's forward direction to its facing direction.
    pub fn yaw(&self) -> Angle {
        Angle::from_bits(u32::from(self.yaw) << 16)
    }

    pub(crate) fn stop(&mut self) {
        *self = Self { vector: I32Vec3::ZERO, ..*self }.with_pitch(self.pitch());
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(remote = "Input", rename = "Input")]
        struct Fields {
            vector: I32Vec3,
            yaw: u16,
            buttons: u8,
            kind: u8,
        }
        let input = Fields::deserialize(deserializer)?;
        #[cfg(feature = "std")]
        if IS_DECODING_UNTRUSTED.get() {
            return Ok(input.limited());
        }
        Ok(input)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}, yaw {:?}", self.wish(), self.yaw())?;
        if self.pitch() != Angle::ZERO {
            write!(formatter, ", pitch {:?}", self.pitch())?;
        }
        let buttons = [
            (self.jump(), ", jump"),
            (self.crouch(), ", crouch"),
            (self.drop(), ", drop"),
            (self.sprint(), ", sprint"),
        ];
        buttons.into_iter().filter(|&(held, _)| held).try_for_each(|(_, name)| formatter.write_str(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    fn create_local_input(degrees: i32) -> Input {
        Input::local(Scalar::ONE, Scalar::from_ratio(1, 2), Angle::from_degrees(degrees.into()))
    }

    #[test]
    fn turning_a_local_input_changes_only_its_yaw_bytes() {
        let (before, after) = (codec::encode(&create_local_input(10)), codec::encode(&create_local_input(75)));
        let changed_indices = (0..16).filter(|&index| before[index] != after[index]);
        assert_eq!((before.len(), changed_indices.collect()), (16, alloc::vec![12, 13]));
    }

    #[test]
    fn the_wish_of_a_local_input_is_rotated_by_its_yaw() {
        let expected = Wish::Local { right: -Scalar::ONE, forward: Scalar::from_ratio(1, 2) };
        assert_eq!(create_local_input(90).wish(), expected);
    }

    #[test]
    fn setting_the_yaw_keeps_the_wish_the_pitch_and_the_buttons() {
        let input = create_local_input(37).with_pitch(Angle::QUARTER_TURN).with_jump(true);
        let turned = input.with_yaw(Angle::HALF_TURN);
        assert_eq!((turned.wish(), turned.pitch(), turned.jump()), (input.wish(), Angle::QUARTER_TURN, true));
        assert_eq!(turned.yaw(), Angle::HALF_TURN);
        assert_eq!(input.with_yaw(input.yaw()), input);
    }
}

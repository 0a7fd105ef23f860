//! How input becomes motion.

use crate::declare::{declare_choice, declare_settings};
use crate::limits::{MAX_ACCELERATION, MAX_HEIGHT, MAX_SPEED, WORLD_EXTENT};
use crate::math::{Direction, Scalar, Vec3};
use serde::{Deserialize, Serialize};

/// The longest coyote time or jump buffer, in ticks.
const MAX_GRACE_TICKS: i32 = 10_000;
/// The longest mantle or wall run. Its count of ticks fits 16 bits at any tick rate.
const MAX_MODE_SECONDS: i32 = 60;
/// The greatest absolute coordinate of the centre that up follows. A large planet's centre lies outside the world.
const MAX_UP_CENTRE: Scalar = Scalar::from_int(1 << 30);

declare_choice! {
    /// What determines a character's up direction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum UpMode {
        /// Only commands change it.
        #[default]
        Fixed,
        /// On every tick it turns to point away from a centre, as on a planet.
        AwayFromCentre,
        /// On every tick it turns to point towards a centre, as inside a ring.
        TowardsCentre,
    }
}

declare_choice! {
    /// How input accelerates a character that is airborne or sliding.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum AirModel {
        /// Input steers and brakes, up to the greater of the wish speed and the current speed.
        #[default]
        Steer,
        /// As in Quake: only the speed along the wish is limited, to `air_wish_speed`, so turning gains speed. A jump on
        /// landing loses none, and a steep face turns speed into height.
        Strafe,
    }
}

declare_settings! {
    /// How input becomes motion. Speeds are in m/s, up to 1,024, and accelerations in m/s², up to 100,000.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct MotorSettings {
        /// The target speed for a wish of length 1, in m/s. Default: 4.
        #[range(0, MAX_SPEED)]
        pub max_speed: Scalar = Scalar::from_int(4),
        /// The acceleration towards the wish, in m/s². Default: 40.
        #[range(0, MAX_ACCELERATION)]
        pub acceleration: Scalar = Scalar::from_int(40),
        /// The deceleration on the ground while the wish is zero, in m/s². Default: 40.
        #[range(0, MAX_ACCELERATION)]
        pub deceleration: Scalar = Scalar::from_int(40),
        /// The fraction of `acceleration` that applies in the air or while sliding. Default: 0.25.
        #[range(0, 1)]
        pub air_control: Scalar = Scalar::from_ratio(1, 4),
        /// The magnitude of gravity, in m/s². Default: 20.
        #[range(0, MAX_ACCELERATION)]
        pub gravity: Scalar = Scalar::from_int(20),
        /// The terminal speed of a fall, in m/s. With none, only the speed limit applies. Default: 55.
        #[range(0, MAX_SPEED)]
        pub max_fall_speed: Option<Scalar> = Some(Scalar::from_int(55)),
        /// The initial upward speed of a jump, in m/s. Zero disables jumping. Default: 7.
        #[range(0, MAX_SPEED)]
        pub jump_speed: Scalar = Scalar::from_int(7),
        /// The fraction of upward speed that is kept when jump is released early. Default: 1.
        #[range(0, 1)]
        pub jump_cutoff: Scalar = Scalar::ONE,
        /// For how many ticks after leaving the ground a jump still works, up to 10,000. Default: 0.
        #[range(0, MAX_GRACE_TICKS)]
        pub coyote_ticks: u16 = 0,
        /// For how many ticks a jump press waits for the ground, up to 10,000. Default: 0.
        #[range(0, MAX_GRACE_TICKS)]
        pub jump_buffer_ticks: u16 = 0,
        /// The capsule's height in metres while crouch is held. A value above `height` acts as `height`, and one below
        /// twice the radius gives a sphere. Default: 1.
        #[range(Scalar::EPSILON, MAX_HEIGHT)]
        pub crouch_height: Scalar = Scalar::ONE,
        /// The acceleration added to gravity's along a steep face while sliding, in m/s². Default: 0.
        #[range(0, MAX_ACCELERATION)]
        pub slide_boost: Scalar = Scalar::ZERO,
        /// Makes the character a prop: it ignores input, is pushed by others, and slides with this coefficient of
        /// friction, from 0 to 100. Default: none.
        #[range(0, 100)]
        pub prop_friction: Option<Scalar> = None,
        /// The deceleration in the air or while sliding when the wish is zero, in m/s². Default: 0.
        #[range(0, MAX_ACCELERATION)]
        pub air_deceleration: Scalar = Scalar::ZERO,
        /// The fraction of its vertical speed along a walkable slope that a character keeps on leaving it. Default: 1.
        #[range(0, 1)]
        pub slope_momentum: Scalar = Scalar::ONE,
        /// Whether up follows the centre given by `up_centre_x`, `up_centre_y` and `up_centre_z`. Default: fixed.
        pub up_mode: UpMode = UpMode::Fixed,
        /// The X coordinate of the centre that up follows, in metres. Default: 0.
        #[range(-MAX_UP_CENTRE, MAX_UP_CENTRE)]
        pub up_centre_x: Scalar = Scalar::ZERO,
        /// The Y coordinate of the centre that up follows, in metres. Default: 0.
        #[range(-MAX_UP_CENTRE, MAX_UP_CENTRE)]
        pub up_centre_y: Scalar = Scalar::ZERO,
        /// The Z coordinate of the centre that up follows, in metres. Default: 0.
        #[range(-MAX_UP_CENTRE, MAX_UP_CENTRE)]
        pub up_centre_z: Scalar = Scalar::ZERO,
        /// The X component of an axis. If the axis is not zero, up follows the line through the centre. Default: 0.
        #[range(-WORLD_EXTENT, WORLD_EXTENT)]
        pub up_axis_x: Scalar = Scalar::ZERO,
        /// The Y component of an axis. If the axis is not zero, up follows the line through the centre. Default: 0.
        #[range(-WORLD_EXTENT, WORLD_EXTENT)]
        pub up_axis_y: Scalar = Scalar::ZERO,
        /// The Z component of an axis. If the axis is not zero, up follows the line through the centre. Default: 0.
        #[range(-WORLD_EXTENT, WORLD_EXTENT)]
        pub up_axis_z: Scalar = Scalar::ZERO,
        /// Replaces `max_speed` while sprint is held, in m/s. Default: none.
        #[range(0, MAX_SPEED)]
        pub sprint_speed: Option<Scalar> = None,
        /// Replaces `max_speed` and `sprint_speed` while crouched, in m/s. Default: none.
        #[range(0, MAX_SPEED)]
        pub crouch_speed: Option<Scalar> = None,
        /// How input accelerates the character in the air. Default: steer.
        pub air_model: AirModel = AirModel::Steer,
        /// The speed along the wish up to which the `strafe` air model accelerates, in m/s. Default: 0.76.
        #[range(0, MAX_SPEED)]
        pub air_wish_speed: Scalar = Scalar::from_ratio(76, 100),
        /// An airborne character that a walkable slope deflects upwards faster than this, in m/s, does not land.
        /// Default: none.
        #[range(0, MAX_SPEED)]
        pub ramp_slide_speed: Option<Scalar> = None,
        /// How many extra jumps the character can make before it lands. Default: 0.
        pub air_jumps: u8 = 0,
        /// Whether crouching in the air keeps the head in place instead of the feet. Default: false.
        pub crouch_lifts_feet: bool = false,
        /// The fraction of its speed into a surface with which a prop bounces. Default: 0.
        #[range(0, 1)]
        pub restitution: Scalar = Scalar::ZERO,
        /// Crouching on the ground at this speed or more, in m/s, begins a slide. Default: none.
        #[range(0, MAX_SPEED)]
        pub crouch_slide_speed: Option<Scalar> = None,
        /// The deceleration of a crouch slide, in m/s². Default: 4.
        #[range(0, MAX_ACCELERATION)]
        pub crouch_slide_deceleration: Scalar = Scalar::from_int(4),
        /// The speed in water for a wish of length 1, in m/s. Default: 3.
        #[range(0, MAX_SPEED)]
        pub swim_speed: Scalar = Scalar::from_int(3),
        /// The acceleration and deceleration in water, in m/s². Default: 12.
        #[range(0, MAX_ACCELERATION)]
        pub swim_acceleration: Scalar = Scalar::from_int(12),
        /// The fraction of its height that must be in water for the character to swim. Default: 0.6.
        #[range(0, 1)]
        pub swim_depth: Scalar = Scalar::from_ratio(6, 10),
        /// An idle swimmer drifts up at (`buoyancy` − 1) × `swim_speed`. From 0 to 4. Default: 1.
        #[range(0, 4)]
        pub buoyancy: Scalar = Scalar::ONE,
        /// The speed in flight for a wish of length 1, in m/s. Default: 6.
        #[range(0, MAX_SPEED)]
        pub fly_speed: Scalar = Scalar::from_int(6),
        /// The speed on a ladder, and of a jump off one, in m/s. Zero disables climbing. Default: 2.5.
        #[range(0, MAX_SPEED)]
        pub climb_speed: Scalar = Scalar::from_ratio(5, 2),
        /// The greatest height above the feet of a ledge that the character mantles, in metres. Zero disables
        /// mantling. Default: 0.
        #[range(0, MAX_HEIGHT)]
        pub mantle_height: Scalar = Scalar::ZERO,
        /// The duration of a mantle in seconds, up to 60. Default: 0.4.
        #[range(0, MAX_MODE_SECONDS)]
        pub mantle_seconds: Scalar = Scalar::from_ratio(4, 10),
        /// The longest run on one wall in seconds, up to 60. Zero disables wall running. Default: 0.
        #[range(0, MAX_MODE_SECONDS)]
        pub wall_run_seconds: Scalar = Scalar::ZERO,
        /// The fraction of gravity that applies while a wall run descends. Default: 0.25.
        #[range(0, 1)]
        pub wall_run_gravity: Scalar = Scalar::from_ratio(1, 4),
        /// The speed away from a wall of a jump off it, in m/s. Zero disables wall jumps. Default: 0.
        #[range(0, MAX_SPEED)]
        pub wall_jump_speed: Scalar = Scalar::ZERO,
    }
}

impl MotorSettings {
    /// The speed on the ground for a wish of length 1: `crouch_speed`, `sprint_speed` or `max_speed`.
    #[inline]
    pub fn select_max_speed(&self, is_crouched: bool, is_sprinting: bool) -> Scalar {
        let sprint_speed = self.sprint_speed.filter(|_| is_sprinting);
        self.crouch_speed.filter(|_| is_crouched).or(sprint_speed).unwrap_or(self.max_speed)
    }

    /// `up_centre_x`, `up_centre_y` and `up_centre_z` as a vector.
    pub const fn up_centre(&self) -> Vec3 {
        Vec3::new(self.up_centre_x, self.up_centre_y, self.up_centre_z)
    }

    /// `up_axis_x`, `up_axis_y` and `up_axis_z` as a vector.
    pub const fn up_axis(&self) -> Vec3 {
        Vec3::new(self.up_axis_x, self.up_axis_y, self.up_axis_z)
    }

    /// The up direction that `up_mode` gives feet at `position`, or `None` if it is fixed or `position` is at the centre.
    pub fn compute_up(&self, position: Vec3) -> Option<Direction> {
        let offset = position - self.up_centre();
        let compute_outward = || self.up_axis().direction().map_or(offset, |axis| offset.reject_from(axis)).direction();
        match self.up_mode {
            UpMode::Fixed => None,
            UpMode::AwayFromCentre => compute_outward(),
            UpMode::TowardsCentre => compute_outward().map(|outward| -outward),
        }
    }
}

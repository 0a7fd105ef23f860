//! All of a character's settings.

use crate::character::BodySettings;
use crate::declare::{declare_setting_groups, declare_settings};
use crate::limits::{MAX_MASS, MIN_MASS};
use crate::math::Scalar;
use crate::movement::MotorSettings;
use serde::{Deserialize, Serialize};

/// An entry in a state's table of [`Settings`]. A new state has one entry, 0, with the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ProfileId(pub u16);

declare_settings! {
    /// How a character interacts with other characters.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct PushSettings {
        /// Two characters block each other if both have this set and each one's mask includes the other. Default: true.
        pub collide_with_characters: bool = true,
        /// The character's layers, as bits, for other characters and for queries. Default: 1.
        pub layers: u32 = 1,
        /// In kilograms, from 0.001 to a million. Default: 80.
        #[range(MIN_MASS, MAX_MASS)]
        pub mass: Scalar = Scalar::from_int(80),
        /// Multiplies the impulse given to props and dynamic movers, and the mass that pushes other characters, up to 100.
        /// Zero disables pushing. Default: 1.
        #[range(0, 100)]
        pub push_strength: Scalar = Scalar::ONE,
        /// Two characters push each other by mass if both have this set. A crowd of them does not jam in an opening.
        /// Default: false.
        pub push_characters: bool = false,
        /// If false, other characters slide off this one. Default: true.
        pub can_be_stood_on: bool = true,
    }
}

declare_setting_groups! {
    /// Everything that can be tuned about a character or a prop.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Settings {
        /// Its size, and how it collides with the world.
        pub body: BodySettings,
        /// How input becomes motion.
        pub motor: MotorSettings,
        /// How it interacts with other characters.
        pub push: PushSettings,
    }
}

impl Settings {
    /// A prop that is a sphere.
    pub fn ball(radius: Scalar, mass: Scalar, friction: Scalar) -> Self {
        Self::barrel(radius, radius * 2, mass, friction)
    }

    /// A prop that is an upright capsule.
    pub fn barrel(radius: Scalar, height: Scalar, mass: Scalar, friction: Scalar) -> Self {
        let body =
            BodySettings { radius, height, step_height: Scalar::ZERO, snap_distance: radius / 8, ..Default::default() };
        let motor = MotorSettings { prop_friction: Some(friction), ..Default::default() };
        Self { body, motor, push: PushSettings { mass, ..Default::default() } }
    }
}

//! A body's size, and how it meets the world.

use crate::declare::{declare_choice, declare_settings};
use crate::limits::{MAX_HEIGHT, MAX_RADIUS, MIN_RADIUS, MIN_SKIN, OutOfRange, check};
use crate::math::Scalar;
use serde::{Deserialize, Serialize};

declare_choice! {
    /// What a face that is too steep to walk on does to a body.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum SteepSlopes {
        /// The body slides down.
        #[default]
        Slide,
        /// The body stays grounded on faces up to 80°. It can neither climb nor jump there.
        Hold,
    }
}

declare_choice! {
    /// Which speed a body keeps on a walkable slope.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum SlopeSpeed {
        /// The horizontal speed, perpendicular to `up`.
        #[default]
        Across,
        /// The speed along the surface, so a slope takes longer to cross.
        AlongSurface,
    }
}

declare_choice! {
    /// The shape of a body's foot at a ledge.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Foot {
        /// The capsule's own, which sinks as it passes the edge.
        #[default]
        Round,
        /// The feet stay level with the ledge until the axis is one radius past it. Slopes are unchanged.
        Flat,
    }
}

declare_settings! {
    /// A body's size, and how it collides with the world. Lengths are in metres.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct BodySettings {
        /// The capsule's radius, from 0.02 to 10. Default: 0.3.
        #[range(MIN_RADIUS, MAX_RADIUS)]
        pub radius: Scalar = Scalar::from_ratio(3, 10),
        /// The capsule's height including its caps, from twice the radius to 64. Default: 1.8.
        #[range(compute_min_height(radius, height), MAX_HEIGHT)]
        pub height: Scalar = Scalar::from_ratio(18, 10),
        /// The gap kept between the capsule and every surface, from 0.0002 to the radius. Default: 0.01.
        #[range(MIN_SKIN, radius)]
        pub skin: Scalar = Scalar::from_ratio(1, 100),
        /// The tallest step that is climbed, inclusive, up to 64. Zero disables stepping up. Default: 0.4.
        #[range(0, MAX_HEIGHT)]
        pub step_height: Scalar = Scalar::from_ratio(4, 10),
        /// The steepest walkable slope in degrees, inclusive, from 0 to 89. Default: 45.
        #[range(0, 89)]
        pub slope_limit: Scalar = Scalar::from_int(45),
        /// What faces steeper than `slope_limit` do. Default: slide.
        pub steep_slopes: SteepSlopes = SteepSlopes::Slide,
        /// Which speed is kept on a walkable slope. Default: across.
        pub slope_speed: SlopeSpeed = SlopeSpeed::Across,
        /// How far a grounded body follows the ground down, up to 64. Zero disables snapping. Default: 0.4.
        #[range(0, MAX_HEIGHT)]
        pub snap_distance: Scalar = Scalar::from_ratio(4, 10),
        /// How many surfaces one move may hit before it stops short, from 1 to 64. Default: 8.
        #[range(1, 64)]
        pub slide_budget: u16 = 8,
        /// A raw displacement shorter than this is treated as zero, up to 1. Default: 0.
        #[range(0, 1)]
        pub min_move_distance: Scalar = Scalar::ZERO,
        /// The body collides only with what has one of these bits in its layers. Default: every bit.
        pub mask: u32 = u32::MAX,
        /// The shape of the foot at a ledge. Default: round.
        pub foot: Foot = Foot::Round,
        /// If false, a ledge acts as a wall to a grounded body. It can still jump off, or be pushed off. Default: true.
        pub walk_off_ledges: bool = true,
    }
}

impl BodySettings {
    /// Checks that a capsule of this radius can have `height`.
    pub(crate) fn check_height(&self, field: &'static str, height: Scalar) -> Result<(), OutOfRange> {
        check(field, height, compute_min_height(self.radius, height), MAX_HEIGHT)
    }
}

/// The lower bound for `height`: twice `radius`. The two are rounded separately, which can leave an exact sphere one
/// unit short, so that one value is accepted too.
fn compute_min_height(radius: Scalar, height: Scalar) -> Scalar {
    if height + Scalar::EPSILON == radius * 2 { height } else { radius * 2 }
}

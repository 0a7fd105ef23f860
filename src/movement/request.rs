//! What a movement mode asks of the move solver.

use crate::character::Ballistics;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Displacement, I64Vec3, Velocity};

/// One tick's move, in the character's reference frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveRequest {
    pub displacement: Displacement,
    /// The velocity at the end of the tick, before contacts clip it.
    pub velocity: Velocity,
    /// The horizontal velocity that the input steers towards, or zero.
    pub wish_velocity: I64Vec3,
    /// The capsule height to change to, if there is room.
    pub height: i64,
    /// `None` for a raw displacement, which includes its own gravity.
    pub ballistics: Option<Ballistics>,
    pub starts_jump: bool,
    /// True if the input asked for a displacement or a velocity beyond the speed limit, and zero was used instead.
    pub is_refused: bool,
}

impl MoveRequest {
    /// A request to stay in place at `height`, keeping `velocity` for later.
    #[inline(always)]
    pub fn stationary(velocity: Velocity, height: i64) -> Self {
        Self { velocity, height, ..Self::default() }
    }

    /// Moves at a constant `velocity` for the tick.
    #[inline(always)]
    pub fn set_uniform_velocity(&mut self, velocity: Velocity, tick_rate: i64) {
        self.velocity = velocity;
        self.displacement = velocity.per_tick(tick_rate);
    }

    /// Adds `offset` to the displacement, up to the longest move. The velocity is unchanged.
    pub fn add_displacement(&mut self, offset: I64Vec3) {
        self.displacement =
            Displacement::new((self.displacement.get() + offset).clamp_length(MAX_DISPLACEMENT.to_bits()));
    }
}

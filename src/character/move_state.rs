//! The part of a body that the solver changes.

use super::ballistics::Ballistics;
use super::body::{Body, Flags, Footing, Ground, PenetrationState};
use super::ground_policy::GroundPolicy;
use crate::collision::Segment;
use crate::math::{I64Vec3, UpAxis};

/// A body during a move. It is a plain value, so a copy undoes an attempt.
#[derive(Clone, Copy)]
pub struct MoveState {
    /// The axis of the capsule. Its start, the centre of the lower cap, is the solver's position.
    pub segment: Segment,
    pub ground: Option<Ground>,
    pub penetration: PenetrationState,
    /// Relative to `frame_velocity`. Contacts clip it.
    pub velocity: I64Vec3,
    /// The world velocity of the body's reference frame: that of its ground, or of the ground that it left.
    pub frame_velocity: I64Vec3,
    /// Whether the previous move touched a wall. If so, the ground move tests for that contact before it sweeps.
    pub was_touching_wall: bool,
    /// `None` if the caller supplies gravity as part of the displacement. The body then follows every edge down.
    pub ballistics: Option<Ballistics>,
    pub ground_policy: GroundPolicy,
}

impl MoveState {
    #[inline(always)]
    pub fn new(body: &Body, radius: i64, velocity: I64Vec3, frame_velocity: I64Vec3) -> Self {
        Self {
            segment: body.segment(radius),
            ground: body.ground_contact(),
            penetration: body.penetration,
            velocity,
            frame_velocity,
            was_touching_wall: body.flags.contains(Flags::SIDES),
            ballistics: None,
            ground_policy: GroundPolicy::Follow,
        }
    }

    /// Stores the position, up, ground and penetration state in `body`, whose capsule has `radius`.
    #[inline(always)]
    pub fn write_to(&self, body: &mut Body, radius: i64) {
        body.up = self.segment.axis;
        body.position = self.segment.start - UpAxis::new(body.up).with_length(radius);
        body.penetration = self.penetration;
        body.set_ground(self.ground);
        body.clamp_to_world();
    }

    #[inline(always)]
    pub fn position(&self) -> I64Vec3 {
        self.segment.start
    }

    /// The ground, if the body stands on it and does not slide.
    #[inline(always)]
    pub fn support(&self) -> Option<Ground> {
        self.ground.filter(|ground| ground.state.footing() == Footing::Grounded)
    }

    #[inline(always)]
    pub fn is_grounded(&self) -> bool {
        self.support().is_some()
    }

    /// Makes the next move begin with depenetration.
    #[inline]
    pub fn mark_unchecked(&mut self) {
        self.penetration = self.penetration.max(PenetrationState::Unchecked);
    }
}

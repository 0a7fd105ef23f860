//! The plane between two capsules that move in the same tick.

use super::constraint::{ConstraintPlane, ConstraintSource, min_projection};
use crate::collision::tolerance::{CONTACT_EPSILON, MAX_NEWTON_ITERATIONS, PENETRATION_TOLERANCE};
use crate::collision::{CapsuleGeometry, Segment};
use crate::math::{Direction, I64Vec3, UNIT, divide};
use crate::world::CharacterId;
use core::cmp::Ordering;

/// One capsule is above another if the normal between them is within 30° of vertical.
const STACK_COSINE: i64 = UNIT * 866 / 1000;

/// A separating axis of two capsules, and their gap along it before they move.
#[derive(Clone, Copy, Debug)]
pub struct PairSeparation {
    /// From the other capsule towards this one.
    pub normal: Direction,
    /// Negative if the capsules are already too close.
    pub gap: i64,
}

impl PairSeparation {
    /// `other.radius` is the sum of both radii and the skin. `motion` is `segment`'s displacement minus `other`'s.
    ///
    /// The axis is the normal at the first contact or, if there is none, one that separates the whole of `motion`. So
    /// it never deflects two capsules that would have passed each other.
    #[inline(always)]
    pub fn new(segment: &Segment, other: &CapsuleGeometry, motion: I64Vec3) -> Self {
        let nearest = other.separation(segment);
        let initial = Self { normal: nearest.normal, gap: nearest.distance };
        if initial.gap <= PENETRATION_TOLERANCE || initial.gap + initial.normal.project(motion) >= 0 {
            initial
        } else {
            initial.refine(segment, other, motion)
        }
    }

    /// Runs Newton's method on the distance until it passes the closest approach, and bisection after that.
    #[inline(never)]
    fn refine(mut self, segment: &Segment, other: &CapsuleGeometry, motion: I64Vec3) -> Self {
        let (mut lower_bound, mut upper_bound) = (0, UNIT);
        let mut fraction = self.gap * UNIT / -self.normal.project(motion);
        for _ in 0..MAX_NEWTON_ITERATIONS {
            let nearest = other.separation(&segment.translated(motion.scaled(fraction)));
            let (normal, distance) = (nearest.normal, nearest.distance);
            let approach = -normal.project(motion);
            let gap = normal.project(segment.start - other.segment.start)
                + min_projection(segment, normal)
                + min_projection(&other.segment, -normal)
                - other.radius;
            if gap >= 0 {
                self = Self { normal, gap };
                if gap >= approach || distance <= CONTACT_EPSILON {
                    break;
                }
            }
            *(if approach > 0 { &mut lower_bound } else { &mut upper_bound }) = fraction;
            let estimate = if approach > 0 { fraction + distance.clamp(0, approach) * UNIT / approach } else { UNIT };
            fraction = if estimate < upper_bound { estimate } else { (lower_bound + upper_bound) / 2 };
        }
        self
    }

    /// The separation along the same axis after this capsule has moved by `motion`.
    pub fn advanced(self, motion: I64Vec3) -> Self {
        Self { gap: self.gap + self.normal.project(motion), ..self }
    }

    /// Whether this capsule is below the other, above it, or neither, along both `axis` and the other's `other_axis`.
    #[inline(always)]
    pub fn compare_heights(&self, axis: Direction, other_axis: Direction) -> Ordering {
        match self.normal.cosine(axis) {
            STACK_COSINE.. if self.normal.cosine(other_axis) >= STACK_COSINE => Ordering::Greater,
            cosine if cosine <= -STACK_COSINE && self.normal.cosine(other_axis) <= -STACK_COSINE => Ordering::Less,
            _ => Ordering::Equal,
        }
    }

    /// The plane that confines `segment`. The two capsules share the gap in proportion to how far each one's motion
    /// closes it, so they cannot overlap, whichever moves first. If one is above the other along both of their
    /// axes, the lower one is served first, so that a landing on its head does not stop it.
    #[inline]
    pub fn make_constraint(
        &self,
        segment: &Segment,
        motion: I64Vec3,
        other: CharacterId,
        (other_motion, other_axis): (I64Vec3, Direction),
    ) -> ConstraintPlane {
        let approach = (-self.normal.project(motion)).max(0);
        let other_approach = self.normal.project(other_motion).max(0);
        let slack = self.gap - approach - other_approach;
        let share = match self.gap {
            ..=0 => self.gap / 2,
            _ if slack >= 0 => approach + slack / 2,
            _ => match self.compare_heights(segment.axis, other_axis) {
                Ordering::Greater => (self.gap - other_approach - CONTACT_EPSILON).max(0),
                Ordering::Less => self.gap.min(approach + CONTACT_EPSILON),
                Ordering::Equal => divide(self.gap * approach, approach + other_approach),
            },
        };
        let source = match slack <= PENETRATION_TOLERANCE {
            true => ConstraintSource::Contact(other),
            false => ConstraintSource::Speculative(other),
        };
        ConstraintPlane::new(segment, self.normal, share, source)
    }
}

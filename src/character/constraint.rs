//! Planes that confine a body for one move: its share of the gap to a neighbour, or the edge of the world.

use crate::collision::tolerance::{CONTACT_EPSILON, MAX_CAST_LENGTH};
use crate::collision::{Impact, InitialOverlapPolicy, Segment, Separation, Sweep};
use crate::limits::WORLD_EXTENT;
use crate::math::{Direction, I64Vec3, METRE, cold_path};
use crate::world::CharacterId;
use alloc::vec::Vec;

/// No move travels this far horizontally, so greater gaps are clamped to it.
const MAX_GAP: i64 = 4096 * METRE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConstraintSource {
    /// A character that the body touches, or will touch in this tick.
    Contact(CharacterId),
    /// A character that the planned moves do not reach. Hitting its plane is not a contact.
    Speculative(CharacterId),
    /// A character that stands on this one. It blocks growing and rotating, and is carried by any other move.
    Rider(CharacterId),
    WorldEdge,
}

/// The body's whole segment must stay on the side of `anchor` that `normal` points to.
#[derive(Clone, Copy, Debug)]
pub struct ConstraintPlane {
    pub normal: Direction,
    anchor: I64Vec3,
    pub source: ConstraintSource,
    /// The neighbour's speed along `normal` in the body's reference frame, before its motor ran in this tick.
    pub previous_speed: i64,
    /// The same speed after its motor ran.
    pub planned_speed: i64,
}

/// The least projection onto `normal` of any point of `segment`, relative to its start. It is never positive.
#[inline(always)]
pub fn min_projection(segment: &Segment, normal: Direction) -> i64 {
    normal.project(segment.span).min(0)
}

impl ConstraintPlane {
    /// A stationary plane that lets `segment` move by `gap` against `normal`.
    #[inline]
    pub fn new(segment: &Segment, normal: Direction, gap: i64, source: ConstraintSource) -> Self {
        let anchor = segment.start + normal.with_length(min_projection(segment, normal) - gap);
        Self { normal, anchor, source, previous_speed: 0, planned_speed: 0 }
    }

    pub fn with_speeds(self, previous_speed: i64, planned_speed: i64) -> Self {
        Self { previous_speed, planned_speed, ..self }
    }

    /// Appends a plane for each edge of the world that one move from `position`, the feet, can reach.
    #[inline(always)]
    pub fn push_world_edges(constraints: &mut Vec<Self>, position: I64Vec3, get_segment: impl FnOnce() -> Segment) {
        if position.is_within(WORLD_EXTENT.to_bits() / 2) {
            return;
        }
        let segment = get_segment();
        for (coordinate, axis) in position.to_array().into_iter().zip([Direction::X, Direction::Y, Direction::Z]) {
            let gap = WORLD_EXTENT.to_bits() - coordinate.abs();
            if gap < MAX_GAP {
                let inward = if coordinate > 0 { -axis } else { axis };
                constraints.push(Self::new(&segment, inward, gap, ConstraintSource::WorldEdge));
            }
        }
    }

    /// How far `segment` may move against the normal. Negative if it is beyond the plane.
    #[inline(always)]
    pub fn measure_gap(&self, segment: &Segment) -> i64 {
        let offset = segment.start - self.anchor;
        if offset.is_within(MAX_CAST_LENGTH) {
            return self.normal.project(offset) + min_projection(segment, self.normal);
        }
        // A fast walk up the steepest ground gains tens of kilometres in one move, which overflows `project`.
        cold_path();
        (self.normal.dot(offset.into()).to_bits() + min_projection(segment, self.normal)).clamp(-MAX_GAP, MAX_GAP)
    }

    #[inline(always)]
    pub fn sweep(&self, sweep: &Sweep) -> Option<Impact> {
        let gap = self.measure_gap(&sweep.segment);
        // The crowd phase separates characters that are too close, so moving along the plane is always allowed.
        let overlap_policy = match sweep.overlap_policy {
            InitialOverlapPolicy::RequireSeparation => InitialOverlapPolicy::AllowTangent,
            policy => policy,
        };
        let fraction =
            Sweep { overlap_policy, ..*sweep }.intersect_plane(0, gap, -self.normal.project(sweep.motion))?;
        let is_end_nearest = self.normal.project(sweep.segment.span) < -CONTACT_EPSILON;
        let nearest = if is_end_nearest { sweep.segment.end() } else { sweep.segment.start };
        let point = nearest + sweep.motion.scaled(fraction) - self.normal.with_length(sweep.radius);
        Some(Impact::new(fraction, gap.min(0), Separation::on_face(0, self.normal, point)))
    }
}

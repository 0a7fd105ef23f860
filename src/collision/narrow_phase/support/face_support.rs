//! The result of a support query.

use super::SupportSphere;
use crate::collision::tolerance::{CACHED_SUPPORT_GAPS, CONTACT_EPSILON, CULL_MARGIN, MAX_PATCH_RADIUS, SUPPORT_GAPS};
use crate::math::{Direction, I64Vec3, UNIT, UNIT_BITS};
use crate::shape::Edge;

/// The contact of a sphere that rests on the interior of a face.
#[derive(Clone, Copy)]
pub struct FaceSupport {
    /// The distance from the face's plane to the sphere's surface. It is within [`SUPPORT_GAPS`].
    pub gap: i64,
    /// The distance from the contact point to the nearest edge.
    pub margin: i64,
    /// Whether the face's normal equals the sphere's in every bit.
    pub has_exact_normal: bool,
    /// How many repetitions of the query's translation keep the contact point [`CULL_MARGIN`] inside every edge. It is
    /// zero if the query had no translation.
    translation_count: i64,
}

impl FaceSupport {
    /// The support of an unbounded plane, if `gap` is within [`SUPPORT_GAPS`].
    #[inline(always)]
    pub(super) fn from_plane(gap: i64) -> Option<Self> {
        SUPPORT_GAPS.contains(&gap).then_some(Self {
            gap,
            margin: i64::MAX,
            has_exact_normal: false,
            translation_count: i64::MAX,
        })
    }

    /// The support of the face bounded by `edges`. `centre` is the sphere's, in the frame of the edges, and `height` is
    /// its distance from the plane.
    #[inline(always)]
    pub(super) fn from_face(
        edges: &[Edge],
        centre: I64Vec3,
        radius: i64,
        height: i64,
        translation: Option<I64Vec3>,
    ) -> Option<Self> {
        let mut support = Self::from_plane(height - radius)?;
        for edge in edges {
            let approach = translation.map(|translation| edge.outward.project_unrounded(translation));
            support = support.clip_by_edge(-edge.outward.project_unrounded(centre - edge.start.get()), approach)?;
        }
        Some(support)
    }

    #[inline(always)]
    pub(super) fn with_normals(self, face_normal: Direction, sphere_normal: Direction) -> Self {
        Self { has_exact_normal: face_normal == sphere_normal, ..self }
    }

    /// Bounds the face by one more edge. Returns `None` unless the contact point is strictly inside it.
    ///
    /// `distance` is from the contact point to the edge, and `approach` is how much one translation reduces that. Both
    /// are unrounded products, in 2⁻⁵⁰ m.
    #[inline(always)]
    pub(super) fn clip_by_edge(self, distance: i64, approach: Option<i64>) -> Option<Self> {
        let count = || approach.map_or(0, |approach| (distance - CULL_MARGIN * UNIT).max(0) / approach.max(1));
        let margin = self.margin.min(distance >> UNIT_BITS);
        (distance > CONTACT_EPSILON * UNIT).then(|| Self {
            margin,
            translation_count: self.translation_count.min(count()),
            ..self
        })
    }

    /// A lower bound on the number of consecutive positions, `translation` apart, at which the face supports `sphere`.
    /// It includes the current position. `translation` is the query's, in the frame of `sphere`.
    #[inline(always)]
    pub fn count_supported_positions(&self, sphere: &SupportSphere, translation: I64Vec3) -> i64 {
        let (gap_change, gaps) = (sphere.normal.project_unrounded(translation), CACHED_SUPPORT_GAPS);
        let gap_slack = if gap_change > 0 { gaps.end() - self.gap } else { self.gap - gaps.start() };
        let count_within_gaps =
            if gaps.contains(&self.gap) { (gap_slack << UNIT_BITS) / gap_change.abs().max(1) } else { 0 };
        1 + self.translation_count.min(count_within_gaps).min(MAX_PATCH_RADIUS / translation.sum_abs().max(1))
    }
}

//! Resting contact with one triangle of a heightfield cell.

use super::{FaceSupport, SupportSphere};
use crate::math::{I64Vec3, UNIT_BITS};
use crate::shape::{Cell, GradientBounds};

impl SupportSphere {
    /// The support of the triangle of `cell` under `contact_point`, if that point is so far from the triangle's edges
    /// that the sphere cannot touch another. `contact_point` must be over `cell`, and the sphere within 4,096 m of it.
    ///
    /// At a distance ρ from the contact point, a sphere of radius r is at least ρ² / 2r above the plane. The ground
    /// leaves the plane only past the nearest edge, at a distance m, and by at most s(ρ − m), where s bounds the
    /// difference in gradient. The two cannot intersect if m ≥ rs / 2.
    #[inline(always)]
    pub fn find_isolated_support(
        &self,
        cell: &Cell,
        gradient_bounds: &GradientBounds,
        contact_point: I64Vec3,
        translation: Option<I64Vec3>,
    ) -> Option<FaceSupport> {
        let (size, diagonal, point) = (cell.size(), cell.diagonal.components(), contact_point - cell.origin);
        let diagonal_distance = diagonal.z * (size.x - point.x) + diagonal.x * point.z;
        // In XZ, the second triangle is the first rotated by 180°, with its right angle at the opposite corner.
        let (triangle_index, sign, corner) = if diagonal_distance >= 0 {
            (0, 1, I64Vec3::ZERO)
        } else {
            (1, -1, I64Vec3 { y: cell.rise_xz.into(), ..size })
        };
        let normal = Some(cell.normals[triangle_index]).filter(|&normal| self.matches_normal(normal))?;
        let (point, motion) = ((point - corner).mul_int(sign), translation.map(|motion| motion.mul_int(sign)));
        let margin = gradient_bounds.max_deviation(triangle_index, self.radius / 2);
        FaceSupport::from_plane(normal.project(self.centre - cell.origin - corner) - self.radius)?
            .clip_by_edge((point.x - margin) << UNIT_BITS, motion.map(|motion| -motion.x << UNIT_BITS))?
            .clip_by_edge((point.z - margin) << UNIT_BITS, motion.map(|motion| -motion.z << UNIT_BITS))?
            .clip_by_edge(
                diagonal_distance * sign - (margin << UNIT_BITS),
                motion.map(|motion| diagonal.z * motion.x - diagonal.x * motion.z),
            )
    }
}

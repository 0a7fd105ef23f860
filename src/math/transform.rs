//! Changes of frame between the world and a collider.

use super::matrix::Matrix;
use super::{Aabb, Direction, I64Vec3, METRE, Pose, Rotation, UNIT_BITS};

/// A [`Pose`] with its rotation converted to a matrix, for repeated use.
///
/// Only offsets from `origin` are rounded, so results do not depend on the position in the world. Points and boxes may
/// be at any distance from `origin`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform {
    pub origin: I64Vec3,
    /// `None` for the identity rotation, which most colliders have.
    matrix: Option<Matrix>,
}

/// A vector within this limit on every axis is shorter than 8,192 m, so its product with a matrix fits 64 bits.
const MAX_NARROW_COMPONENT: i64 = 4096 * METRE;

/// Rotates an `offset` of any length.
#[inline(always)]
fn rotate_offset(matrix: &Matrix, offset: I64Vec3) -> I64Vec3 {
    if offset.is_within(MAX_NARROW_COMPONENT) { matrix.apply(offset) } else { matrix.apply_wide(offset.into()).into() }
}

impl Transform {
    #[inline]
    pub fn new(pose: &Pose) -> Self {
        let mut transform = Self { origin: pose.position.into(), matrix: None };
        transform.set_rotation(pose.rotation);
        transform
    }

    #[inline(always)]
    pub fn set_rotation(&mut self, rotation: Rotation) {
        self.matrix = if rotation.to_bits()[..3] == [0; 3] { None } else { Some(rotation.to_matrix()) };
    }

    #[inline(always)]
    pub fn is_rotated(&self) -> bool {
        self.matrix.is_some()
    }

    /// Whether the rotation maps +Y exactly to +Y.
    #[inline(always)]
    pub fn preserves_y_axis(&self) -> bool {
        self.matrix.as_ref().is_none_or(|matrix| matrix.is_yaw)
    }

    #[inline(always)]
    pub fn point_to_local(&self, world: I64Vec3) -> I64Vec3 {
        let offset = world - self.origin;
        match &self.matrix {
            None => offset,
            // Unlike `rotate_offset`, this does not store the transpose for the long case before it is needed.
            Some(matrix) if offset.is_within(MAX_NARROW_COMPONENT) => matrix.transposed().apply(offset),
            Some(matrix) => matrix.transposed().apply_wide(offset.into()).into(),
        }
    }

    #[inline(always)]
    pub fn point_to_world(&self, local: I64Vec3) -> I64Vec3 {
        self.origin + if let Some(matrix) = &self.matrix { rotate_offset(matrix, local) } else { local }
    }

    /// Rotates a vector shorter than 8,192 m.
    #[inline(always)]
    pub fn vector_to_local(&self, world: I64Vec3) -> I64Vec3 {
        if let Some(matrix) = &self.matrix { matrix.transposed().apply(world) } else { world }
    }

    /// Rotates a vector shorter than 8,192 m.
    #[inline(always)]
    pub fn vector_to_world(&self, local: I64Vec3) -> I64Vec3 {
        if let Some(matrix) = &self.matrix { matrix.apply(local) } else { local }
    }

    #[inline(always)]
    pub fn direction_to_local(&self, world: Direction) -> Direction {
        match &self.matrix {
            Some(matrix) if world == Direction::Y => matrix.rows[1],
            _ => Direction::from_components(self.vector_to_local(world.components())),
        }
    }

    #[inline(always)]
    pub fn direction_to_world(&self, local: Direction) -> Direction {
        Direction::from_components(self.vector_to_world(local.components()))
    }

    /// A box in the world frame that contains the box `local`.
    #[inline(always)]
    pub fn aabb_to_world(&self, local: &Aabb) -> Aabb {
        match &self.matrix {
            None => local.translated(self.origin),
            Some(matrix) => rotate_aabb(matrix, local).translated(self.origin),
        }
    }

    /// A box in the local frame that contains the box `world`.
    #[inline]
    pub fn aabb_to_local(&self, world: &Aabb) -> Aabb {
        let aabb = world.translated(-self.origin);
        self.matrix.as_ref().map_or(aabb, |matrix| rotate_aabb(&matrix.transposed(), &aabb))
    }
}

/// The bounding box of a rotated box (Arvo, "Transforming Axis-Aligned Bounding Boxes", Graphics Gems, 1990).
fn rotate_aabb(matrix: &Matrix, aabb: &Aabb) -> Aabb {
    let (centre, half_extents) = (aabb.centre(), aabb.size().map(|length| length / 2 + 1));
    let absolute_matrix =
        Matrix { rows: matrix.rows.map(|row| Direction::from_components(row.components().map(i64::abs))), ..*matrix };
    // The matrix is orthonormal only to its last bit, so the error grows with the distance from the origin.
    let rounding_margin = 2 + ((centre.sum_abs() + half_extents.sum_abs()) >> (UNIT_BITS - 2));
    Aabb::from_half_extents(rotate_offset(matrix, centre), rotate_offset(&absolute_matrix, half_extents))
        .expanded(rounding_margin)
}

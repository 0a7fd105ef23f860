//! Ray casts, and sweeps of capsules and boxes.

use super::hit::{Hit, HitTarget, keep_minimum};
use crate::collision::tolerance::{CULL_MARGIN, MAX_CAST_LENGTH};
use crate::collision::{
    BvhQuery, Capsule, CapsuleGeometry, CastShape, CuboidGeometry, Impact, OrientedBox, RayOrigin, Segment, Target,
};
use crate::limits::{OutOfRange, WORLD_EXTENT, check, check_each};
use crate::math::{Direction, I64Vec3, Scalar, SweptAabb, UNIT, Vec3, scale};
use crate::shape::{PrimitiveId, Shape};
use crate::world::{ColliderInstance, Filter, Obstacle, World};

/// The limit on a ray's length and on each component of a sweep. It exceeds the world's diagonal.
const MAX_QUERY_DISTANCE: Scalar = Scalar::from_bits(4 * WORLD_EXTENT.to_bits());

impl World<'_> {
    /// The first obstacle that a ray hits within `max_distance`.
    ///
    /// A ray that starts inside a solid hits it at a distance of zero, as may one that starts on any surface. A one-way
    /// surface is hit only from above.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Direction,
        max_distance: Scalar,
    ) -> Result<Option<Hit>, OutOfRange> {
        check_each("origin", origin, WORLD_EXTENT * 2)?;
        check("max_distance", max_distance, Scalar::ZERO, MAX_QUERY_DISTANCE)?;
        let world = self.with_filter(Filter { player_clip: false, ..self.filter });
        let length = max_distance.to_bits();
        Ok(world.cast_over_length(&RayOrigin(origin.into()), direction.with_length_wide(length), length))
    }

    /// The first obstacle that `capsule` hits as it moves by `displacement`.
    ///
    /// An obstacle that it already overlaps is hit at a distance of zero, but only if the move deepens the overlap.
    pub fn sweep(&self, capsule: &Capsule, displacement: Vec3) -> Result<Option<Hit>, OutOfRange> {
        capsule.validate()?;
        check_each("displacement", displacement, MAX_QUERY_DISTANCE)?;
        Ok(self.cast(&CapsuleGeometry::from(capsule), displacement.into()))
    }

    /// As [`Self::sweep`], for a box, which keeps its rotation. A box that touches a surface can slide along it.
    pub fn sweep_box(&self, oriented_box: &OrientedBox, displacement: Vec3) -> Result<Option<Hit>, OutOfRange> {
        oriented_box.validate()?;
        check_each("displacement", displacement, MAX_QUERY_DISTANCE)?;
        Ok(self.cast(&CuboidGeometry::from(oriented_box), displacement.into()))
    }

    /// Whether a capsule hits one collider within the first [`MAX_CAST_LENGTH`] of `motion`.
    pub(crate) fn sweep_hits_collider(
        &self,
        instance: &ColliderInstance,
        segment: Segment,
        radius: i64,
        motion: I64Vec3,
    ) -> bool {
        let (capsule, motion) = (CapsuleGeometry { segment, radius }, motion.clamp_length(MAX_CAST_LENGTH));
        !motion.is_zero()
            && self.cast_at_instance(instance, &capsule, &compute_swept_aabb(&capsule, motion, UNIT)).is_some()
    }

    fn cast(&self, shape: &impl CastShape, motion: I64Vec3) -> Option<Hit> {
        self.cast_over_length(shape, motion, motion.length())
    }

    /// Divides `motion`, which has `length`, into equal spans of at most [`MAX_CAST_LENGTH`], and casts along each in turn.
    #[inline]
    fn cast_over_length(&self, shape: &impl CastShape, motion: I64Vec3, length: i64) -> Option<Hit> {
        // `length` is below 2⁴³ and `span_count` below 2¹³, so their product fits.
        let span_count = length / MAX_CAST_LENGTH + 1;
        let (mut start, mut start_distance) = (I64Vec3::ZERO, 0);
        for span in 1..span_count + 1 {
            let (end, end_distance) = if span == span_count {
                (motion, length)
            } else {
                (motion.mul_int(span).div_int(span_count), length * span / span_count)
            };
            if let Some((impact, hit_target)) = self.cast_span(&shape.translated(start), end - start) {
                let distance = start_distance + scale(end_distance - start_distance, impact.fraction);
                return Some(Hit::from_impact(impact, hit_target, distance));
            }
            (start, start_distance) = (end, end_distance);
        }
        None
    }

    #[inline(always)]
    fn cast_span(&self, shape: &impl CastShape, motion: I64Vec3) -> Option<(Impact, HitTarget)> {
        let mut best = None;
        let mut keep_impact = |impact: Option<Impact>, hit_target: HitTarget, swept: &mut SweptAabb| {
            if let Some(impact) = impact {
                swept.limit = swept.limit.min(impact.fraction);
                keep_minimum(&mut best, (impact, hit_target));
            }
        };
        let mut swept = compute_swept_aabb(shape, motion, UNIT);
        self.visit_colliders(&mut BvhQuery::Along(&mut swept), |instance, query| {
            let BvhQuery::Along(swept) = query else { return };
            let impact = self.cast_at_instance(instance, shape, swept);
            keep_impact(impact, (Obstacle::Collider(instance.id), None), swept);
        });
        if self.has_occupants() {
            self.visit_character_targets(&mut BvhQuery::Along(&mut swept), |target, hit_target, query| {
                let BvhQuery::Along(swept) = query else { return };
                keep_impact(shape.cast(target, motion, swept.limit), hit_target, swept);
            });
        }
        best
    }

    /// The first impact on one collider of `shape`, whose box and motion are `swept`. It may be anywhere in the world.
    #[inline(always)]
    fn cast_at_instance(
        &self,
        instance: &ColliderInstance,
        shape: &impl CastShape,
        swept: &SweptAabb,
    ) -> Option<Impact> {
        let (collider_shape, transform) = (self.level.shape_of(instance.shape), &instance.transform);
        let (shape, motion) = (shape.to_local(transform), transform.vector_to_local(swept.motion()));
        if !shape.aabb().expanded(CULL_MARGIN).swept(motion).overlaps(collider_shape.aabb()) {
            return None;
        }
        let impact = if collider_shape.is_single_primitive() {
            cast_at_primitive(instance, collider_shape, 0, &shape, (motion, swept.limit))
        } else if transform.is_rotated() {
            cast_at_primitives(instance, collider_shape, &shape, compute_swept_aabb(&shape, motion, swept.limit))
        } else {
            cast_at_primitives(instance, collider_shape, &shape, swept.translated(-transform.origin))
        };
        Some(impact?.to_world(transform))
    }
}

/// The first impact on a collider of many primitives. `shape` and `swept` are in the collider's local frame.
#[inline(never)]
fn cast_at_primitives(
    instance: &ColliderInstance,
    collider_shape: &Shape,
    shape: &impl CastShape,
    mut swept: SweptAabb,
) -> Option<Impact> {
    let (motion, mut best) = (swept.motion(), None);
    if let Some(penetration) = collider_shape.as_heightfield().and_then(|it| shape.find_heightfield_penetration(it)) {
        return shape.cast_from_penetration(penetration, motion);
    }
    collider_shape.cast_primitives(&mut swept, |id, swept| {
        if let Some(impact) = cast_at_primitive(instance, collider_shape, id, shape, (motion, swept.limit)) {
            swept.limit = impact.fraction;
            keep_minimum(&mut best, impact);
        }
    });
    best
}

/// The impact on the primitive `id` up to the fraction `limit`, if it blocks `shape`.
#[inline(always)]
fn cast_at_primitive(
    instance: &ColliderInstance,
    collider_shape: &Shape,
    id: PrimitiveId,
    shape: &impl CastShape,
    (motion, limit): (I64Vec3, i64),
) -> Option<Impact> {
    let impact = collider_shape.with_primitive(id, |primitive| shape.cast(Target::Primitive(primitive), motion, limit));
    impact.filter(|impact| impact.fraction <= limit && instance.blocks(impact, 0))
}

#[inline]
fn compute_swept_aabb(shape: &impl CastShape, motion: I64Vec3, limit: i64) -> SweptAabb {
    SweptAabb::new(shape.aabb().expanded(CULL_MARGIN), motion, limit)
}

//! Overlap and closest-point queries.

use super::hit::{Hit, HitTarget, keep_minimum};
use crate::collision::tolerance::{CULL_MARGIN, MAX_CAST_LENGTH, PLANE_TOLERANCE};
use crate::collision::{
    BvhQuery, Capsule, CapsuleGeometry, CuboidGeometry, OrientedBox, ProximityShape, Segment, Separation, Target,
};
use crate::limits::{MAX_DISPLACEMENT, OutOfRange, WORLD_EXTENT, check, check_each};
use crate::math::{Scalar, Vec3};
use crate::world::{ColliderInstance, Obstacle, World};
use alloc::vec::Vec;

impl World<'_> {
    /// Every obstacle that `capsule` overlaps, each at its deepest point, deepest first.
    pub fn overlaps(&self, capsule: &Capsule) -> Result<Vec<Hit>, OutOfRange> {
        capsule.validate()?;
        Ok(self.list_overlaps(&CapsuleGeometry::from(capsule), 1))
    }

    /// As [`Self::overlaps`], for a box. An overlap of less than 0.1 mm is not reported, so a box that rests on a floor,
    /// or exactly fills a gap, overlaps nothing.
    pub fn overlaps_box(&self, oriented_box: &OrientedBox) -> Result<Vec<Hit>, OutOfRange> {
        oriented_box.validate()?;
        Ok(self.list_overlaps(&CuboidGeometry::from(oriented_box), PLANE_TOLERANCE))
    }

    /// The closest point to `point` on any obstacle within `max_distance`, which is at most 1,024 m.
    pub fn closest_point(&self, point: Vec3, max_distance: Scalar) -> Result<Option<Hit>, OutOfRange> {
        check_each("point", point, WORLD_EXTENT * 2)?;
        check("max_distance", max_distance, Scalar::ZERO, MAX_DISPLACEMENT)?;
        let shape = CapsuleGeometry { segment: Segment::from_point(point.into()), radius: 0 };
        // Doubling the search radius makes the cost depend on the distance found, not on `max_distance`.
        let (mut search_radius, mut best) = (Scalar::ONE / 4, None);
        loop {
            let radius = search_radius.min(max_distance).to_bits();
            self.visit_separations(&shape, radius, |candidate| keep_minimum(&mut best, candidate));
            if best.is_some() || search_radius >= max_distance {
                return Ok(best.map(|(closest, hit_target)| Hit::from_separation(closest, hit_target)));
            }
            search_radius *= 2;
        }
    }

    /// The closest point of one collider, if it is within `max_distance` of `segment`. `segment` may be anywhere in the
    /// world, and `max_distance` is at most [`MAX_CAST_LENGTH`].
    pub(crate) fn find_separation(
        &self,
        instance: &ColliderInstance,
        segment: &Segment,
        max_distance: i64,
    ) -> Option<Separation> {
        self.find_collider_separation(instance, &CapsuleGeometry { segment: *segment, radius: 0 }, max_distance)
    }

    /// Whether [`Self::find_separation`] would find a point.
    pub(crate) fn is_near_collider(&self, instance: &ColliderInstance, segment: &Segment, max_distance: i64) -> bool {
        let (shape, start) = (self.level.shape_of(instance.shape), instance.transform.point_to_local(segment.start));
        shape.is_single_primitive() && shape.with_primitive(0, |primitive| primitive.is_known_to_contain(start))
            || self.find_separation(instance, segment, max_distance).is_some()
    }

    fn find_collider_separation(
        &self,
        instance: &ColliderInstance,
        shape: &impl ProximityShape,
        max_distance: i64,
    ) -> Option<Separation> {
        debug_assert!(max_distance <= MAX_CAST_LENGTH, "max_distance {max_distance} exceeds the narrow phase's range");
        let (collider_shape, shape) = (self.level.shape_of(instance.shape), shape.to_local(&instance.transform));
        let region = shape.aabb().expanded(max_distance + CULL_MARGIN);
        if !region.overlaps(collider_shape.aabb()) {
            return None;
        }
        let mut best = collider_shape.as_heightfield().and_then(|field| shape.find_heightfield_penetration(field));
        if best.is_none() {
            collider_shape.visit_primitives(&region, |id, _| {
                let closest = collider_shape
                    .with_primitive(id, |primitive| shape.find_separation(Target::Primitive(primitive), max_distance));
                closest.into_iter().for_each(|closest| keep_minimum(&mut best, closest));
            });
        }
        best.filter(|closest| closest.distance <= max_distance).map(|closest| closest.to_world(&instance.transform))
    }

    /// The obstacles that `shape` penetrates by `min_depth` or more. A character is listed once, for its deepest hitbox.
    fn list_overlaps(&self, shape: &impl ProximityShape, min_depth: i64) -> Vec<Hit> {
        let mut overlaps = Vec::<(Separation, HitTarget)>::new();
        // The hitboxes of one character are visited consecutively.
        self.visit_separations(shape, -min_depth, |overlap @ (_, (obstacle, _))| match overlaps.last_mut() {
            Some(last) if last.1.0 == obstacle => *last = overlap.min(*last),
            _ => overlaps.push(overlap),
        });
        overlaps.sort_unstable();
        overlaps.into_iter().map(|(deepest, hit_target)| Hit::from_separation(deepest, hit_target)).collect()
    }

    /// Calls `visit` with the closest point of each collider, character or hitbox within `max_distance` of `shape`.
    fn visit_separations(
        &self,
        shape: &impl ProximityShape,
        max_distance: i64,
        mut visit: impl FnMut((Separation, HitTarget)),
    ) {
        let region = shape.aabb().expanded(max_distance + CULL_MARGIN);
        self.visit_colliders(&mut BvhQuery::Within(&region), |instance, _| {
            if let Some(closest) = self.find_collider_separation(instance, shape, max_distance) {
                visit((closest, (Obstacle::Collider(instance.id), None)));
            }
        });
        self.visit_character_targets(&mut BvhQuery::Within(&region), |target, hit_target, _| {
            if let Some(closest) = shape.find_separation(target, max_distance) {
                visit((closest, hit_target));
            }
        });
    }
}

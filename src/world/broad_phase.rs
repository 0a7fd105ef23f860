//! Enumerates the colliders and characters that may intersect a volume.

use super::{ColliderInstance, Obstacle, World};
use crate::collision::{BvhQuery, CapsuleGeometry};
use crate::level::ColliderId;
use crate::math::Aabb;

impl World<'_> {
    /// Calls `visit` with each enabled static or placed collider that may intersect `query`. It ignores the filter.
    ///
    /// In a level alone, movers count as static.
    #[inline]
    pub(crate) fn visit_static_colliders(
        &self,
        query: &mut BvhQuery,
        mut visit: impl FnMut(&ColliderInstance, &mut BvhQuery),
    ) {
        query.traverse(self.level.tree(), |index, query| {
            let id = ColliderId(index);
            if self.is_enabled(id) && (self.dynamic_colliders.is_none() || self.level.mover_index(id).is_none()) {
                visit(&ColliderInstance::from_level(self.level, id), query);
            }
        });
        if let Some(dynamic_colliders) = self.dynamic_colliders {
            dynamic_colliders.placed_tree().traverse(query, |instance, query| {
                if !dynamic_colliders.edits().is_switched(instance.id) {
                    visit(instance, query);
                }
            });
        }
    }

    /// Calls `visit` with each enabled collider that passes the filter and may intersect `query`.
    #[inline]
    pub(super) fn visit_colliders(
        &self,
        query: &mut BvhQuery,
        mut visit: impl FnMut(&ColliderInstance, &mut BvhQuery),
    ) {
        let mut visit_filtered = |instance: &ColliderInstance, query: &mut BvhQuery| {
            if self.filter.accepts_collider(instance) {
                visit(instance, query);
            }
        };
        self.visit_static_colliders(query, &mut visit_filtered);
        if let Some(dynamic_colliders) = self.dynamic_colliders {
            query.traverse(dynamic_colliders.mover_tree(), |index, query| {
                let instance = &dynamic_colliders.movers()[index as usize].instance;
                if self.is_enabled(instance.id) {
                    visit_filtered(instance, query);
                }
            });
        }
    }

    /// Calls `visit` with each character that passes the filter, is within the limits, and whose box overlaps `region`.
    pub(crate) fn visit_occupants(&self, region: &Aabb, mut visit: impl FnMut(CapsuleGeometry, Obstacle)) {
        let Some(occupants) = self.occupants.filter(|_| self.filter.characters) else { return };
        occupants.for_each(&mut |occupant| {
            if self.filter.accepts_occupant(&occupant) && occupant.capsule.validate().is_ok() {
                let (segment, radius) = (occupant.capsule.segment(), occupant.capsule.radius.to_bits());
                if segment.aabb(radius).overlaps(region) {
                    visit(CapsuleGeometry { segment, radius }, Obstacle::Character(occupant.id));
                }
            }
        });
    }
}

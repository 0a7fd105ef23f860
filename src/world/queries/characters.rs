//! Enumerates the capsules and hitboxes that may intersect a volume.

use super::hit::HitTarget;
use crate::collision::{BvhQuery, CapsuleGeometry, CuboidGeometry, Target};
use crate::world::hitbox::HitboxVolume;
use crate::world::{Obstacle, Occupant, PosedHitbox, World};

impl World<'_> {
    /// Calls `visit` with each hitbox that may intersect `query` or, for a character without any, with its capsule.
    pub(super) fn visit_character_targets(
        &self,
        query: &mut BvhQuery,
        mut visit: impl FnMut(Target<'_>, HitTarget, &mut BvhQuery),
    ) {
        let hitbox_source = self.occupants.filter(|_| self.filter.hitboxes);
        self.traverse_occupants(query, |occupant, query| {
            let obstacle = Obstacle::Character(occupant.id);
            match hitbox_source.and_then(|source| Some((source, occupant.compute_hitbox_aabb(source)?))) {
                Some((source, aabb)) if query.may_intersect(&aabb) => {
                    source.for_each_hitbox(occupant.id, &mut |hitbox| {
                        visit_hitbox(hitbox, query, |target, query| visit(target, (obstacle, Some(hitbox.tag)), query));
                    })
                }
                Some(_) => {}
                None => {
                    if let Some(capsule) = find_capsule(occupant, query) {
                        visit(Target::Capsule(&capsule), (obstacle, None), query);
                    }
                }
            }
        });
    }

    /// Calls `visit` with each character that passes the filter and may intersect `query`, and possibly with others.
    /// The order depends on the cache.
    fn traverse_occupants(&self, query: &mut BvhQuery, mut visit: impl FnMut(&Occupant, &mut BvhQuery)) {
        let Some(source) = self.occupants.filter(|_| self.filter.characters) else { return };
        let mut visit_filtered = |occupant: &Occupant, query: &mut BvhQuery| {
            if self.filter.accepts_occupant(occupant) {
                visit(occupant, query);
            }
        };
        match self.occupant_tree.and_then(|tree| tree.try_read(source)) {
            Some(indexed) => indexed.traverse(query, visit_filtered),
            None => source.for_each(&mut |occupant| visit_filtered(&occupant, query)),
        }
    }
}

/// The capsule of `occupant`, if it is within the limits and may intersect `query`.
fn find_capsule(occupant: &Occupant, query: &BvhQuery) -> Option<CapsuleGeometry> {
    occupant.to_geometry().filter(|capsule| query.may_intersect(&capsule.segment.aabb(capsule.radius)))
}

/// Calls `visit` if `hitbox` is within the limits and may intersect `query`.
fn visit_hitbox(hitbox: PosedHitbox, query: &mut BvhQuery, visit: impl FnOnce(Target<'_>, &mut BvhQuery)) {
    match hitbox.to_volume() {
        HitboxVolume::Capsule(capsule) if capsule.validate().is_ok() => {
            let capsule = CapsuleGeometry::from(&capsule);
            if query.may_intersect(&capsule.segment.aabb(capsule.radius)) {
                visit(Target::Capsule(&capsule), query);
            }
        }
        HitboxVolume::Box(oriented_box) if oriented_box.validate().is_ok() => {
            let cuboid = CuboidGeometry::from(&oriented_box);
            if query.may_intersect(&cuboid.aabb()) {
                visit(Target::Cuboid(&cuboid), query);
            }
        }
        _ => {}
    }
}

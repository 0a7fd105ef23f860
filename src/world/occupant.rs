//! The collision proxies of characters.

use super::{CharacterId, PosedHitbox};
use crate::collision::{Capsule, CapsuleGeometry};
use crate::limits::WORLD_EXTENT;
use crate::math::{Aabb, Bounds, Vec3};
use alloc::vec::Vec;

/// The collision proxy of a character: what a query tests against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    /// The character's id.
    pub id: CharacterId,
    /// The character's shape, in the world frame. A capsule outside the [limits](crate::limits) is never hit.
    pub capsule: Capsule,
    /// A bit for each collision layer that the character is on.
    pub layers: u32,
}

impl Occupant {
    /// The capsule, if it is within the limits.
    #[inline]
    pub(super) fn to_geometry(self) -> Option<CapsuleGeometry> {
        self.capsule.validate().ok().map(|()| (&self.capsule).into())
    }

    /// A box that contains the character's hitboxes in `source`, if it has any and is within the limits.
    #[inline]
    pub(super) fn compute_hitbox_aabb(&self, source: &dyn Occupants) -> Option<Aabb> {
        let Bounds { min, max } = source.get_hitbox_bounds(self.id).filter(|_| self.capsule.validate().is_ok())?;
        let clamp = |corner: Vec3| corner.max(Vec3::splat(WORLD_EXTENT * -4)).min(Vec3::splat(WORLD_EXTENT * 4)).into();
        Some(Aabb { min: clamp(min), max: clamp(max) })
    }
}

/// A collection of characters for a [`World`](crate::World) to query.
pub trait Occupants: Sync {
    /// Calls `visit` with each character, in any order.
    fn for_each(&self, visit: &mut dyn FnMut(Occupant));

    /// A box that contains every hitbox of the character `id`, or `None` if it has none.
    fn get_hitbox_bounds(&self, id: CharacterId) -> Option<Bounds> {
        let _ = id;
        None
    }

    /// Calls `visit` with each hitbox of the character `id`, in any order. One outside the limits is never hit.
    fn for_each_hitbox(&self, id: CharacterId, visit: &mut dyn FnMut(PosedHitbox)) {
        let _ = (id, visit);
    }
}

impl Occupants for Vec<Occupant> {
    fn for_each(&self, visit: &mut dyn FnMut(Occupant)) {
        self.iter().copied().for_each(visit);
    }
}

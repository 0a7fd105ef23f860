//! Where a walk is known to stay on one face and to hit nothing, whatever its direction.

use crate::character::{CollisionCache, ReferenceFrame};
use crate::collision::tolerance::CULL_MARGIN;
use crate::collision::{SupportSphere, Sweep};
use crate::level::ColliderId;
use crate::limits::WORLD_EXTENT;
use crate::math::{Aabb, I64Vec3, UpAxis};
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::profiles::Profile;
use crate::world::{Obstacle, World};

/// Every method takes a character that stands on the collider for which the area was found.
#[derive(Clone, Copy)]
pub enum WalkArea {
    /// The ground patch and the free space of the collision cache.
    Static,
    /// The ground patch on a convex mover, while the feet are in this box. No other collider is near it.
    OnMover(Aabb),
}

impl WalkArea {
    /// The area around a character that has just walked by `motion`. `is_static` is true if no mover or sensor is near it.
    pub fn find(
        context: &TickContext,
        collision: &mut CollisionCache,
        character: &Character,
        motion: I64Vec3,
        is_static: bool,
    ) -> Option<Self> {
        let (world, body, profile) = (&context.world, &character.body, context.profile(character));
        let ground = character.ground().and_then(Obstacle::collider)?;
        let far_from_world_edge = Aabb::from_half_extents(I64Vec3::ZERO, I64Vec3::splat(WORLD_EXTENT.to_bits() / 4));
        if is_static {
            // An area that the next move leaves is of no use. A heightfield has a move of its own.
            let is_usable = Self::Static.contains_move(world, collision, (character, profile), motion)
                && far_from_world_edge.contains_point(body.position)
                && world.shape(ground)?.as_heightfield().is_none();
            return is_usable.then_some(Self::Static);
        }
        let region = collision.region_of_single_mover()?;
        world.mover(ground).filter(|mover| mover.is_convex && world.conveyor_velocity(ground).is_zero())?;
        let capsule =
            body.segment(profile.body.radius).aabb(profile.body.clearance + CULL_MARGIN).translated(-body.position);
        let bounds = Aabb { min: region.min - capsule.min, max: region.max - capsule.max };
        Some(Self::OnMover(bounds.intersection(&far_from_world_edge)))
    }

    /// Whether a walk by `motion` stays in the area. It is false for an idle character that may sleep instead.
    #[inline(always)]
    pub fn contains_move(
        &self,
        world: &World,
        collision: &mut CollisionCache,
        (Character { body, .. }, Profile { body: parameters, .. }): (&Character, &Profile),
        motion: I64Vec3,
    ) -> bool {
        let (segment, radius, normal) = (body.segment(parameters.radius), parameters.clearance, body.ground_normal);
        let (ground, sphere) =
            (ColliderId(body.ground_id), SupportSphere { centre: segment.start + motion, radius, normal });
        match self {
            Self::Static => {
                !motion.is_zero()
                    && collision.is_on_patch(ground, &sphere)
                    && collision.is_in_free_space(&Sweep { floor: Some(normal), ..Sweep::new(segment, radius, motion) })
            }
            Self::OnMover(bounds) => {
                let Some(mover) = world.mover(ground) else { return false };
                (mover.has_rotated() || !motion.is_zero())
                    && bounds.contains_point(body.position + motion)
                    && collision.is_on_mover_patch(&mover.instance, &sphere)
            }
        }
    }
}

/// The frame of the mover that `character` stands on, if it carries the feet to a point in `bounds` without tilting.
#[inline(always)]
pub fn find_ride(context: &TickContext, character: &Character, bounds: &Aabb) -> Option<ReferenceFrame> {
    let (body, profile) = (&character.body, context.profile(character));
    let mover = context.world.mover(ColliderId(body.ground_id))?;
    if mover.tilts(body.up) {
        return None;
    }
    let start = body.position + UpAxis::new(body.up).with_length(profile.body.radius);
    let frame = ReferenceFrame::of_mover(mover, start, profile.motor.tick_rate);
    bounds.contains_point(body.position + frame.displacement).then_some(frame)
}

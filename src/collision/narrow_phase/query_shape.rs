//! Dispatches a public query by the type of its shape and of its target.

use super::separating_axes::{self, PositionedHull, cast_cuboid, compute_cuboid_separation};
use crate::collision::{CapsuleGeometry, CuboidGeometry, Impact, Segment, Separation, Sweep};
use crate::math::{Aabb, Direction, I64Vec3, Transform};
use crate::shape::{ConvexPrimitive, Heightfield};

/// A convex obstacle: part of a collider, a character or a hitbox.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Primitive(ConvexPrimitive<'a>),
    Capsule(&'a CapsuleGeometry),
    Cuboid(&'a CuboidGeometry),
}

impl Target<'_> {
    /// The point of the target that is closest to `segment`.
    #[inline(always)]
    fn separation(self, segment: &Segment) -> Separation {
        match self {
            Self::Primitive(primitive) => primitive.separation(segment),
            Self::Capsule(capsule) => capsule.separation(segment),
            Self::Cuboid(cuboid) => cuboid.separation(segment),
        }
    }
}

/// A shape that can be cast: a ray's origin, a capsule or a box.
pub trait CastShape: Copy {
    fn aabb(&self) -> Aabb;

    fn translated(&self, offset: I64Vec3) -> Self;

    /// Converts from the world frame to the local frame of `transform`.
    fn to_local(self, transform: &Transform) -> Self;

    /// The first contact with `target` during `motion`. One later than the fraction `limit` may be omitted.
    fn cast(&self, target: Target<'_>, motion: I64Vec3, limit: i64) -> Option<Impact>;

    /// The penetration along +Y into the solid part of `field`, which no primitive represents.
    fn find_heightfield_penetration(&self, field: &Heightfield) -> Option<Separation>;

    /// The result of a cast that starts with that `penetration`.
    fn cast_from_penetration(&self, penetration: Separation, motion: I64Vec3) -> Option<Impact> {
        (motion.y < 0).then(|| Impact::new(0, penetration.distance, penetration))
    }
}

/// A shape whose distance from an obstacle can be measured.
pub trait ProximityShape: CastShape {
    /// The closest point of `target`, if the gap between the two surfaces is at most `max_distance`.
    fn find_separation(&self, target: Target<'_>, max_distance: i64) -> Option<Separation>;
}

/// The origin of a ray.
#[derive(Clone, Copy)]
pub struct RayOrigin(pub I64Vec3);

impl CastShape for RayOrigin {
    #[inline]
    fn aabb(&self) -> Aabb {
        Aabb::from_point(self.0)
    }

    #[inline]
    fn translated(&self, offset: I64Vec3) -> Self {
        Self(self.0 + offset)
    }

    #[inline]
    fn to_local(self, transform: &Transform) -> Self {
        Self(transform.point_to_local(self.0))
    }

    #[inline(always)]
    fn cast(&self, target: Target<'_>, motion: I64Vec3, _: i64) -> Option<Impact> {
        match target {
            Target::Primitive(primitive) => primitive.cast_ray(self.0, motion),
            Target::Capsule(capsule) => capsule.cast_ray(self.0, motion),
            Target::Cuboid(cuboid) => separating_axes::cast_ray(cuboid, self.0, motion),
        }
    }

    fn find_heightfield_penetration(&self, field: &Heightfield) -> Option<Separation> {
        Separation::below_heightfield(field, &Segment::from_point(self.0))
    }

    fn cast_from_penetration(&self, _: Separation, motion: I64Vec3) -> Option<Impact> {
        Some(Impact::from_ray_inside(self.0, motion))
    }
}

impl CastShape for CapsuleGeometry {
    #[inline]
    fn aabb(&self) -> Aabb {
        self.segment.aabb(self.radius)
    }

    #[inline]
    fn translated(&self, offset: I64Vec3) -> Self {
        Self { segment: self.segment.translated(offset), ..*self }
    }

    #[inline]
    fn to_local(self, transform: &Transform) -> Self {
        Self { segment: self.segment.to_local(transform), ..self }
    }

    #[inline]
    fn cast(&self, target: Target<'_>, motion: I64Vec3, limit: i64) -> Option<Impact> {
        let sweep = Sweep::new(self.segment, self.radius, motion);
        match target {
            Target::Primitive(primitive) => primitive.sweep(&sweep, limit, &mut None),
            Target::Capsule(capsule) => capsule.sweep(&sweep, limit, &mut None),
            Target::Cuboid(cuboid) => {
                let normal_baseline = |closest: &Separation| closest.distance;
                sweep.advance_conservatively(0, limit, &mut None, normal_baseline, |segment| cuboid.separation(segment))
            }
        }
    }

    fn find_heightfield_penetration(&self, field: &Heightfield) -> Option<Separation> {
        let deepest = Separation::below_heightfield(field, &self.segment)?;
        Some(Separation { distance: deepest.distance - self.radius, ..deepest })
    }
}

impl ProximityShape for CapsuleGeometry {
    #[inline]
    fn find_separation(&self, target: Target<'_>, max_distance: i64) -> Option<Separation> {
        let closest = target.separation(&self.segment);
        let distance = closest.distance - self.radius;
        (distance <= max_distance).then_some(Separation { distance, ..closest })
    }
}

impl CastShape for CuboidGeometry {
    fn aabb(&self) -> Aabb {
        Self::aabb(self)
    }

    fn translated(&self, offset: I64Vec3) -> Self {
        Self::translated(self, offset)
    }

    fn to_local(self, transform: &Transform) -> Self {
        Self::to_local(self, transform)
    }

    fn cast(&self, target: Target<'_>, motion: I64Vec3, limit: i64) -> Option<Impact> {
        match target {
            Target::Primitive(ConvexPrimitive::Triangle(triangle)) => cast_cuboid(triangle, self, motion, limit),
            Target::Primitive(ConvexPrimitive::Hull(hull, centre)) => {
                cast_cuboid(&PositionedHull(hull, centre), self, motion, limit)
            }
            Target::Primitive(ConvexPrimitive::Capsule(capsule)) => {
                self.cast(Target::Capsule(&capsule.into()), motion, limit)
            }
            Target::Cuboid(cuboid) => cast_cuboid(cuboid, self, motion, limit),
            Target::Capsule(capsule) => {
                let normal_baseline = |closest: &Separation| closest.distance + capsule.radius;
                let compute_separation =
                    |centre: &Segment| capsule.separation_from_cuboid(&Self { centre: centre.start, ..*self });
                let sweep = Sweep::new(Segment::from_point(self.centre), 0, motion);
                sweep.advance_conservatively(0, limit, &mut None, normal_baseline, compute_separation)
            }
        }
    }

    /// While the centre is above the surface, any part of the box that is below it crosses a triangle.
    fn find_heightfield_penetration(&self, field: &Heightfield) -> Option<Separation> {
        let at_centre = Separation::below_heightfield(field, &Segment::from_point(self.centre))?;
        Some(Separation { distance: at_centre.distance - self.compute_extent(Direction::Y), ..at_centre })
    }
}

impl ProximityShape for CuboidGeometry {
    /// `max_distance` must not be positive.
    fn find_separation(&self, target: Target<'_>, max_distance: i64) -> Option<Separation> {
        match target {
            Target::Primitive(ConvexPrimitive::Triangle(triangle)) => {
                compute_cuboid_separation(triangle, self, max_distance)
            }
            Target::Primitive(ConvexPrimitive::Hull(hull, centre)) => {
                compute_cuboid_separation(&PositionedHull(hull, centre), self, max_distance)
            }
            Target::Primitive(ConvexPrimitive::Capsule(capsule)) => {
                self.find_separation(Target::Capsule(&capsule.into()), max_distance)
            }
            Target::Cuboid(cuboid) => compute_cuboid_separation(cuboid, self, max_distance),
            Target::Capsule(capsule) => {
                Some(capsule.separation_from_cuboid(self)).filter(|closest| closest.distance <= max_distance)
            }
        }
    }
}

//! The ray cast against a sphere or a capsule.

use crate::collision::tolerance::MAX_CAST_LENGTH;
use crate::collision::{CapsuleGeometry, Impact, Segment, Sweep};
use crate::math::{Direction, I64Vec3, UNIT, UpAxis, ratio, scale};

/// Where a ray first lies within a sphere.
enum SphereEntry {
    Inside,
    /// The fraction of the motion, and the normal there.
    Surface(i64, Direction),
}

impl CapsuleGeometry {
    /// The first intersection of the ray from `start` to `start + motion`.
    #[inline]
    pub fn cast_ray(&self, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
        if self.radius > MAX_CAST_LENGTH {
            return self.cast_ray_iteratively(start, motion);
        }
        let offset = start - self.segment.start;
        let entry = match self.segment.length {
            0 => enter_sphere(offset, motion, self.radius),
            _ => self.enter_capsule(offset, motion),
        };
        Some(match entry? {
            SphereEntry::Inside => Impact::from_ray_inside(start, motion),
            SphereEntry::Surface(fraction, normal) => Impact::from_ray_hit(fraction, normal, start, motion),
        })
    }

    /// Intersects the infinite cylinder, whose cross-section is that of a sphere. If the ray enters it beyond one end of
    /// the segment, the sphere at that end is the only part that it can hit first.
    fn enter_capsule(&self, offset: I64Vec3, motion: I64Vec3) -> Option<SphereEntry> {
        let axis = UpAxis::new(self.segment.axis);
        let entry = enter_sphere(axis.reject(offset), axis.reject(motion), self.radius)?;
        let fraction = if let SphereEntry::Surface(fraction, _) = entry { fraction } else { 0 };
        match axis.project(offset) + scale(axis.project(motion), fraction) {
            ..0 => enter_sphere(offset, motion, self.radius),
            height if height > self.segment.length => enter_sphere(offset - self.segment.span, motion, self.radius),
            _ => Some(entry),
        }
    }

    /// A shape cast of radius zero, for a sphere whose squared radius does not fit 64 bits with room to spare.
    #[cold]
    fn cast_ray_iteratively(&self, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
        let origin = Segment::from_point(start);
        if self.separation(&origin).distance < 0 {
            return Some(Impact::from_ray_inside(start, motion));
        }
        self.sweep(&Sweep::new(origin, 0, motion), UNIT, &mut None)
    }
}

/// `offset` is from the centre of the sphere to the start of the ray. Working from the ray's closest approach avoids the
/// cancellation in the quadratic formula (Haines et al., "Precision Improvements for Ray/Sphere Intersection", 2019).
#[inline]
fn enter_sphere(offset: I64Vec3, motion: I64Vec3, radius: i64) -> Option<SphereEntry> {
    let squared_radius = (radius * radius) as u64;
    if offset.length_squared() < squared_radius {
        return Some(SphereEntry::Inside);
    }
    let (direction, length) = motion.normalize_and_length()?;
    let closest_distance = Some(-direction.project(offset)).filter(|&distance| distance > 0)?;
    let closest_offset = offset + direction.with_length(closest_distance);
    let half_chord = squared_radius.checked_sub(closest_offset.length_squared())?.isqrt() as i64;
    let distance = Some((closest_distance - half_chord).max(0)).filter(|&distance| distance <= length)?;
    let normal = (closest_offset - direction.with_length(half_chord)).direction().unwrap_or(-direction);
    Some(SphereEntry::Surface(ratio(distance, length), normal))
}

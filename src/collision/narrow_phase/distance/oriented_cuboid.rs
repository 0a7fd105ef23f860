//! The distance between an oriented box and a segment or a capsule.

use super::Separation;
use crate::collision::tolerance::{CONTACT_EPSILON, MIN_NORMAL_BASELINE};
use crate::collision::{CapsuleGeometry, CuboidGeometry, Segment};
use crate::math::{Direction, I64Vec3, UNIT_BITS};

impl CuboidGeometry {
    /// The point of the box that is closest to `segment`. A segment of zero length may be at any distance.
    pub fn separation(&self, segment: &Segment) -> Separation {
        self.find_exterior_separation(segment).unwrap_or_else(|| self.compute_penetration(segment))
    }

    /// Returns `None` if `segment` touches the box.
    fn find_exterior_separation(&self, segment: &Segment) -> Option<Separation> {
        let offset = (segment.start - self.centre).into();
        let mut closest = I64Vec3::from(self.axes.map(|axis| axis.dot(offset).to_bits()));
        if segment.length > 0 {
            let direction = I64Vec3::from(self.axes.map(|axis| axis.cosine(segment.axis)));
            closest += direction.scaled(find_closest_parameter(self.half_extents, closest, direction, segment.length));
        }
        let clamped = closest.max(-self.half_extents).min(self.half_extents);
        let (local_normal, distance) =
            (closest - clamped).normalize_and_length().filter(|&(_, distance)| distance > CONTACT_EPSILON)?;
        let normal = Direction::from_components(self.combine_axes(local_normal.components()));
        let faces = self.axes.into_iter().flat_map(|axis| [axis, -axis]);
        let surface_normal = faces.max_by_key(|face| face.cosine(normal))?;
        let point = self.centre + self.combine_axes(clamped);
        Some(Separation { distance, on_edge: normal != surface_normal, normal, point, surface_normal })
    }

    /// The shortest translation that separates `segment`. It is along a face normal, or perpendicular to both the
    /// segment and an edge.
    fn compute_penetration(&self, segment: &Segment) -> Separation {
        let compute_gap = |normal: Direction| {
            normal.project(segment.start - self.centre) + normal.project(segment.span).min(0)
                - self.compute_extent(normal)
        };
        let axes = self.axes.into_iter().chain(self.axes.into_iter().filter_map(|axis| axis.cross(segment.axis)));
        let candidates = axes.flat_map(|axis| [axis, -axis]).map(|normal| (compute_gap(normal), normal));
        let (distance, normal) = candidates.min_by_key(|&(gap, _)| -gap).expect("a box has faces");
        let separated = segment.translated(normal.with_length(MIN_NORMAL_BASELINE - distance));
        let contact = self.find_exterior_separation(&separated).expect("the segment is beyond a supporting plane");
        Separation { distance, normal, ..contact }
    }
}

impl CapsuleGeometry {
    /// The point of the capsule's surface that is closest to `cuboid`. The normal points towards `cuboid`.
    pub fn separation_from_cuboid(&self, cuboid: &CuboidGeometry) -> Separation {
        let on_cuboid = cuboid.separation(&self.segment);
        if on_cuboid.distance > CONTACT_EPSILON {
            // The box's frame is too inexact for the centre of a very large sphere, so this measures again.
            return self.separation(&Segment::from_point(on_cuboid.point));
        }
        let distance = on_cuboid.distance - self.radius;
        Separation::on_face(distance, -on_cuboid.normal, on_cuboid.point + on_cuboid.normal.with_length_wide(distance))
    }
}

/// The distance along a segment to its point that is closest to the box `±half_extents`. `direction` holds fractions.
///
/// The derivative of the squared distance is increasing, and linear except where the segment crosses a face's plane.
/// Evaluating it exactly on both sides of each crossing brackets its zero within one linear piece.
fn find_closest_parameter(half_extents: I64Vec3, start: I64Vec3, direction: I64Vec3, length: i64) -> i64 {
    let widen = |lengths: I64Vec3| lengths.to_array().map(|length| i128::from(length) << UNIT_BITS);
    let (limits, origins, rates) = (widen(half_extents), widen(start), direction.to_array().map(i128::from));
    let evaluate = |parameter: i128| {
        let terms = (0..3).map(|axis| {
            let coordinate = origins[axis] + rates[axis] * parameter;
            rates[axis] * (coordinate - coordinate.clamp(-limits[axis], limits[axis]))
        });
        (parameter, terms.sum::<i128>())
    };
    let (mut low, mut high) = (evaluate(0), evaluate(length.into()));
    if low.1 >= 0 || high.1 <= 0 {
        return if low.1 >= 0 { 0 } else { length };
    }
    for axis in (0..3).filter(|&axis| rates[axis] != 0) {
        let crossings = [-limits[axis], limits[axis]].map(|limit| (limit - origins[axis]) / rates[axis]);
        for parameter in crossings.into_iter().flat_map(|crossing| [crossing, crossing + 1]) {
            if low.0 < parameter && parameter < high.0 {
                let sample = evaluate(parameter);
                *if sample.1 < 0 { &mut low } else { &mut high } = sample;
            }
        }
    }
    (low.0 + (high.0 - low.0) * -low.1 / (high.1 - low.1)) as i64
}

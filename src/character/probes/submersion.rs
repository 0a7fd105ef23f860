//! Measures how much of a body's axis is in water.

use crate::character::query::BodyQuery;
use crate::collision::tolerance::CULL_MARGIN;
use crate::collision::{Segment, Sweep};
use crate::level::{ColliderId, Volume};
use crate::math::{METRE, UNIT, scale};
use crate::shape::ConvexPrimitive;
use core::cmp::Reverse;

/// The axis has this radius, so that it is in water on the seam between two volumes that touch.
const AXIS_RADIUS: i64 = METRE / 1000;
/// The most convex pieces of water that are counted along one axis.
const MAX_INTERVAL_COUNT: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Submersion {
    /// The length of the axis that is in water, between the feet and the head.
    pub depth: i64,
    /// The same, up to one capsule height above the head. It shows how far a submerged body can rise.
    pub extended_depth: i64,
    /// The lowest volume on the axis.
    pub water: ColliderId,
}

/// False if no water or ladder is within `max_distance` of `segment`.
pub fn is_near_volume(query: &mut BodyQuery, segment: &Segment, max_distance: i64) -> bool {
    let (world, mut is_near) = (query.world(), false);
    query.colliders.visit_sensors(&segment.aabb(max_distance + CULL_MARGIN), |id| {
        is_near |= world.surface(id).is_some_and(|surface| surface.volume.is_some());
    });
    is_near
}

/// Measures the union of the water volumes along the axis of the body at `segment`. `None` if the body is dry.
pub fn measure_submersion(query: &mut BodyQuery, segment: &Segment) -> Option<Submersion> {
    let (up, radius) = (query.up, query.parameters.radius);
    let (feet, height) = (segment.start - up.with_length(radius), segment.length + 2 * radius);
    let (mut submersion, mut cursor) = (None, 0);
    for _ in 0..MAX_INTERVAL_COUNT {
        // Each search starts beyond the previous interval, and an interval that contains its start joins the two.
        let start = if submersion.is_some() { cursor + 2 * AXIS_RADIUS } else { 0 };
        let length = 2 * height - start;
        let axis = (length > 0).then(|| Segment::new(feet + up.with_length(start), *up, length));
        let Some((entry, Reverse(exit), water)) = axis.and_then(|axis| find_lowest_interval(query, &axis)) else {
            break;
        };
        let (entry, exit) = (if entry == 0 { cursor } else { start + entry }, start + exit);
        let total = submersion.get_or_insert(Submersion { depth: 0, extended_depth: 0, water });
        total.depth += exit.min(height) - entry.min(height);
        total.extended_depth += exit - entry;
        cursor = exit;
    }
    submersion.filter(|submersion| submersion.depth > 0)
}

/// The distances along `axis` at which it enters and leaves the first convex piece of water on it.
fn find_lowest_interval(query: &mut BodyQuery, axis: &Segment) -> Option<(i64, Reverse<i64>, ColliderId)> {
    let (world, mut lowest) = (query.world(), None);
    query.colliders.visit_sensors(&axis.aabb(AXIS_RADIUS + CULL_MARGIN), |id| {
        let is_water = world.surface(id).is_some_and(|surface| surface.volume == Some(Volume::Water));
        let Some(instance) = world.instance(id).filter(|_| is_water) else { return };
        let (shape, axis) = (world.level.shape_of(instance.shape), axis.to_local(&instance.transform));
        shape.visit_primitives(&axis.aabb(AXIS_RADIUS + CULL_MARGIN), |primitive_id, _| {
            let interval = shape.with_primitive(primitive_id, |primitive| intersect_axis(&primitive, &axis));
            lowest = lowest.into_iter().chain(interval.map(|(entry, exit)| (entry, Reverse(exit), id))).min();
        });
    });
    lowest
}

/// The distances along `axis` at which it enters and leaves `primitive`.
fn intersect_axis(primitive: &ConvexPrimitive, axis: &Segment) -> Option<(i64, i64)> {
    let measure_distance = |start, motion| {
        let point = Segment::from_point(start);
        if primitive.is_known_to_contain(start) || primitive.separation(&point).distance <= AXIS_RADIUS {
            return Some(0);
        }
        let impact = primitive.sweep(&Sweep::new(point, AXIS_RADIUS, motion), UNIT, &mut None)?;
        Some(scale(axis.length, impact.fraction) + AXIS_RADIUS)
    };
    let entry = measure_distance(axis.start, axis.span)?;
    let exit = axis.length - measure_distance(axis.end(), -axis.span)?;
    (entry < exit).then_some((entry, exit))
}

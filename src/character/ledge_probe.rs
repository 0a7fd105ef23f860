//! Decides whether an edge under a moving body is a ledge that it flies off.

use super::ballistics::Ballistics;
use super::body::Ground;
use super::ground_probe::{GroundProbe, probe_ground};
use super::hit::SweepHit;
use super::query::BodyQuery;
use crate::collision::Segment;
use crate::collision::tolerance::HEIGHT_TOLERANCE;
use crate::math::{Direction, I64Vec3, scale};

/// Whether a body at `segment` with `velocity`, which came from `ground`, flies off the edge that `hit` found below it.
/// It does if following the edge needs more than gravity's acceleration, and no ground lies within `snap_distance` beyond.
#[inline(never)]
pub fn flies_off_edge(
    query: &mut BodyQuery,
    ballistics: &Ballistics,
    (segment, velocity): (&Segment, I64Vec3),
    ground: &Ground,
    hit: &SweepHit,
    snap_distance: i64,
) -> bool {
    let Some(outward) = hit.compute_crossing_direction(query.up, velocity) else { return false };
    let is_ascending = hit.normal().cosine(outward) < 0;
    if is_ascending && ballistics.compute_takeoff_rise(query.up, ground, velocity) <= 0 {
        return false;
    }
    // At a horizontal speed u, a path around a circle of radius r accelerates down at u² / (r cos³ θ).
    let cosine = query.up_cosine(hit.normal());
    let turn_radius = scale(scale(scale(query.parameters.clearance, cosine), cosine), cosine);
    // A body that is still ascending would be blocked by the edge itself, so it is tested from just above that.
    let lift = query.height_above(segment.start, hit.impact.point) + query.parameters.clearance + HEIGHT_TOLERANCE;
    let segment = &segment.translated(query.up.with_length(if is_ascending { lift.max(0) } else { 0 }));
    outward.project(velocity).pow(2) > ballistics.gravity * turn_radius
        && !has_ground_beyond(query, segment, hit.impact.point, outward, snap_distance)
}

/// Whether the body finds ground within `snap_distance` below `edge` once it has cleared it along `outward`.
pub fn has_ground_beyond(
    query: &mut BodyQuery,
    segment: &Segment,
    edge: I64Vec3,
    outward: Direction,
    snap_distance: i64,
) -> bool {
    let clearance = query.parameters.clearance;
    let motion = outward.with_length(outward.project(edge - segment.start) + clearance + HEIGHT_TOLERANCE);
    let (beyond, depth) = (segment.translated(motion), query.height_above(edge, segment.start) + snap_distance);
    // A thin probe is cheap, and finds the ground on stairs and rough meshes.
    let tread = query.cast_sphere(beyond.start, query.parameters.probe_radius, query.up.with_length(-depth));
    let probe = GroundProbe {
        max_distance: (depth - clearance).max(0) + HEIGHT_TOLERANCE,
        min_contact_height: -depth - HEIGHT_TOLERANCE,
        max_perch_height: snap_distance,
        follows_step_up: false,
        requested_displacement: outward.with_length(clearance + snap_distance),
        completed_displacement: I64Vec3::ZERO,
    };
    tread.is_some_and(|hit| query.is_walkable(hit.normal()))
        || query.cast_capsule(segment, motion, None).is_some()
        || probe_ground(query, &beyond, &probe).is_ok()
}

//! [`Foot::Flat`](super::Foot::Flat): a ledge supports the body as if its top extended one radius further.

use super::body::{Ground, GroundState};
use super::ground_probe::GroundHit;
use super::query::BodyQuery;
use super::step_up::has_riser_below;
use crate::collision::Segment;
use crate::collision::tolerance::{HEIGHT_TOLERANCE, SLOP};
use crate::math::{UNIT, divide};

/// Finds a ledge within one radius of the axis of `segment`, whose top plane the body reaches by moving down at most
/// `max_distance`. The ground has the normal of that plane, and is marked as an edge.
#[inline(never)]
pub fn find_flat_support(query: &mut BodyQuery, segment: &Segment, max_distance: i64) -> Option<GroundHit> {
    let (up, parameters) = (query.up, query.parameters);
    let motion = up.with_length(-max_distance - parameters.clearance);
    let edge = query.cast_capsule(segment, motion, None).filter(|hit| hit.impact.on_edge)?;
    let offset = segment.start - edge.impact.point;
    let (outward, overhang) = up.reject(offset).normalize_and_length()?;
    if overhang > parameters.radius || !has_riser_below(query, &edge, -outward.with_length(parameters.radius)) {
        return None;
    }

    // An edge has two faces, so a probe just inside it finds the top.
    let probe_radius = parameters.probe_radius;
    let probe_start = edge.impact.point - outward.with_length(2 * probe_radius) + up.with_length(4 * probe_radius);
    let top = query.cast_sphere(probe_start, probe_radius, up.with_length(-8 * probe_radius))?;
    let normal = Some(top.impact.surface_normal).filter(|&normal| query.is_walkable(normal))?;
    let gap = normal.project(offset) - parameters.clearance;
    let distance = divide(gap * UNIT, query.up_cosine(normal));
    let position = if distance > SLOP { segment.start - up.with_length(distance) } else { segment.start };
    let ground = Ground { state: GroundState::Standing, normal, obstacle: edge.obstacle()?, is_on_edge: true };
    (-HEIGHT_TOLERANCE..=max_distance).contains(&distance).then_some(GroundHit {
        position,
        ground,
        hit: edge,
        has_other_support: false,
    })
}

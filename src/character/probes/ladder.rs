//! Finds the ladder volume that a body touches, and the side from which it is climbed.

use crate::character::query::BodyQuery;
use crate::collision::tolerance::CULL_MARGIN;
use crate::collision::{Segment, Separation};
use crate::level::{ColliderId, Volume};
use crate::math::{Direction, METRE, scale};

/// How far a wall behind a ladder is searched for: the depth of a generous volume.
const MAX_WALL_DISTANCE: i64 = 3 * METRE / 2;

#[derive(Clone, Copy, Debug)]
pub struct LadderContact {
    pub collider: ColliderId,
    /// Horizontal, from the ladder towards the body.
    pub outward: Direction,
    /// The direction in which the body climbs. It differs from up on a ladder that leans.
    pub ascent: Direction,
    /// The distance from the body's skin to the wall behind the ladder or, with no wall, to the volume.
    pub gap: i64,
}

fn find_nearest_ladder(query: &mut BodyQuery, segment: &Segment, max_gap: i64) -> Option<(Separation, ColliderId)> {
    let (world, max_distance, mut nearest) = (query.world(), query.parameters.clearance + max_gap, None);
    query.colliders.visit_sensors(&segment.aabb(max_distance + CULL_MARGIN), |id| {
        let is_ladder = world.surface(id).is_some_and(|surface| surface.volume == Some(Volume::Ladder));
        let instance = world.instance(id).filter(|_| is_ladder);
        let separation = instance.and_then(|instance| world.find_separation(&instance, segment, max_distance));
        nearest = nearest.into_iter().chain(separation.map(|separation| (separation, id))).min();
    });
    nearest
}

/// Whether a ladder is within `max_gap` of the skin of the body at `segment`.
pub fn is_touching_ladder(query: &mut BodyQuery, segment: &Segment, max_gap: i64) -> bool {
    find_nearest_ladder(query, segment, max_gap).is_some()
}

/// The nearest ladder within `max_gap` of the skin of the body at `segment`. A wall behind the volume decides which way
/// the ladder faces. `default_outward` applies if the body's axis is inside the volume or directly above it.
pub fn probe_ladder(
    query: &mut BodyQuery,
    segment: &Segment,
    max_gap: i64,
    default_outward: Direction,
) -> Option<LadderContact> {
    let (up, (separation, collider)) = (query.up, find_nearest_ladder(query, segment, max_gap)?);
    let is_beside = separation.distance > 0 && !query.is_walkable(separation.normal);
    let outward = separation.normal.reject_normalized(*up).filter(|_| is_beside).unwrap_or(default_outward);
    let make_contact = |normal: Direction, is_face: bool, gap| {
        let ascent = up.reject_normalized(normal).filter(|_| is_face).unwrap_or(*up);
        Some(LadderContact { collider, outward: normal.reject_normalized(*up)?, ascent, gap })
    };

    let motion = outward.with_length(-MAX_WALL_DISTANCE);
    if let Some(wall) = query.cast_capsule(segment, motion, None).filter(|hit| !query.is_walkable(hit.normal()))
        && let Some((at_wall, _)) = find_nearest_ladder(query, &segment.translated(motion * wall.fraction()), max_gap)
        && (at_wall.distance <= 0 || at_wall.normal.cosine(outward) >= 0)
    {
        return make_contact(wall.normal(), !wall.impact.on_edge, scale(MAX_WALL_DISTANCE, wall.impact.fraction));
    }
    let gap = (separation.distance - query.parameters.clearance).max(0);
    make_contact(if is_beside { separation.normal } else { outward }, !separation.on_edge, gap)
}

//! Ground moves over walkable parts of a heightfield.
//!
//! No triangle there can block the body, so it is placed at its rest height instead of being swept against each one.

use super::body::{Flags, Ground};
use super::cache::Scope;
use super::query::BodyQuery;
use super::report::Contact;
use super::terrain_rest::{RestQuery, Terrain};
use crate::collision::tolerance::{HEIGHT_TOLERANCE, MAX_SWEEP_LENGTH};
use crate::collision::{Segment, SupportSphere};
use crate::math::{Direction, I64Vec3, Scalar};
use crate::world::{ColliderInstance, Obstacle};

/// A substep of a body that stands on `terrain`.
pub struct TerrainMove<'a> {
    pub terrain: Terrain<'a>,
    /// The ground normal at the start.
    pub floor: Direction,
    /// The displacement in the plane of `floor`.
    pub motion: I64Vec3,
    pub snap_distance: i64,
    /// The greatest [`TerrainMoveEnd::repeat_count`] that is of interest.
    pub max_repeat_count: i64,
}

pub struct TerrainMoveEnd {
    pub displacement: I64Vec3,
    pub contact: Contact,
    pub ground: Ground,
    /// A lower bound on how many consecutive moves, this one included, have this displacement and hit nothing.
    pub repeat_count: i64,
}

/// Returns `None` unless the body is clear, the terrain is walkable along the whole move, and nothing else is hit.
#[inline(always)]
pub fn try_terrain_move(query: &mut BodyQuery, segment: &Segment, request: &TerrainMove) -> Option<TerrainMoveEnd> {
    let TerrainMove { terrain, floor, motion, snap_distance, max_repeat_count } = *request;
    if !query.filter.is_clear {
        return None;
    }
    let rest_query = RestQuery {
        sphere: SupportSphere { centre: segment.start + motion, radius: query.parameters.clearance, normal: floor },
        motion,
        max_drop: motion.y.max(0) + snap_distance + HEIGHT_TOLERANCE,
        min_walkable_cosine: query.parameters.min_walkable_cosine,
        counts_repeats: max_repeat_count > 1,
    };
    let rest = terrain.find_rest(query.colliders.cells(), &rest_query)?;

    let displacement = motion + I64Vec3::new(0, rest.rise, 0);
    let sweep = query.make_sweep(*segment, displacement, None);
    if !displacement.is_within(MAX_SWEEP_LENGTH) || query.hits_constraint(&sweep) {
        return None;
    }
    let max_count = rest.repeat_count.min(max_repeat_count);
    let repeat_count = query.colliders.count_clear_sweeps(&sweep, Scope::AllExcept(terrain.id), max_count);
    let mut is_solid = false;
    let mut test = |instance: &ColliderInstance| is_solid |= instance.id == terrain.id && !instance.one_way;
    match terrain.is_mover {
        true => query.colliders.visit_movers(&sweep.aabb(), |mover| test(&mover.instance)),
        false => query.colliders.visit_static_colliders(&sweep.aabb(), test),
    }
    let contact = Contact {
        obstacle: Obstacle::Collider(terrain.id),
        point: rest.contact.point.into(),
        normal: rest.contact.normal,
        surface_normal: rest.contact.surface_normal,
        side: Flags::DOWN,
        closing_speed: Scalar::ZERO,
    };
    let ground = Ground { is_on_edge: rest.contact.on_edge, ..Ground::on_face(contact.normal, contact.obstacle) };
    (repeat_count > 0 && is_solid).then_some(TerrainMoveEnd { displacement, contact, ground, repeat_count })
}
